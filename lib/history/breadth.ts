// How much two texts have in common. A word weighs by its rarity in the language, since on a small desk nearly every
// word is rare. To share "certificate" says more than to share "friend".

import { LANGUAGES } from '../language/registry.js';
import { wordsOf } from '../ticket/words.js';
import { hash } from './terms.js';
import { sum } from './vector.js';

/** A word's weight rises from MIN_WEIGHT to 1 between these ranks in its language. */
const RANKS = { commonest: 10, rare: 6000 };
const MIN_WEIGHT = 0.1;

function weighWords(): Map<number, number> {
  const weights = new Map<number, number>();
  for (const { writing } of LANGUAGES) {
    for (const [index, word] of writing.byFrequency?.slice(0, RANKS.rare).entries() ?? []) {
      const weight = Math.log((index + 1) / RANKS.commonest) / Math.log(RANKS.rare / RANKS.commonest);
      for (const term of wordsOf(word).map(hash))
        weights.set(term, Math.max(MIN_WEIGHT, Math.min(weight, weights.get(term) ?? 1)));
    }
  }
  return weights;
}

/** Filled at the first search, since most commands make none. */
let weights: Map<number, number> | undefined;

/** Whether the word is among the few thousand commonest of a language. */
export function isEveryday(word: number): boolean {
  weights ??= weighWords();
  return weights.has(word);
}

/** The logarithm of the number of these words, of which an everyday one counts only in part. */
export function breadthOf(sharedWords: number[]): number {
  weights ??= weighWords();
  return Math.log1p(sum(sharedWords.map((word) => weights?.get(word) ?? 1)));
}
