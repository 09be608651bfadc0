// The plain values of a policy, as people type them.
import { z } from 'zod';
import { fold } from '../support/text.js';

export const word = z.string('must be text').trim().min(1, 'must not be empty');

/** A list, for which a single value may be typed. */
export function listOf<T extends z.ZodType>(item: T, least = 1): z.ZodType<z.output<T>[]> {
  const list = z.array(item).min(least, 'must not be an empty list');
  return z.preprocess((value) => (value === undefined || Array.isArray(value) ? value : [value]), list);
}

/** A section for which plain text may be typed, as the value of its `key`: `escalate: Ops` is `{ team: Ops }`. */
export function orTextFor<T extends z.ZodObject>(key: string, section: T): z.ZodType<z.output<T>> {
  // The JSON Schema does not see the preprocessing, so its type is widened here.
  const widened = section.meta({ type: ['object', 'string'] });
  return z.preprocess((value) => (typeof value === 'string' ? { [key]: value } : value), widened);
}

export function choice<const T extends readonly string[]>(values: T): z.ZodType<T[number]> {
  return z.preprocess(
    (value) => (typeof value === 'string' ? fold(value) : value),
    z.enum(values, `must be ${values.join(' or ')}`),
  );
}

export const yesOrNo = z.preprocess(
  (value) => (typeof value === 'string' ? fold(value) : value),
  z.stringbool('must be true or false'),
);

/** Quotes a name for an error. Any other text is withheld, since it may be a misplaced address or token. */
export function quoteIfPlain(text: string): string {
  return /^[\p{L} _-]{1,30}\d{0,3}$/u.test(text) ? `"${text}"` : '(not repeated here)';
}
