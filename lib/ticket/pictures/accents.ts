// The recogniser knows only English letters and "é". A dictionary gives common words their accents back.

import { LANGUAGES } from '../../language/registry.js';
import { isEnglishWord } from '../../language/vocabulary.js';
import { withoutAccents } from '../../support/text.js';

/** What the recogniser takes a letter for, beside that letter without its accent. */
const MISREAD: Record<string, string[]> = {
  ã: ['d', 'é'],
  á: ['d', 'é'],
  ä: ['a', 'd', 'é'],
  ç: ['g'],
  ê: ['é'],
  è: ['é'],
  ñ: ['f', 'fi', 'ii'],
  ó: ['é', 'd', 'do', 'dé'],
  õ: ['d', 'é'],
  ö: ['o', 'd', 'é'],
  ü: ['u', 'ii', 'l', 'i'],
};
/** Only words up to this rank in their language are restored. */
const MAX_RANK = 15_000;
/** A reading that is a word itself stays, unless the word with accents is this many times higher in rank. */
const FAR_COMMONER = 10;

function readingsOf(word: string): string[] {
  const ways = (letter: string): string[] => [letter, withoutAccents(letter), ...(MISREAD[letter] ?? [])];
  return [...word].reduce(
    (starts, letter) => [...new Set(ways(letter))].flatMap((way) => starts.map((start) => start + way)),
    [''],
  );
}

function listAccented(): Map<string, string> {
  const ranked = LANGUAGES.filter(({ writing }) => writing.letters)
    .flatMap(
      ({ writing }) => writing.byFrequency?.slice(0, MAX_RANK).map((word, rank) => ({ word, rank: rank + 1 })) ?? [],
    )
    .sort((a, b) => b.rank - a.rank);
  const ranks = new Map(ranked.map(({ word, rank }) => [word, rank]));
  const readings = ranked
    .filter(({ word }) => word.length > 2 && /[à-ü]/.test(word))
    .flatMap(({ word, rank }) =>
      readingsOf(word)
        .filter((reading) => reading === word || (ranks.get(reading) ?? Infinity) > FAR_COMMONER * rank)
        .map((reading): [string, string] => [reading, word]),
    );
  // Of words with one reading, the last wins: one that differs only by its accents, or else the commonest.
  const isPlain = ([reading, word]: [string, string]): boolean => withoutAccents(word) === withoutAccents(reading);
  return new Map([...readings, ...readings.filter(isPlain)]);
}

/** By how it may be read. Filled at the first word that is not English. */
let accented: Map<string, string> | undefined;

/** The common word with accents that was read as `text`, with the same capital and punctuation, if there is one. */
export function withAccents(text: string): string | undefined {
  const [, before, read = '', after] = /^([(¿¡"]?)(\p{L}\p{Ll}{2,20})([.,:;!?)"]*)$/u.exec(text) ?? [];
  if (!read || isEnglishWord(read)) return undefined;
  accented ??= listAccented();
  const word = accented.get(read.toLowerCase());
  const capitalised = word && read !== read.toLowerCase() ? word.charAt(0).toUpperCase() + word.slice(1) : word;
  return capitalised && before + capitalised + after;
}
