// The labels, messages and team that a job asks for. The poll has asked for most labels and messages already.

import type { ChannelDeps } from '../channels/address.js';
import { actingTriggers, type DatedMatch, flaggedActions, hashRules } from '../channels/flagged.js';
import { ScheduleUnavailable } from '../channels/schedules.js';
import { type Action, requestActions, teamsSet } from '../channels/store.js';
import type { Findings } from '../note/findings.js';
import type { Policy, Trigger } from '../policy/schema.js';
import { type Reading, readTicket } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import { type GateDeps, reasonToSkip } from './gate.js';
import { isRewrite, type Job } from './store.js';

/** Whether the job may have a message to send. An automatic pause stops only the writes to Jira, not messages. */
export function maySendMessage({ flags, scenarios }: Policy, job: Job): boolean {
  return job.messageMode === 'live' && [...flags, ...scenarios].some(({ notify }) => notify);
}

/** A rewrite skips every gate, but may have absorbed a change that came while it waited. */
async function passesGates(deps: GateDeps, job: Job, ticket: Ticket, triggers: Trigger[]): Promise<boolean> {
  if (!isRewrite(job)) return true;
  const isWanted =
    ['enqueued', 'duplicate'].includes(job.seen?.decision ?? '') || triggers.some(({ urgent }) => urgent);
  return isWanted && !(await reasonToSkip(deps, ticket));
}

/**
 * Requests the ticket's labels and messages. `bare` is the ticket without its forms, as a poll sees it. Returns false
 * if they must wait for a later job, because the L1 schedule cannot be read.
 */
export async function requestJobActions(
  deps: ChannelDeps & GateDeps,
  job: Job,
  { ticket, masked }: Reading,
  bare: Ticket,
): Promise<boolean> {
  const { db, policy } = deps;
  const triggers = actingTriggers(policy, masked);
  try {
    if (triggers.length === 0 || !(await passesGates(deps, job, ticket, triggers))) return true;
  } catch (error) {
    if (error instanceof ScheduleUnavailable) return false;
    throw error;
  }

  // A match newer than the last poll is left for the next poll to date and send. Others date from the ticket's
  // creation.
  const isFollowed = policy.refresh && job.seen?.rules === hashRules(policy);
  const withoutExtras = bare === ticket ? triggers : actingTriggers(policy, readTicket(bare));
  const seenByPolls = isFollowed ? withoutExtras.map(({ name }) => name) : [];
  const dates = triggers.flatMap(({ name }): DatedMatch | [] => {
    const known = job.seen?.matches?.find((match) => match.name === name);
    return known ?? (seenByPolls.includes(name) ? [] : { name, since: ticket.created });
  });
  const actions = flaggedActions(deps, ticket, triggers, dates);
  await db.transaction((tx) =>
    requestActions(tx, actions, { againIfFailed: job.generation > 1 && job.cause !== 'advice' }),
  );
  return true;
}

/** Requests the suggested team, once in a ticket's life. */
export async function requestTeam(
  { db, policy }: GateDeps,
  job: Job,
  { id, key, created }: Ticket,
  { suggestedTeam, teamVotes, isTeamSure }: Findings,
): Promise<void> {
  if (!policy.routing?.assign || !isTeamSure || !suggestedTeam || isRewrite(job)) return;
  if ((await teamsSet(db, [id])).size > 0) return;
  const reason = `${teamVotes?.votes} of the ${teamVotes?.of} most similar tickets`;
  const action: Action = { id, key, kind: 'team', name: suggestedTeam, reason, causedAt: created };
  await db.transaction((tx) => requestActions(tx, [action]));
}
