// Rereads the search hits from Jira. Everything that a note says about them comes from here, not from the stored copy.
import { isReadable, type Ticket } from '../ticket/ticket.js';
import type { TicketSource } from './deps.js';

type Named = Pick<Ticket, 'id' | 'projectKey'>;

export type Confirmed<T> = T & { ticket: Ticket };

/** Jira's answer on some tickets. Usually one request. */
export class Recheck {
  private constructor(
    private readonly jira: TicketSource,
    private readonly found: Map<string, Ticket | undefined>,
  ) {}

  static async of(jira: TicketSource, hits: Named[]): Promise<Recheck> {
    const ids = [...new Set(hits.map(({ id }) => id))];
    const tickets = ids.length > 0 ? await jira.ticketsByIds(ids) : [];
    return new Recheck(jira, new Map(ids.map((id) => [id, tickets.find((ticket) => ticket.id === id)])));
  }

  /** The ids of the tickets that Jira did not return, or showed to be restricted. */
  get unfit(): string[] {
    return [...this.found].filter(([, ticket]) => ticket?.restricted ?? true).map(([id]) => id);
  }

  /** Returns the first `count` hits that pass `test`, are still in their project, and are known to be unrestricted. */
  async take<T extends Named>(hits: T[], count: number, test = (_: Ticket): boolean => true): Promise<Confirmed<T>[]> {
    const confirmed: Confirmed<T>[] = [];
    for (const hit of hits) {
      if (confirmed.length >= count) break;
      const isWanted = (ticket: Ticket): boolean =>
        ticket.projectKey === hit.projectKey && !ticket.restricted && test(ticket);
      let ticket = this.found.get(hit.id);
      if (ticket && isWanted(ticket) && ticket.mayBeRestricted) ticket = await this.readWhole(hit.id);
      if (ticket && isWanted(ticket) && !ticket.mayBeRestricted) confirmed.push({ ...hit, ticket });
    }
    return confirmed;
  }

  /** Where search does not say whether a ticket is restricted, the ticket itself does. */
  private async readWhole(id: string): Promise<Ticket | undefined> {
    const ticket = await this.jira.ticket(id);
    this.found.set(id, ticket && isReadable(ticket) ? ticket : undefined);
    return this.found.get(id);
  }
}
