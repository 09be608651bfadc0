// Secrets that are known by their own form, or by their place in an address or a command. Each repetition is bounded,
// or can start only at the beginning of a word, so time is linear.

import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { matchesIn } from '../patterns.js';
import type { Secret, SecretKind } from './secret.js';
import { isStandIn } from './secret.js';
import { hasRandomPart, isPasswordLike } from './word-shapes.js';

/** secretlint's rules for vendors' keys. Its others are for whole files, or take a placeholder for a password. */
const VENDOR_RULES = rules.filter(({ meta }) => !/gcp|basicauth|database|privatekey|filter-comments/.test(meta.id));

/** Runs secretlint's rules directly: they are synchronous, and its engine is not. */
function vendorKeys(text: string): Secret[] {
  const found: Secret[] = [];
  const report = ({ range: [start = 0, end = 0] }: { range: number[] }): number =>
    found.push({ start, end, kind: 'an API key' });
  const context = { report, createTranslator: () => () => ({}) };
  for (const rule of VENDOR_RULES) void rule.create(context as never, {}).file?.({ content: text } as never);
  return found;
}

interface Format {
  kind: SecretKind;
  /** The secret is the group `secret`, or else the whole match. */
  pattern: RegExp;
  accept?: (value: string) => boolean;
}

const ARGUMENT = String.raw`["']?(?<secret>(?!-)[^\s"']{4,200})`;
const afterCommand = (command: string, option: string): RegExp =>
  new RegExp(String.raw`\b(?:${command})\b[^\n]{0,200}? (?:${option})${ARGUMENT}`, 'dg');

const FORMATS: Format[] = [
  {
    kind: 'a private key',
    pattern: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----.*?(?:-----END [A-Z ]{0,40}-----|(?=-----)|$)/dgs,
    accept: (value) => /[A-Za-z\d+/]{20}|(?:[A-Za-z\d]{5,}-){3}/.test(value),
  },
  { kind: 'a token', pattern: /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/dg },
  {
    // Keys with a prefix that secretlint lacks, and those that it knows only at their exact length.
    kind: 'an API key',
    pattern:
      /(?<![A-Za-z\d-])(?:[sr]k[-_]|AKIA|ASIA|LTAI|AKID|AIza|gh[pousr]_|github_pat_|gl(?:pat|rt|dt|sa)[-_]|xox[a-z]-|xapp-|AT[AC]TT|npm_|hf_|whsec_|SG\.|hv[sb]\.|dapi|sq[uap]_|pypi-|do[por]_v1_|shp(?:at|ss)_|dckr_pat_|ya29\.|GOCSPX-|PMAK-|NRAK-)[\w.=-]{14,}[\w=]/dg,
    accept: (value) => hasRandomPart(value) || /^A[KS]IA[A-Z\d]{16}$/.test(value),
  },
  { kind: 'an API key', pattern: /(?<![\w~.-])[\w.~-]{3}\dQ~[\w.~-]{30,34}/dg },
  {
    // The secret half of an AWS key has no prefix, but is always this long.
    kind: 'an API key',
    pattern: /(?<![\w/+.:,-])[A-Za-z\d/+]{40}(?![\w/+=-])/dg,
    accept: (value) =>
      /[A-Z]{2}/.test(value) &&
      /[a-z]/.test(value) &&
      /\d/.test(value) &&
      !/[a-z]{7}/.test(value) &&
      hasRandomPart(value),
  },
  {
    // Many vendors name a key's environment or kind in its prefix. A publishable key is no secret.
    kind: 'an API key',
    pattern:
      /(?<![\w-])(?!pk_|pub|cs_)[a-z][a-z\d]{1,12}[_-](?:live|prod|test|sandbox|sk|key|api|pat|secret|token)[_-][\w-]{16,200}/dg,
    accept: (value) => /[A-Z]|[\da-f]{24}/.test(value) && hasRandomPart(value),
  },
  { kind: 'a password', pattern: /\b(?:u|user|un) ?: ?\S{2,80}[\s,/]{1,4}p ?: ?(?<secret>\S{4,100})/dgi },
  // A Telegram bot's, and a line of .pgpass.
  { kind: 'a token', pattern: /(?<!\d)\d{8,12}:AA[\w-]{30,40}/dg },
  { kind: 'a password', pattern: /^[\w.*-]{1,200}:(?:\d{4,5}|\*):[\w*-]{1,63}:[\w.-]{1,63}:(?<secret>\S{4,100})$/dgm },
  { kind: 'a recovery code', pattern: /(?<![\d-])(?:\d{6}-){7}\d{6}/dg },
  {
    kind: 'a token',
    pattern:
      /:\/\/(?:hooks?\.[\w.-]{1,80}|[\w.-]{1,80}(?:\/[\w-]{1,40}){0,3}\/\w{0,10}hooks?\w{0,3})\/(?<secret>[\w/@-]{16,300})/dgi,
    accept: (value) => !/^(?:deliver|event|attempt|endpoint)/.test(value) && hasRandomPart(value),
  },
  {
    kind: 'a token',
    pattern: /\b(?:bearer|authorization\W{1,4}[a-z-]{3,20})[ \t]{1,8}(?<secret>[\w.~+/=-]{8,})/dgi,
    accept: (value) => hasRandomPart(value) || /=$|^(?=.*\d)(?=.*[a-z]).{16,}$/.test(value),
  },
  {
    kind: 'a token',
    pattern:
      /(?:cookie["']? ?[:：=][ \t"']{0,8}| (?:-b|--cookie)[ =]["']?)(?<secret>[\w.-]{1,64}=[^\n"']{8,}|(?<==)(?=[a-z]{0,40}\d)[a-z\d]{16,}\b)/dgi,
    accept: hasRandomPart,
  },
  { kind: 'a password', pattern: /:\/\/[^\s:/@]{0,100}:(?!\d{2,5}[?@]\d|\d{2,5}\?)(?<secret>[^\s/"<>]{1,200})(?=@)/dg },
  {
    kind: 'a password',
    pattern:
      /(?:jdbc:oracle:\w{1,10}:|\b(?:sqlplus|expdp|impdp|rman target) (?:-\w )?)\w{1,40}\/(?<secret>[^\s@/]{3,100})/dgi,
  },
  { kind: 'a password', pattern: /\s(?:-u|--user)[ =]["']?(?!\d+:\d)[^\s:]{1,100}:(?<secret>[^\s"']{3,})/dg },
  { kind: 'a password', pattern: afterCommand(String.raw`mysql\w{0,5}|mariadb|7z`, '-p') },
  { kind: 'a password', pattern: afterCommand('sshpass|mongo(?:sh|dump)?|(?:docker|az|oc|podman|cf) login', '-p ') },
  { kind: 'a password', pattern: afterCommand('sqlcmd|bcp|ipmitool|(?:un)?zip|mosquitto_[ps]ub', '-P ') },
  { kind: 'a password', pattern: afterCommand(String.raw`ldap\w{3,6}`, '-w ') },
  { kind: 'a password', pattern: afterCommand('smbclient|rpcclient', String.raw`-U \S{1,80}%`) },
  { kind: 'a password', pattern: afterCommand('redis-cli', '-a ') },
  {
    kind: 'a password',
    pattern: afterCommand(String.raw`snmp\w{3,8}`, '-[cAX] '),
    accept: (value) => value !== 'public',
  },
  { kind: 'a password', pattern: afterCommand('openssl', '-k |pass:') },
  { kind: 'a password', pattern: afterCommand('net use', String.raw`/user:\S{1,80} (?!/)`) },
  { kind: 'a password', pattern: /\becho ["']?[\w.-]{1,40}:(?<secret>[^\s"']{4,100})["']? \| (?:sudo )?chpasswd/dg },
  {
    kind: 'a password',
    pattern: new RegExp(
      String.raw`\b(?:isakmp key|(?:enable|username \S{1,40}(?: privilege \d+)?) (?:secret|password)(?: 0)?|pre-shared-key(?: \d| text| ascii-text| local| remote){0,2}|snmp-server community|user \S{1,60} identified by|ConvertTo-SecureString(?: -String)?) ${ARGUMENT}`,
      'dgi',
    ),
    accept: (value) => /[\d\W]/.test(value.replace(/[.,]$/, '')) && !/^[\w.-]+$(?<!\d.*)/.test(value),
  },
  {
    // The last argument of a call that signs in, after a user's name.
    kind: 'a password',
    pattern:
      /(?:login|logon|connect|auth|authenticate|credentials?|bind)\w{0,12}[ =]?\((?:[^()\n]{0,100}, ?)?["'][^"'\n]{1,80}["'], ?["'](?<secret>[^"'\n]{4,100})["']\)/dgi,
  },
  {
    // A user's name, a slash and a password.
    kind: 'a password',
    pattern:
      /(?<![\w/.\\-])(?:root|admin|administrator|sa) ?[/／:] ?(?<secret>[!-~]{6,40}?)(?=[,.;)）]?(?:\s|$|[^ -~]))/dg,
    accept: (value) => isPasswordLike(value) || /^[A-Z][A-Za-z]+_?\d{2,}\w?$/.test(value),
  },
];

export function findByFormat(text: string): Secret[] {
  const found = FORMATS.flatMap(({ kind, pattern, accept }) =>
    matchesIn(text, pattern).flatMap((match): Secret | [] => {
      const [start = 0, end = 0] = match.indices?.groups?.secret ?? match.indices?.[0] ?? [];
      const value = text.slice(start, end);
      return isStandIn(value) || accept?.(value) === false ? [] : { start, end, kind };
    }),
  );
  // Every vendor's key is at least this long.
  return /[\w/+=-]{24}/.test(text) ? [...found, ...vendorKeys(text)] : found;
}
