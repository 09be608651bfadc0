// What is kept of a screenshot. A screen shows much that is nobody's business, so that is its error and little else.

import { detectLanguage } from '../../language/detect.js';
import { anyText, anyWord, wordPattern } from '../../language/match.js';
import { languageTagged } from '../../language/registry.js';
import { isEnglishWord, isKnownWord } from '../../language/vocabulary.js';
import { cut } from '../../support/text.js';
import { errorNamesIn } from '../facts.js';
import { pattern } from '../patterns.js';
import { quotable } from '../quote.js';
import { Masker } from '../secrets/mask.js';
import { STATUS_REASON, statusCodesIn } from '../status-codes.js';
import type { Picture } from '../ticket.js';
import { withAccents } from './accents.js';
import { isBelow, type Passage, type PictureText, passagesIn, type Word } from './layout.js';

/** A word that was read with less confidence is not copied. An unknown one needs more, as its accents may be misread. */
const SURE = { accented: 80, failure: 90, known: 96, code: 96.5, unknown: 97.5 };
/** How far from the error its heading and its explanation stand, and how far below it its dialog's buttons. */
const NEAR = { text: 2, button: 14 };
/** A picture with no error and no more words than this is one message. */
const MESSAGE_WORDS = 25;
const LOGO = { pixels: 120_000, words: 8 };
const MAX_LINE = 200;
/** A line with this share of English words has no accents to restore. */
const ENGLISH_SHARE = 0.6;

const FAILURE = wordPattern(({ failure }) => [...failure.errorMessage, ...(failure.onScreen ?? [])]);
/** "No errors", or a count of them that is zero or could not be read. */
const NO_FAILURE = new RegExp(`${anyWord(({ support }) => support.nothing)}|\\b0 \\w+|\\w+: [0…](?=$|[,;])`, 'gi');
const THING = wordPattern(({ technical }) => technical.things);
const BUTTONS = pattern`^(?:${anyText(({ technical }) => technical.buttons)} ?){1,3}$`;
const FIRST_PERSON = new RegExp(`(?:^| )${anyWord(({ grammar }) => grammar.firstPerson)}(?: |$)`);
const CODE_LABEL = anyWord(({ technical }) => [
  ...(technical.errorCode ?? []),
  ...(technical.errorNumber ?? []),
  'code',
]);
/** A code that no fact has the shape of: "error -36", "code ERESOLVE". */
const LABELLED_CODE = pattern`${CODE_LABEL}(?: ?[:=#] ?| )\(?(?=[\w.-]*[\d_])-?\w[\w.-]*\w`;
const CODE_SHAPED = /\b[A-Z]{1,6}-?\d{3,6}\b|\b\w+\.dll\b|\b[A-Z]\w+_[A-Z]\w+/;
/** A line that is only a code, as a phone shows it below its message. */
const CODE_ALONE = /^[[(](?:\w+Domain )?(?=.*\d)[A-Z\d-]{4,24}[\])]$|^[A-Z]{2,6}-[A-Z]{2,8}-\d{1,4}$/;
/** How a program begins a line: with its level, or with its own name. */
const LEVEL = /^(?:\S+ )?(?:error|fatal|err!|failed)(?:\[\w+\])?[:!] |^npm (?:ERR!|error) /i;
const COMMAND = /^[a-z[-]\S*: /;

/** The triangle before a warning is read as a letter. */
const WARNING_SIGN = /^A(?:[\\/] | (?=\p{Lu}\p{Ll}|\d{3} ))/u;
/** A command that somebody typed, whose arguments may be anything. */
const TYPED = /^\S{0,60}[$#>] | --?[a-z]/;
/** How a row of an inbox or a chat begins. */
const SENDER = /^\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+(?=: )/u;

interface Line {
  passage: Passage;
  /** Masked, with "…" for the words that are in doubt. */
  text: string;
}

function isSure({ text, confidence }: Word): boolean {
  const plain = /^\P{L}*(\p{L}\p{Ll}*)[^\p{L}\d]*$/u.exec(text)?.[1];
  if (!plain || /\d/.test(text)) return confidence >= SURE.code;
  if (FAILURE.test(plain)) return confidence >= SURE.failure;
  return confidence >= (isKnownWord(plain) ? SURE.known : SURE.unknown);
}

/** The only accented letter that the recogniser knows is "é", so it takes "ó" and "á" for that. */
function mistakesAccents(line: string): boolean {
  if (!line.includes('é')) return false;
  const language = languageTagged(detectLanguage(line));
  return !language || Boolean(language.writing.letters?.includes('ó'));
}

function sureText(words: Word[]): string {
  const doubtsAccents = mistakesAccents(words.map(({ text }) => text).join(' '));
  const isEnglish =
    words.filter(({ text }) => isEnglishWord(text.replace(/\P{L}+$/u, ''))).length > ENGLISH_SHARE * words.length;
  const textOf = (word: Word): string => {
    const restored = !isEnglish && word.confidence >= SURE.accented && withAccents(word.text);
    return restored || (isSure(word) && !(doubtsAccents && /\Sé\S/.test(word.text)) ? word.text : '…');
  };
  return words
    .map(textOf)
    .join(' ')
    .replace(/…(?: …)+/g, '…')
    .replace(/^(?:(?!… \p{Ll})(?:[^\p{L}\d\s]+|[^\sAI]) )+|(?: [^\p{L}\d\s…]+| \p{L})+$/gu, '')
    .replace(WARNING_SIGN, '');
}

function codesIn(text: string): string[] {
  const statuses = statusCodesIn(text).flatMap(({ code, after }) => {
    const reason = STATUS_REASON.exec(after)?.[0];
    return reason ? code + reason : [];
  });
  return [...errorNamesIn(text), ...statuses];
}

function hasButtons({ x0, x1, y1, size }: Passage, lines: Line[]): boolean {
  const reach = NEAR.button * size;
  return lines.some(
    ({ text, passage }) =>
      BUTTONS.test(text) && passage.y0 > y1 && passage.y0 - y1 < reach && passage.x1 > x0 && passage.x0 < x1 + reach,
  );
}

function isByPerson(text: string): boolean {
  const sender = SENDER.exec(text)?.[0];
  return FIRST_PERSON.test(text) || (sender !== undefined && !FAILURE.test(sender) && !THING.test(sender));
}

/** Whether a line that is not the error is still a program's message. */
function isByProgram({ text }: Line): boolean {
  return (FAILURE.test(text) || THING.test(text)) && text.includes(' ') && !isByPerson(text) && !TYPED.test(text);
}

/** 0 for a line that tells of no error. A word of failure is not enough, since mails' subjects and chats have those too. */
function rankOf({ text, passage }: Line, lines: Line[]): number {
  const says = FAILURE.test(text.replace(NO_FAILURE, '')) && text.includes(' ');
  if (codesIn(text).length > 0) return 10 + Number(says);
  if (isByPerson(text)) return 0;
  if (LABELLED_CODE.test(text) && (says || /[A-Z]_[A-Z]/.test(text))) return 9;
  if (/\bcode E[A-Z]{4,}\b/.test(text)) return 9;
  if (!says) return 0;
  if (CODE_SHAPED.test(text)) return 8;
  const hasStatus = statusCodesIn(text).length > 0;
  const namesThing = THING.test(text);
  const isLogged = hasStatus || LEVEL.test(text) || (namesThing && COMMAND.test(text));
  const rank = 4 * Number(isLogged) + 2 * Number(hasButtons(passage, lines)) + Number(namesThing);
  // A heading such as "System Error" says less than the sentence below it.
  return rank > 0 && text.split(' ').length > 2 ? rank + 1.5 : rank;
}

const AS_IT_IS = { mask: (masked: string): string => masked };

/** A bare number says little, so it keeps the word before it. */
function withLabel(codes: string[], line: string): string {
  const labelled = LABELLED_CODE.exec(line)?.[0] ?? '';
  return codes.map((code) => (/^\d+$/.test(code) && labelled.endsWith(code) ? labelled : code)).join(', ');
}

/** The error without what may be private, or else its codes. A program's terse words need no test of their language. */
function copyOf({ text }: Line): string {
  const quoted = quotable(text, AS_IT_IS, { isByProgram: true }).join(' ');
  const codes = codesIn(text);
  return codes.every((code) => quoted.includes(code)) ? quoted : withLabel(codes, text);
}

export function pictureOf(picture: PictureText): Picture {
  const passages = passagesIn(picture);
  const masker = new Masker();
  const secrets = masker.learn(picture.lines.map((words) => words.map(({ text }) => text).join(' ')).join('\n'));
  const lines = passages
    .map((passage) => ({ passage, text: cut(masker.mask(sureText(passage.words)), MAX_LINE) }))
    .filter(({ text }) => /[\p{L}\d]{2}/u.test(text));
  const ranks = lines.map((line) => rankOf(line, lines));
  const error = lines[ranks.indexOf(Math.max(1, ...ranks))];
  const textOf = (some: Line[]): string =>
    some
      .filter((line) => line === error || isByProgram(line))
      .flatMap((line) => (line === error ? copyOf(line) : quotable(line.text, AS_IT_IS)))
      .join('\n');
  if (error) {
    const isNear = ({ passage }: Line): boolean =>
      passage === error.passage ||
      isBelow(passage, error.passage, NEAR.text) ||
      isBelow(error.passage, passage, NEAR.text);
    const code = lines.find((line) => line !== error && isNear(line) && CODE_ALONE.test(line.text));
    const errorLine = `${copyOf(error)} ${code?.text ?? ''}`.trim() || undefined;
    return { text: textOf(lines.filter(isNear)), errorLine, secrets };
  }
  const words = picture.lines.flat().length;
  const text = words <= MESSAGE_WORDS ? textOf(lines) : '';
  // A signature's banner has more words than a logo, but none of a program's.
  const isLogo = picture.width * picture.height < LOGO.pixels && (words < LOGO.words || !text);
  return isLogo ? { text: '', secrets, isLogo } : { text, secrets };
}
