// Picks the articles for a ticket: by its own words, and by how staff answered the tickets that are like it.

import type { Queryable } from '../../db/database.js';
import { breadthOf } from '../breadth.js';
import { hashAddress } from '../citations.js';
import { isSpecific } from '../corpus.js';
import type { Past } from '../past.js';
import { tagOf } from '../postings.js';
import { logistic } from '../search/logistic.js';
import { NEARLY_ALL } from '../search/near-miss.js';
import { type Pool, resolvedIn } from '../search/pool.js';
import { QUERY_WORDS } from '../search/recall.js';
import { type Corrections, corrected, nearSpellings } from '../search/spelling.js';
import { hash, titleWordsOf } from '../terms.js';
import { coverageOf, dot, heaviest, sharedWords, type Vector } from '../vector.js';
import { type IndexedArticle, readListedWords, readOverlappingArticles } from './store.js';

/** A logistic regression, fitted like the tickets' one. The signals of the same name mean the same. */
const chanceOf = logistic(-6.5, {
  cosine: 7.5,
  /** How alike the article is to the answers of the likeliest tickets, each weighed by its chance. */
  answers: 5.2,
  /** How much of its title the ticket says. */
  title: 1.5,
  /** How much of the ticket it says. */
  coverage: 1.3,
  breadth: 1.5,
  /** The logarithm of its number of words. A long article has many subjects, and so a low cosine with each. */
  length: 0.9,
  citations: 0.3,
  /** The chance of the likeliest ticket that cites it. */
  citedBy: 3,
  /** The chance of the likeliest ticket that was answered in another way. */
  otherAnswer: -2.8,
  rival: -3.7,
});
const MIN_CHANCE = 0.5;
export const MAX_ARTICLES = 2;
/** The answers of this many of the likeliest tickets count. */
const ANSWERS = 5;
/** An answer with this cosine says what the article says. */
const SAME_ANSWER = 0.25;
/** The weights were fitted on longer articles than this, in words. A shorter one is no less likely. */
const SHORT = 25;
const BACKGROUND = { from: 2, to: 7 };

function sumOf(parts: [Vector, factor: number][]): Vector {
  const total: Vector = new Map();
  for (const [vector, factor] of parts)
    for (const [word, weight] of vector) total.set(word, (total.get(word) ?? 0) + factor * weight);
  return total;
}

function shareOfTitle({ terms }: IndexedArticle, own: Vector, asked: Vector): number {
  const words = [...new Set(titleWordsOf(terms))];
  const weigh = (some: number[]): number => some.reduce((sum, word) => sum + (own.get(word) ?? 0), 0);
  return weigh(words.filter((word) => asked.has(word))) / (weigh(words) || 1);
}

interface RankedArticle extends IndexedArticle {
  chance: number;
  /** False if little but one word speaks for it, as "office" does for "Out of office" and a broken office chair. */
  isBroad: boolean;
}

interface ArticleDeps {
  db: Queryable;
  past: Past;
}

/** Corrects the spelling of words that no ticket has, by the words of the articles. */
async function correctionsFor(db: Queryable, source: string, words: string[] = []): Promise<Corrections> {
  const spellings = words.map((word) => [hash(word), ...nearSpellings(word)] as const);
  const listed = await readListedWords(db, source, spellings.flat());
  return new Map(spellings.map((all) => [all[0], [all.find((spelling) => listed.has(spelling)) ?? all[0]]]));
}

/** Returns a few articles with no threshold, the likeliest first. */
export async function rankArticles({ db, past }: ArticleDeps, source: string, pool: Pool): Promise<RankedArticle[]> {
  const { corpus, query } = pool;
  const resolved = resolvedIn(pool).sort((a, b) => b.chance - a.chance);
  const asked = corpus.vector(corrected(query.digest, await correctionsFor(db, source, pool.unknownWords)));
  const answers = resolved
    .slice(0, ANSWERS)
    .map(({ digest, chance }): [Vector, number] => [corpus.repliesVector(digest), chance]);
  const answered = sumOf(answers);
  const words = heaviest(sumOf([asked, answered].map((vector) => [vector, 1])), 2 * QUERY_WORDS);
  const found = await readOverlappingArticles(db, source, new Map(words));
  const citations = await past.countTagged(
    query,
    found.map(({ url }) => tagOf('cites', hashAddress(url))),
  );

  const matched = found
    .map((article, index) => {
      const own = corpus.vector(article.terms);
      const shared = sharedWords(asked, own);
      const address = hashAddress(article.url);
      const chanceOfOther = ([answer, chance]: [Vector, number]): number =>
        chance * (1 - dot(answer, own) / SAME_ANSWER);
      const signals = {
        cosine: dot(asked, own),
        answers: dot(answered, own),
        title: shareOfTitle(article, own, asked),
        coverage: coverageOf(asked, shared),
        length: Math.log(Math.max(own.size, SHORT)),
        citations: Math.log1p(citations[index] ?? 0),
        citedBy: resolved.find(({ digest }) => digest.cites?.includes(address))?.chance ?? 0,
        otherAnswer: Math.max(0, ...answers.map(chanceOfOther)),
      };
      const breadth = breadthOf(shared);
      const hasAnswers = signals.answers + signals.citedBy >= signals.cosine;
      const isBroad = hasAnswers || shared.filter(isSpecific).length > 1 || signals.coverage >= NEARLY_ALL;
      return { article, signals, breadth, isBroad, relevance: signals.cosine + signals.answers };
    })
    .sort((a, b) => b.relevance - a.relevance);
  const background = matched.slice(BACKGROUND.from, BACKGROUND.to);
  const byChance = background.reduce((sum, { breadth }) => sum + breadth, 0) / background.length || Math.LN2;
  return matched
    .map(({ article, signals, breadth, isBroad }, index) => {
      const rival = matched[index === 0 ? 1 : 0]?.relevance ?? 0;
      return { ...article, isBroad, chance: chanceOf({ ...signals, breadth: breadth - byChance, rival }) };
    })
    .sort((a, b) => b.chance - a.chance);
}

/** Returns the articles that are likely enough to be linked. */
export async function findArticles(deps: ArticleDeps, source: string, pool: Pool): Promise<IndexedArticle[]> {
  const ranked = await rankArticles(deps, source, pool);
  return ranked.filter(({ chance, isBroad }) => chance >= MIN_CHANCE && isBroad).slice(0, MAX_ARTICLES);
}
