// Whether tickets are done, restricted or gone, asked of many at once and without their text.
import { chunks } from '../support/lists.js';
import { isReadable, type Ticket, type UnreadableTicket } from '../ticket/ticket.js';
import type { Jira } from './client.js';
import { JiraRefused } from './errors.js';

/** Cloud reconciles no more in one search. */
const PER_SEARCH = 50;
const FIELDS = ['created', 'status', 'resolution', 'security', 'issuerestriction'];

export interface State {
  idOrKey: string;
  /** Its key now. */
  key?: string;
  /** It is deleted, or out of the account's sight. Jira does not say which. */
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

/** A search's silence proves nothing, so each ticket that it leaves open is then read by itself. */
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

/** Tickets that are gone do not count, unless all are. It stops asking at the first that is open. */
export async function areAllDone(jira: Jira, ids: string[]): Promise<boolean> {
  let isAnyDone = false;
  for await (const { isDone, isGone } of statesOf(jira, ids)) {
    if (!isDone && !isGone) return false;
    isAnyDone ||= isDone;
  }
  return isAnyDone;
}
