import type { Settings } from '../config/settings.js';
import type { Database } from '../db/database.js';
import type { Jira } from '../jira/client.js';
import type { Policy } from '../policy/schema.js';
import type { Clock } from '../support/clock.js';
import type { Logger } from '../support/log.js';
import type { Past } from './past.js';
import type { StoredPast } from './stored-past.js';

/** What a note may ask Jira about earlier tickets. */
export type TicketSource = Pick<Jira, 'ticket' | 'ticketsByIds' | 'withAllComments' | 'link'>;

/** What searching past tickets takes. */
export interface SearchDeps {
  past: Past;
  jira: TicketSource;
  log: Logger;
  policy: Policy;
  settings: Pick<Settings, 'AUTO_ONCALL_HISTORY_DAYS'>;
}

/** What keeping them takes. */
export interface HistoryDeps extends SearchDeps {
  past: StoredPast;
  db: Database;
  jira: Jira;
  clock: Clock;
  settings: Pick<Settings, 'AUTO_ONCALL_HISTORY_DAYS' | 'AUTO_ONCALL_JIRA_JQL_TIMEZONE'>;
}
