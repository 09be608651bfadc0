// Rereads the search hits from Jira. Everything that a note says about them comes from here, not from the stored copy.
import { isReadable, type Ticket } from '../ticket/ticket.js';
import type { TicketSource } from './deps.js';

/** A note shows at most this many resolved tickets, and as many open ones. */
export const MAX_SHOWN = 3;
/** More hits are rechecked than shown, since some may fail the recheck. */
const MAX_CONSIDERED = 5;

export interface Hit {
  id: string;
  created: number;
  isResolved: boolean;
  score: number;
}

export type ConfirmedHit = Hit & { past: Ticket };

export interface Rechecked {
  /** Best first. */
  hits: ConfirmedHit[];
  /** The first ticket of the burst, if it may be named. */
  first?: Ticket;
  /** The ids of the tickets that Jira did not return, or showed to be restricted. */
  unfit: string[];
}

/**
 * Where search does not say whether a ticket is restricted, fetches the ticket itself, until MAX_SHOWN tickets are
 * known to be unrestricted. Updates `found`.
 */
async function confirmUnrestricted(
  jira: TicketSource,
  found: Map<string, Ticket>,
  inOrder: { id: string }[],
): Promise<void> {
  let confirmed = 0;
  for (const { id } of inOrder) {
    if (confirmed === MAX_SHOWN) return;
    const past = found.get(id);
    const read = past?.mayBeRestricted && !past.restricted ? await jira.ticket(id) : past;
    if (read && isReadable(read)) found.set(id, read);
    else found.delete(id);
    if (found.get(id)?.mayBeRestricted === false) confirmed++;
  }
}

/** Drops the hits that are restricted, or that Jira does not confirm to be in this project now. Usually one request. */
export async function recheck(
  jira: TicketSource,
  ticket: Pick<Ticket, 'projectKey'>,
  hits: Hit[],
  firstId?: string,
): Promise<Rechecked> {
  const resolved = hits.filter(({ isResolved }) => isResolved).slice(0, MAX_CONSIDERED);
  const open = hits.filter(({ isResolved }) => !isResolved).slice(0, MAX_CONSIDERED);
  const first = firstId ? [{ id: firstId }] : [];
  const ids = new Set([...resolved, ...open, ...first].map(({ id }) => id));
  const found = new Map((ids.size > 0 ? await jira.ticketsByIds([...ids]) : []).map((past) => [past.id, past]));
  const fit = <T extends { id: string }>(some: T[]): (T & { past: Ticket })[] =>
    some.flatMap((hit) => {
      const past = found.get(hit.id);
      return past?.projectKey === ticket.projectKey && !past.restricted ? { ...hit, past } : [];
    });
  for (const some of [resolved, open, first]) await confirmUnrestricted(jira, found, fit(some));
  const unfit = [...ids].filter((id) => found.get(id)?.restricted ?? true);
  return { hits: fit(hits), first: fit(first).find(({ past }) => !past.mayBeRestricted)?.past, unfit };
}
