// The words by which texts are compared, in any script.
import { entriesOf } from '../language/match.js';
import { stemOf } from '../language/stem.js';
import { matchesIn } from './patterns.js';

const STOP_WORDS = new Set(
  entriesOf(({ search }) => [...(search.keepsStopWords ? [] : search.stopWords), ...search.filler]),
);

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
const TOKEN = new RegExp(`(?<unspaced>[${UNSPACED}]+)|\\d+(?:\\.\\d+)+|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\d_])+`, 'gu');
const TIME = /\d{4}-\d\d-\d\d[T ]?|\b\d\d?\/\d\d?\/\d{2,4}\b|\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?/g;
/** A capital that is no word of its own names something: drive P, hall B. */
const LETTER_AS_NAME = /^[B-DF-HJ-NP-X]$/;
const dictionary = new Intl.Segmenter('zh', { granularity: 'word' });

/** The dictionary lacks technical words such as 鉴权 and leaves them as single characters, so those are paired up. */
function unspacedWords(text: string): string[] {
  const pieces = [...dictionary.segment(text)].map(({ segment }) => (STOP_WORDS.has(segment) ? '' : segment));
  return pieces.flatMap((piece, at) => {
    if (piece.length !== 1) return piece || [];
    if (pieces[at + 1]?.length === 1) return piece + pieces[at + 1];
    return pieces[at - 1]?.length === 1 ? [] : piece;
  });
}

export function wordsOf(sentence: string): string[] {
  const words: string[] = [];
  for (const [token, unspaced] of matchesIn(sentence.replace(TIME, ' '), TOKEN)) {
    if (unspaced) {
      words.push(...unspacedWords(token));
      continue;
    }
    // An id is in one ticket only, and would drown the words that it shares with others.
    if (token.length >= 8 && /^(?:[^\d.]*\d){3}[^.]*$/.test(token)) continue;
    const parts = token.split(/_|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/);
    // The whole of a name with an underscore is among the names.
    for (const part of parts.length > 1 && !token.includes('_') ? [token, ...parts] : parts) {
      const word = part.toLowerCase();
      if (word.length > 1 ? !STOP_WORDS.has(word) : LETTER_AS_NAME.test(token)) words.push(stemOf(word));
    }
  }
  return words;
}

/** The stems of words that name no subject. */
export const VAGUE_WORDS = new Set(entriesOf(({ search }) => [...search.stopWords, ...search.vague]).flatMap(wordsOf));

/** The words of a text that say what it is about. */
export function specificWordsOf(text: string): Set<string> {
  return new Set(wordsOf(text).filter((word) => !VAGUE_WORDS.has(word)));
}
