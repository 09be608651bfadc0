// Tells which sentences are in a language that we have words for. In any other, a password or a private matter
// would go unnoticed.

import { fitsOf, languageWithCode } from '../language/detect.js';
import { anyText, wordPattern } from '../language/match.js';
import { OTHER_LANGUAGES } from '../language/others.js';
import { LANGUAGES } from '../language/registry.js';
import {
  hasKnownLetters,
  isAmbiguousWord,
  isBorrowedWord,
  isCommonWord,
  isEnglishWord,
  isForeignWord,
  shareInDictionary,
} from '../language/vocabulary.js';
import { isCommand } from './command.js';
import { pattern } from './patterns.js';
import { ANY_WORK, STEP } from './repairs.js';

type Verdict = 'known' | 'foreign' | 'unsure';

// The detector alone is often wrong about a few words. So a text's score is the detector's lead for a known language,
// which is negative if another fits better, plus the weighted share of words that we know, less that of foreign
// words, plus what the dictionary says.
const WORD_WEIGHT = 1.5;
/** The detector alone cannot outweigh a text of which we know half of the words. */
const MIN_LEAD = -0.45;
/** From this score up, a sentence is in a known language. */
const KNOWN_FROM = 0.25;
/** Below this score, a clause makes its whole sentence foreign. */
const FOREIGN_CLAUSE_BELOW = -0.1;
/**
 * Shares of a text's words that a dictionary has: one that settles it, and one that leaves the score as it is. Fewer
 * than `minWords` are found in some dictionary by chance.
 */
const IN_DICTIONARY = { sure: 0.85, neutral: 0.8, minWords: 3 };
const MIN_CLAUSE_WORDS = 3;
/** In a sentence of up to this many words, one word of repair is enough. */
const MAX_TERSE_WORDS = 4;

const SCRIPTS = LANGUAGES.flatMap(({ writing }) => writing.scripts.map((script) => `\\p{scx=${script}}`));
const FOREIGN_SCRIPT = new RegExp(`(?:(?![${SCRIPTS.join('')}\\p{sc=Common}])\\p{L}\\p{M}{0,3}){2}`, 'u');
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]+/gu;

const KNOWN_WORDING = wordPattern(({ support }) => [...support.repairs, ...support.didNotHelp, ...support.givenUp]);
const GREETING = pattern`^${anyText(({ signature }) => signature.greeting)} [^\s,]{1,40}`;

/** Leaves out what tells nothing of the language: code, paths, addresses, abbreviations and loanwords. */
function proseWords(text: string): string[] {
  const prose = text.replace(GREETING, '').replace(/`[^`]{1,200}`|\[masked\]/g, ' ');
  return (/\p{Ll}/u.test(prose) ? prose : prose.toLowerCase())
    .split(/\s+/)
    .flatMap((token) => /^[¿¡("“„«'*]{0,3}(\p{L}[\p{Ll}\p{M}'’-]{0,40})[.,:;!?…)"”»*]{0,4}$/u.exec(token)?.[1] ?? [])
    .filter((word) => !isBorrowedWord(word) && !/^[b-df-hj-np-tv-xz]{2,}$/i.test(word));
}

/** How much better the best known language fits than the best unknown one. */
function detectorLead(text: string): number {
  const scores = fitsOf(text);
  const best = (isKnown: boolean): number =>
    scores.find(([code]) => Boolean(languageWithCode(code)) === isKnown)?.[1] ?? 0;
  return Math.max(MIN_LEAD, best(true) - best(false));
}

/** A capitalised word may be a name. */
const isName = (word: string, index: number): boolean => index > 0 && /^\p{Lu}/u.test(word);

/** The words that a dictionary should have. It may lack the trade's words of repair. */
function dictionaryWords(prose: string[]): string[] {
  return prose
    .filter((word, index) => !isName(word, index) && !KNOWN_WORDING.test(word))
    .flatMap((word) => word.split(/['’-]/));
}

function isInDictionary(prose: string[]): boolean {
  const words = dictionaryWords(prose);
  const hasForeign = words.some((word) => isForeignWord(word) && shareInDictionary([word]) < 1);
  if (words.length < IN_DICTIONARY.minWords) return words.length > 1 && words.every(isEnglishWord);
  return !hasForeign && shareInDictionary(words) >= IN_DICTIONARY.sure;
}

function scoreOf(prose: string[]): number {
  // A word of two letters belongs to many languages.
  const counted = prose.filter(
    (word, index) => isCommonWord(word) || (word.length > 2 && !isAmbiguousWord(word) && !isName(word, index)),
  );
  const share = counted.filter(isCommonWord).length / Math.max(1, counted.length);
  const foreignShare =
    prose.filter((word, index) => !isName(word, index) && isForeignWord(word)).length / Math.max(1, counted.length);
  const words = dictionaryWords(prose);
  const byDictionary = words.length < IN_DICTIONARY.minWords ? 0 : shareInDictionary(words) - IN_DICTIONARY.neutral;
  return detectorLead(prose.join(' ')) + WORD_WEIGHT * (share - foreignShare) + byDictionary;
}

function judgeWords(prose: string[]): Verdict {
  const text = prose.join(' ');
  const isKnownAlphabet = hasKnownLetters(text);
  if (prose.length <= 1) return isKnownAlphabet ? 'unsure' : 'foreign';
  const isTerseFix = isKnownAlphabet && prose.length <= MAX_TERSE_WORDS && KNOWN_WORDING.test(text);
  return isTerseFix || isInDictionary(prose) || scoreOf(prose) >= KNOWN_FROM ? 'known' : 'foreign';
}

function isForeignClause(prose: string[]): boolean {
  const mayBeKnown = prose.some((word) => isCommonWord(word) || isAmbiguousWord(word)) || isInDictionary(prose);
  return prose.length >= MIN_CLAUSE_WORDS && !mayBeKnown && scoreOf(prose) < FOREIGN_CLAUSE_BELOW;
}

function judge(sentence: string): Verdict {
  if (FOREIGN_SCRIPT.test(sentence)) return 'foreign';
  const prose = proseWords(sentence);
  if (prose.some((word) => OTHER_LANGUAGES.sureWords.includes(word))) return 'foreign';
  if (prose.length <= MAX_TERSE_WORDS && isCommand(sentence)) return 'unsure';
  if (
    STEP.test(sentence) &&
    ANY_WORK.test(sentence.replace(STEP, '')) &&
    prose.every((word, index) => isName(word, index) || isEnglishWord(word))
  )
    return 'unsure';
  const spaced = sentence.replace(UNSPACED, ', ');
  const clauses = spaced.split(/[,;:()，。、]\s?| [-–—/] /);
  if (clauses.length > 1 && clauses.map(proseWords).some(isForeignClause)) return 'foreign';
  return spaced === sentence ? judgeWords(prose) : 'known';
}

/** For each sentence of one comment, whether it may be quoted. A doubtful one goes with the sentence before it. */
export function understood(sentences: string[]): boolean[] {
  const verdicts = sentences.map(judge);
  let isKnown = !verdicts.includes('foreign');
  return verdicts.map((verdict) => {
    if (verdict !== 'unsure') isKnown = verdict === 'known';
    return isKnown;
  });
}
