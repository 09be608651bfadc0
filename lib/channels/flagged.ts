// The labels and messages that a ticket's flags and scenario ask for.
import { createHash } from 'node:crypto';
import { isActing, triggersOf } from '../policy/gates.js';
import { describeRule, subjectOf } from '../policy/match.js';
import type { Policy, Trigger } from '../policy/schema.js';
import type { MaskedTicket } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import { addressNamed, type ChannelDeps } from './address.js';
import type { Action } from './store.js';

/** A flag or a scenario that a ticket matches, and the time of the event that made it match. */
export interface DatedMatch {
  name: string;
  since: number;
}

/** Returns the flags and the scenario that a ticket matches and that call for an action. */
export function actingTriggers(policy: Policy, masked: MaskedTicket): Trigger[] {
  if (![...policy.flags, ...policy.scenarios].some(isActing)) return [];
  return triggersOf(policy, subjectOf(masked)).filter(isActing);
}

/** Hashes the parts of the policy that decide `actingTriggers`. The names of channels and labels are left out. */
export function hashRules({ flags, scenarios }: Policy): string {
  const deciding = [...flags.filter(isActing), ...(scenarios.some(isActing) ? scenarios : [])];
  const rules = deciding.map((trigger) => [
    trigger.name,
    isActing(trigger),
    trigger.match?.map((rule) => [rule, ...(rule.not ?? [])].map(describeRule)),
  ]);
  return createHash('sha256').update(JSON.stringify(rules)).digest('base64url').slice(0, 16);
}

/**
 * Returns the triggers' labels, and one message per channel, dated by the latest of its triggers. A trigger with no
 * entry in `dates` sends no message.
 */
export function flaggedActions(
  deps: ChannelDeps,
  { id, key, created }: Ticket,
  triggers: Trigger[],
  dates: DatedMatch[],
): Action[] {
  const sinceOf = ({ name }: Trigger): number | undefined => dates.find((date) => date.name === name)?.since;
  const actionsFor = (kind: Action['kind'], list: 'labels' | 'notify', among: Trigger[]): Action[] =>
    [...new Set(among.flatMap((trigger) => trigger[list] ?? []))].map((name) => {
      const asking = among.filter((trigger) => trigger[list]?.includes(name));
      const causedAt = Math.max(...asking.map((trigger) => sinceOf(trigger) ?? created));
      const address = kind === 'message' ? addressNamed(deps, name) : undefined;
      return { id, key, kind, name, address, causedAt, reason: asking.map((trigger) => trigger.name).join(' and ') };
    });
  return [...actionsFor('message', 'notify', triggers.filter(sinceOf)), ...actionsFor('label', 'labels', triggers)];
}
