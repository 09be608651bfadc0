// Secrets with no label beside them. The more a value looks like one, the less the text around it has to say.

import { anyText, anyWord, wordPattern } from '../../language/match.js';
import { anyOf, matchesIn, pattern } from '../patterns.js';
import { KEY, PASSWORD, SECRET, TOKEN } from './credential-words.js';
import { HARMLESS } from './labels.js';
import { isStandIn, type Secret, type SecretKind } from './secret.js';
import { hasRandomPart, isNumberedName, isPasswordLike } from './word-shapes.js';

interface Clue {
  kind: SecretKind;
  /** The value is the group `secret`, or else the whole match. */
  pattern: RegExp;
  /** Decides by the value, and by the text just before and after it. */
  accept: (value: string, before: string, after: string) => boolean;
}

const REACH = 120;

/** Words that people use about signing in or unlocking something. */
const SIGNING_IN = anyOf(
  wordPattern(({ credentials }) => credentials.signingIn),
  pattern`${PASSWORD}`,
);
/** What stands before a value that somebody used. */
const USED = pattern`(?:${anyWord(({ credentials }) => credentials.used)}| [/:] |\w:)["'“„]?$`;
/** Places where only a password can stand, so that a plain word counts as one. */
const ONLY_A_PASSWORD = {
  before: pattern`${anyWord(({ credentials }) => credentials.onlyBeforePassword)} ["'“]?$`,
  after: pattern`^["'”」]? ?${anyText(({ credentials }) => credentials.onlyAfterPassword)}`,
};

const NAMED_AFTERWARDS = pattern`^["'”]? ${anyText(({ credentials }) => credentials.isThe)} (?:\w+ )?${PASSWORD}`;
const APP_PASSWORD = pattern`${anyText(({ credentials }) => credentials.appPassword)}(?: ${anyText(({ grammar }) => grammar.is)}|:)? $`;
const NAMES_CREDENTIAL = pattern`${PASSWORD}|${KEY}|${SECRET}|code`;
const CONJUNCTION = anyWord(({ grammar: { and = [], but = [] } }) => [...and, ...but]);

/** A word, a number and a sign, or a word with signs for letters: hardly anything else is written so. */
const SURELY_A_PASSWORD = [
  /^(?:[A-Z][a-z]{2,}){1,3}(?:[!#$%&*@](?:[A-Z][a-z]+)?\d{2,}!?|\d{2,}[!#$%&*@]{1,2})$/,
  /^(?=.*\d)(?=.*[a-z]{3})[A-Z][a-z]*(?:[\d@$][a-z]{1,}){1,3}[!#$%&*@]?(?:[A-Z]?[a-z]+)?\d*!?$(?<=.*[!#$%&*@].*)/,
];

const ABOUT_KEYS = new RegExp(
  `(?!(?<=[a-z])[a-z])(?:${KEY}|${TOKEN}|${SECRET}|auth|credential)s?(?!(?<=[a-z])[a-z])`,
  'gi',
);
/** What follows is the id or the hash of something. */
const NAMES_AN_ID =
  /(?:id|sid|hash|sha\d*|md5|digest|checksum|integrity|fingerprint|thumbprint|etag|cursor|nonce|commit|signature|ssh-\w+|challenge|state|page\w*|next\w*)\W{0,6}(?:is |was )?$/i;

function isAboutKeys(text: string): boolean {
  const words = matchesIn(text, ABOUT_KEYS);
  return words.length > 0 && !words.some(({ index }) => HARMLESS.test(text.slice(Math.max(0, index - 14), index)));
}

function isPasswordInUse(value: string, before: string, after: string): boolean {
  if (/^[A-Za-z]{0,8}$|[=/]|@[\w-]+\.[a-z]/.test(value) || isNumberedName(value)) return false;
  const isSure = SURELY_A_PASSWORD.some((pattern) => pattern.test(value)) && isPasswordLike(value);
  if (isSure && !/^[A-Za-z]+#\d+$|^(?:[A-Z][a-z]+){2,}[@$]/.test(value)) return true;
  const isOnlyPlace = ONLY_A_PASSWORD.before.test(before) || (USED.test(before) && ONLY_A_PASSWORD.after.test(after));
  if (isOnlyPlace) return /[a-z]{3}.*\d/.test(value) || (/^[A-Za-z]{9,}$/.test(value) && !/ed with $/.test(before));
  const isLikely = isPasswordLike(value) || /^[A-Z][a-z]{3,}[._-]?\d{2,}[A-Za-z]*$/.test(value);
  if (NAMED_AFTERWARDS.test(after)) return isLikely || /^[a-z]{4,}\d{2,}$/i.test(value);
  return isLikely && (isSure || USED.test(before)) && SIGNING_IN.test(before + after);
}

const CLUES: Clue[] = [
  {
    kind: 'a password',
    pattern:
      /(?<![!#-&*+\--9=?-Z^_a-z~£§])[!#-&*+\--9=?-Z^_a-z~£§]{6,40}[!#-&*\dA-Za-z@£§](?![!#-&*+\-/-9=@-Z^_a-z~£§]|\.\w)/dg,
    accept: isPasswordInUse,
  },
  {
    kind: 'an API key',
    pattern: /(?<![\w/+.=:-])[\w+/-]{24,500}={0,2}(?![\w/+-]|\.\w)/dg,
    accept: (value, before, after) =>
      [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(value)) &&
      !/^req_|^mQ[EGI]N|^\/|[a-z]{3}\/[a-z]{3}/.test(value) &&
      hasRandomPart(value) &&
      !NAMES_AN_ID.test(before) &&
      isAboutKeys(`${before.slice(-80)} ${after.slice(0, 40)}`),
  },
  {
    // An app's password, or an authenticator's key.
    kind: 'a password',
    pattern: /(?<![\w-])(?:[a-z]{4}(?:[ -][a-z]{4}){3}|[A-Z\d]{4}(?: [A-Z\d]{4}){3,12})(?![\w-])/dg,
    accept: (value, before) =>
      APP_PASSWORD.test(before) ||
      (NAMES_CREDENTIAL.test(before) && /[A-Za-z]/.test(value) && hasRandomPart(value.replace(/[ -]/g, ''))),
  },
  {
    kind: 'a password',
    pattern: new RegExp(
      `${anyText(({ credentials }) => credentials.beforePassphrase)} ["']?(?<secret>[a-z]{3,12}(?: (?!${CONJUNCTION})[a-z]{2,12}){2,23})`,
      'dgi',
    ),
    accept: () => true,
  },
];

export function findByContext(text: string): Secret[] {
  return CLUES.flatMap(({ kind, pattern, accept }) =>
    matchesIn(text, pattern).flatMap((match): Secret | [] => {
      const [start = 0, end = 0] = match.indices?.groups?.secret ?? match.indices?.[0] ?? [];
      const value = text.slice(start, end);
      const isSecret = accept(value, text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH));
      return isSecret && !isStandIn(value) ? { start, end, kind } : [];
    }),
  );
}
