import type { Jira } from '../jira/client.js';
import type { NoteSite } from '../note/compose.js';
import type { Ticket } from '../ticket/ticket.js';

/** The tickets that a backtest runs on. */
export interface TicketSet {
  /** In any order. Those that are not judged are the past of those that are. */
  tickets: Ticket[];
  isJudged(ticket: Ticket): boolean;
  /** How many more would be judged, if they could be read. */
  unreadable: number;
  /** The length of the judged period. */
  days: number;
  site: NoteSite;
  /** If there is one, the notes that are shown get all that the worker would ask it for. */
  jira?: Jira;
}
