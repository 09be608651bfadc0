// Reduces a word to the form that it shares with its relatives, so that "rotated" and "rotation" meet.
import { LRUCache } from 'lru-cache';
import { withoutAccents } from '../support/text.js';
import { DEFAULT_LANGUAGE, LANGUAGES } from './registry.js';

/** No word is longer. The stemmers are not linear in time, and a pasted blob may be one long run of letters. */
const MAX_LENGTH = 40;

/** How to tell the words of each language that has a stemmer of its own. */
const SIGNS = LANGUAGES.flatMap(({ search: { stem, endings } }) =>
  stem && endings ? { stem, isOwnWord: new RegExp(`(?:${endings.join('|')})$`) } : [],
);

function defaultStemOf(word: string): string {
  const { stem, keptEndings } = DEFAULT_LANGUAGE.search;
  const singular = word.replace(/ies$/, 'y').replace(/s$/, '');
  return keptEndings?.some((ending) => singular.endsWith(ending)) ? singular : (stem?.(word) ?? word);
}

function findStem(word: string): string {
  const own = SIGNS.find(({ isOwnWord }) => isOwnWord.test(word));
  return own ? withoutAccents(own.stem(word)) : defaultStemOf(withoutAccents(word));
}

/** A desk uses the same few thousand words again and again. */
const stems = new LRUCache<string, string>({ max: 20_000, memoMethod: findStem });

/**
 * Takes a word in small letters. The word alone chooses the stemmer, never the text around it: a title is too short to
 * tell its language, and a word must have the same stem in every text.
 */
export function stemOf(word: string): string {
  // Most words this short are abbreviations: "DNS" is no plural.
  return word.length <= 3 || word.length > MAX_LENGTH ? withoutAccents(word) : stems.memo(word);
}
