// Since when a ticket has matched each flag that pages or is urgent. A message goes by that time. The ticket's `updated`
// would not do, since replies, automation and our own writes move it.
import { actingTriggers, type DatedMatch, flaggedActions } from '../channels/flagged.js';
import { STALE_AFTER } from '../channels/message.js';
import type { Action } from '../channels/store.js';
import type { Jira } from '../jira/client.js';
import { MINUTE } from '../support/clock.js';
import { Failure } from '../support/errors.js';
import { type Change, earlierVersions } from '../ticket/changes.js';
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

/** None if Jira fails twice. The caller then goes by what the polls saw. */
function readChanges(jira: Jira, id: string): Promise<Change[]> {
  return jira
    .changes(id)
    .catch(() => jira.changes(id))
    .catch((error: unknown) => (error instanceof Failure ? [] : Promise.reject(error)));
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
  for (const { until, ticket: earlier } of earlierVersions(ticket, await readChanges(jira, ticket.id), after)) {
    const matched = actingTriggers(policy, earlier).map(({ name }) => name);
    for (const name of names) if (!matched.includes(name) && !found.has(name)) found.set(name, until);
    if (found.size === names.length || ++versions === MAX_VERSIONS) break;
  }
  return found;
}

/** Jira's changelog is read only where the polls cannot tell: after a gap, or after a change of the rules. */
export async function dateMatches(deps: PollDeps, ticket: Ticket, last?: LastLook): Promise<DatedMatch[]> {
  const names = actingTriggers(deps.policy, ticket).map(({ name }) => name);
  const known = last?.matches.filter(({ name }) => names.includes(name)) ?? [];
  const added = names.filter((name) => !known.some((match) => match.name === name));
  if (added.length === 0) return known;

  const lastSeen = last?.updated ?? ticket.created;
  const earliest = last ? last.heldUntil : ticket.created;
  const isPlain =
    ticket.updated <= lastSeen ||
    deps.jira.now() - ticket.updated > STALE_AFTER ||
    (earliest !== undefined && ticket.updated - earliest < CLOSE_ENOUGH);
  const changed = isPlain ? undefined : await findInChangelog(deps, ticket, added, lastSeen);
  const otherwise = last?.heldUntil === undefined ? ticket.created : ticket.updated;
  return [...known, ...added.map((name) => ({ name, since: changed?.get(name) ?? otherwise }))];
}

/** The labels and messages that need not wait for the ticket's job, which has the L1 gate and reads its forms. */
export function actionsAtPoll(deps: PollDeps, ticket: Ticket, dates: DatedMatch[]): Action[] {
  const { jira, policy } = deps;
  if (policy.l1) return [];
  // A form may show the ticket to be of another scenario.
  const sure = jira.mayHaveForms(ticket) ? { ...policy, scenarios: [] } : policy;
  return flaggedActions(deps, ticket, actingTriggers(sure, ticket), dates);
}
