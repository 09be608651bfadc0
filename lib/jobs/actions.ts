// The labels and messages that a job asks for. The poll has asked for most of them already.

import type { ChannelDeps } from '../channels/address.js';
import { actingTriggers, type DatedMatch, flaggedActions, hashRules } from '../channels/flagged.js';
import { requestActions } from '../channels/store.js';
import type { Policy } from '../policy/schema.js';
import { type Reading, readTicket } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import { type GateDeps, reasonToSkip } from './gate.js';
import type { Job } from './store.js';

/** An automatic pause holds only the writes to Jira, so a job may then still have somebody to tell. */
export function mayTell({ flags, scenarios }: Policy, job: Job): boolean {
  return job.messageMode === 'live' && [...flags, ...scenarios].some(({ notify }) => notify);
}

/** `bare` is the ticket without its forms, as a poll sees it. */
export async function requestJobActions(
  deps: ChannelDeps & GateDeps,
  job: Job,
  { ticket, masked }: Reading,
  bare: Ticket,
): Promise<void> {
  const { db, policy } = deps;
  const triggers = actingTriggers(policy, masked);
  // A rewrite for `forget` has skipped the gate, and may stand for a change that came while it waited.
  if (triggers.length === 0 || (job.cause === 'forget' && (await reasonToSkip(deps, ticket)))) return;

  // A match that came after the last poll is the next poll's to date and to tell. Any other is as old as the ticket.
  const isFollowed = policy.refresh && job.seen?.rules === hashRules(policy);
  const withoutExtras = bare === ticket ? triggers : actingTriggers(policy, readTicket(bare));
  const seenByPolls = isFollowed ? withoutExtras.map(({ name }) => name) : [];
  const dates = triggers.flatMap(({ name }): DatedMatch | [] => {
    const known = job.seen?.matches?.find((match) => match.name === name);
    return known ?? (seenByPolls.includes(name) ? [] : { name, since: ticket.created });
  });
  const actions = flaggedActions(deps, ticket, triggers, dates);
  await db.transaction((tx) => requestActions(tx, actions, { againIfFailed: job.generation > 1 }));
}
