// Works out when a ticket began to match each flag that pages or is urgent. That time dates the message. The ticket's
// `updated` cannot be used, since replies, automation and our own writes change it.

import { actingTriggers, type DatedMatch, flaggedActions } from '../channels/flagged.js';
import { STALE_AFTER } from '../channels/message.js';
import type { Action } from '../channels/store.js';
import { l1Gate } from '../policy/gates.js';
import { MINUTE } from '../support/clock.js';
import { earlierVersions } from '../ticket/changes.js';
import { type Reading, readTicket } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import type { PollDeps } from './deps.js';

/** If an event's time is known to within this span, the changelog is not read for a more exact one. */
const CLOSE_ENOUGH = 30 * MINUTE;
/** The most earlier versions of a ticket to check, since each is read and matched in full. */
const MAX_VERSIONS = 50;

/** What a poll last knew of a ticket. */
export interface LastLook {
  matches: DatedMatch[];
  /** The ticket's `updated` at that poll. */
  updated: number;
  /** A time until which the ticket was known to have only those matches. Absent if the rules have changed since. */
  heldUntil?: number;
}

/** For each trigger in `names`, finds the time of the latest change after `after` that made the ticket match it. */
async function findInChangelog(
  { jira, policy }: PollDeps,
  ticket: Ticket,
  names: string[],
  after: number,
): Promise<Map<string, number>> {
  const found = new Map<string, number>();
  let versions = 0;
  for (const { until, ticket: earlier } of earlierVersions(ticket, await jira.changes(ticket.id), after)) {
    const matched = actingTriggers(policy, readTicket(earlier)).map(({ name }) => name);
    for (const name of names) if (!matched.includes(name) && !found.has(name)) found.set(name, until);
    if (found.size === names.length || ++versions === MAX_VERSIONS) break;
  }
  return found;
}

/**
 * Returns the matches of a ticket that a poll sees for the first time, or undefined for an old ticket that was just
 * updated: its changelog may show a later event, and `dateMatches` reads that without holding up any decision.
 */
export function firstMatches({ jira, policy }: PollDeps, { ticket, masked }: Reading): DatedMatch[] | undefined {
  const matches = actingTriggers(policy, masked).map(({ name }) => ({ name, since: ticket.created }));
  const isOld = jira.now() - ticket.created > STALE_AFTER - CLOSE_ENOUGH;
  return matches.length > 0 && isOld && jira.now() - ticket.updated < STALE_AFTER ? undefined : matches;
}

/** Estimates when a match began from what the polls saw, for a match that the changelog does not explain. */
function guessSince(ticket: Ticket, heldUntil: number | undefined): number {
  if (heldUntil === undefined) return ticket.created;
  const lastComment = Date.parse(ticket.comments?.comments.at(-1)?.created ?? '');
  // After a gap, the latest update may be no more than a comment.
  const isByComment = ticket.updated - heldUntil > CLOSE_ENOUGH && ticket.updated - lastComment < MINUTE;
  return isByComment ? heldUntil : ticket.updated;
}

/** Dates each of the ticket's matches. Reads Jira's changelog only after a gap in polling or a change of the rules. */
export async function dateMatches(deps: PollDeps, { ticket, masked }: Reading, last: LastLook): Promise<DatedMatch[]> {
  const names = actingTriggers(deps.policy, masked).map(({ name }) => name);
  const known = last.matches.filter(({ name }) => names.includes(name));
  const added = names.filter((name) => !known.some((match) => match.name === name));
  // A known match keeps its date, even after a gap. The changelog is too inexact to show that it ended and began again.
  if (added.length === 0) return known;

  const canSkipChangelog =
    ticket.updated <= last.updated ||
    deps.jira.now() - ticket.updated > STALE_AFTER ||
    (last.heldUntil !== undefined && ticket.updated - last.heldUntil <= CLOSE_ENOUGH);
  const changed = canSkipChangelog ? undefined : await findInChangelog(deps, ticket, added, last.updated);
  return [
    ...known,
    ...added.map((name) => ({ name, since: changed?.get(name) ?? guessSince(ticket, last.heldUntil) })),
  ];
}

/** Returns the labels and messages that need not wait for the job to check who is on call and read the forms. */
export function actionsAtPoll(deps: PollDeps, { ticket, masked }: Reading, dates: DatedMatch[]): Action[] {
  const { jira, policy } = deps;
  if (policy.l1 && (ticket.partial || l1Gate(policy, ticket))) return [];
  // A form may show the ticket to be of another scenario.
  const sure = jira.mayHaveForms(ticket) ? { ...policy, scenarios: [] } : policy;
  return flaggedActions(deps, ticket, actingTriggers(sure, masked), dates);
}
