// Schemas and parsers for the values of settings.
import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';

export function number(min: number, max: number): z.ZodCoercedNumber {
  const error = `must be a number from ${min} to ${max}`;
  return z.coerce.number({ error }).min(min, error).max(max, error);
}

export function integer(min: number, max: number): z.ZodCoercedNumber {
  return number(min, max).multipleOf(1, 'must be a whole number');
}

export function oneOf<const T extends readonly string[]>(values: T): z.ZodType<T[number]> {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(values, `must be one of ${values.join(', ')}`));
}

/** A schema for text that `parse` accepts. `error` describes a valid value. */
export function parsed<T>(parse: (text: string) => T, error: string): z.ZodType<T> {
  return z.string(`is not set; it ${error}`).transform((text, context) => {
    try {
      return parse(text);
    } catch {
      context.addIssue(error);
      return z.NEVER;
    }
  });
}

export function httpUrl(example: string, { keepsQuery = false } = {}): z.ZodType<string> {
  return parsed((text) => {
    const url = new URL(text);
    if (!/^https?:$/.test(url.protocol) || url.username || url.password) throw new TypeError();
    // Over http, the token would cross the internet in the clear before Atlassian redirected.
    if (/\.atlassian\.(net|com)$/.test(url.hostname)) url.protocol = 'https:';
    return url.origin + url.pathname.replace(/\/+$/, '') + (keepsQuery ? url.search : '');
  }, `must be an address like ${example}, with no password in it`);
}

export function projectKeys(text: string): string[] {
  const keys = text
    .normalize('NFKC')
    .toUpperCase()
    .split(/[\s,;]+/)
    .filter(Boolean);
  if (keys.length === 0 || !keys.every((key) => /^[A-Z][A-Z0-9_]*$/.test(key))) throw new TypeError();
  return [...new Set(keys)];
}

/** A bare date is midnight in UTC. A time needs its offset: guessing one could skip tickets. */
export function instant(text: string): number {
  return Temporal.Instant.from(/^[\d-]{10}$/.test(text) ? `${text}T00:00Z` : text).epochMilliseconds;
}

export const token = z.string().regex(/^[!-~]+$/, 'must be printable ASCII with no spaces; copy it again');
export const apiToken = token.min(16, 'must be 16 characters or more; in .env, put it in quotes, or a # cuts it short');

/** Reads a proxy address as curl does, with or without a scheme. Returns undefined unless it is an HTTP(S) URL. */
export function proxyUrl(text: string): string | undefined {
  const url = text.includes('://') ? text : `http://${text}`;
  return /^https?:/i.test(url) && URL.canParse(url) ? url : undefined;
}
