import { basename } from 'node:path';
import type pg from 'pg';
import Postgrator from 'postgrator';
import { Failure, messageOf, UsageError } from '../support/errors.js';
import { packagePath } from '../support/files.js';
import { plural } from '../support/text.js';
import type { Database } from './database.js';
import { isDatabaseOutage } from './errors.js';

// The advisory lock serialises workers that start together. It ends with the transaction, as PgBouncer needs. The
// time-out keeps a migration that waits for a busy table from blocking every query behind it.
const PROLOGUE = `select pg_advisory_xact_lock(hashtext('auto_oncall_migrations'));
set local lock_timeout = '10s';

create table if not exists auto_oncall_migrations (
  version bigint primary key,
  name text,
  md5 text,
  run_at timestamptz
);
comment on table auto_oncall_migrations is 'The files in sql/ that have been applied, with their checksums.';`;

const FILES = `${packagePath('sql')
  .replaceAll('\\', '/')
  .replace(/[()[\]{}*?]/g, '\\$&')}/*.sql`;

interface Plan {
  postgrator: Postgrator;
  /** The number of the last migration that was applied. */
  applied: number;
  pending: Postgrator.Migration[];
}

/** Compares the database with sql/, and refuses one that this code must not touch. Only reads. */
async function plan(client: pg.Pool | pg.PoolClient): Promise<Plan> {
  const { rows } = await client.query(`
    select current_schema() as schema, (
      select tableowner from pg_tables
      where schemaname = current_schema() and tablename = 'auto_oncall_migrations'
        and not has_table_privilege(format('%I.%I', schemaname, tablename), 'select')
    ) as owner`);
  if (rows[0].owner)
    throw new UsageError(`This role may not read auto-oncall's tables. Connect as their owner, ${rows[0].owner}.`);
  if (!rows[0].schema) {
    throw new UsageError('No schema in search_path exists for this role. Create it, or grant the role USAGE on it.');
  }
  const postgrator = new Postgrator({
    driver: 'pg',
    migrationPattern: FILES,
    schemaTable: `${rows[0].schema}.auto_oncall_migrations`,
    newline: 'LF',
    execQuery: (query) => client.query(query),
    execSqlScript: async (script) => void (await client.query(script)),
  });
  const [applied, known] = [await postgrator.getDatabaseVersion(), await postgrator.getMaxVersion()];
  if (applied > known) {
    throw new Failure(
      `The database is newer than this code: it has migration ${applied}, and sql/ ends at ${known}. Upgrade auto-oncall.`,
    );
  }
  let checking = '';
  postgrator.on('validation-started', (migration) => (checking = fileName(migration)));
  await postgrator.validateMigrations(applied).catch((error: unknown) => {
    if (!messageOf(error).includes('checksum')) throw error;
    throw new Failure(
      `sql/${checking} has changed since it was applied. Restore it, and put the change in a new file.`,
    );
  });
  return { postgrator, applied, pending: postgrator.getRunnableMigrations(applied, known) };
}

function fileName(migration: Postgrator.Migration): string {
  return basename(migration.filename);
}

/** Whether auto-oncall has been installed in this database, at whatever version up to this one. */
export async function hasTables(db: Database): Promise<boolean> {
  return (await plan(db.pool)).applied > 0;
}

/** The files in sql/ that the database still lacks. */
export async function pendingMigrations(db: Database): Promise<string[]> {
  return (await plan(db.pool)).pending.map(fileName);
}

/** Applies every pending file or none. Returns the lines to show to the user. */
export async function applyMigrations(db: Database): Promise<string[]> {
  const report: string[] = [];
  const listen = (notice: { code?: string; message?: string }): void => {
    // 00000 is RAISE NOTICE; the others are Postgres's "already exists, skipping".
    if (notice.code === '00000' && notice.message) report.push(notice.message);
  };
  if ((await pendingMigrations(db)).length > 0) {
    await db.transaction(async (_tx, client) => {
      await client.query(PROLOGUE);
      const { postgrator } = await plan(client);
      postgrator.on('migration-finished', (migration) => report.push(`Applied ${fileName(migration)}`));
      client.on('notice', listen);
      try {
        await postgrator.migrate();
      } catch (error) {
        // A time-out is not retried: it would recur, and each try blocks the table's other users.
        if (isDatabaseOutage(error) && !/canceling statement/.test(messageOf(error))) throw error;
        throw new Failure(`Migration failed, and nothing was changed: ${messageOf(error)}`);
      } finally {
        client.off('notice', listen);
      }
    });
  }
  return report;
}

/** The pending files and their bookkeeping, as one transaction for psql. With no database, all are pending. */
export async function printMigrations(db: Database | undefined): Promise<string> {
  const pending = db
    ? (await plan(db.pool)).pending
    : await new Postgrator({ driver: 'pg', migrationPattern: FILES, newline: 'LF' }).getMigrations();
  if (pending.length === 0) return '-- No migration is pending.';
  const steps = pending
    .toSorted((a, b) => a.version - b.version)
    .map(
      (migration) => `-- sql/${fileName(migration)}

insert into auto_oncall_migrations (version, name, md5, run_at)
values (${migration.version}, '${migration.name}', '${migration.md5}', now());

${migration.getSql().trim()}`,
    );
  return ['-- Apply with: psql -v ON_ERROR_STOP=1 -f FILE\nbegin;', PROLOGUE, ...steps, 'commit;'].join('\n\n');
}

/** Throws if a migration is pending. Read-only commands never migrate, as an older worker may still be running. */
export async function assertMigrated(db: Database): Promise<void> {
  const pending = await pendingMigrations(db);
  if (pending.length === 0) return;
  throw new Failure(
    `The database was set up by an older auto-oncall, and lacks ${plural(pending.length, 'migration')}. Run \`auto-oncall migrate\`.`,
  );
}
