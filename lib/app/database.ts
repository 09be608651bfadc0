// Getting the database ready for work.
import type { DatabaseSettings } from '../config/settings.js';
import type { Database } from '../db/database.js';
import { findOtherSite, saveInitialMode, saveSite, type WriteMode } from '../db/installation.js';
import { applyMigrations, pendingMigrations } from '../db/migrate.js';
import { Failure, UsageError } from '../support/errors.js';
import { installQueue } from '../worker/schema.js';
import type { Context } from './context.js';
import { remaskStoredText } from './upgrade/upgrade.js';

/**
 * Applies the pending files of sql/, then the queue's schema, and masks what an older version stored. Returns the lines
 * to report.
 */
export async function migrate(db: Database, initialMode: WriteMode = 'live'): Promise<string[]> {
  const report = await applyMigrations(db);
  await saveInitialMode(db, initialMode);
  await installQueue(db);
  await remaskStoredText(db);
  return report;
}

/** Migrates the database if AUTO_ONCALL_MIGRATE allows it. Otherwise throws if a migration is pending. */
export async function migrateIfAllowed(db: Database, settings: DatabaseSettings): Promise<string[]> {
  const pending = settings.AUTO_ONCALL_MIGRATE ? [] : await pendingMigrations(db);
  if (pending.length === 0) return migrate(db, settings.AUTO_ONCALL_INITIAL_MODE);
  throw new Failure(
    `Migrations are pending (${pending.join(', ')}) and AUTO_ONCALL_MIGRATE is false. ` +
      'Run `auto-oncall migrate`, or apply what `auto-oncall migrate --print` prints.',
  );
}

export async function assertSameSite({ db, settings }: Pick<Context, 'db' | 'settings'>): Promise<void> {
  const site = settings.JIRA_BASE_URL;
  const other = await findOtherSite(db, site);
  if (!other) return;
  throw new UsageError(
    `This database serves ${other}, but JIRA_BASE_URL is ${site}. Another site needs its own database. ` +
      `If the same site was renamed, run: update auto_oncall_installation set jira_site = '${site.replaceAll("'", "''")}';`,
  );
}

/** Migrates if allowed to, and ties the database to the site. */
export async function prepareDatabase({ db, settings, log }: Pick<Context, 'db' | 'settings' | 'log'>): Promise<void> {
  for (const line of await migrateIfAllowed(db, settings)) log.info(line);
  await assertSameSite({ db, settings });
  await saveSite(db, settings.JIRA_BASE_URL);
}
