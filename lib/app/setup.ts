import { chatAnalyzer } from '../analysis/models/chat.js';
import { codexAnalyzer } from '../analysis/models/codex.js';
import { capped, DailyCap, dailyLimitOf } from '../analysis/models/daily-cap.js';
import { RecentAnswers } from '../analysis/sources/recent.js';
import { OnCall } from '../channels/schedules.js';
import { WriteTurns } from '../comments/turns.js';
import { assertNoSecretIsCut, type Environment } from '../config/environment.js';
import { parseSettings, type Settings, unknownSettings } from '../config/settings.js';
import { type Database, openDatabase } from '../db/database.js';
import { StoredPast } from '../history/stored-past.js';
import { createJira } from '../jira/client.js';
import { cleanFilter } from '../jira/jql.js';
import type { Analyzer } from '../note/advice.js';
import type { Clock } from '../support/clock.js';
import { Http } from '../support/http.js';
import { createLogger, type Logger } from '../support/log.js';
import { Metrics } from '../support/metrics.js';
import type { BaseContext, Context } from './context.js';
import { PolicyFile } from './policy.js';

/** Checks the settings, and warns of names that look like ours and are not. */
export function configure(environment: Environment, given?: Logger): { settings: Settings; log: Logger } {
  const settings = parseSettings(environment, Date.now());
  assertNoSecretIsCut(environment);
  const log = given ?? createLogger(settings.AUTO_ONCALL_LOG_LEVEL);
  for (const name of unknownSettings(environment))
    log.warn(`${name} is not a setting, and is ignored. Is it misspelt?`);
  return { settings, log };
}

/** Reads the policy and the token. Makes no request to Jira. */
export function createBaseContext(settings: Settings, log: Logger, clock: Clock): BaseContext {
  // Throws if the filter is malformed.
  cleanFilter(settings.AUTO_ONCALL_JQL);
  const policyFile = new PolicyFile(log, settings.lookUp, settings.AUTO_ONCALL_POLICY);
  const metrics = new Metrics();
  const jira = createJira(settings, clock, (status) => metrics.jiraRequests.inc({ status }));
  const http = new Http(settings);
  const onCall = new OnCall({ jira: jira.for('urgent'), http, clock, settings });
  return {
    settings,
    clock,
    log,
    policy: policyFile.current(),
    policyFile,
    metrics,
    jira,
    http,
    recent: new RecentAnswers(clock),
    onCall,
    writeTurns: new WriteTurns(clock),
  };
}

/**
 * Returns the analyser with its daily cap. A developer's `own` analyser is capped only if a limit is set. Without a
 * database, calls are not counted.
 */
export function analyzerOf(
  { settings }: Pick<BaseContext, 'settings'>,
  db?: Database,
  own?: Analyzer,
): Analyzer | undefined {
  const { AUTO_ONCALL_ANALYZER: kind } = settings;
  const limit = own ? settings.AUTO_ONCALL_MODEL_DAILY_LIMIT : dailyLimitOf(settings);
  const cap = limit === undefined ? undefined : new DailyCap(limit, db);
  if (!own && kind === 'model') return chatAnalyzer(settings, cap);
  const analyzer = own ?? (kind === 'codex' ? codexAnalyzer(settings) : undefined);
  return analyzer && cap ? capped(analyzer, cap) : analyzer;
}

export function contextOf(base: BaseContext, db: Database): Context {
  return {
    ...base,
    db,
    past: new StoredPast({ ...base, db }),
    analyzer: analyzerOf(base, db),
  };
}

export async function openContext(base: BaseContext, asWorker = false): Promise<Context> {
  return contextOf(base, await openDatabase(base.settings, base.log, asWorker));
}

export async function closeContext({ jira, db }: Pick<Context, 'jira' | 'db'>): Promise<void> {
  await jira.close();
  await db.close();
}
