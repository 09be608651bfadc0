// Since when a ticket has matched each flag that pages or is urgent. A message goes by that time. The ticket's `updated`
// would not do, since replies, automation and our own writes move it.

import { actingTriggers, type DatedMatch, flaggedActions } from '../channels/flagged.js';
import { STALE_AFTER } from '../channels/message.js';
import type { Action } from '../channels/store.js';
import { l1Gate } from '../policy/gates.js';
import { MINUTE } from '../support/clock.js';
import { earlierVersions } from '../ticket/changes.js';
import { type Reading, readTicket } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import type { PollDeps } from './deps.js';

/** An event that is known to lie within this span needs no closer time. */
const CLOSE_ENOUGH = 30 * MINUTE;
/** Each earlier version of a ticket is read and matched in full. */
const MAX_VERSIONS = 50;

/** What a poll last knew of a ticket. */
export interface LastLook {
  matches: DatedMatch[];
  /** The ticket's `updated` at that look. */
  updated: number;
  /** A time until which the ticket was known to have only those matches. Absent if the rules were others. */
  heldUntil?: number;
}

/** For each of `names`, the latest change after the time `after` that made it match, if there is one. */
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
 * The matches of a ticket that a poll sees for the first time. Nothing for an old ticket that has just been updated: its
 * changelog may show a later event, and `dateMatches` reads that without holding up any decision.
 */
export function firstMatches({ jira, policy }: PollDeps, { ticket, masked }: Reading): DatedMatch[] | undefined {
  const matches = actingTriggers(policy, masked).map(({ name }) => ({ name, since: ticket.created }));
  const isOld = jira.now() - ticket.created > STALE_AFTER - CLOSE_ENOUGH;
  return matches.length > 0 && isOld && jira.now() - ticket.updated < STALE_AFTER ? undefined : matches;
}

/** When a match that the changelog does not explain began, by what the polls saw. */
function guessSince(ticket: Ticket, heldUntil: number | undefined): number {
  if (heldUntil === undefined) return ticket.created;
  const lastComment = Date.parse(ticket.comments?.comments.at(-1)?.created ?? '');
  // After a gap, the latest update may be no more than a comment.
  const isByComment = ticket.updated - heldUntil > CLOSE_ENOUGH && ticket.updated - lastComment < MINUTE;
  return isByComment ? heldUntil : ticket.updated;
}

/** Jira's changelog is read only where the polls cannot tell: after a gap, or after a change of the rules. */
export async function dateMatches(deps: PollDeps, { ticket, masked }: Reading, last: LastLook): Promise<DatedMatch[]> {
  const names = actingTriggers(deps.policy, masked).map(({ name }) => name);
  const known = last.matches.filter(({ name }) => names.includes(name));
  const added = names.filter((name) => !known.some((match) => match.name === name));
  if (added.length === 0) return known;

  const isPlain =
    ticket.updated <= last.updated ||
    deps.jira.now() - ticket.updated > STALE_AFTER ||
    (last.heldUntil !== undefined && ticket.updated - last.heldUntil <= CLOSE_ENOUGH);
  const changed = isPlain ? undefined : await findInChangelog(deps, ticket, added, last.updated);
  return [
    ...known,
    ...added.map((name) => ({ name, since: changed?.get(name) ?? guessSince(ticket, last.heldUntil) })),
  ];
}

/** The labels and messages that need not wait for the ticket's job, which asks who is on call and reads its forms. */
export function actionsAtPoll(deps: PollDeps, { ticket, masked }: Reading, dates: DatedMatch[]): Action[] {
  const { jira, policy } = deps;
  if (policy.l1 && (ticket.partial || l1Gate(policy, ticket))) return [];
  // A form may show the ticket to be of another scenario.
  const sure = jira.mayHaveForms(ticket) ? { ...policy, scenarios: [] } : policy;
  return flaggedActions(deps, ticket, actingTriggers(sure, masked), dates);
}
