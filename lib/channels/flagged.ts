import { triggersOf } from '../policy/gates.js';
import { subjectOf } from '../policy/match.js';
import type { Policy } from '../policy/schema.js';
import { readTicket } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import type { Action } from './store.js';

/** The labels and messages that a ticket's flags and scenario ask for. A channel gets one message for all of them. */
export function flaggedActions(policy: Policy, ticket: Ticket): Action[] {
  if (![...policy.flags, ...policy.scenarios].some(({ labels, notify }) => labels || notify)) return [];
  const triggers = triggersOf(policy, subjectOf(readTicket(ticket)));
  const { id, key, updated: causedAt } = ticket;
  const actionsFor = (kind: Action['kind'], list: 'labels' | 'notify'): Action[] =>
    [...new Set(triggers.flatMap((trigger) => trigger[list] ?? []))].map((name) => {
      const asking = triggers.filter((trigger) => trigger[list]?.includes(name));
      return { id, key, kind, name, causedAt, reason: asking.map((trigger) => trigger.name).join(' and ') };
    });
  return [...actionsFor('message', 'notify'), ...actionsFor('label', 'labels')];
}
