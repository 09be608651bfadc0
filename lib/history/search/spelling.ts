// Lets a mistyped, inflected or compound word find the word that the desk knows. The index holds only hashes, so the
// word's near spellings are hashed and looked up.
import { VAGUE_WORDS, wordsOf } from '../../ticket/words.js';
import type { Corpus } from '../corpus.js';
import { hash } from '../terms.js';

/** A shorter word is one letter away from too many others. */
const MIN_LENGTH = 5;
const LONG = 7;
const MAX_WORDS = 12;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const CORRECTABLE = /^\p{sc=Latin}{5,30}$/u;

function* nearSpellings(word: string, withParts: boolean): Generator<string> {
  // The first letter is seldom mistyped.
  for (let at = 1; at <= word.length; at++) {
    const [start, end] = [word.slice(0, at), word.slice(at)];
    if (end.length > 1) yield start + end.charAt(1) + end.charAt(0) + end.slice(2);
    for (const letter of LETTERS) yield start + letter + end;
    if (word.length === MIN_LENGTH || !end) continue;
    yield start + end.slice(1);
    for (const letter of LETTERS) yield start + letter + end.slice(1);
    // The parts of a compound, or a word without its ending.
    if (withParts && start.length >= MIN_LENGTH) yield start;
    if (withParts && end.length >= MIN_LENGTH) yield end;
  }
}

/**
 * Maps each word of `text` that is new to the desk to the commonest word that is spelt nearly so. A long word that the
 * desk does know is mapped to itself and to any one-off spelling of it, which may be an earlier reporter's typo.
 * `isCounted` says whether the corpus holds the text's own ticket.
 */
export function correctionsOf(text: string, corpus: Corpus, isCounted: boolean): Map<number, number[]> {
  const words = new Set(wordsOf(text));
  const checked = [...words].filter((word) => CORRECTABLE.test(word) && !VAGUE_WORDS.has(word)).slice(0, MAX_WORDS);
  const corrections = new Map<number, number[]>();
  for (const word of checked) {
    const isNew = corpus.ticketsWith(hash(word)) <= Number(isCounted);
    if (!isNew && word.length < LONG) continue;
    const known = [...nearSpellings(word, isNew)].filter(
      (near) => corpus.ticketsWith(hash(near)) > 0 && !words.has(near),
    );
    const [best] = known.map(hash).sort((a, b) => corpus.ticketsWith(b) - corpus.ticketsWith(a));
    if (best === undefined) continue;
    if (isNew) corrections.set(hash(word), [best]);
    else if (corpus.ticketsWith(best) === 1) corrections.set(hash(word), [hash(word), best]);
  }
  return corrections;
}
