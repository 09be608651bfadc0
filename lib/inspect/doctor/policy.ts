// Checks that the fields, names and people in the policy exist on this Jira site.
import type { BaseContext } from '../../app/context.js';
import type { Project } from '../../jira/client.js';
import type { Site } from '../../jira/site.js';
import { isListed, l1Gate } from '../../policy/gates.js';
import { NAME_KEYS, namesOf } from '../../policy/match.js';
import type { Rule } from '../../policy/rules.js';
import { type Policy, teamFieldsOf } from '../../policy/schema.js';
import { fold, plural } from '../../support/text.js';
import type { Ticket } from '../../ticket/ticket.js';
import { personId } from '../../ticket/ticket.js';
import { type Check, fault, ok, warning } from './check.js';

function quoteSome(names: Iterable<string>): string {
  const quoted = [...new Set(names)].map((name) => `"${name}"`);
  return quoted.length > 12 ? `${quoted.slice(0, 12).join(', ')} and more` : quoted.join(', ') || 'none';
}

/** Rules from `extends` are not checked: they list names from many sites on purpose. */
function ownRulesOf({ ownRules }: Policy): Rule[] {
  return ownRules.flatMap(({ match }) => match);
}

/** Checks the names of fields only, since Jira lists a field's values only for an admin. */
export function* checkFields({ policy }: Pick<BaseContext, 'policy'>, site: Site): Generator<Check> {
  const known = [...site.fields.names.values()].flat();
  const named = ownRulesOf(policy).flatMap((rule) =>
    [rule, ...(rule.not ?? [])].flatMap(({ field = {} }) => Object.keys(field)),
  );
  const unknown = [...named, ...(policy.routing ? teamFieldsOf(policy) : [])].filter(
    (name) => !known.includes(fold(name)) && !/^(?:components?|labels?|priority)$/.test(fold(name)),
  );
  if (unknown.length === 0) return;
  yield warning(
    'policy',
    `field ${quoteSome(unknown)}: not a field of this site that can be read.`,
    `Correct it, unless it is a form's question. The site has: ${quoteSome(known.filter((name) => !name.startsWith('customfield_')))}.`,
  );
}

export function* checkNames(
  { policy, settings }: Pick<BaseContext, 'policy' | 'settings'>,
  projects: Project[],
  tickets: Ticket[],
  priorities: string[],
): Generator<Check> {
  // Without a file, every rule is built in.
  if (!settings.AUTO_ONCALL_POLICY) return;
  const rules = ownRulesOf(policy);
  for (const key of NAME_KEYS) {
    const configured = projects.flatMap(
      (project) => (key === 'issueType' ? project.issueTypes : key === 'component' ? project.components : []) ?? [],
    );
    const known = [
      ...configured.flatMap(({ name }) => name ?? []),
      ...(key === 'priority' ? priorities : []),
      ...(key === 'project' ? settings.AUTO_ONCALL_PROJECTS : []),
      ...tickets.flatMap((ticket) => namesOf(ticket, key)),
    ];
    const folded = new Set(known.map(fold));
    const unknown = rules.flatMap((rule) => rule[key] ?? []).filter((phrase) => !folded.has(phrase.folded));
    if (unknown.length === 0) continue;
    yield warning(
      'policy',
      `${key} ${quoteSome(unknown.map(({ text }) => text))}: not found on the site, going by its newest ${plural(tickets.length, 'ticket')}.`,
      `Correct or remove it, unless it is new. The site has: ${quoteSome(known)}.`,
    );
  }
}

export function* checkL1({ policy }: Pick<BaseContext, 'policy'>, site: Site, tickets: Ticket[]): Generator<Check> {
  const { l1 } = policy;
  if (!l1) return;
  if (!site.fields.people.includes(l1.field)) {
    return yield fault(
      'L1',
      `${l1.field} is not a user field of this site, so every ticket would be skipped.`,
      `Set l1.field to one of ${quoteSome(site.fields.people)}.`,
    );
  }
  const peopleOn = (list: Ticket[]): Ticket['people'][string] =>
    list.flatMap((ticket) => ticket.people[l1.field] ?? []);
  const hidden = peopleOn(tickets.filter((ticket) => l1Gate(policy, ticket)?.code === 'l1_unknown'));
  const unseen = l1.people.filter((name) => !peopleOn(tickets).some((person) => isListed([name], person)));
  if (hidden.length > 0) {
    const who = quoteSome(hidden.map((person) => `${person.displayName}: ${personId(person)}`));
    yield warning(
      'L1',
      `Jira hides the email of ${who}, so their tickets would be skipped.`,
      'List account ids in l1.people, in place of emails.',
    );
  }
  if (unseen.length > 0) {
    yield warning(
      'L1',
      `Cannot tell who ${quoteSome(unseen)} is: no recent ticket has them as ${l1.field}.`,
      'Check the spelling. Cloud may hide emails, so prefer account ids.',
    );
  }
  if (hidden.length + unseen.length === 0) yield ok('L1', 'Everyone listed is known.');
}

export async function* checkOtherProjects({
  policy,
  jira,
}: Pick<BaseContext, 'policy' | 'jira'>): AsyncGenerator<Check> {
  for (const key of policy.similar?.projects ?? []) {
    if (await jira.project(key)) yield ok('policy', `The account may search ${key} for similar tickets.`);
    else
      yield fault(
        'policy',
        `similar.projects names ${key}, and the account sees no such project.`,
        'Correct the key, or give the account "Browse projects" there.',
      );
  }
}
