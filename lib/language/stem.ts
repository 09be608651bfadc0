// Reduces a word to the form that it shares with its relatives, so that "rotated" and "rotation" meet.
import { DEFAULT_LANGUAGE, LANGUAGES } from './registry.js';

/** No word is longer. The stemmers are not linear in time, and a pasted blob may be one long run of letters. */
const MAX_LENGTH = 40;

/** How to tell the words of each language that has a stemmer of its own. */
const SIGNS = LANGUAGES.flatMap((language) => {
  const { writing, search } = language;
  const signs = [...(writing.letters ?? ''), ...(search.endings ?? []).map((ending) => `${ending}$`)];
  return search.stem && signs.length > 0 ? { language, isOwnWord: new RegExp(signs.join('|')) } : [];
});

/**
 * Takes a word in small letters. The word alone chooses the stemmer, never the text around it: a title is too short to
 * tell its language, and a word must have the same stem in every text.
 */
export function stemOf(word: string): string {
  // Most words this short are abbreviations: "DNS" is no plural.
  if (word.length <= 3 || word.length > MAX_LENGTH) return word;
  const { stem, keptEndings } = (SIGNS.find(({ isOwnWord }) => isOwnWord.test(word))?.language ?? DEFAULT_LANGUAGE)
    .search;
  const singular = word.replace(/ies$/, 'y').replace(/s$/, '');
  return keptEndings?.some((ending) => singular.endsWith(ending)) ? singular : (stem?.(word) ?? word);
}
