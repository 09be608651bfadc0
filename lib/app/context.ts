// All the dependencies that a process wires together. Lower-level modules declare only the parts that they use.

import type { JobHelpers } from 'graphile-worker';
import type { RecentAnswers } from '../analysis/sources/recent.js';
import type { Sources } from '../analysis/sources/source.js';
import type { OnCall } from '../channels/schedules.js';
import type { WriteTurns } from '../comments/turns.js';
import type { Settings } from '../config/settings.js';
import type { Database } from '../db/database.js';
import type { StoredPast } from '../history/stored-past.js';
import type { Jira } from '../jira/client.js';
import type { Analyzer } from '../note/advice.js';
import type { Policy } from '../policy/schema.js';
import type { Clock } from '../support/clock.js';
import type { Http } from '../support/http.js';
import type { Logger } from '../support/log.js';
import type { Metrics } from '../support/metrics.js';
import type { PolicyFile } from './policy.js';

/** The dependencies that exist before the database is opened. */
export interface BaseContext {
  settings: Settings;
  clock: Clock;
  jira: Jira;
  /** The HTTP client for channels, schedules and sources. */
  http: Http;
  recent: RecentAnswers;
  onCall: OnCall;
  writeTurns: WriteTurns;
  /** The policy as it was at startup. Each job and request gets the current policy instead. */
  policy: Policy;
  policyFile: PolicyFile;
  log: Logger;
  metrics: Metrics;
}

export interface Context extends BaseContext {
  db: Database;
  past: StoredPast;
  /** Without an analyser, notes are made with no model. */
  analyzer?: Analyzer;
  /** Evidence sources that a developer passed in, in addition to the policy's. */
  sources?: Sources;
}

/** The context of the built-in tasks. Custom tasks get a TaskContext. */
export interface JobContext extends Context {
  helpers: JobHelpers;
  /** The tasks to queue when a run ends. */
  subscribers: string[];
  /** The tasks to queue when a burst opens. */
  burstSubscribers: string[];
}
