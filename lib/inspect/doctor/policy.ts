// Whether the policy means anything on this site.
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

function some(names: Iterable<string>): string {
  const quoted = [...new Set(names)].map((name) => `"${name}"`);
  return quoted.length > 12 ? `${quoted.slice(0, 12).join(', ')} and more` : quoted.join(', ') || 'none';
}

function rulesOf({ ignore = [], qa, flags, scenarios }: Policy): Rule[] {
  return [...ignore, ...(qa?.match ?? []), ...[...flags, ...scenarios].flatMap(({ match = [] }) => match)];
}

/** A field's values cannot be checked: Jira lists them only for an admin. */
export function* checkFields({ policy }: Pick<BaseContext, 'policy'>, site: Site): Generator<Check> {
  const known = [...site.fields.names.values()].flat();
  const named = rulesOf(policy).flatMap((rule) =>
    [rule, ...(rule.not ?? [])].flatMap(({ field = {} }) => Object.keys(field)),
  );
  const unknown = [...named, ...(policy.routing ? teamFieldsOf(policy) : [])].filter(
    (name) => !known.includes(fold(name)) && !/^(?:components?|labels?|priority)$/.test(fold(name)),
  );
  if (unknown.length === 0) return;
  yield warning(
    'policy',
    `field ${some(unknown)}: not a field of this site that can be read.`,
    `Correct it, unless it is a form's question. The site has: ${some(known.filter((name) => !name.startsWith('customfield_')))}.`,
  );
}

export function* checkNames(
  { policy, settings }: Pick<BaseContext, 'policy' | 'settings'>,
  projects: Project[],
  tickets: Ticket[],
  priorities: string[],
): Generator<Check> {
  // The built-in policy lists names from many sites on purpose.
  if (!settings.AUTO_ONCALL_POLICY) return;
  const rules = rulesOf(policy);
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
      `${key} ${some(unknown.map(({ text }) => text))}: not found on the site, going by its newest ${plural(tickets.length, 'ticket')}.`,
      `Correct or remove it, unless it is new. The site has: ${some(known)}.`,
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
      `Set l1.field to one of ${some(site.fields.people)}.`,
    );
  }
  const peopleOn = (list: Ticket[]): Ticket['people'][string] =>
    list.flatMap((ticket) => ticket.people[l1.field] ?? []);
  const hidden = peopleOn(tickets.filter((ticket) => l1Gate(policy, ticket)?.code === 'l1_unknown'));
  const unseen = l1.people.filter((name) => !peopleOn(tickets).some((person) => isListed([name], person)));
  if (hidden.length > 0) {
    const who = some(hidden.map((person) => `${person.displayName}: ${personId(person)}`));
    yield warning(
      'L1',
      `Jira hides the email of ${who}, so their tickets would be skipped.`,
      'List account ids in l1.people, in place of emails.',
    );
  }
  if (unseen.length > 0) {
    yield warning(
      'L1',
      `Cannot tell who ${some(unseen)} is: no recent ticket has them as ${l1.field}.`,
      'Check the spelling. Cloud may hide emails, so prefer account ids.',
    );
  }
  if (hidden.length + unseen.length === 0) yield ok('L1', 'Everyone listed is known.');
}
