// Whether a single word belongs to a language that we have a file for.

import type { Language } from './language.js';
import { entriesOf, exactPattern } from './match.js';
import { OTHER_LANGUAGES } from './others.js';
import { DEFAULT_LANGUAGE, LANGUAGES } from './registry.js';

const COMMON = new Set(entriesOf(({ writing }) => writing.commonWords));
const AMBIGUOUS = new Set(entriesOf(({ writing }) => writing.ambiguousWords));
const BORROWED = new Set(entriesOf(({ writing }) => writing.borrowedWords));
const TYPICAL = exactPattern(({ writing }) => writing.typicalWords);

/** The known alphabets' small letters beyond a to z. */
export const KNOWN_LETTERS = LANGUAGES.map(({ writing }) => writing.letters ?? '').join('');
const ONLY_KNOWN_LETTERS = new RegExp(`^[ -~’${KNOWN_LETTERS}]*$`, 'i');

/** Whether every character is ASCII, or a letter of a known alphabet. */
export function hasKnownLetters(text: string): boolean {
  return ONLY_KNOWN_LETTERS.test(text);
}

/** Whether the word is used in every language, as "server" is. */
export function isBorrowedWord(word: string): boolean {
  const lower = word.toLowerCase();
  return BORROWED.has(lower) || BORROWED.has(lower.replace(/s$/, ''));
}

/** Whether a known language has the word, and an unknown one may have it too. */
export function isAmbiguousWord(word: string): boolean {
  return word === 'I' || AMBIGUOUS.has(word.toLowerCase());
}

const KNOWN = new Set([...COMMON, ...AMBIGUOUS, ...entriesOf(({ search }) => [...search.stopWords, ...search.vague])]);
const FOREIGN = new Set(OTHER_LANGUAGES.stopWords.filter((word) => !KNOWN.has(word)));

/** Whether the word is a sign of a language that we have no file for: by its letters, or as one of its small words. */
export function isForeignWord(word: string): boolean {
  return !hasKnownLetters(word) || FOREIGN.has(word.toLowerCase());
}

/** Whether the word is a sign of a known language. */
export function isCommonWord(word: string): boolean {
  const lower = word.toLowerCase().replace('’', "'");
  return COMMON.has(lower) || (lower.length > 4 && COMMON.has(lower.replace(/s$/, ''))) || TYPICAL.test(lower);
}

/** Whether the word is one of any known language's everyday words. */
export function isKnownWord(word: string): boolean {
  return KNOWN.has(word.toLowerCase()) || isBorrowedWord(word);
}

/** Each language's frequent words. A stop word of one or two letters belongs to many languages. */
const OWN_WORDS = new Map(
  LANGUAGES.map((language) => {
    const { writing, search } = language;
    const small = [...search.stopWords, ...search.filler].filter((word) => word.length > 2 && !AMBIGUOUS.has(word));
    return [language, new Set([...(writing.commonWords ?? []), ...small])];
  }),
);

/** How many of the words are a sign of this language. */
export function countWordsOf(language: Language, words: string[]): number {
  const own = OWN_WORDS.get(language);
  return words.filter((word) => own?.has(word.toLowerCase().replace('’', "'"))).length;
}

/** Far down a list of everyday speech, the short words are mostly names and bits of other languages. */
function dictionaryOf({ writing }: Language): Set<string> {
  return new Set(writing.byFrequency?.filter((word, rank) => rank < 1500 * 2 ** (word.length - 2)));
}

const DICTIONARIES = new Map(LANGUAGES.map((language) => [language, dictionaryOf(language)]));

/** Whether English has the word. Its terms turn up in every language. */
export function isEnglishWord(word: string): boolean {
  return DICTIONARIES.get(DEFAULT_LANGUAGE)?.has(word.toLowerCase()) ?? false;
}

const MIN_PART = 4;

/** Whether the dictionary has the word, or both parts of it: German and Dutch join their nouns. */
function hasWord(dictionary: Set<string>, word: string): boolean {
  for (let at = MIN_PART; at <= word.length - MIN_PART; at++) {
    const start = word.slice(0, at);
    if (dictionary.has(word.slice(at)) && (dictionary.has(start) || dictionary.has(start.replace(/s$/, ''))))
      return true;
  }
  return dictionary.has(word);
}

/** A shorter text could be pieced together from several dictionaries by chance. */
const MIN_WORDS_TO_MIX = 5;

/** The largest share of the words that one known language's dictionary has. A long text may have English terms too. */
export function shareInDictionary(words: string[]): number {
  const mayMix = words.length >= MIN_WORDS_TO_MIX;
  const isShared = (word: string): boolean => isKnownWord(word) || isEnglishWord(word);
  const own = words.map((word) => word.toLowerCase()).filter((word) => word.length > 1 && !(mayMix && isShared(word)));
  const missing = [...DICTIONARIES.values()].map((known) => own.filter((word) => !hasWord(known, word)).length);
  return 1 - Math.min(...missing) / Math.max(1, words.length);
}
