// Everything that a process wires together. Folders below this one name the few parts that they use.
import type { JobHelpers } from 'graphile-worker';
import type { Settings } from '../config/settings.js';
import type { Database } from '../db/database.js';
import type { CorpusCache } from '../history/corpus-cache.js';
import type { Jira } from '../jira/client.js';
import type { Analyzer } from '../note/findings.js';
import type { Policy } from '../policy/schema.js';
import type { Clock } from '../support/clock.js';
import type { Logger } from '../support/log.js';
import type { Metrics } from '../support/metrics.js';

/** What there is before the database is opened. */
export interface BaseContext {
  settings: Settings;
  clock: Clock;
  jira: Jira;
  policy: Policy;
  log: Logger;
  metrics: Metrics;
}

export interface Context extends BaseContext {
  db: Database;
  corpora: CorpusCache;
  /** Without one, notes are made with no model. */
  analyzer?: Analyzer;
}

/** What our own tasks are handed. Other people's get a TaskContext. */
export interface JobContext extends Context {
  helpers: JobHelpers;
  /** The tasks to queue when a run ends. */
  subscribers: string[];
}
