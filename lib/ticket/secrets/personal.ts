// A person's data that can be told by its form, or by a word before it. Names cannot.

import { anyText, anyWord, EDGE } from '../../language/match.js';
import { OTHER_LANGUAGES } from '../../language/others.js';
import { oneOf, pattern } from '../patterns.js';
import { NATIONAL_IDS } from './national-ids.js';
import { MASK } from './secret.js';

const MONTH = String.raw`${anyText(({ personal }) => personal.months)}[a-z]{0,6}\.?`;
const DATE = String.raw`\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?(?:st|nd|rd|th|\.)? ${MONTH},? \d{4}|${MONTH} \d\d?(?:st|nd|rd|th)?,? \d{4}|\d{6,8}`;

const BIRTH_LABEL = anyWord(({ personal }) => personal.birthLabel);
const ID_LABEL = anyWord(({ personal }) => personal.idLabel);
const PHONE_LABEL = oneOf(
  anyWord(({ personal }) => personal.phoneLabel),
  `${EDGE}${oneOf(...OTHER_LANGUAGES.phoneLabel)}`,
);

/** A label, up to a few words, and then the value. */
const labelled = (label: string, value: string): RegExp =>
  new RegExp(String.raw`(?<keep>(?:${label})[^\n\d]{0,40}?)(?<![A-Za-z\d])(?:${value})`, 'gi');

const PATTERNS = [
  /(?<![\w.+-])[\w.+-]{1,64}(?:@|%40)[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.[A-Za-z]{2,24}\b/g,
  // An IBAN.
  /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3}\b)?(?<=(?:\d\D{0,5}){8})/g,
  ...NATIONAL_IDS,
  labelled(BIRTH_LABEL, DATE),
  labelled(ID_LABEL, String.raw`[A-Z]{0,5}\d[A-Z\d]{4,20}(?:[ -]\d{2,6}){0,4}|\d{2,4}(?:[ -]\d{2,6}){1,4}`),
  new RegExp(
    String.raw`(?<keep>(?:${PHONE_LABEL}|${anyWord(({ personal }) => personal.maybePhoneLabel)})(?: ?\([^\d()\n]{1,12}\))?[^\n\d+(]{0,12})[+(]?\d[\d ()./-]{4,20}\d`,
    'gi',
  ),
  new RegExp(
    anyWord(({ personal }) => personal.streetAddress),
    'gu',
  ),
  // A British postcode.
  /(?<=[a-z,] )[A-Z]{1,2}\d[A-Z\d]? \d(?![KMGT]B)[A-Z]{2}\b/g,
  // A user's name in a path.
  /(?<keep>(?:\/home|\/Users|[A-Z]:\\{1,2}Users)[/\\]{1,2})[\w.-]{1,40}/g,
];

/** Digits in groups, as in a card, account or telephone number. */
const NUMBER = /(?<![A-Za-z\d_])(?<![A-Za-z\d]-|\d[.:])\+?\(?\d(?:(?:[ ./-]|\) ?| ?\()?\d){5,60}(?![A-Za-z\d_]|:\d)/g;
const DATES_AND_ADDRESSES =
  /^(?:\d{1,3}\.){3}\d{1,3}(?:\/|$| )|^\d{4}[-/.]\d\d?[-/.]\d\d?(?: |$)|^\d\d?[-/.]\d\d?[-/.]\d{2,4}(?: |$)|^\d{1,3}(?:\.\d{1,5}){1,4}$(?<!\.\d{3}\.\d{4})/;

/** A date in brackets, perhaps after a version. */
const RELEASE = /^(?:\d{1,3}(?:\.\d{1,3}){0,3} ?)?\(20\d\d-[01]\d-[0-3]\d$/;

/** MySQL's error number and SQL state: "1045 (28000)". */
const SQL_ERROR = /^[1-4]\d{3} \(\d{5}$/;

function maskNumber(number: string): string {
  if (RELEASE.test(number) || SQL_ERROR.test(number)) return number;
  const digits = number.replace(/\D/g, '').length;
  const isTelephone = /^\+|^\(|^0\d+[ /-]|^\d{3}-\d{4}$/.test(number) && digits >= 7;
  // "error 550 5.7.26", or the status and size in an access log.
  const isList = /^[1-5]\d\d(?: [1-5]\d\d)* [\d.]+$/.test(number) && digits < 9;
  return (digits >= 9 || isTelephone) && !isList && !DATES_AND_ADDRESSES.test(number) ? MASK : number;
}

export function maskPersonalData(text: string): string {
  if (!/[\d@/\\]/.test(text)) return text;
  const keepLabel = (...match: unknown[]): string => ((match.at(-1) as { keep?: string }).keep ?? '') + MASK;
  return PATTERNS.reduce((masked, form) => masked.replace(form, keepLabel), text).replace(NUMBER, maskNumber);
}

const ASKS_FOR_PERSONAL = pattern`${anyWord(({ personal }) => personal.question)}|${BIRTH_LABEL}|${ID_LABEL}|${PHONE_LABEL}(?!.{0,3}${anyText(({ personal }) => personal.device)})`;

/** Whether a portal's question asks for a person's data. */
export function asksForPersonalData(question: string): boolean {
  return ASKS_FOR_PERSONAL.test(question);
}
