// Lets a mistyped, inflected or compound word find the word that the desk knows. The index holds only hashes, so the
// word's near spellings are hashed and looked up.
import { VAGUE_WORDS, wordsOf } from '../../ticket/words.js';
import { isEveryday } from '../breadth.js';
import type { Corpus } from '../corpus.js';
import { hash, hashOn, type Terms } from '../terms.js';

/** A shorter word is one letter away from too many others. */
const MIN_LENGTH = 5;
const LONG = 7;
const MAX_WORDS = 12;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const CORRECTABLE = /^\p{sc=Latin}{5,30}$/u;

/** Returns hashes. A word that is new to the desk is looked for in more spellings than one that it knows. */
export function nearSpellings(word: string, isNew = true): number[] {
  const near: number[] = [];
  // The first letter is seldom mistyped.
  for (let at = 1; at <= word.length; at++) {
    const [start, end, rest] = [hash(word.slice(0, at)), word.slice(at), word.slice(at + 1)];
    const add = (letter: string, ending: string): number => near.push(hashOn(hashOn(start, letter), ending));
    const mayShorten = word.length > MIN_LENGTH && end !== '';
    if (rest) add(rest.charAt(0), end.charAt(0) + rest.slice(1));
    if (mayShorten) add('', rest);
    add(word.charAt(at - 1), end);
    if (!isNew) continue;
    for (const letter of LETTERS) add(letter, end);
    if (!mayShorten) continue;
    for (const letter of LETTERS) add(letter, rest);
    // The parts of a compound, or a word without its ending.
    if (at >= MIN_LENGTH) near.push(start);
    if (end.length >= MIN_LENGTH) near.push(hash(end));
  }
  return near;
}

/** What to look for in place of a word. */
export type Corrections = Map<number, number[]>;

interface Spelling {
  corrections: Corrections;
  /** The uncommon words that no ticket has in any near spelling. An article may. */
  unknown: string[];
}

/**
 * Maps each word of `text` that is new to the desk to the commonest word that is spelt nearly so. A long word that the
 * desk does know is mapped to itself and to any one-off spelling of it, which may be an earlier reporter's typo.
 * `isCounted` says whether the corpus holds the text's own ticket.
 */
export function checkSpelling(text: string, corpus: Corpus, isCounted: boolean): Spelling {
  const words = new Set(wordsOf(text));
  const own = new Set([...words].map(hash));
  const isNewWord = (word: string): boolean => corpus.ticketsWith(hash(word)) <= Number(isCounted);
  const correctable = [...words].filter((word) => CORRECTABLE.test(word) && !VAGUE_WORDS.has(word));
  const longAndKnown = correctable.filter((word) => word.length >= LONG && !isNewWord(word));
  const spelling: Spelling = { corrections: new Map(), unknown: [] };
  for (const word of [...correctable.filter(isNewWord), ...longAndKnown].slice(0, MAX_WORDS)) {
    const isNew = isNewWord(word);
    const known = nearSpellings(word, isNew).filter((near) => corpus.ticketsWith(near) > 0 && !own.has(near));
    const [best] = known.sort((a, b) => corpus.ticketsWith(b) - corpus.ticketsWith(a));
    if (best === undefined) {
      if (isNew && !isEveryday(hash(word))) spelling.unknown.push(word);
    } else if (isNew) spelling.corrections.set(hash(word), [best]);
    else if (corpus.ticketsWith(best) === 1) spelling.corrections.set(hash(word), [hash(word), best]);
  }
  return spelling;
}

export function corrected<T extends Terms>(terms: T, corrections: Corrections): T {
  if (corrections.size === 0) return terms;
  const replaced = (sentences: Terms['body']): Terms['body'] =>
    sentences.map(([identity, ...words]) => [identity, ...words.flatMap((word) => corrections.get(word) ?? word)]);
  return { ...terms, title: replaced(terms.title), body: replaced(terms.body) };
}
