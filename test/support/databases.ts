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

/** A killed worker's statements may outlive it. */
const END_OTHER_CONNECTIONS = `
  select pg_terminate_backend(pid, 5000) from pg_stat_activity
  where datname = current_database() and backend_type = 'client backend' and application_name <> 'shared'`;

const USED_TABLES = `
  select oid::regclass as name from pg_class
  where oid >= 16384 and relkind = 'r' and relname !~ 'migrations$' and pg_relation_size(oid) > 0`;

/** The databases that no test is using. */
const spares = [];
/** Each keeps up to ten connections. */
const MAX_SPARES = 2;

/** Leaves only the `installation` row. This is quicker than `truncate`, which makes each table's files anew. */
async function emptyTables(pool, installation) {
  const tables = (await pool.query(USED_TABLES)).rows.map(({ name }) => name);
  const deletes = tables.map((table, index) => `deleted_${index} as (delete from ${table})`);
  await pool.query(`with ${deletes} select setval(seqrelid, seqstart, false) from pg_sequence`);
  // New rows then lie in the order of their insertion, as in a new table.
  await pool.query(`vacuum ${tables}`);
  await pool.query(
    'insert into auto_oncall_installation select * from json_populate_record(null::auto_oncall_installation, $1)',
    [installation],
  );
}

/** A copy of the migrated template. `reset` says whether it is as good as new again. */
async function copyTemplate(server, template) {
  const { url, drop } = await createDatabase(server, template);
  const named = new URL(url);
  named.searchParams.set('application_name', 'shared');
  const settings = parseDatabaseSettings({ DATABASE_URL: named.href });
  const db = await openDatabase(settings, pino({ level: 'silent' }));
  const { pool } = db;
  // The connections outlive a suite, and must not keep it from ending.
  Object.assign(pool.options, { allowExitOnIdle: true, idleTimeoutMillis: 0 });
  const first = async (query) => Object.values((await pool.query(query)).rows[0])[0];
  const version = await first(SCHEMA_VERSION);
  const installation = await first('select to_json(i)::text from auto_oncall_installation as i');

  async function reset() {
    const isBusyOrPatched = pool.idleCount < pool.totalCount || Object.hasOwn(pool, 'query');
    if (isBusyOrPatched) return false;
    await pool.query(END_OTHER_CONNECTIONS);
    if ((await first(SCHEMA_VERSION)) !== version) return false;
    await emptyTables(pool, installation);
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
  afterwards(async () => {
    // A reset fails if the test has dropped a table.
    if (spares.length < MAX_SPARES && (await database.reset().catch(() => false))) spares.push(database);
    else await database.drop();
  });
  return { settings: { DATABASE_URL: database.url }, db: database.db };
}
