// What the index lists a ticket under: its key terms, and a few tags for exact lookups.
import type { Corpus } from './corpus.js';
import type { Digest } from './digest.js';
import { hash } from './terms.js';
import { heaviest, type Vector } from './vector.js';

/** How many words of staff's replies are indexed. */
const REPLY_WORDS = 20;
/** What a match with staff's replies is worth, beside one with the ticket's own words. */
export const REPLY_WEIGHT = 0.7;

/** `key` finds a ticket by its key, `cites` the tickets that cite one, and `reporter` a person's tickets. */
export function tagOf(kind: 'key' | 'cites' | 'reporter', value: number): number {
  return hash(`${kind}:${value}`);
}

/** A ticket's terms with their weights. A tag has no weight. */
export function postingsOf(corpus: Corpus, digest: Digest): Vector {
  const { key, reporter, cites = [] } = digest;
  const postings = corpus.keyTerms(digest);
  for (const [word, weight] of heaviest(corpus.repliesVector(digest), REPLY_WORDS))
    postings.set(word, (postings.get(word) ?? 0) + REPLY_WEIGHT * weight);
  if (key !== undefined) postings.set(tagOf('key', key), 0);
  if (reporter !== undefined) postings.set(tagOf('reporter', reporter), 0);
  for (const cited of cites) postings.set(tagOf('cites', cited), 0);
  return postings;
}
