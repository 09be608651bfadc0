// Reduces a word to the form that it shares with its relatives, so that "rotated" and "rotation" meet.
import { DEFAULT_LANGUAGE, LANGUAGES } from './registry.js';

/** No word is longer. The stemmers are not linear in time, and a pasted blob may be one long run of letters. */
const MAX_LENGTH = 40;

const STEMMERS = LANGUAGES.flatMap(({ writing: { letters = '' }, search: { stem, endings = [] } }) => {
  const signs = [...letters, ...endings.map((ending) => `${ending}$`)];
  return stem && signs.length > 0 ? { stem, isOwnWord: new RegExp(signs.join('|')) } : [];
});

/**
 * Takes a word in small letters. The word alone chooses the stemmer, never the text around it: a title is too short to
 * tell its language, and a word must have the same stem in every text.
 */
export function stemOf(word: string): string {
  if (word.length <= 3 || word.length > MAX_LENGTH) return word;
  const { stem } = STEMMERS.find(({ isOwnWord }) => isOwnWord.test(word)) ?? DEFAULT_LANGUAGE.search;
  return stem?.(word) ?? word;
}
