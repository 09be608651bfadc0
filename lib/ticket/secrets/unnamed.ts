// Staff often hand over a password or a code without calling it one: "Try marmalade for now", "The door is 31905".
// These tests are for quotes, where a lost sentence costs less than a leak.

import { anyText, anyWord, spaced, unspaced, wordPattern } from '../../language/match.js';
import { isKnownWord } from '../../language/vocabulary.js';
import { matchesIn, oneOf, pattern } from '../patterns.js';
import { ANY_WORK, EXPLAINS, KNOWN_REPAIR, SUGGESTS } from '../repairs.js';
import { MASK } from './secret.js';

const ABOUT_ACCESS = wordPattern(({ credentials, handover }) => [
  ...credentials.password,
  ...credentials.signingIn,
  ...credentials.key,
  ...(handover.maybePassword ?? []),
  ...(handover.maybeKey ?? []),
  ...(handover.access ?? []),
]);

/** A word, with any dots, slashes and colons inside it, so that an address or a path stays whole. */
const WORD = /[\p{L}\d_-]+(?:[./\\:!$#%&*][\p{L}\d_-]+)*/gu;
/** Words that somebody made up. Few names of hosts or errors look so. */
const MADE_UP = [
  /^\p{Lu}\p{Ll}{2,}(?:[-._]?\p{Lu}\p{Ll}+){1,3}[-._!]?\d{1,4}$/u, // Copper-Finch-47
  /^\p{Lu}\p{Ll}*\d\p{Ll}+[-\d]*\p{Lu}\p{Ll}{2}/u, // Welc0me2Leeds
  /^[a-z]{5,}(?!19|20)\d{4}$/, // wiese8302
  /^(?=.*[a-z][A-Z])(?=.*\d)\w{3}(?:-\w{3}){2,}$/, // zK4-tW9-pp2
  /^(?=.*\p{L}\d+\p{Ll})(?=.*\p{Lu}).+[$#%&*].+$/u, // F1rma$Sur
];
/** These may be names too, so they count only where the talk is of getting in. */
const MAYBE_MADE_UP = [
  /^(?=.*\d[a-z])[a-z\d]{4,5}(?:-[a-z\d]{4,5})+$/i, // 5H8K-Q2ZD
  /^(?!0x)(?=.*[A-Z])(?=.*[a-z])(?=.*[A-Za-z]\d+[A-Za-z])\w{8,}$/, // vT6_nq81Lx
  /^(?=.*[A-Z])(?=(?:.*[-_])?[A-Za-z][a-z]\d\d?(?:[-_]|$))[A-Za-z\d]+(?:[-_][A-Za-z\d]+){2}$/, // Zx5_nuage_Q
  /^(?=.{5})\d{0,4}[A-Z]\d{2,5}[A-Z]?$/, // 27A94
  /^(?:[a-z]{6,}(?!0\d$|365$)\d{1,4}|[a-z]{4,5}\d{3,4})$/, // zeehond81, and not server01
  /^(?!0x)(?:[a-z]{3,}\d[a-z]{4,}|[a-z]{5,}\d+[a-z]+|\d+[a-z]+\d+[a-z]\w*)$/, // penny4thoughts, 5tr8w9
  /^\p{Ll}{3,}(?:-\p{Ll}{3,}){3,}$/u, // duin-ketel-mos-trein
  /^(?:\p{L}{3,}[-._]){2,4}(?!0\d$)\d{2,4}$/u, // mirabelle-quai-2046, and not vpn-gateway-02
];
/** Places where any word may be a password. */
const SET_APART = [
  /^[\p{L}\d-]{6,30}$|^(?:\p{Lu}\p{Ll}{2,}-){2}\p{Lu}/u, // Alone, or joined to others at a sentence's start
  /[a-z] \/ \S{6,}$/, // After a user's name
  /["“„«] ?\p{Ll}[\p{Ll} ]{6,60}["”“»]/u, // In quotes, and in small letters
];
/** After "delete", what is in quotes is a file or an entry. */
const ACTED_ON = pattern`${anyWord(({ handover }) => handover.actsOn)} ["“„«][^"”“»]{1,60}["”“»]`;

/** Four or five digits, perhaps with a keypad's letter or a check digit, or those of a dial: "0-5-7-2", "93 17 05". */
const SHORT_NUMBER =
  /(?<![\w.,:#/=€$£-])(?:\d{4,5}(?:[A-D]|-\d)?|\d(?:[ -]\d){3,5}|\d\d(?:[ -]\d\d){2,3})(?![\w%/-]|[.,:]\d)/g;
const DIGIT = anyWord(({ handover }) => handover.digits);
const SPELT_NUMBER = pattern`(?:${DIGIT}[ ,-]{1,2}){3}${DIGIT}`;
const LABEL = anyWord(({ handover, technical }) => [
  ...(handover.numbered ?? []),
  ...(handover.harmlessNumber ?? []),
  ...(technical.errorNumber ?? []),
  ...(technical.errorCode ?? []),
  ...(technical.version ?? []),
]);
const LEAD = anyWord(spaced(({ handover }) => handover.leadsToWord));
const HAS_LEAD = pattern`${LEAD}`;
const AND = anyText(({ grammar }) => grammar.and);
const CLAUSE_BREAK = pattern`[,;] | ${AND} `;
/** A capitalised word in mid-sentence. In a clause that tells of work, the number after it is a model's. */
const PRODUCT = /\p{Ll} \p{Lu}\p{L}+ $/u;
/** After "to", such a word and its number may be one password: "to Falcon 7342". */
const NEW_VALUE = new RegExp(`${anyWord(({ handover }) => handover.leadsToValue)} ([A-Z][a-zà-ü]+) $`);
/** What a number is, by the words before it: "port", or a setting such as "MTU". */
const SAYS_WHAT_NUMBER_IS = [
  pattern`${LABEL}(?! ${AND} )(?:\W{1,3}(?:\S+ ){0,2})?$`,
  /\b[A-Z]{2,6}\b\S* (?:\S+ ){0,2}$/,
  /\d ?x ?$/,
];
const IS_LABEL = pattern`^${LABEL}$`;
const ADJUSTS = wordPattern(({ handover }) => handover.adjusts);
const DIAL = /^\d-\d-/;
/** A year, a round number, or a computer's round number. */
const YEAR_OR_ROUND = /^20[0-3]\d$|00$|^(?:1024|2048|4096|8192|16384|32768|6553[56])$/;
const UNIT = pattern`^ ?(?:(?:[kmg]?b|ms|px|x|dpi|bits?|eur|usd)\b|€)|^ ${anyWord(({ handover }) => handover.unit)}|^${anyText(unspaced(({ handover }) => handover.harmlessNumber))}`;

/** The numbers that could be a PIN, since nothing says what else they are. */
function looseNumbersIn(sentence: string, isAccess: boolean): string[] {
  return matchesIn(sentence, SHORT_NUMBER).flatMap(({ 0: number, index }) => {
    const [before, after] = [sentence.slice(Math.max(0, index - 60), index), sentence.slice(index + number.length)];
    const opening = before.split(CLAUSE_BREAK).at(-1) ?? '';
    const clause = `${opening}${number}${after.split(CLAUSE_BREAK)[0]}`;
    const [, name] = NEW_VALUE.exec(before) ?? [];
    if (DIAL.test(number)) return number;
    if (YEAR_OR_ROUND.test(number) || UNIT.test(after)) return [];
    if (name && !IS_LABEL.test(name)) return `${name} ${number}`;
    const isModel =
      PRODUCT.test(before) && (KNOWN_REPAIR.test(clause) || (ANY_WORK.test(clause) && !HAS_LEAD.test(clause)));
    const isQuantity = !isAccess && ADJUSTS.test(opening);
    return isModel || isQuantity || SAYS_WHAT_NUMBER_IS.some((sign) => sign.test(before)) ? [] : number;
  });
}

/** No address, path or command with its options. */
const BARE_WORD = String.raw`(?<word>[a-zà-ü][a-zà-ü-]{3,})(?![\wà-ü'’/:@-]|\.\w| [/-]\w|(?: [a-z-]+){1,4} --[a-z]{2,} \S)`;
const BEFORE_VALUE = oneOf(
  `(?<![./])(?<lead>${LEAD}) `,
  String.raw`: (?=\S+(?: \S+){0,4}$)`, // A colon before the last few words
  String.raw`(?<!\w)["'“„«] ?`,
);
const AFTER_LEAD = new RegExp(BEFORE_VALUE + BARE_WORD, 'gi');

/** Whether a word that we do not know stands where a password would: "opens with tucanoverde". */
function hasLooseWord(clause: string): boolean {
  return matchesIn(clause, AFTER_LEAD).some(({ index, groups: { lead = '', word = '' } = {} }) => {
    // "Use secure DNS" in the middle of a sentence is the name of a setting.
    const isInName = index > 0 && /^\p{Lu}/u.test(lead);
    // Beside a word of cause or repair, "with" names the tool.
    const around = clause.slice(0, index) + clause.slice(index + lead.length);
    const endsAfterColon = !lead && /: \S+$/.test(clause);
    const isCause = EXPLAINS.test(clause) && !SUGGESTS.test(clause) && !endsAfterColon;
    const isTool = KNOWN_REPAIR.test(around) || isCause;
    return !isInName && !isTool && word === word.toLowerCase() && !isKnownWord(word) && !IS_LABEL.test(word);
  });
}

/** Whether a text is about getting into something: an account, a file, a network or a room. */
export function isAboutAccess(text: string): boolean {
  return ABOUT_ACCESS.test(text);
}

/** A country's code, or a small number. */
const TOO_SHORT = /^[A-Z\d]{1,3}$/;
const SETS_TO = pattern`${anyWord(({ handover }) => handover.setsTo)} (\S+?)[.,;!]?(?= |$)`;

/** Whether a sentence of a comment or ticket that `isAboutAccess` may give a password in plain words. */
function mayHoldPlainWords(sentence: string): boolean {
  return (
    SETS_TO.test(sentence) ||
    SET_APART.some((place) => place.test(sentence)) ||
    sentence.split(CLAUSE_BREAK).some(hasLooseWord)
  );
}

/** The word after "set it to", unless it is an everyday one or too short for a password. */
function valuesSetIn(sentence: string): string[] {
  const [, value] = SETS_TO.exec(sentence) ?? [];
  return value === undefined || TOO_SHORT.test(value) || isKnownWord(value) ? [] : [value];
}

/** Returns '' if the sentence may give a password. A repair that is not about access stays, with suspect words masked. */
export function withoutUnnamed(sentence: string, isAccess: boolean): string {
  if (SPELT_NUMBER.test(sentence)) return '';
  if (isAccess && mayHoldPlainWords(sentence.replace(ACTED_ON, '…'))) return '';
  const shapes = isAccess ? [...MADE_UP, ...MAYBE_MADE_UP] : MADE_UP;
  const madeUp = (sentence.match(WORD) ?? []).filter((word) => shapes.some((shape) => shape.test(word)));
  const doubtful = [...madeUp, ...valuesSetIn(sentence), ...looseNumbersIn(sentence, isAccess)].sort(
    (a, b) => b.length - a.length,
  );
  if (doubtful.length === 0) return sentence;
  // A value in small letters may go on in the next words.
  if (valuesSetIn(sentence).some((value) => /^\p{Ll}/u.test(value))) return '';
  const isRepair = KNOWN_REPAIR.test(sentence) && !isAboutAccess(sentence) && !HAS_LEAD.test(sentence);
  return isRepair ? doubtful.reduce((text, word) => text.replaceAll(word, MASK), sentence) : '';
}
