// Finds secrets that people paste into tickets. Every pattern runs in time linear in the text: each repetition that
// could be retried from many places is bounded, or may only start at the beginning of a word.
import type { TicketContent } from './ticket.js';

const MASK = '[masked]';

const PASSWORD = 'pass(?:word|wd|phrase)|(?<![a-z])pass|pwd|密码|口令';
const KEY = '(?:api|access|secret|private|account|app|licen[cs]e) ?key|[_-]key(?:_base)?|(?<![a-z])[as]k|密钥|秘钥';
const TOKEN = '(?<!page_?|next_?)token|令牌';
const NAME = `(?:${PASSWORD}|${KEY}|${TOKEN}|secret|credentials?|signature)`;

/** Between a name and its value: a sign, a tag, a table's bar or "is", then perhaps a line break and wiki markup. */
const ASSIGNS = String.raw`(?:\\?["'*]{0,2}[ \t]{0,8}(?:=>|[:=：>]|\|\|?)|[ \t]{1,8}(?:is|was)\b:?|[ \t]?[是为][:：]?)[\s*]{0,8}(?:\{\{)?`;
/** Up to a space, a quote or markup. A comma, semicolon or ampersand ends it only if another setting follows. */
const VALUE = String.raw`(?:(?![,;&][\w-]{1,40}[=:]|\}\})[!#-&(-;=?-{}~]){4,500}`;

/** What people write where a secret would be. */
const STAND_IN =
  /^(?:\[masked|\$[{(]|\$[A-Z_]+$|[<{%]|[*x.•]+$|null$|none$|undefined$|your[_-]|https?:|req_|\d{4}-\d\d-\d\d|[\w.]+\(\)?$|(?:hmac|sha|base|oauth|utf|[rhe]s)[a-z-]*\d+$)/i;

/** Prose such as "token: expired", "password is wrong!" or "token: TokenExpiredError" names no secret. */
function looksRandom(typed: string): boolean {
  const value = typed.replace(/[.,;:!?)]+$/, '');
  return (
    value.length >= 6 &&
    !STAND_IN.test(value) &&
    !/^(?:[A-Z]{0,5}[a-z]{2,}[ _.'-]?)+$|^[A-Z_]+$/.test(value.slice(0, 24))
  );
}

const NAMES: [RegExp, string][] = [
  [new RegExp(PASSWORD, 'i'), 'a password'],
  [new RegExp(`${KEY}|key`, 'i'), 'an API key'],
  [new RegExp(TOKEN, 'i'), 'a token'],
];

function nameOf(label: string): string {
  return NAMES.find(([words]) => words.test(label))?.[1] ?? 'a secret';
}

interface Kind {
  /** Left out where the text before the secret names it. */
  name?: string;
  /** The secret is the group `secret`, at the end of the match, or else the whole match. */
  pattern: RegExp;
  accept?: (value: string, before: string) => boolean;
}

const KINDS: Kind[] = [
  {
    name: 'a private key',
    pattern: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----.*?(?:-----END [A-Z ]{0,40}-----|(?=-----)|$)/gs,
  },
  { name: 'a token', pattern: /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g },
  {
    name: 'an API key',
    pattern:
      /(?<![A-Za-z\d-])(?:[sr]k[-_](?=[\w-]{0,40}[\dA-Z])[\w-]{16,}|(?:AKIA|ASIA)[A-Z\d]{16}|LTAI[A-Za-z\d]{12,}|AKID[A-Za-z\d]{20,}|AIza[\w-]{30,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,}|AT[AC]TT[\w=-]{20,}|(?:npm|hf|whsec)_[A-Za-z\d]{24,}|SG\.[\w-]{16,}\.[\w-]{16,})/g,
  },
  { name: 'a token', pattern: /hooks\.slack\.com\/services\/(?<secret>[\w/]{20,})/g },
  {
    name: 'a token',
    pattern: /\b(?:bearer|authorization\W{1,4}(?:basic|token))[ \t]{1,8}(?<secret>[\w.~+/=-]{8,})/gi,
    accept: looksRandom,
  },
  { name: 'a token', pattern: /\bcookie:[ \t]{0,8}(?<secret>[\w.-]{1,64}=[^\n"']{8,})/gi },
  { name: 'a password', pattern: /:\/\/[^\s:/@]{0,100}:(?<secret>[^\s/]{1,200})(?=@)/g },
  { name: 'a password', pattern: /\s(?:-u|--user)[ =]["']?(?!\d+:\d)[^\s:]{1,100}:(?<secret>[^\s"']{3,})/g },
  { name: 'a password', pattern: /\bmysql\w{0,5} [^\n]{0,200}?(?<= )-p(?<secret>\S{4,})/g },
  {
    pattern: new RegExp(String.raw`${NAME}${ASSIGNS}\\?["'“](?<secret>[^\n"'”\\]{4,200})(?=\\?["'”])`, 'gi'),
    // In quotes a password may be plain words, but a validation message is none.
    accept: (value, before) =>
      looksRandom(value) ||
      (nameOf(before) === 'a password' && !STAND_IN.test(value) && !/\b(must|is|not|required|invalid)\b/i.test(value)),
  },
  {
    pattern: new RegExp(`(?:${NAME}${ASSIGNS}["']?|--${NAME} |[?&](?:key|sig)=)(?<secret>${VALUE})`, 'gi'),
    // After an equals sign or a tag it is configuration, not prose, and any word counts.
    accept: (value, before) =>
      looksRandom(value) || (/(pass\w*|pwd|secret)[=>]$/i.test(before) && !STAND_IN.test(value)),
  },
  {
    // With nothing between the name and the value, the value has to speak for itself.
    pattern: new RegExp(`${NAME}(?: |(?<=[^ -~]))(?<secret>${VALUE})`, 'gi'),
    accept: (value, before) =>
      looksRandom(value) && /\d/.test(value) && value.length >= (nameOf(before) === 'a password' ? 6 : 16),
  },
  {
    // The secret half of an AWS key has no prefix, but is always this long.
    name: 'an API key',
    pattern: /(?<![\w/+.-])[A-Za-z\d/+]{40}(?![\w/+=-])/g,
    accept: (value) => /[A-Z]{2}/.test(value) && /[a-z]/.test(value) && /\d/.test(value) && !/[a-z]{7}/.test(value),
  },
];

/** The text without its secrets, and what kinds they were. */
export function findSecrets(text: string): { masked: string; kinds: string[] } {
  const kinds = new Set<string>();
  let masked = text;
  for (const { name, pattern, accept } of KINDS) {
    masked = masked.replace(pattern, (match: string, ...rest: unknown[]) => {
      const secret = (rest.at(-1) as { secret?: string }).secret ?? match;
      const before = match.slice(0, -secret.length);
      if (secret.startsWith(MASK) || (accept && !accept(secret, before))) return match;
      kinds.add(name ?? nameOf(before));
      return before + MASK;
    });
  }
  return { masked, kinds: [...kinds] };
}

export function mask(text: string): string {
  return findSecrets(text).masked;
}

export interface PastedSecret {
  /** Such as "the description". */
  place: string;
  /** Such as "an API key". */
  kind: string;
}

/** Only what the ticket says, without its secrets, and where those were. */
export function maskTicket(ticket: TicketContent): { masked: TicketContent; secrets: PastedSecret[] } {
  const secrets: PastedSecret[] = [];
  const maskIn = (place: string, text: string): string => {
    const { masked, kinds } = findSecrets(text);
    if (kinds[0]) secrets.push({ place, kind: kinds[0] });
    return masked;
  };
  const { issueType, requestType, labels, components, priority } = ticket;
  const summary = maskIn('the summary', ticket.summary);
  const description = maskIn('the description', ticket.description);
  const fields = ticket.fields.map(({ name, value }) => {
    const place = `the field "${name}"`;
    // The answer to "Password" is a secret with nothing in it to say so. The answer to "Token type" is none.
    const asksForOne = new RegExp(`${NAME}(?![a-z])(?!.*(type|name|id|\\?|？|类型|名称)\\W*$)`, 'i').test(name);
    if (!asksForOne || /^(|yes|no|n\/a|none|是|否|无)$/i.test(value)) return { name, value: maskIn(place, value) };
    secrets.push({ place, kind: nameOf(name) });
    return { name, value: MASK };
  });
  return {
    masked: { summary, description, fields, issueType, requestType, labels: labels.map(mask), components, priority },
    secrets,
  };
}
