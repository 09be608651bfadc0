// The second step of a search: how likely each ticket of the pool is to help. docs/performance.md says how the weights
// were fitted.

import { breadthOf } from '../breadth.js';
import type { Comparison, Corpus } from '../corpus.js';
import type { Digest } from '../digest.js';
import { byAge, type Query } from '../past.js';
import { REPLY_WEIGHT } from '../postings.js';
import { dot, sharedWords, sum } from '../vector.js';
import { logistic } from './logistic.js';
import { areOpposites, isBroadMatch } from './near-miss.js';
import { CITATION_STEPS, type Recalled } from './recall.js';
import { scoreOf } from './score.js';

/** A logistic regression, with each signal's weight. */
const chanceOf = logistic(-3.3, {
  /** How alike the new ticket is to this one's own text, and to its staff's replies. */
  cosine: 7,
  replies: 4.7,
  /** How much more it has in common with the new ticket than the background has. */
  breadth: 3.4,
  tellsFix: 0.7,
  /** The logarithm of the number of tickets that cite it. */
  citations: 0.5,
  /** The relevance of the best ticket in the pool that cites it. */
  citedBy: 2.6,
  /** The relevance of the best ticket that is about something else. If the pool agrees, that is low. */
  rival: -5.1,
  /** The rarity of the language that both are in. On an English desk, any two German tickets share rare words. */
  rareLanguage: -0.6,
  /** Whether the two are in different languages. The few words that they can share are then mostly names and errors. */
  otherLanguage: 1.1,
});
/** A reporter who writes "same as SUP-1" is mostly right. */
const CHANCE_IF_NAMED = 0.7;
/** Two tickets with this cosine are about the same thing, and no rivals. */
const SAME_SUBJECT = 0.35;
/** The places in the pool, by relevance, of the possible rivals, and of the background: what matches by chance. */
const RIVALS = 5;
const BACKGROUND = { from: 5, to: 15 };
/** What a desk of 150 tickets matches by chance. It is the least `rival`, and pads a short background. */
const BY_CHANCE = { relevance: 0.1, breadth: 0.65 };

type Signals = Parameters<typeof chanceOf>[0];

export interface Candidate extends Recalled {
  /** False if it may be a near miss. */
  isBroad(): boolean;
  /** How many of the new ticket's words it has, in its own text or its staff's replies. */
  sharedWords: number;
  /** How well its own words and its staff's replies match. */
  relevance: number;
  /** Whether staff's comments state a fix. A ticket of another project counts too, as a known bug. */
  tellsFix: boolean;
  /** Whether the reporter calls it the same problem. */
  isNamed: boolean;
  /** From 0 to 1: how surely it is the same problem. */
  score: number;
  /** From 0 to 1: the chance that its thread helps. */
  chance: number;
}

interface Matched
  extends Recalled,
    Omit<Comparison, 'sharesName'>,
    Pick<Candidate, 'isBroad' | 'sharedWords' | 'relevance' | 'tellsFix'> {
  replies: number;
  breadth: number;
}

function match(corpus: Corpus, query: Query, ticket: Recalled): Matched | undefined {
  const comparison = corpus.compare(query.digest, ticket.digest);
  // A monitor's all-clear is like its alert, and helps with nothing.
  if (!comparison || (ticket.digest.tone === 'all-clear' && !ticket.digest.hasFix)) return undefined;
  const [asked, own, answered] = [
    corpus.vector(query.digest),
    corpus.vector(ticket.digest),
    corpus.repliesVector(ticket.digest),
  ];
  const replies = dot(asked, answered);
  const inReplies = sharedWords(asked, answered);
  const shared = [...sharedWords(asked, own), ...inReplies.filter((word) => !own.has(word))];
  const tellsFix = ticket.digest.hasFix === true || ticket.projectKey !== query.projectKey;
  return {
    similarity: comparison.similarity,
    cosine: comparison.cosine,
    replies,
    sharedWords: shared.length,
    breadth: breadthOf(shared),
    isBroad: () =>
      !areOpposites(query.digest, ticket.digest) &&
      (comparison.sharesName || isBroadMatch(corpus, query.digest, ticket.digest, shared)),
    tellsFix,
    relevance: comparison.cosine + REPLY_WEIGHT * replies,
    ...ticket,
  };
}

const cites = (a: Recalled, b: Recalled): boolean => a.digest.cites?.includes(b.digest.key ?? 0) ?? false;

/** A ticket that was closed with no more than "same as SUP-1" hands its match on to that one. */
function withInheritedMatch(ticket: Matched, pointers: Matched[]): Matched {
  const pointer = pointers.find(({ digest }) => digest.sameAs?.includes(ticket.digest.key ?? 0));
  if (!pointer || pointer.cosine <= ticket.cosine) return ticket;
  const { similarity, cosine, sharedWords, breadth, isBroad } = pointer;
  const relevance = cosine + REPLY_WEIGHT * ticket.replies;
  return { ...ticket, similarity, cosine, sharedWords, breadth, isBroad, relevance };
}

/** From 0, for tickets that are on one subject or cite each other, to 1. */
function difference(corpus: Corpus, a: Matched, b: Matched): number {
  if (a.id === b.id || cites(a, b) || cites(b, a)) return 0;
  const byWords = dot(corpus.vector(a.digest), corpus.vector(b.digest));
  const byReplies = dot(corpus.repliesVector(a.digest), corpus.repliesVector(b.digest));
  return Math.max(0, 1 - Math.max(byWords, byReplies) / SAME_SUBJECT);
}

function languageSignals(
  corpus: Corpus,
  { language: mine }: Digest,
  { language: theirs }: Digest,
): Pick<Signals, 'rareLanguage' | 'otherLanguage'> {
  if (!mine || !theirs) return { rareLanguage: 0, otherLanguage: 0 };
  const isSame = mine === theirs;
  return { rareLanguage: isSame ? -Math.log(corpus.shareOfLanguage(mine)) : 0, otherLanguage: Number(!isSame) };
}

/** The breadth that the pool's tickets have by chance. */
function backgroundOf(pool: Matched[]): number {
  const size = BACKGROUND.to - BACKGROUND.from;
  return sum(Array.from({ length: size }, (_, at) => (pool[BACKGROUND.from + at] ?? BY_CHANCE).breadth)) / size;
}

function rivalOf(corpus: Corpus, ticket: Matched, pool: Matched[]): number {
  let rival = BY_CHANCE.relevance;
  for (const other of pool.slice(0, RIVALS))
    if (other.relevance > rival) rival = Math.max(rival, other.relevance * difference(corpus, ticket, other));
  return rival;
}

function signalsOf(corpus: Corpus, query: Query, ticket: Matched, pool: Matched[], background: number): Signals {
  return {
    cosine: ticket.cosine,
    replies: ticket.replies,
    breadth: ticket.breadth - background,
    tellsFix: Number(ticket.tellsFix),
    citations: Math.log1p(ticket.citations),
    citedBy: pool.find((other) => cites(other, ticket))?.relevance ?? 0,
    rival: rivalOf(corpus, ticket, pool),
    ...languageSignals(corpus, query.digest, ticket.digest),
  };
}

/** Returns the pool by falling relevance. An open ticket of the desk has no answer yet, and so no chance. */
export function judge(corpus: Corpus, query: Query, recalled: Recalled[]): Candidate[] {
  const byRelevance = (a: Matched, b: Matched): number => b.relevance - a.relevance || byAge(b, a);
  let pool = recalled.flatMap((ticket) => match(corpus, query, ticket) ?? []).sort(byRelevance);
  for (let step = 0; step < CITATION_STEPS; step++) {
    const pointers = pool.filter(({ digest }) => !digest.hasFix && digest.sameAs?.length);
    if (pointers.length > 0) pool = pool.map((ticket) => withInheritedMatch(ticket, pointers)).sort(byRelevance);
  }
  const answered = pool.filter(({ isResolved, projectKey }) => isResolved || projectKey !== query.projectKey);
  const background = backgroundOf(answered);
  const chanceFor = (ticket: Matched): number =>
    answered.includes(ticket) && ticket.relevance > 0
      ? chanceOf(signalsOf(corpus, query, ticket, answered, background))
      : 0;
  return pool.map((ticket) => {
    const isNamed = answered.includes(ticket) && Boolean(query.sameAs?.includes(ticket.digest.key ?? 0));
    const chance = Math.max(chanceFor(ticket), isNamed ? CHANCE_IF_NAMED : 0);
    return { score: scoreOf(ticket.similarity, query, ticket), chance, isNamed, ...ticket };
  });
}
