// Checks in bulk whether tickets are done, restricted or gone, without fetching their text.
import { chunks } from '../support/lists.js';
import { isReadable, type Ticket, type UnreadableTicket } from '../ticket/ticket.js';
import type { Jira } from './client.js';
import { JiraRefused } from './errors.js';

/** The most issues that Cloud accepts in one search's `reconcileIssues`. */
const PER_SEARCH = 50;
const FIELDS = ['created', 'status', 'resolution', 'security', 'issuerestriction'];

export interface State {
  idOrKey: string;
  /** The ticket's current key. */
  key?: string;
  /** The ticket is deleted, or hidden from the account. Jira does not say which. */
  isGone: boolean;
  isDone: boolean;
  isRestricted: boolean;
}

function stateOf(idOrKey: string, ticket?: Ticket | UnreadableTicket): State {
  const { done = false, restricted = false } = ticket && isReadable(ticket) ? ticket : {};
  return { idOrKey, key: ticket?.key, isGone: !ticket, isDone: done, isRestricted: restricted };
}

export async function readState(jira: Jira, idOrKey: string): Promise<State> {
  return stateOf(idOrKey, await jira.ticket(idOrKey));
}

/** A search may omit a ticket or its restriction fields, so each such ticket is then read individually. */
export async function* statesOf(jira: Jira, idsOrKeys: string[]): AsyncGenerator<State> {
  const unsure: string[] = [];
  for (const some of chunks(idsOrKeys, PER_SEARCH)) {
    const found = await jira.ticketsByIds(some, FIELDS).catch((error: unknown) => {
      // Jira may refuse a whole query for one deleted ticket.
      if (error instanceof JiraRefused) return [];
      throw error;
    });
    for (const idOrKey of some) {
      const ticket = found.find(({ id, key }) => id === idOrKey || key === idOrKey);
      if (ticket && ticket.mayBeRestricted === ticket.restricted) yield stateOf(idOrKey, ticket);
      else unsure.push(idOrKey);
    }
  }
  for (const idOrKey of unsure) yield await readState(jira, idOrKey);
}

/** Ignores tickets that are gone, but returns false if all are. Stops at the first open ticket. */
export async function areAllDone(jira: Jira, ids: string[]): Promise<boolean> {
  let isAnyDone = false;
  for await (const { isDone, isGone } of statesOf(jira, ids)) {
    if (!isDone && !isGone) return false;
    isAnyDone ||= isDone;
  }
  return isAnyDone;
}
