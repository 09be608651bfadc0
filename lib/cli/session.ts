// Setup and teardown that the commands share: settings, the Jira client, the database and signals.

import type { BaseContext, Context } from '../app/context.js';
import { assertSameSite, prepareDatabase } from '../app/database.js';
import { configure, contextOf, createBaseContext, openContext } from '../app/setup.js';
import { type Environment, isUnderNpx, readEnvironment } from '../config/environment.js';
import { type DatabaseSettings, parseDatabaseSettings } from '../config/settings.js';
import { type Database, databaseExists, openDatabase } from '../db/database.js';
import { assertMigrated, hasTables } from '../db/migrate.js';
import { SECOND } from '../support/clock.js';
import { Failure } from '../support/errors.js';
import { createLogger, type Logger } from '../support/log.js';

/** Under the 30 s after which Kubernetes sends SIGKILL. */
const STOP_WITHIN = 25 * SECOND;

/** A half-edited policy must not get in the way of a command that does not use it. */
export const WITHOUT_POLICY = { AUTO_ONCALL_POLICY: undefined };

export async function withBaseContext<T>(
  work: (base: BaseContext) => Promise<T>,
  overrides: Environment = {},
): Promise<T> {
  const { settings, log } = configure({ ...readEnvironment(), ...overrides });
  const base = createBaseContext(settings, log, Date.now);
  return work(base).finally(() => base.jira.close());
}

export async function withContext<T>(
  base: BaseContext,
  work: (context: Context) => Promise<T>,
  { asWorker = false } = {},
): Promise<T> {
  const context = await openContext(base, asWorker);
  return work(context).finally(() => context.db.close());
}

/** Runs `work` on an up-to-date database, which is created if necessary. */
export function withPreparedContext<T>(work: (context: Context) => Promise<T>, overrides?: Environment): Promise<T> {
  const prepareAndWork = (context: Context): Promise<T> => prepareDatabase(context).then(() => work(context));
  return withBaseContext((base) => withContext(base, prepareAndWork), overrides);
}

/**
 * Passes `work` the database if a worker or `migrate` has set it up, or else undefined. Creates and migrates nothing.
 */
export async function withExistingDatabase<T>(
  settings: DatabaseSettings,
  log: Logger,
  work: (db: Database | undefined) => Promise<T>,
): Promise<T> {
  if (!databaseExists(settings)) return work(undefined);
  const db = await openDatabase(settings, log);
  try {
    return await work((await hasTables(db)) ? db : undefined);
  } finally {
    await db.close();
  }
}

export function noDatabase({ DATABASE_URL, AUTO_ONCALL_DATA_DIR: folder }: DatabaseSettings): Failure {
  return new Failure(
    DATABASE_URL
      ? "The database at DATABASE_URL has none of auto-oncall's tables. Is it the worker's? If it is new, run `auto-oncall start` or `auto-oncall migrate`."
      : `There is no database: DATABASE_URL is not set, and no worker has made an embedded one in ${folder}. Run this with the worker's settings, in its folder.`,
  );
}

/** Runs `work` on a worker's existing database. Throws if there is none, as the command was run in the wrong place. */
export function withWorkersContext<T>(
  work: (context: Context) => Promise<T>,
  { needsPolicy = false } = {},
): Promise<T> {
  const run = async (base: BaseContext, db: Database | undefined): Promise<T> => {
    if (!db) throw noDatabase(base.settings);
    await assertMigrated(db);
    const context = contextOf(base, db);
    await assertSameSite(context);
    return work(context);
  };
  return withBaseContext(
    (base) => withExistingDatabase(base.settings, base.log, (db) => run(base, db)),
    needsPolicy ? {} : WITHOUT_POLICY,
  );
}

/** Reads just the database settings, for commands that need nothing else. */
export function readDatabaseSettings(): { settings: DatabaseSettings; log: Logger } {
  const settings = parseDatabaseSettings(readEnvironment());
  return { settings, log: createLogger(settings.AUTO_ONCALL_LOG_LEVEL) };
}

/** Runs `work` on the database. Creates the embedded one if it does not exist. */
export async function withDatabase<T>(
  settings: DatabaseSettings,
  log: Logger,
  work: (db: Database) => Promise<T>,
): Promise<T> {
  const db = await openDatabase(settings, log);
  return work(db).finally(() => db.close());
}

/** Aborts on SIGTERM or Ctrl-C. Repeats are ignored, because npm and the terminal both forward the same Ctrl-C. */
export function stopSignal(log: Logger): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    if (controller.signal.aborted) return;
    log.info('Stopping. Jobs under way are finished or handed back.');
    controller.abort();
    setTimeout(() => {
      log.error('Could not stop cleanly. Another worker will release what this one holds.');
      process.exit(1);
    }, STOP_WITHIN).unref();
  };
  process.on('SIGTERM', stop).on('SIGINT', stop);
  // npx sends SIGTERM to our parent shell, which dies without forwarding it. So stop when the parent changes.
  const parent = process.ppid;
  if (isUnderNpx()) setInterval(() => process.ppid !== parent && stop(), SECOND / 4).unref();
  return controller.signal;
}
