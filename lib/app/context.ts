import type { Settings } from '../config/settings.js';
import type { Database } from '../db/database.js';
import type { Jira } from '../jira/client.js';
import type { Analyzer } from '../note/findings.js';
import type { Policy } from '../policy/schema.js';
import type { Clock } from '../support/clock.js';
import type { Logger } from '../support/log.js';
import type { Metrics } from '../support/metrics.js';

/** What the code that does the work is handed. */
export interface Context {
  settings: Settings;
  clock: Clock;
  db: Database;
  jira: Jira;
  policy: Policy;
  log: Logger;
  metrics: Metrics;
  /** Without one, notes are the built-in analyser's alone. */
  analyzer?: Analyzer;
  /** The tasks to queue when a run ends. */
  subscribers?: string[];
}

/** For work that does without the database if there is none. */
export type MaybeWithDatabase = Omit<Context, 'db'> & { db?: Database };

/** For work that needs no database. */
export type Parts = Omit<Context, 'db' | 'analyzer' | 'subscribers'>;
