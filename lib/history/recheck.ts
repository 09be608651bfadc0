// Asks Jira about the hits. Every word that a note says of them comes from here, and none from the stored copy.
import { isReadable, type Ticket } from '../ticket/ticket.js';
import type { TicketSource } from './deps.js';

/** Of the resolved tickets, and of the open ones. */
export const MAX_SHOWN = 3;
/** Some may fail the recheck. */
const MAX_CONSIDERED = 5;
/** With those, within the 50 issues that Cloud will reconcile in one search. */
const MAX_IN_BURST = 40;

export interface Hit {
  id: string;
  created: number;
  isResolved: boolean;
  score: number;
  /** It is worth showing. */
  isSimilar: boolean;
  isInBurst: boolean;
}

export type FitHit = Hit & { past: Ticket };

export interface Rechecked {
  /** Best first. */
  hits: FitHit[];
  /** The burst held more hits than could be checked. */
  isCut: boolean;
  /** The ids of those that Jira did not show, or showed to be restricted. */
  unfit: string[];
}

export function byAge(a: { id: string; created: number }, b: { id: string; created: number }): number {
  return a.created - b.created || Number(a.id) - Number(b.id);
}

/**
 * Where search is silent on a restriction, reads the ticket itself, until enough of them are known to be unrestricted.
 * Updates `found`.
 */
async function confirmUnrestricted(
  jira: TicketSource,
  found: Map<string, Ticket>,
  inOrder: Hit[],
  enough: number,
): Promise<void> {
  let confirmed = 0;
  for (const { id } of inOrder.slice(0, MAX_CONSIDERED)) {
    if (confirmed === enough) return;
    const past = found.get(id);
    const read = past?.mayBeRestricted && !past.restricted ? await jira.ticket(id) : past;
    if (read && isReadable(read)) found.set(id, read);
    else found.delete(id);
    if (found.get(id)?.mayBeRestricted === false) confirmed++;
  }
}

/** One request, as a rule. Whatever Jira does not confirm, as of now, to be in this project is dropped, as is a restricted ticket. */
export async function recheck(jira: TicketSource, ticket: Pick<Ticket, 'projectKey'>, hits: Hit[]): Promise<Rechecked> {
  const similar = hits.filter(({ isSimilar }) => isSimilar);
  const resolved = similar.filter(({ isResolved }) => isResolved).slice(0, MAX_CONSIDERED);
  const open = similar.filter(({ isResolved }) => !isResolved).slice(0, MAX_CONSIDERED);
  const burst = hits.filter(({ isInBurst }) => isInBurst).sort(byAge);
  const ids = new Set([...resolved, ...open, ...burst.slice(0, MAX_IN_BURST)].map(({ id }) => id));
  const found = new Map((ids.size > 0 ? await jira.ticketsByIds([...ids]) : []).map((past) => [past.id, past]));
  const fit = (some: Hit[]): FitHit[] =>
    some.flatMap((hit) => {
      const past = found.get(hit.id);
      return past?.projectKey === ticket.projectKey && !past.restricted ? { ...hit, past } : [];
    });
  await confirmUnrestricted(jira, found, fit(resolved), MAX_SHOWN);
  await confirmUnrestricted(jira, found, fit(open), MAX_SHOWN);
  await confirmUnrestricted(jira, found, fit(burst), 1);
  const unfit = [...ids].filter((id) => found.get(id)?.restricted ?? true);
  return { hits: fit(hits), isCut: burst.length > MAX_IN_BURST, unfit };
}
