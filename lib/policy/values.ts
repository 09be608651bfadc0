// The plain values of a policy, as people type them.
import { z } from 'zod';
import { fold } from '../support/text.js';

export const word = z.string('must be text').trim().min(1, 'must not be empty');

/** One value may stand for a list. */
export function listOf<T extends z.ZodType>(item: T, least = 1): z.ZodType<z.output<T>[]> {
  const list = z.array(item).min(least, 'must not be an empty list');
  return z.preprocess((value) => (value === undefined || Array.isArray(value) ? value : [value]), list);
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

/** For an error. What is no plain name may be an address or a token, put in the wrong place. */
export function quoteIfPlain(text: string): string {
  return /^[\p{L} _-]{1,30}\d{0,3}$/u.test(text) ? `"${text}"` : '(not repeated here)';
}
