// Lets a mistyped, inflected or compound word find the word that the desk knows. The index holds only hashes, so the
// word's near spellings are hashed and looked up.
import { VAGUE_WORDS, wordsOf } from '../../ticket/words.js';
import type { Corpus } from '../corpus.js';
import { hash } from '../terms.js';

/** A shorter word is one letter away from too many others. */
const MIN_LENGTH = 5;
const MAX_WORDS = 12;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const CORRECTABLE = /^\p{sc=Latin}{5,30}$/u;

function* nearSpellings(word: string): Generator<string> {
  // The first letter is seldom mistyped.
  for (let at = 1; at <= word.length; at++) {
    const [start, end] = [word.slice(0, at), word.slice(at)];
    if (end.length > 1) yield start + end.charAt(1) + end.charAt(0) + end.slice(2);
    for (const letter of LETTERS) yield start + letter + end;
    if (word.length === MIN_LENGTH || !end) continue;
    yield start + end.slice(1);
    for (const letter of LETTERS) yield start + letter + end.slice(1);
    // The parts of a compound, or a word without its ending.
    if (start.length >= MIN_LENGTH) yield start;
    if (end.length >= MIN_LENGTH) yield end;
  }
}

/** For each word of `text` that is new to the desk, returns the hash of the commonest word that is spelt nearly so. */
export function correctionsOf(text: string, corpus: Corpus): number[] {
  // The ticket itself may have been counted already.
  const isNew = (word: string): boolean => corpus.ticketsWith(hash(word)) <= 1;
  const words = new Set(wordsOf(text));
  const unknown = [...words].filter((word) => CORRECTABLE.test(word) && !VAGUE_WORDS.has(word) && isNew(word));
  return unknown.slice(0, MAX_WORDS).flatMap((word) => {
    let best: { word: number; tickets: number } | undefined;
    for (const spelling of nearSpellings(word)) {
      const tickets = corpus.ticketsWith(hash(spelling));
      if (tickets > (best?.tickets ?? 0) && !words.has(spelling)) best = { word: hash(spelling), tickets };
    }
    return best?.word ?? [];
  });
}
