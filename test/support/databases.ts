// A database for each test. Making one and connecting to it cost more than most tests do, so a test's database is
// emptied afterwards and goes to the next test, with its connections.
import { cpSync } from 'node:fs';
import { pino } from 'pino';
import { parseDatabaseSettings } from '../../lib/config/settings.js';
import { openDatabase } from '../../lib/db/database.js';
import { createDatabase } from './postgres.js';
import { afterwards, tempFolder } from './suite.js';

/** Changes whenever something is created, altered or dropped. Postgres's own objects have ids below 16384. */
const SCHEMA_VERSION = `
  select md5(string_agg(xmin::text, ',' order by xmin::text)) as version from (
    select xmin from pg_class where oid >= 16384
    union all select xmin from pg_attribute where attrelid >= 16384
    union all select xmin from pg_proc where oid >= 16384
    union all select xmin from pg_namespace
    union all select xmin from pg_constraint where oid >= 16384
    union all select xmin from pg_trigger
    union all select xmin from auto_oncall_migrations
    union all select xmin from auto_oncall_queue.migrations
  ) as objects`;

/** Deleted rows stay in a table's file, and too many of them would slow the next tests down. */
const MAX_BYTES = 2_000_000;

/** The databases that no test is using. */
const spares = [];
/** Each keeps up to ten connections. */
const MAX_SPARES = 2;

/** The statements that bring a new database's rows and sequences back. */
async function resetScript(pool) {
  const names = async (query) => (await pool.query(query)).rows.map(({ name }) => name);
  const tables = await names("select relid::regclass as name from pg_stat_user_tables where relname !~ 'migrations$'");
  const [installation] = await names('select quote_literal(to_json(i)) as name from auto_oncall_installation as i');
  const deletes = tables.map((table, index) => `deleted_${index} as (delete from ${table})`);
  return `
    with ${deletes.join(', ')} select setval(seqrelid, seqstart, false) from pg_sequence;
    insert into auto_oncall_installation select * from json_populate_record(null::auto_oncall_installation, ${installation})`;
}

/** A copy of the migrated template. `reset` says whether it is as good as new again. */
async function copyTemplate(server, template) {
  const { url, drop } = await createDatabase(server, template);
  const open = async (DATABASE_URL) => {
    const db = await openDatabase(parseDatabaseSettings({ DATABASE_URL }), pino({ level: 'silent' }));
    Object.assign(db.pool.options, { allowExitOnIdle: true, idleTimeoutMillis: 0 });
    return db;
  };
  const db = await open(`${url}?application_name=shared`);
  const { pool } = db;
  const schemaVersion = async () => (await pool.query(SCHEMA_VERSION)).rows[0].version;
  const [version, script] = [await schemaVersion(), await resetScript(pool)];

  async function reset() {
    const { rows } = await pool.query(`
      select sum(pg_relation_size(oid)) as bytes, (
        select count(pg_terminate_backend(pid, 5000)) from pg_stat_activity
        where datname = current_database() and backend_type = 'client backend' and application_name <> 'shared'
      ) from pg_class where oid >= 16384 and relkind = 'r'`);
    const isInUse = pool.idleCount < pool.totalCount || Object.hasOwn(pool, 'query');
    if (isInUse || rows[0].bytes > MAX_BYTES || (await schemaVersion().catch(() => 'a table is gone')) !== version)
      return false;
    await pool.query(script);
    return true;
  }
  return { url, db: { ...db, close: async () => {} }, reset, drop: () => drop().then(db.close) };
}

/**
 * The `settings` of a database that is as new: migrated, or `empty`. On Postgres, a migrated one comes with `db`, which
 * is open on it with the default settings.
 */
export async function newDatabase({ empty = false } = {}) {
  const { TEST_DATABASE_URL: server, TEST_TEMPLATE: template } = process.env;
  if (!server) {
    const folder = tempFolder();
    if (template && !empty) cpSync(template, folder, { recursive: true });
    return { settings: { AUTO_ONCALL_DATA_DIR: folder } };
  }
  if (empty || !template) {
    const { url, drop } = await createDatabase(server);
    afterwards(drop);
    return { settings: { DATABASE_URL: url } };
  }
  const database = spares.pop() ?? (await copyTemplate(server, template));
  afterwards(async () =>
    spares.length < MAX_SPARES && (await database.reset()) ? spares.push(database) : database.drop(),
  );
  return { settings: { DATABASE_URL: database.url }, db: database.db };
}
