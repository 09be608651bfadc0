// Groups a project's tickets into the problems that keep coming back: by their own words, and by how staff answered them.
import { nextTurn } from '../support/event-loop.js';
import type { Corpus } from './corpus.js';
import type { PastTicket } from './past.js';
import { postingsOf } from './postings.js';
import { dot, heaviest, type Vector } from './vector.js';

/** Two groups are one problem if their tickets are this alike on average. docs/performance.md says how it was set. */
const SAME_PROBLEM = 0.125;
/** People word one problem in many ways, and staff word its fix in few. */
const WEIGHTS = { words: 0.4, replies: 0.6 };
const MIN_TICKETS = 3;

/** Each ticket is compared with this many earlier ones, which are found among the newest that share a key term. */
const NEIGHBOURS = 6;
const PER_TERM = 100;
/** Two groups are compared by this many tickets of each. */
const SAMPLE = 4;

function similarity(corpus: Corpus, { digest: a }: PastTicket, { digest: b }: PastTicket): number {
  if (a.sameAs?.includes(b.key ?? 0) || b.sameAs?.includes(a.key ?? 0)) return 1;
  const comparison = corpus.compare(a, b);
  // Two different jobs that fail are two problems, though both are mended by a rerun.
  if (!comparison) return 0;
  const byReplies = a.hasFix && b.hasFix ? dot(corpus.repliesVector(a), corpus.repliesVector(b)) : 0;
  return WEIGHTS.words * comparison.cosine + WEIGHTS.replies * byReplies;
}

function sampleOf(group: PastTicket[]): PastTicket[] {
  const step = Math.ceil(group.length / SAMPLE);
  return group.filter((_, index) => index % step === 0);
}

function meanSimilarity(corpus: Corpus, some: PastTicket[], others: PastTicket[]): number {
  const pairs = sampleOf(some).flatMap((a) => sampleOf(others).map((b) => similarity(corpus, a, b)));
  return pairs.reduce((sum, value) => sum + value, 0) / pairs.length;
}

interface Pair {
  a: PastTicket;
  b: PastTicket;
  similarity: number;
}

/** The pairs that are alike enough to join their groups, the most similar first. */
async function closePairs(corpus: Corpus, tickets: PastTicket[]): Promise<Pair[]> {
  const index = new Map<number, { at: number; weight: number }[]>();
  const byKey = new Map(tickets.map((ticket) => [ticket.digest.key, ticket]));
  const pairs: Pair[] = [];
  for (const [at, a] of tickets.entries()) {
    if (at % 50 === 0) await nextTurn();
    const overlaps: Vector = new Map();
    for (const [term, weight] of postingsOf(corpus, a.digest)) {
      const postings = index.get(term) ?? [];
      for (const other of postings) overlaps.set(other.at, (overlaps.get(other.at) ?? 0) + weight * other.weight);
      index.set(term, [...postings.slice(1 - PER_TERM), { at, weight }]);
    }
    const close = heaviest(overlaps, NEIGHBOURS).map(([other]) => tickets[other]);
    for (const b of [...close, ...(a.digest.sameAs ?? []).map((key) => byKey.get(key))])
      if (b) pairs.push({ a, b, similarity: similarity(corpus, a, b) });
  }
  return pairs.filter((pair) => pair.similarity >= SAME_PROBLEM).sort((x, y) => y.similarity - x.similarity);
}

/** Returns the groups, the largest first. */
export async function groupProblems<T extends PastTicket>(corpus: Corpus, all: T[]): Promise<T[][]> {
  const tickets = all.filter(({ digest }) => digest.tone !== 'all-clear');
  const groupOf = new Map<PastTicket, T[]>(tickets.map((ticket) => [ticket, [ticket]]));
  for (const [index, { a, b }] of (await closePairs(corpus, tickets)).entries()) {
    if (index % 50 === 0) await nextTurn();
    const [small = [], large = []] = [groupOf.get(a), groupOf.get(b)].sort((x = [], y = []) => x.length - y.length);
    if (small === large || meanSimilarity(corpus, small, large) < SAME_PROBLEM) continue;
    large.push(...small);
    for (const ticket of small) groupOf.set(ticket, large);
  }
  const groups = [...new Set(groupOf.values())].filter(({ length }) => length >= MIN_TICKETS);
  return groups.sort((x, y) => y.length - x.length);
}

/** The group's tickets, the most typical first. Only some of a large group are considered. */
export function typicalOf(corpus: Corpus, group: PastTicket[]): PastTicket[] {
  const newest = group.toSorted((a, b) => b.created - a.created).slice(0, 5 * SAMPLE);
  const others = (ticket: PastTicket): PastTicket[] => group.filter((other) => other !== ticket);
  const typicality = new Map(newest.map((ticket) => [ticket, meanSimilarity(corpus, [ticket], others(ticket))]));
  return newest.sort((a, b) => (typicality.get(b) ?? 0) - (typicality.get(a) ?? 0));
}
