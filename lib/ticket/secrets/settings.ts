// Finds the values of settings that are named like a credential, as in `SMTP_PASS=x`. The name alone decides.

import { anyText, spaced } from '../../language/match.js';
import { matchesIn, pattern, words } from '../patterns.js';
import { KEY, PASSWORD_IN_NAME, PIN, QUALIFIER, SECRET, TOKEN } from './credential-words.js';
import { isStandIn, type Span } from './secret.js';
import { settingValue } from './setting-value.js';

export interface Setting extends Span {
  /** Whether the value is unusual enough to be masked wherever else it stands. */
  isDistinctive: boolean;
}

/** Words that name a credential only at the end of a name: `X_AUTH`, but not `AUTH_DOMAIN`. */
const LAST_WORD = words`auth(?:orization)?, (?<![a-z])sid, session, salt, pepper, t?otp, pin_?code, (?<=user|admin|card|sim)pin`;
const CREDENTIAL = new RegExp(
  `(?<password>${PASSWORD_IN_NAME})|pass|${SECRET}|${TOKEN}|${KEY}|cookie|(?<last>${LAST_WORD}|${PIN})`,
  'gi',
);
const MAX_NAME = 60;
/** A shorter word for a password may be in the middle of another word, as "pw" is in "upward". */
const LONG_WORD = 8;

/** The rest of a name begins with a new word, so "keyboard" and "passed" name no credential. */
const REST_OF_NAME = /^s?(?:[_.-]\w|\d|[A-Z][a-z]|$)/;
/** From the end of the credential's word to the value. */
const ASSIGNMENT = new RegExp(
  String.raw`(?<rest>[\w.-]{0,40})(?:${QUALIFIER}| ${anyText(spaced(({ grammar }) => grammar.is))})??(?:\\?["'”\x60]\]?|\*{1,2})?[ \t]{0,40}` +
    String.raw`(?<sign>: ?str(?:ing)? ?=|=>|[:?+]=|={1,3}|:(?!:|//)|[：>])(?:\*{1,2}(?= ))?[ \t]{0,40}`,
  'iy',
);

/** Endings of a name that describes a credential and does not hold it, as `PASSWORD_FILE` and `token_type` do. */
const PROPERTY = words`
  file, path, dir, url, uri, endpoint, host, port, domain, name, ref, arn, type, format, class, provider, manager, method, mode,
  algorithm, alg, encoding, encoder, policy, length, size, age, ttl, timeout, lifetime, expiry, expires, expiration,
  days, seconds, count, limit, attempts, version, enabled, required, authentication, error, exception, id`;
const ENDS_IN_PROPERTY = pattern`(?:^|[_.-])${PROPERTY}$`;
const SERVICE = pattern`^-${words`service, server, svc, job, worker, manager, rotation, sync, refresh`}\b`;

/** Words and phrases that end like a credential's name and are none. */
const LOOK_ALIKE = pattern`(?:^|[^a-z])${anyText(({ credentials }) => credentials.lookAlike)}$`;
/** A log's complaint about some key, which goes on with its reason. */
const COMPLAINT = pattern`\b${words`rejected, missing, unknown, invalid`} key$`;
/** Names that belong as often to a map's entry or a method as to a credential. */
const VAGUE_NAME = /(?:^|[^\w-])(?:key|auth|session|sid|pass)$/i;
/** Credentials that people choose, and that so may have spaces in them. */
const CHOSEN = pattern`pass|${SECRET}`;
const PLAIN = /^(?:\p{Lu}?\p{Ll}+|\p{Lu}+|\p{Lo}+|\d+|.{0,5})$/u;

const snakeCase = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])/g, '_');

/** `name` is the text up to the end of the credential's word, and `rest` is what the name has after it. */
function isCredential(name: string, rest: string, { password, last }: Record<string, string | undefined>): boolean {
  if (LOOK_ALIKE.test(name) || /:\/\/[\w.-]*$/.test(name)) return false;
  if (last) return rest === '';
  // Vault's secret id is the secret itself.
  if (/secret[_-]?id$/i.test(name + rest)) return true;
  const isUnmistakable = password !== undefined && password.length >= LONG_WORD;
  return (isUnmistakable || REST_OF_NAME.test(rest)) && !ENDS_IN_PROPERTY.test(snakeCase(rest)) && !SERVICE.test(rest);
}

/** Whether what follows the sign is a port, a line's number, an error's name or reason, or the working directory. */
function isNoValue(name: string, rest: string, lead: string, next: string): boolean {
  if (/(?<!\w)(?:OLD)?PWD$/.test(name) && next.startsWith('/')) return true;
  if (/[.-]/.test(rest) && lead.endsWith(':') && /^\d+\b/.test(next)) return true;
  if (lead === ': ' && COMPLAINT.test(name) && /^[a-z]+ [a-z]+ [a-z]/.test(next)) return true;
  return lead.endsWith(': ') && /^[\w.$]+(?:Error|Exception)\b/.test(next);
}

/** In order, and none inside another. */
export function findSettings(text: string): Setting[] {
  const settings: Setting[] = [];
  for (const { 0: word, index, groups = {} } of matchesIn(text, CREDENTIAL)) {
    if (index < (settings.at(-1)?.end ?? 0)) continue;
    const wordEnd = index + word.length;
    ASSIGNMENT.lastIndex = wordEnd;
    const { 0: lead, groups: { rest = '', sign = '' } = {} } = ASSIGNMENT.exec(text) ?? {};
    if (!lead) continue;

    const name = text.slice(Math.max(0, index - MAX_NAME), wordEnd);
    const from = wordEnd + lead.length;
    if (sign === '>' && !/<[\w.:-]+$/.test(name)) continue;
    if (!isCredential(name, rest, groups) || isNoValue(name, rest, lead, text.slice(from, from + 100))) continue;
    const span = settingValue(text, from, {
      name,
      sign,
      mayHaveSpaces: Boolean(groups.password) || CHOSEN.test(word + rest),
    });
    if (!span) continue;
    const value = text.slice(span.start, span.end);
    const isOrdinary = PLAIN.test(value) || isStandIn(value) || (rest === '' && VAGUE_NAME.test(name));
    settings.push({ ...span, isDistinctive: !isOrdinary });
  }
  return settings;
}

/** Whether a value that is shown under this name would be masked. */
export function namesCredential(name: string): boolean {
  return findSettings(`${name}: value`).some(({ start }) => start > name.length);
}
