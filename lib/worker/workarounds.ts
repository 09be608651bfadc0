// Workarounds for graphile-worker 0.17.3. Each has a test that fails once it is no longer needed.
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import type { Queryable } from '../db/database.js';
import { QUERY_TIMEOUT, sql } from '../db/database.js';
import { SECOND, withJitter } from '../support/clock.js';
import { inQueue } from './enqueue.js';

type Query = string | pg.QueryConfig;
type Listener = (error: Error | undefined, client?: pg.PoolClient, release?: () => void) => void;

/** Whether a query is one of the single statements with which graphile-worker fetches, ends and schedules jobs. */
function isBookkeeping(query: Query): boolean {
  return /"\._private_/.test(typeof query === 'string' ? query : query.text);
}

function toQueryConfig(query: Query, values?: unknown[]): pg.QueryConfig {
  return { values, ...(typeof query === 'string' ? { text: query } : query) };
}

/**
 * The pool to pass to graphile-worker. If one of its own statements fails, it either ends the process, or stops working
 * and never finishes shutting down (graphile/worker#636). So here such a statement never fails. It is retried while
 * `tryAgain` returns true, and then returns no rows. The heartbeat releases any jobs that this leaves locked.
 */
export function retryingPool(pool: pg.Pool, tryAgain: (error: unknown) => boolean): pg.Pool {
  async function queryWithRetries(query: pg.QueryConfig): Promise<{ rows: unknown[] }> {
    for (;;) {
      try {
        return await pool.query({ ...query, query_timeout: QUERY_TIMEOUT } as pg.QueryConfig);
      } catch (error) {
        // A data error (class 22) is not an outage, so it is not retried.
        if (/^22/.test(String((error as pg.DatabaseError).code)) || !tryAgain(error)) return { rows: [] };
        await sleep(withJitter(SECOND));
      }
    }
  }

  /** A task's own queries go to a real client. If connecting failed, only those queries get the error. */
  async function connect(): Promise<object> {
    const client = await pool.connect().catch((error: unknown) => ({
      query: () => Promise.reject(error),
      release: () => {},
    }));
    let isReleased = false;
    const release = (isBroken?: boolean): void => {
      if (!isReleased) client.release(isBroken);
      isReleased = true;
    };
    const query = (config: Query, ...rest: [values?: unknown[]]): unknown => {
      if (!isBookkeeping(config)) return (client as pg.PoolClient).query(config, ...rest);
      // Holding a client while retrying could exhaust the pool.
      release();
      return queryWithRetries(toQueryConfig(config, ...rest));
    };
    return Object.create(client, { query: { value: query }, release: { value: release } });
  }

  /** The queue uses a callback only for its LISTEN client. UNLISTEN is skipped: it would hang on a dead connection. */
  function connectListener(callback: Listener): void {
    pool.connect((error, client) => {
      if (!client) return callback(error);
      const query = async (text: string): Promise<unknown> => text.startsWith('UNLISTEN') || client.query(text);
      // A stop during the first LISTEN makes that fail, and the queue then releases the client a second time.
      let isReleased = false;
      const release = (): void => {
        if (!isReleased) client.release(true);
        isReleased = true;
      };
      callback(undefined, Object.create(client, { query: { value: query } }), release);
    });
  }

  return Object.create(pool, {
    connect: { value: (callback?: Listener) => (callback ? connectListener(callback) : connect()) },
    query: {
      value: (config: Query, ...rest: [values?: unknown[]]) =>
        isBookkeeping(config) ? queryWithRetries(toQueryConfig(config, ...rest)) : pool.query(config, ...rest),
    },
    end: { value: () => pool.end() },
  });
}

/** Each runner holds a connection for LISTEN. A runner with this pool holds none, and has to be nudged. */
export function withoutListener(pool: pg.Pool): pg.Pool {
  return Object.create(pool, { connect: { value: (callback?: Listener) => (callback ? undefined : pool.connect()) } });
}

/** Cron jobs are due by this machine's clock and fetched by the database's. If ours is ahead, they would never run. */
export const cronJobsAreDueNow: GraphileConfig.Plugin = {
  name: 'AutoOncallCronJobsAreDueNow',
  worker: {
    middleware: {
      init(next, { ctx }) {
        ctx.events.on('cron:schedule', ({ jobsAndIdentifiers }) => {
          for (const { job } of jobsAndIdentifiers) Object.assign(job, { runAt: null });
        });
        return next();
      },
    },
  },
};

/** In graphile-worker's default schema, the operator has other workers, which do need the migration notifications. */
const DEFAULT_SCHEMA = 'graphile_worker';

/**
 * graphile-worker announces its migrations to the whole database, and every worker that hears it exits, whatever its
 * schema. So ours neither sends nor heeds these notifications, and can share a database with the operator's workers.
 */
export const ignoreOtherQueues: GraphileConfig.Plugin = {
  name: 'AutoOncallIgnoreOtherQueues',
  worker: {
    middleware: {
      init(next, { ctx }) {
        ctx.events.on('pool:listen:notification', ({ message }) => {
          if (message.channel === 'worker:migrate' && ctx.workerSchema !== DEFAULT_SCHEMA) message.payload = undefined;
        });
        return next();
      },
      migrate(next, event) {
        const { client, ctx } = event;
        if (ctx.workerSchema === DEFAULT_SCHEMA) return next();
        const query = async (text: string, values?: unknown[]): Promise<unknown> =>
          values?.[0] === 'worker:migrate' ? undefined : client.query(text, values);
        event.client = Object.create(client, { query: { value: query } });
        return next();
      },
    },
  },
};

/** If it finds this table, graphile-worker skips its CREATE SCHEMA, which needs a grant on the whole database. */
export async function createMigrationsTable(tx: Queryable): Promise<void> {
  await tx.query(sql`
    create table if not exists ${sql.ident(tx.queueSchema, 'migrations')} (
      id int primary key, ts timestamptz not null default now(), breaking boolean not null default false)`);
}

/** Deletes jobs that queued their successor and then died. They would stay for ever, with no key or attempts left. */
export async function removeReplacedJobs(db: Queryable, taskNames: string[]): Promise<void> {
  await db.query(sql`
    select count(*) from ${inQueue(db, 'complete_jobs')}(array(
      select id from ${inQueue(db, 'jobs')}
      where key is null and attempts >= max_attempts and locked_at is null and task_identifier = any (${taskNames})))`);
}
