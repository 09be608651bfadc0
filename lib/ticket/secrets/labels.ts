// Secrets that are known by a word beside them, such as "password". The plainer the value, the closer the word must be.

import type { Language } from '../../language/language.js';
import { anyText, anyWord, spaced, unspaced, wordPattern } from '../../language/match.js';
import { OTHER_LANGUAGES } from '../../language/others.js';
import { KNOWN_LETTERS } from '../../language/vocabulary.js';
import { anyOf, matchesIn, oneOf, pattern } from '../patterns.js';
import { KEY, PASSWORD, PIN, QUALIFIER, SECRET, TOKEN } from './credential-words.js';
import { isStandIn, type Secret, type SecretKind } from './secret.js';
import { hasRandomPart, isNumberedName, isPasswordLike } from './word-shapes.js';

const LABELS = {
  password: PASSWORD,
  pass: '(?<![a-z])pass',
  auth: '(?<![a-z])auth',
  pin: PIN,
  recovery: anyText(({ credentials }) => credentials.recoveryCode),
  key: `key_base|${KEY}|(?<![a-z])[as]k`,
  token: String.raw`${TOKEN}|connect\.sid`,
  secret: `${SECRET}|(?<=[?&])sig|(?<=[?&-])signature`,
};
type Label = keyof typeof LABELS;

/** How surely a label is about a value: as in `password=…`, as in "the password is …", or just in one sentence. */
type Closeness = 'setting' | 'stated' | 'near';

const KINDS: Record<Label, SecretKind> = {
  password: 'a password',
  pass: 'a password',
  auth: 'a secret',
  pin: 'a password',
  recovery: 'a recovery code',
  key: 'an API key',
  token: 'a token',
  secret: 'a secret',
};

const LABEL = new RegExp(
  `(?:${Object.entries(LABELS)
    .map(([name, words]) => `(?<${name}>${words})`)
    .join('|')})(?!(?<=[a-z])[a-z])`,
  'gi',
);

/** Keys and tokens that open nothing, by the word before. */
export const HARMLESS = pattern`${anyText(({ credentials }) => credentials.harmlessKind)}[ _.-]?$`;

/** A sign, a tag or a table's bar between a label and its value. The value may be on the next line. */
const ASSIGNMENT =
  /^(?:\\?["'*]{0,2}(?: Type="\w{1,20}")?[ \t]{0,8}(?<sign>=>|:=|[:=：>]|\|\|?)[ \t*]{0,8}(?:\n\s{0,8})?)(?<quote>\\?["'“「])?/;
/** The end of a sentence that announces what a block or a line below it holds. */
const ANNOUNCEMENT = /^(?: [\p{L}'’]{1,20}){1,5} ?[:：][ \t]{0,8}\n\s{0,8}(?=\S+[ \t]*(?:\n|$))/u;
/** "Is" in languages whose other words we don't know. Only a value with a digit is believed after it. */
const FOREIGN_COPULA = pattern` ${oneOf(...OTHER_LANGUAGES.is)} $`;
const copulas = ({ grammar, credentials }: Language): string[] => [...grammar.is, ...(credentials.becomes ?? [])];
const COPULA = anyOf(
  pattern`(?:^|\s)${anyText(spaced(copulas))}(?: ${anyText(({ credentials }) => credentials.now)})?:? $`,
  pattern`${anyText(unspaced(copulas))}[:：]? ?$`,
);
/** "Changed to" is also followed by things other than the new value. */
const BECOMES = new RegExp(`${anyText(spaced(({ credentials }) => credentials.becomes))} $`);
const ENDS_CLAUSE = new RegExp(
  `^(?:[.,!]?["'”]?[.,]?$|[.,，、]|["'”]? (?:${anyWord(({ grammar }) => grammar.and)}|${anyWord(({ grammar }) => grammar.but)})|${anyText(({ credentials }) => credentials.afterValue)})`,
);
const VALIDATION_MESSAGE = anyOf(
  wordPattern(({ credentials }) => credentials.validation),
  /[^ -ÿ]/,
);
/** Up to a space, a quote or a tag. A comma, semicolon or ampersand ends it only if another setting follows. */
const BARE_VALUE = pattern`^(?:(?![,;&][\w-]{1,40}[=:]|</|\|(?:\s|$))[!#-&(-~£§${KNOWN_LETTERS}]){3,500}`;
const WORD = new RegExp(`[!#-&*-;=?-Z^_a-z~£§${KNOWN_LETTERS}]{4,500}`, 'gi');
/** Such as "zurückgesetzt": after "the password is", it is far likelier a state than the password. */
const SMALL_WORD_BEYOND_ASCII = /^(?![a-z]+$)\p{Ll}+$/u;

/** What people say of a password, where one could stand. */
const STATE = pattern`^${oneOf(
  anyText(({ credentials }) => credentials.state),
  ...OTHER_LANGUAGES.state,
)}$`;

/** How far after a label its value is looked for. */
const REACH = 60;

const trimmed = (word: string): string => word.replace(/^[.,:;]+|[.,:;?)]+$|(?<=^[A-Za-z]+)!$/g, '');

const NAMES = [
  // In code or in configuration.
  /^[a-z_]+(?:[._/-][a-z_]+)+$|^(?:[a-z\d]+\.){3}|^[a-z]+(?:Error|Exception)$|^[a-z]+_[a-z_\d]+$/i,
  // A version, a date, a ticket's key, a request's id, an e-mail address.
  /^v?\d+(?:[.:/-]\d+)+|^[a-z]+-\d+$|^req_|^[\w.+-]+@[\w-]+\.[a-z.]+$/i,
  // An algorithm.
  /^(?:sha|pbkdf2|argon|hmac|base|utf|aes|rsa|oauth|[rhe]s)[a-z-]*\d+$/i,
];

function isName(word: string): boolean {
  return NAMES.some((name) => name.test(word)) && !hasRandomPart(word);
}

/** Weaker than `isPasswordLike`: enough only beside a word about passwords. */
function mixesCaseAndDigits(word: string): boolean {
  return /^(?=.*\d)(?=.*[a-z]{2})[A-Z][\w-]{7,}$/.test(word) && !isNumberedName(word);
}

function fitsPassword(value: string, closeness: Closeness): boolean {
  if (/^[@*#]|@[\w-]+\.[a-z]|^[a-z]{2,3}#\d+$/.test(value) && closeness !== 'setting') return false;
  if (isPasswordLike(value) || mixesCaseAndDigits(value)) return true;
  if (closeness === 'near') return /^(?=.*[A-Z])(?=.*[a-z])[\w-]+$/.test(value) && hasRandomPart(value);
  if (STATE.test(value)) return false;
  if (closeness === 'stated') return value.length >= 6 && (!isName(value) || /^(?:[a-z]+-){2,}[a-z]+$/.test(value));
  const isCode = /^[A-Za-z_]+\.[A-Za-z_.]+$|^[a-z]+(?:[A-Z][a-z]*)*Pass\w*$|^[A-Z]+_[A-Z_]+$|^(?:Get|Read)-/.test(
    value,
  );
  return value.length >= 4 && !isCode;
}

function fitsKey(value: string, closeness: Closeness): boolean {
  // A request's id, an address, a class, a path, or the id of a PGP key.
  const isOtherId = /^req_|^(?:\/|[a-z]+[/:])|^(?:[a-z\d]+\.){3}|^[\dA-F]{16}$/.test(value);
  if (closeness === 'near') return value.length >= 20 && hasRandomPart(value) && !isOtherId;
  const isLongSetting = closeness === 'setting' && /^[a-z\d]{24,}$/.test(value);
  return isLongSetting || isPasswordLike(value) || (value.length >= 10 && hasRandomPart(value) && !isOtherId);
}

/** Whether a value can be what the label says. */
function fits(label: Label, written: string, closeness: Closeness): boolean {
  if (isStandIn(written) || (closeness !== 'setting' && SMALL_WORD_BEYOND_ASCII.test(written))) return false;
  // The shapes of passwords know only ASCII.
  const value = /\d/.test(written) ? written.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('ß', 'ss') : written;
  if (label === 'pin') return /^\d{4,8}#?$/.test(value);
  if (label === 'recovery')
    return (
      /^(?=(?:\D*\d){3})(?:\d{4,}#?|[A-Za-z\d-]{8,})$/.test(value) && !/^[A-Z]+-\d+$|^\d{4}-\d\d-|^20\d\d$/.test(value)
    );
  // A test can pass, and so can a visitor.
  if (label === 'pass') return closeness !== 'near' && !/^\d+$/.test(value) && fitsPassword(value, closeness);
  if (label === 'auth') return closeness !== 'near' && (fitsKey(value, closeness) || mixesCaseAndDigits(value));
  // Unlike a key, a secret is often a phrase that somebody chose.
  if (label === 'secret' && closeness === 'setting' && /^[a-z]+(?:-[a-z]+){2,}$/i.test(value)) return true;
  return label === 'password' ? fitsPassword(value, closeness) : fitsKey(value, closeness);
}

/** A value straight after the label's sign. Offsets are into `after`. */
function assignedValue(label: Label, after: string): [start: number, value: string] | undefined {
  const { 0: lead = '', groups: { sign = '', quote } = {} } = ASSIGNMENT.exec(after) ?? {};
  // In a file of settings, this one is empty.
  if (!sign || /=\s*\n/.test(lead)) return undefined;
  const rest = after.slice(lead.length);
  const value = quote
    ? /^[^\n"'”」\\]{3,500}(?=\\?["'”」])/.exec(rest)?.[0]
    : trimmed(BARE_VALUE.exec(rest)?.[0] ?? '');
  if (!value || !rest.startsWith(value)) return undefined;
  // After a colon, a plain word may be the first of a sentence.
  const isProse = quote
    ? VALIDATION_MESSAGE.test(value)
    : sign !== '=' &&
      /^[A-Za-z]+$/.test(value) &&
      (lead.includes('\n') || /^ +[\p{L}=]|^[:-]/u.test(rest.slice(value.length)));
  const isSetting = Boolean(quote) || sign === '=' || sign === '>';
  return !isProse && fits(label, value, isSetting ? 'setting' : 'stated') ? [lead.length, value] : undefined;
}

/** A value on a line of its own, below a sentence such as "Our token is:". */
function announcedValue(label: Label, after: string): [start: number, value: string] | undefined {
  const lead = ANNOUNCEMENT.exec(after)?.[0];
  if (!lead || NAMES_OTHER_THING.test(lead.trimEnd())) return undefined;
  const value = BARE_VALUE.exec(after.slice(lead.length))?.[0] ?? '';
  const isStated = COPULA.test(`${lead.trimEnd()} `);
  return fits(label, value, isStated ? 'stated' : 'near') ? [lead.length, value] : undefined;
}

/** What follows is something's id, name or hash. */
const NAMES_OTHER_THING = pattern`${anyWord(({ credentials }) => credentials.otherThing)}(?: ${anyText(({ grammar }) => grammar.is)})?[ :：#="]{1,3}$`;
/** Such as the second word of "invalid_token request_id=…". */
const OTHER_SETTING = /^[a-z][a-z_.-]{1,30}(?:Id)?=[^=]/;

/** A value further on in the sentence. */
function mentionedValue(label: Label, after: string): [start: number, value: string] | undefined {
  const sentence = after.split(/\n|[.!?;] |[。；]/)[0] ?? '';
  const reach = { pin: 24, recovery: 32, password: REACH }[label as string] ?? REACH / 2;
  for (const { 0: word, index } of matchesIn(sentence, WORD)) {
    if (index > reach) break;
    const lead = sentence.slice(0, index);
    const isGlued = index === 0 && /^[_./-]/.test(word);
    if (isGlued || NAMES_OTHER_THING.test(lead) || OTHER_SETTING.test(word)) continue;
    const value = trimmed(word);
    const endsClause = ENDS_CLAUSE.test(sentence.slice(index + value.length));
    const isStated =
      (COPULA.test(lead.replace(/["'“「]$/, '')) && lead.length < 40 && (endsClause || /\d/.test(value))) ||
      (FOREIGN_COPULA.test(lead) && lead.length < 40 && /[a-z]{3}\d/i.test(value)) ||
      (/^\s*["'„“「]?$/.test(lead) && /\d/.test(value) && /[a-z]|\d{6}/i.test(value));
    const isTo = BECOMES.test(lead) && (!/\d/.test(value) || isNumberedName(value));
    if (fits(label, value, isStated && !isTo ? 'stated' : 'near')) return [index + word.indexOf(value), value];
  }
  return undefined;
}

export function findByLabel(text: string): Secret[] {
  return matchesIn(text, LABEL).flatMap(({ 0: word, index, groups = {} }): Secret | [] => {
    const label = Object.keys(groups).find((name) => groups[name]) as Label;
    if (label !== 'password' && HARMLESS.test(text.slice(Math.max(0, index - 14), index))) return [];
    const from = index + word.length;
    const after = text.slice(from, from + 600);
    const [offset, value] =
      assignedValue(label, after) ?? announcedValue(label, after) ?? mentionedValue(label, after) ?? [];
    if (offset === undefined || !value) return [];
    return { start: from + offset, end: from + offset + value.length, kind: KINDS[label] };
  });
}

const ENDS_QUESTION = pattern`^(?: ?${anyText(({ credentials }) => credentials.suffix)}|${QUALIFIER})?$|^ ${anyText(({ credentials }) => credentials.preposition)} `;
const ABOUT_CREDENTIAL = pattern`${anyText(({ forms }) => forms.aboutCredential)}`;

/** What a portal's question asks for, if that is a secret. The answer to "Token type" is none. */
export function kindAskedFor(question: string): SecretKind | undefined {
  const name = question.replace(/\s*[(（].{0,60}[)）]\s*$|[\s:：*]+$/g, '');
  const { 0: word = '', index = 0, groups = {} } = matchesIn(name, LABEL).at(-1) ?? {};
  const label = Object.keys(groups).find((key) => groups[key]) as Label | undefined;
  const before = name.slice(0, index);
  // A pass may be for parking, and a key for a door.
  const isVague =
    /^(?:pass|key|auth)$/i.test(word) && !/(?:api|access|secret|private|licen[cs]e|app)[ _-]?$/i.test(before);
  if (!label || isVague || HARMLESS.test(before)) return undefined;
  const isAsked = ENDS_QUESTION.test(name.slice(index + word.length));
  return isAsked && !ABOUT_CREDENTIAL.test(name) ? KINDS[label] : undefined;
}
