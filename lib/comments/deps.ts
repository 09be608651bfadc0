import type { Settings } from '../config/settings.js';
import type { Database } from '../db/database.js';
import type { Jira } from '../jira/client.js';
import type { Clock } from '../support/clock.js';
import type { Logger } from '../support/log.js';
import type { WriteTurns } from './turns.js';

/** The dependencies of the code that writes comments. */
export interface CommentDeps {
  db: Database;
  jira: Jira;
  log: Logger;
  clock: Clock;
  writeTurns: WriteTurns;
  settings: Pick<Settings, 'AUTO_ONCALL_SETTLE_SECONDS'>;
}
