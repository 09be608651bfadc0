import { Logger as QueueLogger, runMigrations } from 'graphile-worker';
import pg from 'pg';
import { type Database, type Queryable, sql } from '../db/database.js';
import { UsageError } from '../support/errors.js';

/** Whoever puts our jobs in graphile-worker's default schema has other workers there, which do need to hear. */
const THEIR_OWN = 'graphile_worker';

/**
 * graphile-worker announces its migrations to the whole database, and every worker that hears it exits, whatever its
 * schema. So ours neither speaks nor listens, and shares a database with the operator's own.
 */
export const ignoreOtherQueues: GraphileConfig.Plugin = {
  name: 'AutoOncallIgnoreOtherQueues',
  worker: {
    middleware: {
      init(next, { ctx }) {
        ctx.events.on('pool:listen:notification', ({ message }) => {
          if (message.channel === 'worker:migrate' && ctx.workerSchema !== THEIR_OWN) message.payload = undefined;
        });
        return next();
      },
      migrate(next, event) {
        const { client, ctx } = event;
        if (ctx.workerSchema === THEIR_OWN) return next();
        const query = async (text: string, values?: unknown[]): Promise<unknown> =>
          values?.[0] === 'worker:migrate' ? undefined : client.query(text, values);
        event.client = Object.create(client, { query: { value: query } });
        return next();
      },
    },
  },
};

const INSUFFICIENT_PRIVILEGE = '42501';
const MARK = 'The queue of auto-oncall in schema ';

/** Marks the queue's schema as this installation's, so that two in one database cannot take each other's jobs. */
async function reserve(tx: Queryable, client: pg.PoolClient): Promise<void> {
  await tx.query(sql`select pg_advisory_xact_lock(hashtext('auto_oncall_migrations'))`);
  const [found] = await tx.query<{ comment: string | null }>(sql`
    select obj_description(oid, 'pg_namespace') as comment from pg_namespace where nspname = ${tx.queueSchema}`);
  const homes = await tx.query<{ comment: string; mine: boolean }>(sql`
    select ${MARK} || schemaname as comment, schemaname = current_schema() as mine
    from pg_tables where tablename = 'auto_oncall_migrations'`);

  if (homes.some((home) => !home.mine && home.comment === found?.comment)) {
    throw new UsageError(
      `The schema ${tx.queueSchema} is taken: "${found?.comment}". Give this installation its own AUTO_ONCALL_QUEUE_SCHEMA.`,
    );
  }
  const comment = homes.find((home) => home.mine)?.comment;
  // A comment that is not ours is left as it is.
  const isTheirs = found?.comment && !found.comment.startsWith(MARK);
  if (!comment || comment === found?.comment || isTheirs) return;

  const schema = pg.escapeIdentifier(tx.queueSchema);
  if (!found) await client.query(`create schema ${schema}`);
  // Finding this table, graphile-worker skips its CREATE SCHEMA, which needs a grant on the whole database.
  await client.query(`
    comment on schema ${schema} is ${pg.escapeLiteral(comment)};
    create table if not exists ${schema}.migrations (
      id int primary key, ts timestamptz not null default now(), breaking boolean not null default false)`);
}

/** Installs or upgrades graphile-worker's own schema. */
export async function installQueue(db: Database): Promise<void> {
  try {
    await db.transaction(reserve);
    await runMigrations({
      pgPool: db.pool,
      schema: db.queueSchema,
      concurrency: 1,
      logger: new QueueLogger(() => () => {}),
      preset: { plugins: [ignoreOtherQueues] },
    });
  } catch (error) {
    if (!(error instanceof pg.DatabaseError && error.code === INSUFFICIENT_PRIVILEGE)) throw error;
    throw new UsageError(
      `The role must own the schema ${db.queueSchema} (${error.message}). Have an admin create it with AUTHORIZATION, or connect as its owner.`,
    );
  }
}
