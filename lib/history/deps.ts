import type { Settings } from '../config/settings.js';
import type { Database } from '../db/database.js';
import type { Jira } from '../jira/client.js';
import type { Policy } from '../policy/schema.js';
import type { Clock } from '../support/clock.js';
import type { Logger } from '../support/log.js';
import type { MaskedTicket } from '../ticket/read.js';
import type { Past } from './past.js';
import type { StoredPast } from './stored-past.js';

/** The Jira calls that an analysis may make about earlier tickets. */
export type TicketSource = Pick<Jira, 'ticket' | 'ticketsByIds' | 'withAllComments' | 'link'>;

/** The dependencies for searching past tickets. */
export interface SearchDeps {
  past: Past;
  jira: TicketSource;
  /** Returns a ticket's masked text, if that is at hand already. */
  maskedOf?(id: string): MaskedTicket | undefined;
  log: Logger;
  policy: Policy;
  settings: Pick<Settings, 'AUTO_ONCALL_HISTORY_DAYS'>;
}

/** The dependencies for storing past tickets. */
export interface HistoryDeps extends SearchDeps {
  past: StoredPast;
  db: Database;
  jira: Jira;
  clock: Clock;
  settings: Pick<Settings, 'AUTO_ONCALL_PROJECTS' | 'AUTO_ONCALL_HISTORY_DAYS' | 'AUTO_ONCALL_JIRA_JQL_TIMEZONE'>;
}
