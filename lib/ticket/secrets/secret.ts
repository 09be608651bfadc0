import { anyText } from '../../language/match.js';
import { pattern } from '../patterns.js';

export type SecretKind = 'a password' | 'an API key' | 'a token' | 'a private key' | 'a recovery code' | 'a secret';

/** A stretch of a text, by its offsets. */
export interface Span {
  start: number;
  end: number;
}

export interface Secret extends Span {
  kind: SecretKind;
}

/** Sorts spans, and joins each to the earlier one that it overlaps. */
export function merged<T extends Span>(spans: T[]): T[] {
  const joined: T[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else joined.push({ ...span });
  }
  return joined;
}

export const MASK = '[masked]';

const STAND_IN = [
  // A variable, or a placeholder in brackets.
  /^(?:@\w+:|\$[{(]|\$[A-Za-z_][A-Za-z_:]*$|[<{[(]|%\w|#\{)/,
  /^[*x.•●#_-]+$|\*{3}|x{5}|•{2}|\.{3}|…/i,
  /^(?:null|nil|none|undefined|true|false|empty|string|password|passwd|pass|pwd|secret|token|n\/a)$/i,
  pattern`${anyText(({ credentials }) => credentials.placeholder)}`,
  // Code that fetches one, or the place where one is kept.
  /^(?:os\.environ|process\.env|https?:|file:|arn:|=?[/~]\/?[a-z]+\/|[A-Z]:\\)|^[A-Za-z_][\w.]*[([](?:$|["')\w]*["')\]]*;?$)/,
];

/** Whether a value is a placeholder: what people write where a secret would be. */
export function isStandIn(value: string): boolean {
  return value.length <= 200 && STAND_IN.some((pattern) => pattern.test(value));
}
