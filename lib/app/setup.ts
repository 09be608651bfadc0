import { codexAnalyzer } from '../analysis/models/codex.js';
import { assertNoSecretIsCut, type Environment } from '../config/environment.js';
import { parseSettings, type Settings, unknownSettings } from '../config/settings.js';
import { type Database, openDatabase, sql } from '../db/database.js';
import { prepareDatabase } from '../db/migrate.js';
import { createJira } from '../jira/client.js';
import { cleanFilter } from '../jira/jql.js';
import type { Analyzer } from '../note/findings.js';
import { loadPolicy } from '../policy/parse.js';
import type { Clock } from '../support/clock.js';
import { UsageError } from '../support/errors.js';
import { createLogger, type Logger } from '../support/log.js';
import { Metrics } from '../support/metrics.js';
import type { Context, Parts } from './context.js';

/** Checks the settings, and warns of names that look like ours and are not. */
export function configure(environment: Environment, given?: Logger): { settings: Settings; log: Logger } {
  const settings = parseSettings(environment, Date.now());
  assertNoSecretIsCut(environment);
  const log = given ?? createLogger(settings.AUTO_ONCALL_LOG_LEVEL);
  for (const name of unknownSettings(environment))
    log.warn(`${name} is not a setting, and is ignored. Is it misspelt?`);
  return { settings, log };
}

/** Reads the policy and the token, and asks nothing of Jira yet. */
export function createParts(settings: Settings, log: Logger, clock: Clock): Parts {
  cleanFilter(settings.AUTO_ONCALL_JQL);
  const policy = loadPolicy(settings.AUTO_ONCALL_POLICY);
  const metrics = new Metrics();
  return {
    settings,
    clock,
    log,
    policy,
    metrics,
    jira: createJira(settings, clock, (status) => metrics.jiraRequests.inc({ status })),
  };
}

/** Without a database, calls to Codex are not counted. */
export function analyzerOf({ settings }: Parts, db?: Database): Analyzer | undefined {
  return settings.AUTO_ONCALL_ANALYZER === 'codex' ? codexAnalyzer(settings, db) : undefined;
}

export function contextOf(parts: Parts, db: Database): Context {
  return { ...parts, db, analyzer: analyzerOf(parts, db) };
}

export async function openContext(parts: Parts, asWorker = false): Promise<Context> {
  return contextOf(parts, await openDatabase(parts.settings, parts.log, asWorker));
}

export async function closeContext({ jira, db }: Context): Promise<void> {
  await jira.transport.close();
  await db.close();
}

/** Refuses a database that serves another site. Until a site has answered, a mistyped address can simply be corrected. */
export async function assertSameSite({ db, settings }: Context): Promise<void> {
  const site = settings.JIRA_BASE_URL;
  const [other] = await db.query<{ jira_site: string }>(sql`
    select jira_site from auto_oncall_installation
    where jira_site <> ${site}
      and (exists (select from auto_oncall_poll_state where polled_at is not null)
        or exists (select from auto_oncall_tickets) or exists (select from auto_oncall_comment_claims))`);
  if (!other) return;
  throw new UsageError(
    `This database serves ${other.jira_site}, but JIRA_BASE_URL is ${site}. Another site needs its own database. ` +
      `If the same site was renamed, run: update auto_oncall_installation set jira_site = '${site.replaceAll("'", "''")}';`,
  );
}

/** Migrates if allowed to, and ties the database to the site. */
export async function prepare(context: Context): Promise<void> {
  const { db, settings, log } = context;
  for (const line of await prepareDatabase(db, settings.AUTO_ONCALL_MIGRATE)) log.info(line);
  await assertSameSite(context);
  await db.query(sql`
    update auto_oncall_installation set jira_site = ${settings.JIRA_BASE_URL}
    where jira_site is distinct from ${settings.JIRA_BASE_URL}`);
}
