import type { BaseContext } from '../../app/context.js';
import { assertSameSite } from '../../app/database.js';
import { type Database, databaseExists, openDatabase, sql } from '../../db/database.js';
import { describeDatabaseError } from '../../db/errors.js';
import { readMode } from '../../db/installation.js';
import { pendingMigrations } from '../../db/migrate.js';
import { startAtWarning } from '../../poll/projects.js';
import { Failure, messageOf } from '../../support/errors.js';
import { type Check, fault, ok, warning } from './check.js';

const TOPIC = 'database';
const OLDEST_POSTGRES = 14;

async function* checkOpenDatabase(base: BaseContext, db: Database): AsyncGenerator<Check> {
  const { settings } = base;
  const [server] = await db.query<{
    version: string;
    encoding: string;
    schema: string;
    role: string;
    mayCreate: boolean;
    mayQueue: boolean;
  }>(sql`
    select split_part(current_setting('server_version'), ' ', 1) as version, current_setting('server_encoding') as encoding,
      current_schema() as schema, current_user as role, has_schema_privilege(current_schema(), 'create') as "mayCreate",
      coalesce((select pg_has_role(nspowner, 'usage') from pg_namespace where nspname = ${db.queueSchema}),
        has_database_privilege(current_database(), 'create')) as "mayQueue"`);
  if (!server) return;
  const { version, encoding, schema, role } = server;
  const pending = await pendingMigrations(db);
  yield ok(
    TOPIC,
    db.embedded
      ? `Embedded, in ${settings.AUTO_ONCALL_DATA_DIR}.`
      : `Postgres ${version}, as ${role}, in schema ${schema}.`,
  );
  if (Number.parseInt(version, 10) < OLDEST_POSTGRES)
    yield fault(TOPIC, `Postgres ${version} is too old.`, `Use ${OLDEST_POSTGRES} or newer.`);
  if (encoding !== 'UTF8')
    yield fault(TOPIC, `The encoding is ${encoding}, which cannot hold every ticket.`, 'Use a UTF8 database.');
  if (!server.mayQueue) {
    yield fault(
      TOPIC,
      `${role} neither owns the schema ${db.queueSchema} nor may create it.`,
      `Have an admin run: create schema ${db.queueSchema} authorization ${role};`,
    );
  }

  if (pending.length > 0) {
    const message = `Pending: ${pending.join(', ')}.`;
    if (!settings.AUTO_ONCALL_MIGRATE)
      yield fault('migrations', message, 'Apply what `auto-oncall migrate --print` prints.');
    else if (!server.mayCreate)
      yield fault('migrations', message, `Have an admin run: grant create on schema ${schema} to ${role};`);
    else yield warning('migrations', message, '`auto-oncall start` applies them, and so does `auto-oncall migrate`.');
    return;
  }
  yield ok('migrations', 'None is pending.');
  await assertSameSite({ ...base, db });
  const { mode, reason } = await readMode(db);
  const goLive = 'run `auto-oncall mode live`.';
  if (mode === 'live') yield ok('write mode', 'Live.');
  else if (!reason)
    yield warning('write mode', `It is ${mode}, so nothing is written.`, `When you are ready, ${goLive}`);
  else {
    const causes = "the account's agent licence, the project's type, and any app or automation that changes comments";
    yield warning(
      'write mode',
      `Writing paused by itself. ${reason}`,
      `Check ${causes}, and try \`auto-oncall doctor --write KEY\` on a ticket of your own. Only once you have found the cause, ${goLive}`,
    );
  }

  for (const { key, floor, error } of await db.query<{ key: string; floor: Date; error: string | null }>(sql`
    select project_key as key, floor_at as floor, last_error as error from auto_oncall_poll_state
    where project_key = any (${settings.AUTO_ONCALL_PROJECTS})`)) {
    if (error)
      yield warning(
        'worker',
        `Its last poll of ${key} failed. ${error}`,
        'If nothing else here is at fault, restart it with these settings.',
      );
    const ignored = startAtWarning(settings, key, floor);
    if (ignored) yield warning('start', ignored);
  }
}

export async function* checkDatabase(base: BaseContext): AsyncGenerator<Check> {
  const { settings, log } = base;
  // Check first, because opening an embedded database would create it.
  if (!databaseExists(settings)) {
    return yield ok(
      TOPIC,
      `DATABASE_URL is not set, so an embedded database will be made in ${settings.AUTO_ONCALL_DATA_DIR}.`,
    );
  }
  let db: Database | undefined;
  try {
    db = await openDatabase(settings, log);
    yield* checkOpenDatabase(base, db);
  } catch (error) {
    yield fault(TOPIC, (!(error instanceof Failure) && describeDatabaseError(error)) || messageOf(error));
  } finally {
    await db?.close();
  }
}
