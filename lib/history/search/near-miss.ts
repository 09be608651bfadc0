// Tells a match from a near miss. "Coffee machine on floor 2" and "Printer on floor 2" have a high cosine too.

import { entriesOf } from '../../language/match.js';
import { wordsOf } from '../../ticket/words.js';
import { type Corpus, isSpecific } from '../corpus.js';
import { hash, type Terms, titleWordsOf } from '../terms.js';
import { coverageOf } from '../vector.js';

/** The share of the new ticket, by the weight of its words, that makes any match broad. */
export const NEARLY_ALL = 0.7;
/** Two tickets with no more words than this between them are terse. There, each word that differs may be the point. */
const TERSE = 22;
/** Longer tickets need this many shared words that are not in both titles. */
const BEYOND_TITLES = 2;

const OPPOSITES = entriesOf(({ search }) => search.opposites).map((pair) => wordsOf(pair).map(hash));

/** Whether one title asks to undo what the other asks for: "Add Kim to Finance", "Remove Kim from Finance". */
export function areOpposites(a: Terms, b: Terms): boolean {
  const [mine, theirs] = [titleWordsOf(a), titleWordsOf(b)];
  // The verb comes first, or in German and Dutch last.
  return [0, -1].some((at) => {
    const [myVerb = 0, theirVerb = 0] = [mine.at(at), theirs.at(at)];
    return myVerb !== theirVerb && OPPOSITES.some((pair) => pair.includes(myVerb) && pair.includes(theirVerb));
  });
}

/** Whether two tickets share enough to rule out a near miss. `shared` includes the words of replies. */
export function isBroadMatch(corpus: Corpus, asked: Terms, earlier: Terms, shared: number[]): boolean {
  const words = corpus.vector(asked);
  const [mine, theirs] = [titleWordsOf(asked).filter(isSpecific), titleWordsOf(earlier).filter(isSpecific)];
  const inTitles = mine.filter((word) => theirs.includes(word));
  const isSameTitle = inTitles.length > 1 && inTitles.length === Math.max(mine.length, theirs.length);
  if (isSameTitle || coverageOf(words, shared) >= NEARLY_ALL) return true;
  if (words.size + corpus.vector(earlier).size <= TERSE) return false;
  return shared.filter((word) => isSpecific(word) && !inTitles.includes(word)).length >= BEYOND_TITLES;
}
