// The keys of a policy file, and the policy that results from it.
import { z } from 'zod';
import { fold } from '../support/text.js';
import { TEAM } from '../ticket/ticket.js';
import { match, type Rule, rule, ruleKeys, wording } from './rules.js';
import { byName, channel, nameOf, schedule } from './services.js';
import { type SourceConfig, source } from './sources.js';
import { choice, listOf, orTextFor, word, yesOrNo } from './values.js';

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

const announcing = {
  labels: listOf(word.regex(/^\S{1,255}$/, 'must have no space'))
    .optional()
    .describe('Labels to add to the ticket, once.'),
  notify: listOf(nameOf).optional().describe('The channels that get one message.'),
};
const acting = {
  urgent: yesOrNo.optional().describe('Skips the minimum age, `qa` and `coverage`, and goes first.'),
  ...announcing,
};

const escalation = z.strictObject({ team: word.optional(), schedule: nameOf.optional() });

const flag = z.strictObject({
  name: word,
  match,
  say: word.optional().describe('What the note says first.'),
  ...acting,
});

const scenario = z.strictObject({
  name: word,
  match: match.optional().describe("Left out: the built-in scenario of this name gets this entry's other keys."),
  runbook: z.url({ protocol: /^https?$/, error: 'must be an http or https address' }).optional(),
  steps: listOf(word, 0).optional(),
  needs: listOf(need, 0).optional().describe("What the ticket must say, and what to ask if it doesn't."),
  escalate: orTextFor('team', escalation).optional(),
  ...acting,
  quote: yesOrNo.optional().describe('False: link similar tickets, but do not quote them.'),
});

/** "built-in" is read too, since the docs spell the word so. */
const builtin = z.preprocess(
  (value) => (typeof value === 'string' ? fold(value).replace(/[ -]/, '') : value),
  z.enum(['builtin'], 'must be builtin, the only policy that can be extended'),
);

const routing = z.strictObject({
  field: word
    .optional()
    .describe('The field that names the team, or "off". Left out: the Team field, or else the component.'),
  assign: yesOrNo.optional().describe("Set the team on a ticket that has none, where the desk's record is 90% right."),
});

export const policySchema = z.strictObject({
  extends: builtin.optional().describe("The built-in rules follow this file's own. Left out: this file alone."),
  disable: listOf(word, 0).optional().describe('Built-in rules to switch off: a scenario by name, `qa` or `ignore`.'),
  ignore: listOf(rule, 0)
    .optional()
    .describe('Tickets that get no note, and have no part in the history or in bursts.'),
  qa: z
    .strictObject({ action: choice(['skip', 'only']).default('skip'), match: match.optional() })
    .optional()
    .describe('Questions: skip them, or analyse only them.'),
  flags: listOf(flag, 0).default([]).describe('Every flag that matches adds to the note, on top of the scenario.'),
  scenarios: listOf(scenario, 0)
    .nullish()
    .describe(`The first match wins, but one in the summary beats one in the body; no match is "${GENERAL}".`),
  similar: z
    .strictObject({
      threshold: z.coerce
        .number('must be a number')
        .gt(0, 'must be above 0')
        .max(1, 'must be 1 at most')
        .optional()
        .describe("Show only the tickets that are this similar. Left out: the desk's own past sets both tiers."),
      projects: listOf(word.toUpperCase().regex(/^[A-Z][A-Z0-9_]*$/, "must be a project's key, such as DEV"))
        .optional()
        .describe('Other projects to look in. They need not be watched, and get no note for it.'),
    })
    .optional()
    .describe('Which past tickets are shown.'),
  routing: orTextFor('field', routing).optional().describe("Where a ticket's team is, and whether the worker sets it."),
  whenEmpty: choice(['write', 'skip'])
    .optional()
    .describe('Whether to write a note that has nothing to say. Left out: write.'),
  refresh: z
    .strictObject({
      days: z.coerce.number('must be a number').gt(0, 'must be above 0').max(365, 'must be 365 at most'),
    })
    .optional()
    .describe("Follow the reporter's replies and edits for this long after a ticket's creation."),
  bursts: z.strictObject(announcing).optional().describe('What is done when a burst opens.'),
  channels: byName(channel).describe('Where messages go, by name.'),
  schedules: byName(schedule).describe('Who is on call, by name.'),
  sources: listOf(source, 0).optional().describe('Where to look for evidence from outside the ticket.'),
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
});

/** What one file says, before its defaults and the built-in rules are added. */
export type WrittenPolicy = z.output<typeof policySchema>;
export type WrittenScenario = z.output<typeof scenario>;

export interface Scenario extends WrittenScenario {
  steps: string[];
  needs: Need[];
  /** True if `extends` supplied the scenario's `match`. The file's own scenarios are tried first. */
  isInherited?: boolean;
}

/** The policy in force. */
export interface Policy extends Omit<WrittenPolicy, 'extends' | 'disable'> {
  qa?: { action: 'skip' | 'only'; match: Rule[] };
  scenarios: Scenario[];
  whenEmpty: 'write' | 'skip';
  sources: SourceConfig[];
  /** The rules that the file itself holds, by the name of their section, flag or scenario. */
  ownRules: { name: string; match: Rule[] }[];
}

/** The keys of a flag or a scenario that ask for an action beyond the note. */
export type Trigger = Pick<Scenario, 'name' | keyof typeof acting>;
export type Need = z.output<typeof need>;

/** The folded names of the fields that may hold a ticket's team. The first one that the desk fills in is used. */
export function teamFieldsOf({ routing }: Pick<Policy, 'routing'>): string[] {
  if (!routing?.field) return [TEAM, 'component'];
  return ['off', 'false', 'no', 'none'].includes(fold(routing.field)) ? [] : [fold(routing.field)];
}

/** The keys that each section allows. The top level is ''. */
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
  routing: Object.keys(routing.shape),
  similar: ['threshold', 'projects'],
  escalate: Object.keys(escalation.shape),
  refresh: ['days'],
  bursts: Object.keys(announcing),
  channels: Object.keys(channel.shape),
  schedules: Object.keys(schedule.shape),
  sources: Object.keys(source.shape),
  l1: ['field', 'people', 'schedule', 'unassigned'],
};
