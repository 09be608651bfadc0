// Tells the language of a text, or admits that it cannot.
import { francAll } from 'franc';
import type { Language } from './language.js';
import { DEFAULT_LANGUAGE, LANGUAGES } from './registry.js';
import { countWordsOf, isBorrowedWord, isEnglishWord } from './vocabulary.js';

/** A language that is not listed is taken for its nearest relative. With all of them, short English fits one by chance. */
const LATIN_RIVALS = 'ita cat glg ron afr swe dan pol ces hrv fin hun tur ind tgl vie'.split(' ');
/** Languages with no file that are told by their script alone, so that a policy can have questions in them. */
const TOLD_BY_SCRIPT: Record<string, string> = { kor: 'ko', rus: 'ru' };
const KNOWN_CODES = LANGUAGES.map(({ writing }) => writing.detectorCode);

const LATIN_WORD = /\p{sc=Latin}[\p{sc=Latin}\p{M}'’]*/gu;
const OTHER_LETTER = /(?![\p{sc=Latin}\p{sc=Common}])\p{L}/gu;

/** `franc` is often wrong about a few words. So the share of a language's own words is added to its fit, at this weight. */
const WORD_WEIGHT = 1.5;
/** A language is named only if it scores this much more than every other. */
const MIN_LEAD = 0.2;
/** English has no near relative to be mistaken for, so this share of its own words settles it. */
const PLAINLY_ENGLISH = 0.35;
/** So does this share in its dictionary, of a long text with no other language's words. */
const IN_ENGLISH_DICTIONARY = { share: 0.7, minWords: 15 };
/** In characters. A shorter text is taken for English. */
const MIN_TO_NAME = 300;
/** Terse English titles fit French or Dutch a little better than English. A desk's real language leads by more. */
const LEAD_OVER_ENGLISH = 0.03;

/** How well each language fits a text in the Latin script, from 0 to 1, by its ISO 639-3 code. The best is first. */
export function fitsOf(text: string): [code: string, fit: number][] {
  return francAll(text, { only: [...KNOWN_CODES, ...LATIN_RIVALS], minLength: 1 });
}

/** The English name of the language that a long text is mostly in. It is English unless another clearly fits better. */
export function nameOfLanguage(text: string): string {
  if (text.length < MIN_TO_NAME) return 'English';
  const fits = francAll(text, { only: [...KNOWN_CODES, ...LATIN_RIVALS, ...Object.keys(TOLD_BY_SCRIPT)] });
  const [code = 'und', fit = 0] = fits[0] ?? [];
  const english = fits.find(([other]) => other === 'eng')?.[1] ?? 0;
  const isClear = code !== 'und' && fit - english >= LEAD_OVER_ENGLISH;
  return (isClear && new Intl.DisplayNames('en', { type: 'language' }).of(code)) || 'English';
}

export function languageWithCode(code: string): Language | undefined {
  return LANGUAGES.find(({ writing }) => writing.detectorCode === code);
}

/** The tag of the written form whose characters the text has most of, or else the language's own. */
function tagOf({ tag, writing: { variants = [] } }: Language, text: string): string {
  const count = (characters: string): number => [...text].filter((character) => characters.includes(character)).length;
  return variants.toSorted((a, b) => count(b.characters) - count(a.characters))[0]?.tag ?? tag;
}

function detectByScript(letters: string): string | undefined {
  const code =
    francAll(letters, { only: [...KNOWN_CODES, ...Object.keys(TOLD_BY_SCRIPT)], minLength: 1 })[0]?.[0] ?? '';
  const language = languageWithCode(code);
  return language ? tagOf(language, letters) : TOLD_BY_SCRIPT[code];
}

function isPlainlyEnglish(words: string[]): boolean {
  if (countWordsOf(DEFAULT_LANGUAGE, words) > PLAINLY_ENGLISH * words.length) return true;
  const { share, minWords } = IN_ENGLISH_DICTIONARY;
  const hasOtherWords = LANGUAGES.some((one) => one !== DEFAULT_LANGUAGE && countWordsOf(one, words) > 1);
  return words.length >= minWords && !hasOtherWords && words.filter(isEnglishWord).length >= share * words.length;
}

function detectByWords(words: string[]): string | undefined {
  if (isPlainlyEnglish(words)) return DEFAULT_LANGUAGE.tag;
  const text = words.join(' ');
  const scores = fitsOf(text).map(([code, fit]) => {
    const language = languageWithCode(code);
    const share = language ? countWordsOf(language, words) / words.length : 0;
    return { language, score: fit + WORD_WEIGHT * share };
  });
  const [best, second] = scores.sort((a, b) => b.score - a.score);
  return best?.language && second && best.score - second.score >= MIN_LEAD ? tagOf(best.language, text) : undefined;
}

/** A tag such as `de` or `zh-hant`. Undefined if the text is too short, too mixed, or in a language with no file. */
export function detectLanguage(text: string): string | undefined {
  const words = text.match(LATIN_WORD) ?? [];
  const otherLetters = text.match(OTHER_LETTER) ?? [];
  // A text in any script may quote an English error, and an English one may quote a foreign name.
  return otherLetters.length * 2 > words.length
    ? detectByScript(otherLetters.join(''))
    : detectByWords(words.filter((word) => !isBorrowedWord(word)));
}
