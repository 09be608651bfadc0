import type { Jira } from '../jira/client.js';
import type { NoteSite } from '../note/compose.js';
import type { Ticket } from '../ticket/ticket.js';

/** The tickets that a backtest runs on. */
export interface TicketSet {
  /** All tickets, in any order. Those that are not judged serve only as history. */
  tickets: Ticket[];
  isJudged(ticket: Ticket): boolean;
  /** How many more would be judged, if they could be read. */
  unreadable: number;
  /** The length of the judged period. */
  days: number;
  site: NoteSite;
  /** If set, the sample notes also get the details that the worker would fetch from Jira. */
  jira?: Jira;
}
