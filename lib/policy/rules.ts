// The keys with which a policy matches tickets.

import { RE2JS } from 're2js';
import { z } from 'zod';
import { messageOf } from '../support/errors.js';
import { fold, withoutAccents } from '../support/text.js';
import { AUTOMATIC_KINDS } from '../ticket/email/automatic.js';
import { choice, listOf, word } from './values.js';

/** RE2 runs in linear time, so no ticket can make a pattern hang the worker. */
const pattern = word.transform((source, context) => {
  try {
    return RE2JS.compile(source, RE2JS.CASE_INSENSITIVE);
  } catch (error) {
    context.addIssue(`is not an RE2 regular expression (${messageOf(error)})`);
    return z.NEVER;
  }
});

const phrase = word.transform((text) => ({ text, folded: fold(text) }));
export type Phrase = z.output<typeof phrase>;

/** A text's runs of the letters a to z, and each of its Chinese or Japanese characters. */
export function keyWordsOf(folded: string): string[] {
  return folded.match(/[a-z]+|[\u3040-\u9fff]/g) ?? [];
}

/** Words to find in a text. A `*` before or after them stands for the rest of a word. Accents do not count. */
const words = word.transform((text) => {
  const [, before, folded = '', after] =
    /^(\*(?=\p{L}))?(.*?)((?<=[\p{L}-])\*)?$/su.exec(withoutAccents(fold(text))) ?? [];
  // A matching text has this word whole, so a `*` beside one rules it out. The longest is likely the rarest.
  const whole = folded.replace(before ? /^[a-z]+/ : /^/, '').replace(after ? /[a-z]+$/ : /$/, '');
  const [keyWord] = keyWordsOf(whole).sort((a, b) => b.length - a.length);
  return { text, folded, keyWord, isOpenBefore: Boolean(before), isOpenAfter: Boolean(after) };
});
export type Words = z.output<typeof words>;

/** A whole name, in which `*` stands for anything. */
const wildcard = word.transform((text) => {
  const source = fold(text).split('*').map(RE2JS.quote).join('.*');
  return { text, folded: fold(text), regex: RE2JS.compile(source) };
});
export type Wildcard = z.output<typeof wildcard>;

const hasKey = (keys: object): boolean => Object.keys(keys).length > 0;

export const wording = {
  text: listOf(words)
    .optional()
    .describe("Words or phrases in the summary, the description, portal answers or the reporter's comments."),
  pattern: listOf(pattern).optional().describe('Regular expressions (RE2) on the same text.'),
};

export const ruleKeys = {
  ...wording,
  summary: listOf(words).optional().describe('Words or phrases in the summary alone.'),
  automatic: listOf(choice(AUTOMATIC_KINDS)).optional().describe('Mail that a program wrote.'),
  issueType: listOf(phrase).optional(),
  requestType: listOf(phrase).optional(),
  label: listOf(phrase).optional(),
  component: listOf(phrase).optional(),
  priority: listOf(phrase).optional(),
  project: listOf(phrase).optional().describe("The project's key."),
  reporter: listOf(wildcard).optional().describe('An account id, user name, name or email. `*` stands for anything.'),
  organization: listOf(wildcard).optional(),
  field: z
    .record(z.string(), listOf(wildcard), 'must give values by field, such as { Environment: Production }')
    .refine(hasKey, 'must name a field and its value')
    .optional()
    .describe("Values by a field's name or id. The ticket must meet every field."),
};
const NO_KEY = 'must have a key, such as text or label';

const condition = z.strictObject(ruleKeys).refine(hasKey, NO_KEY);
export const rule = z
  .strictObject({ ...ruleKeys, not: listOf(condition).optional().describe('The entry fails if one of these matches.') })
  .refine(hasKey, NO_KEY);

export const match = listOf(rule).describe('Any one entry; in an entry every key; in a list any value.');

export type Rule = z.output<typeof rule>;
/** A rule without its `not`. */
export type Condition = z.output<typeof condition>;
