import type { Settings } from '../config/settings.js';
import type { Database } from '../db/database.js';
import type { Jira } from '../jira/client.js';
import type { Policy } from '../policy/schema.js';
import type { Clock } from '../support/clock.js';
import type { Logger } from '../support/log.js';
import type { CorpusCache } from './corpus-cache.js';

/** What keeping and searching past tickets takes. */
export interface HistoryDeps {
  db: Database;
  corpora: CorpusCache;
  jira: Jira;
  log: Logger;
  clock: Clock;
  policy: Pick<Policy, 'similar' | 'ignore'>;
  settings: Pick<Settings, 'AUTO_ONCALL_HISTORY_DAYS' | 'AUTO_ONCALL_JIRA_JQL_TIMEZONE'>;
}
