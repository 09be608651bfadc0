import { Logger as QueueLogger, runMigrations } from 'graphile-worker';
import pg from 'pg';
import { type Database, type Queryable, sql } from '../db/database.js';
import { UsageError } from '../support/errors.js';
import { createMigrationsTable, ignoreOtherQueues } from './workarounds.js';

const INSUFFICIENT_PRIVILEGE = '42501';
const MARK = 'The queue of auto-oncall in schema ';

/** Marks the queue's schema as this installation's, so that two in one database cannot take each other's jobs. */
async function reserveSchema(tx: Queryable, client: pg.PoolClient): Promise<void> {
  await tx.query(sql`select pg_advisory_xact_lock(hashtext('auto_oncall_migrations'))`);
  const [found] = await tx.query<{ comment: string | null }>(sql`
    select obj_description(oid, 'pg_namespace') as comment from pg_namespace where nspname = ${tx.queueSchema}`);
  const installations = await tx.query<{ comment: string; mine: boolean }>(sql`
    select ${MARK} || schemaname as comment, schemaname = current_schema() as mine
    from pg_tables where tablename = 'auto_oncall_migrations'`);

  if (installations.some((installation) => !installation.mine && installation.comment === found?.comment)) {
    throw new UsageError(
      `The schema ${tx.queueSchema} is taken: "${found?.comment}". Give this installation its own AUTO_ONCALL_QUEUE_SCHEMA.`,
    );
  }
  const comment = installations.find((installation) => installation.mine)?.comment;
  // A comment that is not ours is left as it is.
  const isTheirs = found?.comment && !found.comment.startsWith(MARK);
  if (!comment || comment === found?.comment || isTheirs) return;

  const schema = pg.escapeIdentifier(tx.queueSchema);
  if (!found) await client.query(`create schema ${schema}`);
  await client.query(`comment on schema ${schema} is ${pg.escapeLiteral(comment)}`);
  await createMigrationsTable(tx);
}

/** Installs or upgrades graphile-worker's own schema. */
export async function installQueue(db: Database): Promise<void> {
  try {
    await db.transaction(reserveSchema);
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
