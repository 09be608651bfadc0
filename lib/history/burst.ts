import type { Burst } from '../note/findings.js';
import { personId, type Ticket } from '../ticket/ticket.js';
import type { TicketSource } from './deps.js';
import { byAge, type Rechecked } from './recheck.js';

const BURST_FROM = { tickets: 3, reporters: 2 };

/** The burst that a ticket is part of, if any. */
export function burstOf(jira: TicketSource, ticket: Ticket, { hits, isCut }: Rechecked): Burst | undefined {
  const earlier = hits
    .filter(({ isInBurst }) => isInBurst)
    .map(({ past }) => past)
    .sort(byAge);
  const first = earlier.find((past) => !past.mayBeRestricted);
  const all = [...earlier, ticket];
  const reporters = new Set(all.map(({ people }) => personId(people.reporter?.[0]))).size;
  if (!first || all.length < BURST_FROM.tickets || reporters < BURST_FROM.reporters) return undefined;
  const createdAt = new Date(first.created).toISOString();
  return {
    tickets: all.length,
    reporters,
    atLeast: isCut,
    first: { key: first.key, url: jira.link(first.key), createdAt, resolved: first.done },
  };
}
