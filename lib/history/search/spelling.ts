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

/** A word that is new to the desk is looked for in more spellings than one that it knows. */
function nearSpellings(word: string, isNew: boolean): string[] {
  const near: string[] = [];
  // The first letter is seldom mistyped.
  for (let at = 1; at <= word.length; at++) {
    const [start, end] = [word.slice(0, at), word.slice(at)];
    const mayShorten = word.length > MIN_LENGTH && end !== '';
    if (end.length > 1) near.push(start + end.charAt(1) + end.charAt(0) + end.slice(2));
    if (mayShorten) near.push(start + end.slice(1));
    near.push(start + start.slice(-1) + end);
    if (!isNew) continue;
    for (const letter of LETTERS) near.push(start + letter + end);
    if (!mayShorten) continue;
    for (const letter of LETTERS) near.push(start + letter + end.slice(1));
    // The parts of a compound, or a word without its ending.
    near.push(...[start, end].filter((part) => part.length >= MIN_LENGTH));
  }
  return near;
}

/**
 * Maps each word of `text` that is new to the desk to the commonest word that is spelt nearly so. A long word that the
 * desk does know is mapped to itself and to any one-off spelling of it, which may be an earlier reporter's typo.
 * `isCounted` says whether the corpus holds the text's own ticket.
 */
export function correctionsOf(text: string, corpus: Corpus, isCounted: boolean): Map<number, number[]> {
  const words = new Set(wordsOf(text));
  const isNewWord = (word: string): boolean => corpus.ticketsWith(hash(word)) <= Number(isCounted);
  const correctable = [...words].filter((word) => CORRECTABLE.test(word) && !VAGUE_WORDS.has(word));
  const longAndKnown = correctable.filter((word) => word.length >= LONG && !isNewWord(word));
  const corrections = new Map<number, number[]>();
  for (const word of [...correctable.filter(isNewWord), ...longAndKnown].slice(0, MAX_WORDS)) {
    const isNew = isNewWord(word);
    const known = nearSpellings(word, isNew).filter((near) => corpus.ticketsWith(hash(near)) > 0 && !words.has(near));
    const [best] = known.map(hash).sort((a, b) => corpus.ticketsWith(b) - corpus.ticketsWith(a));
    if (best === undefined) continue;
    if (isNew) corrections.set(hash(word), [best]);
    else if (corpus.ticketsWith(best) === 1) corrections.set(hash(word), [hash(word), best]);
  }
  return corrections;
}
