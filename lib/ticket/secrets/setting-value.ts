// Where a setting's value begins and ends, in the usual syntaxes and in running text.
import { exactPattern, wordPattern } from '../../language/match.js';
import { MASK, type Span } from './secret.js';

interface Assignment {
  /** The text up to the end of the credential's word. */
  name: string;
  sign: string;
  mayHaveSpaces: boolean;
}

// Each pattern is sticky, and its group is the value. A quote that is never closed takes the rest of its line.
const QUOTED = [
  /\\"((?:(?!\\").)*)/dy,
  /[bru@]?"""\s{0,8}((?:(?!""").)*)/dy,
  /[bru@]?"((?:\\.?|[^"\\\n])*)/dy,
  /[bru]?'((?:\\.?|''|[^'\\\n])*)/dy,
  /`([^`\n]*)/dy,
  /\{\{ ?([^{}\n]{1,200}?) ?\}\}/dy,
  /[“„«‘「『] ?([^”“»’」』\n]*)/dy,
];
/** Such as ODBC's `{a b}`, or a list. An object's own names are read one by one. */
const BRACKETED = /(\{(?![\s"'\\{}])[^{}\n]{1,200}\}|\[[^[\]\n]{1,200}\])(?=[\s,;.}]|$)/dy;
const OPENS_STRUCTURE = /(?:\{(?:[\s"'}]|\\"|$)|\[(?:[\s{\]]|$))/y;
const ELEMENT_TEXT = /([^<\n]{1,500})<\//dy;
const COOKIES = /([^\s"';]+(?:; ?[\w.-]{1,64}=[^\s"';]*)*)/dy;
/** Up to a space or a tag. A comma, semicolon or ampersand ends it only if another setting follows. */
const BARE = /((?:(?![,;&]\\?["']?[\w-]{1,40}(?: \w{1,20})?\\?["']?[=:]|<\/)[^\s，。、；）])+)/dy;
const CLOSING_PUNCTUATION = /(?<=.)(?:["'`”]?[.,;)}]{1,3}|["'`”])$/;

const SCHEME = /(?:bearer|basic|digest|token|negotiate|ntlm|apikey) (?=\S)/iy;
/** YAML's mark for a value on the lines below, which all have the first one's indentation. */
const BLOCK = /[|>][+-]?\n( {1,40})(\S.*(?:\n\1.*)*)/dy;
/** A list on the lines below, with one word on each. */
const LIST = /\n( {0,40}- )(\S{1,200}(?:\n\1\S{1,200}){0,50})(?=\n|$)/dy;
/** A line that holds one word or one quotation, and is not the next setting. */
const LINE_BELOW = /\n\s{0,40}(?=(?:["'].{1,500}["'],?|(?![\w.-]{1,60}=[^=])\S{1,500}(?<![:：]))[ \t]{0,8}(?:\n|$))/y;

/** The second half of "user / password". */
const AFTER_SLASH = / \/ \S{1,200}/y;
/** A few more words, up to the end of the clause. */
const MORE_WORDS = /(?: [\p{L}\d]{1,20}){1,11}(?=[.,;)]?(?:\n|$)|[.,;)] )/uy;
/** Words which show that a sentence follows the value, and not the rest of a passphrase. */
const TALK = wordPattern(({ credentials }) => credentials.prose);

const OPENS_TALK = exactPattern(({ credentials }) => credentials.opensProse);

function matchAt(sticky: RegExp, text: string, index: number): RegExpExecArray | null {
  sticky.lastIndex = index;
  return sticky.exec(text);
}

/** The last group of the first pattern that matches. */
function spanAt(patterns: RegExp[], text: string, index: number): Span | undefined {
  for (const sticky of patterns) {
    const [start, end] = matchAt(sticky, text, index)?.indices?.at(-1) ?? [];
    if (start !== undefined && end !== undefined) return { start, end };
  }
  return undefined;
}

function unquotedValue(text: string, from: number, { name, sign, mayHaveSpaces }: Assignment): Span | undefined {
  const start = from + (matchAt(SCHEME, text, from)?.[0].length ?? 0);
  const span = spanAt(/cookie$/i.test(name) ? [COOKIES, BARE] : [BARE], text, start);
  if (!span) return undefined;
  const value = text.slice(start, span.end).replace(CLOSING_PUNCTUATION, '');
  const end = start + value.length;
  const afterSlash = matchAt(AFTER_SLASH, text, end)?.[0];
  if (afterSlash) return { start, end: end + afterSlash.length };
  // In the middle of a line, a space ends `name=value`.
  const mayBePhrase = mayHaveSpaces && /^\p{L}+$/u.test(value) && (sign !== '=' || /(?:^|\n) *[\w.-]+$/.test(name));
  const more = (mayBePhrase && matchAt(MORE_WORDS, text, end)?.[0]) || '';
  return { start, end: TALK.test(more) || OPENS_TALK.test(value) ? end : end + more.length };
}

function spanOfValue(text: string, from: number, assignment: Assignment): Span | undefined {
  if (assignment.sign === '>') return spanAt([ELEMENT_TEXT], text, from);
  const start = from + (matchAt(LINE_BELOW, text, from)?.[0].length ?? 0);
  const delimited = text.startsWith(MASK, start) ? undefined : spanAt([...QUOTED, BLOCK, LIST, BRACKETED], text, start);
  return delimited ?? (matchAt(OPENS_STRUCTURE, text, start) ? undefined : unquotedValue(text, start, assignment));
}

/** The value after a sign that ends at `from`, without its quotes. Undefined if the setting is empty. */
export function settingValue(text: string, from: number, assignment: Assignment): Span | undefined {
  const span = spanOfValue(text, from, assignment);
  return span && span.end > span.start ? span : undefined;
}
