import { z } from 'zod';
import { fold } from '../support/text.js';
import { TEAM } from '../ticket/ticket.js';
import { match, rule, ruleKeys, wording } from './rules.js';
import { byName, channel, nameOf, schedule } from './services.js';
import { source } from './sources.js';
import { choice, listOf, quoteIfPlain, word, yesOrNo } from './values.js';

/** The scenario of a ticket that matches no other. */
export const GENERAL = 'general';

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

const telling = {
  labels: listOf(word.regex(/^\S{1,255}$/, 'must have no space'))
    .optional()
    .describe('Added in Jira, once.'),
  notify: listOf(nameOf).optional().describe('The channels that get one message.'),
};
const acting = {
  urgent: yesOrNo.optional().describe('Skips the minimum age, `qa` and `coverage`, and goes first.'),
  ...telling,
};

const escalation = z.strictObject({ team: word.optional(), schedule: nameOf.optional() });

const flag = z.strictObject({
  name: word,
  match,
  say: word.optional().describe('What the note says first.'),
  ...acting,
});

const scenario = z
  .strictObject({
    name: word,
    match: match.optional(),
    runbook: z.url({ protocol: /^https?$/, error: 'must be an http or https address' }).optional(),
    steps: listOf(word, 0).default([]),
    needs: listOf(need, 0).default([]).describe("What the ticket must say, and what to ask if it doesn't."),
    escalate: z.preprocess((value) => (typeof value === 'string' ? { team: value } : value), escalation).optional(),
    ...acting,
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
    refresh: z
      .strictObject({
        days: z.coerce.number('must be a number').gt(0, 'must be above 0').max(365, 'must be 365 at most'),
      })
      .optional()
      .describe("Follow the reporter's replies and edits for this long after a ticket's creation."),
    bursts: z.strictObject(telling).optional().describe('What is done when a burst opens.'),
    channels: byName(channel).describe('Where messages go, by name.'),
    schedules: byName(schedule).describe('Who is on call, by name.'),
    sources: listOf(source, 0).default([]).describe('Where to look for evidence from outside the ticket.'),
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
        people: listOf(word).default([]).describe('Account ids, user names or emails.'),
        schedule: nameOf.optional().describe('Whoever is on call there counts too.'),
        unassigned: choice(['analyze', 'skip']).default('analyze'),
      })
      .refine(({ people, schedule }) => people.length > 0 || schedule, 'needs people or a schedule')
      .optional()
      .describe('Analyse only when the field names one of these people.'),
  })
  .superRefine((policy, context) => {
    const { flags, scenarios, bursts, l1, sources, coverage = [] } = policy;
    const mustBeIn = (
      section: 'channels' | 'schedules',
      path: (string | number)[],
      used: string[] | string = [],
    ): void => {
      // While the section has mistakes of its own, it has no names yet.
      const known = policy[section] instanceof Map ? [...policy[section].keys()] : undefined;
      for (const name of [used].flat().filter((one) => known && !known.includes(one))) {
        context.addIssue({
          code: 'custom',
          path,
          message: `${quoteIfPlain(name)} is not among the ${section} (${known?.join(', ') || 'none'})`,
        });
      }
    };
    for (const [index, { notify }] of flags.entries()) mustBeIn('channels', ['flags', index, 'notify'], notify);
    for (const [index, { notify, escalate }] of scenarios.entries()) {
      mustBeIn('channels', ['scenarios', index, 'notify'], notify);
      mustBeIn('schedules', ['scenarios', index, 'escalate', 'schedule'], escalate?.schedule);
    }
    mustBeIn('channels', ['bursts', 'notify'], bursts?.notify);
    mustBeIn('schedules', ['l1', 'schedule'], l1?.schedule);

    for (const section of ['scenarios', 'sources'] as const) {
      const names = policy[section].map(({ name }) => fold(name));
      names.forEach((name, index) => {
        if (names.indexOf(name) === index) return;
        context.addIssue({ code: 'custom', path: [section, index, 'name'], message: `"${name}" is used twice` });
      });
    }
    const known = [...new Set([...scenarios.map(({ name }) => fold(name)), GENERAL])];
    const mustBeScenarios = (path: (string | number)[], used: string[] = []): void => {
      used.forEach((name, index) => {
        if (known.includes(fold(name))) return;
        const message = `"${name}" is no scenario; there are: ${known.join(', ')}`;
        context.addIssue({ code: 'custom', path: [...path, index], message });
      });
    };
    mustBeScenarios(['coverage'], coverage);
    for (const [index, one] of sources.entries()) mustBeScenarios(['sources', index, 'scenarios'], one.scenarios);
  });

export type Policy = z.output<typeof policySchema>;
export type Scenario = Policy['scenarios'][number];
/** A flag or a scenario, as far as it asks for anything to be done. */
export type Trigger = Pick<Scenario, 'name' | keyof typeof acting>;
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
  escalate: Object.keys(escalation.shape),
  refresh: ['days'],
  bursts: Object.keys(telling),
  channels: Object.keys(channel.shape),
  schedules: Object.keys(schedule.shape),
  sources: Object.keys(source.shape),
  l1: ['field', 'people', 'schedule', 'unassigned'],
};
