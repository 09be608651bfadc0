import { RE2JS } from 're2js';
import { z } from 'zod';
import { messageOf } from '../support/errors.js';
import { fold } from '../support/text.js';
import { TEAM } from '../ticket/ticket.js';

/** The scenario of a ticket that matches no other. */
export const GENERAL = 'general';

const word = z.string('must be text').trim().min(1, 'must not be empty');

/** One value may stand for a list. */
function listOf<T extends z.ZodType>(item: T, least = 1): z.ZodType<z.output<T>[]> {
  const list = z.array(item).min(least, 'must not be an empty list');
  return z.preprocess((value) => (value === undefined || Array.isArray(value) ? value : [value]), list);
}

function choice<const T extends readonly string[]>(values: T): z.ZodType<T[number]> {
  return z.preprocess(
    (value) => (typeof value === 'string' ? fold(value) : value),
    z.enum(values, `must be ${values.join(' or ')}`),
  );
}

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

/** Words to find in a text. A `*` before or after them stands for the rest of a word. */
const words = word.transform((text) => {
  const [, before, folded = '', after] = /^(\*(?=\p{L}))?(.*?)((?<=[\p{L}-])\*)?$/su.exec(fold(text)) ?? [];
  return { text, folded, isOpenBefore: Boolean(before), isOpenAfter: Boolean(after) };
});
export type Words = z.output<typeof words>;

/** A whole name, in which `*` stands for anything. */
const wildcard = word.transform((text) => {
  const source = fold(text).split('*').map(RE2JS.quote).join('.*');
  return { text, folded: fold(text), regex: RE2JS.compile(source) };
});
export type Wildcard = z.output<typeof wildcard>;

const yesOrNo = z.preprocess(
  (value) => (typeof value === 'string' ? fold(value) : value),
  z.stringbool('must be true or false'),
);

const hasKey = (keys: object): boolean => Object.keys(keys).length > 0;

const wording = {
  text: listOf(words)
    .optional()
    .describe("Words or phrases in the summary, the description, portal answers or the reporter's comments."),
  pattern: listOf(pattern).optional().describe('Regular expressions (RE2) on the same text.'),
};

const ruleKeys = {
  ...wording,
  summary: listOf(words).optional().describe('Words or phrases in the summary alone.'),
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
const rule = z
  .strictObject({ ...ruleKeys, not: listOf(condition).optional().describe('The entry fails if one of these matches.') })
  .refine(hasKey, NO_KEY);

const match = listOf(rule).describe('Any one entry; in an entry every key; in a list any value.');

const need = z
  .strictObject({
    name: word,
    when: match.optional().describe('Only a ticket that matches has this need.'),
    ...wording,
    ask: z
      .union(
        [word, z.record(z.string(), word)],
        'must be a question, or a question per language such as { en: …, zh: … }',
      )
      .refine((ask) => Object.keys(ask).length > 0, 'must hold a question')
      .describe('The question to send, or one per language: en, de, zh, zh-Hant, ja, ko, ru.'),
  })
  .refine(
    (keys) => keys.text || keys.pattern || keys.when,
    'needs a text or a pattern that tells whether the ticket says it',
  );

const flag = z.strictObject({
  name: word,
  match,
  say: word.optional().describe('What the note says first.'),
});

const scenario = z
  .strictObject({
    name: word,
    match: match.optional(),
    runbook: z.url({ protocol: /^https?$/, error: 'must be an http or https address' }).optional(),
    steps: listOf(word, 0).default([]),
    needs: listOf(need, 0).default([]).describe("What the ticket must say, and what to ask if it doesn't."),
    escalate: word.optional(),
    quote: yesOrNo.optional().describe('False: similar tickets are linked, and nothing of them is quoted.'),
  })
  .refine((keys) => keys.match || fold(keys.name) === GENERAL, `needs a match; only "${GENERAL}" may go without`);

export const policySchema = z
  .strictObject({
    ignore: listOf(rule, 0)
      .optional()
      .describe('Tickets that get no note, and have no part in the history or in bursts.'),
    qa: z
      .strictObject({ action: choice(['skip', 'only']).default('skip'), match })
      .optional()
      .describe('Questions: skip them, or analyse only them.'),
    flags: listOf(flag, 0).default([]).describe('Every flag that matches adds to the note, on top of the scenario.'),
    scenarios: listOf(scenario, 0)
      .default([])
      .describe(`The first match wins, but one in the summary beats one in the body; no match is "${GENERAL}".`),
    similar: z
      .strictObject({
        threshold: z.coerce.number('must be a number').gt(0, 'must be above 0').max(1, 'must be 1 at most'),
      })
      .optional()
      .describe('How alike a past ticket must be to be shown.'),
    routing: z
      .preprocess((value) => (typeof value === 'string' ? { field: value } : value), z.strictObject({ field: word }))
      .optional()
      .describe('The field that names the team, or "off". Left out: the Team field, or else the component.'),
    whenEmpty: choice(['write', 'skip']).default('write').describe('What becomes of a note with nothing to say.'),
    coverage: listOf(word, 0).optional().describe('The scenarios that get a note. Left out: all.'),
    l1: z
      .strictObject({
        field: word
          .toLowerCase()
          .regex(
            /^(assignee|reporter|creator|customfield_\d+)$/,
            "must be assignee, or a user field's id like customfield_10050",
          )
          .default('assignee'),
        people: listOf(word).describe('Account ids, user names or emails.'),
        unassigned: choice(['analyze', 'skip']).default('analyze'),
      })
      .optional()
      .describe('Analyse only when the field names one of these people.'),
  })
  .superRefine(({ scenarios, coverage = [] }, context) => {
    const names = scenarios.map(({ name }) => fold(name));
    names.forEach((name, index) => {
      if (names.indexOf(name) === index) return;
      context.addIssue({ code: 'custom', path: ['scenarios', index, 'name'], message: `"${name}" is used twice` });
    });
    coverage.forEach((name, index) => {
      if ([...names, GENERAL].includes(fold(name))) return;
      const message = `"${name}" is no scenario; there are: ${[...new Set([...names, GENERAL])].join(', ')}`;
      context.addIssue({ code: 'custom', path: ['coverage', index], message });
    });
  });

export type Policy = z.output<typeof policySchema>;
export type Scenario = Policy['scenarios'][number];
export type Rule = z.output<typeof rule>;
/** A rule's keys, but for `not`. */
export type Condition = z.output<typeof condition>;
export type Need = z.output<typeof need>;

/** The folded names of the fields that may hold a ticket's team. The first that a desk uses counts. */
export function teamFieldsOf({ routing }: Pick<Policy, 'routing'>): string[] {
  if (!routing) return [TEAM, 'component'];
  return ['off', 'false', 'no', 'none'].includes(fold(routing.field)) ? [] : [fold(routing.field)];
}

/** Every key of the file, by the key of the section that it belongs in. */
export const KEYS: Record<string, string[]> = {
  '': Object.keys(policySchema.shape),
  qa: ['action', 'match'],
  scenarios: Object.keys(scenario.shape),
  match: Object.keys(rule.shape),
  ignore: Object.keys(rule.shape),
  not: Object.keys(ruleKeys),
  when: Object.keys(rule.shape),
  needs: Object.keys(need.shape),
  flags: Object.keys(flag.shape),
  routing: ['field'],
  similar: ['threshold'],
  l1: ['field', 'people', 'unassigned'],
};
