import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import databasesSql, { type SQLQuery } from '@databases/sql';
import pg from 'pg';
import type { DatabaseSettings } from '../config/settings.js';
import { SECOND } from '../support/clock.js';
import type { Logger } from '../support/log.js';
import { isDatabaseOutage } from './errors.js';
import { createPool, postgresConfig } from './pool.js';

export const sql = databasesSql.default;
export type { SQLQuery };

/** The pool, or one transaction. */
export interface Queryable {
  query<Row = never>(query: SQLQuery): Promise<Row[]>;
  /** graphile-worker's schema. */
  readonly queueSchema: string;
}

export interface Database extends Queryable {
  readonly pool: pg.Pool;
  readonly embedded: boolean;
  /** When this process took over the embedded database. Any worker that was last seen before then is dead. */
  readonly ownedSince?: Date;
  /** Inside `work`, query only through its arguments: on the embedded database, other queries wait for it to end. */
  transaction<T>(work: (tx: Queryable, client: pg.PoolClient) => Promise<T>): Promise<T>;
  /** The same database, for queries that may take longer than QUERY_TIMEOUT. */
  withoutTimeout(): Database;
  close(): Promise<void>;
}

/** No query of ours takes nearly this long, so a connection that is silent for this long is replaced. */
export const QUERY_TIMEOUT = 20 * SECOND;

const FORMAT = {
  escapeIdentifier: pg.escapeIdentifier,
  formatValue: (value: unknown, index: number) => ({ placeholder: `$${index + 1}`, value }),
};

/** A parameter of type jsonb. Without this, pg would send an array as a Postgres array. */
export function json(value: unknown): SQLQuery {
  return sql`${value === undefined || value === null ? null : JSON.stringify(value)}::jsonb`;
}

export function interval(ms: number): SQLQuery {
  return sql`make_interval(secs => ${ms / SECOND})`;
}

/** False if opening the database would create it. */
export function databaseExists({ DATABASE_URL, AUTO_ONCALL_DATA_DIR }: DatabaseSettings): boolean {
  return Boolean(DATABASE_URL) || existsSync(join(AUTO_ONCALL_DATA_DIR, 'pgdata'));
}

type Connection = Pick<Database, 'pool' | 'ownedSince' | 'close'>;

function databaseOn(connection: Connection, settings: DatabaseSettings, timeoutMs?: number): Database {
  const { pool } = connection;
  const embedded = !settings.DATABASE_URL;
  const send = (client: pg.Pool | pg.PoolClient, query: pg.QueryConfig): Promise<pg.QueryResult> =>
    client.query({ ...query, query_timeout: timeoutMs } as pg.QueryConfig);
  const queryable = (client: pg.Pool | pg.PoolClient): Queryable => ({
    query: async (query) => (await send(client, query.format(FORMAT))).rows,
    queueSchema: settings.AUTO_ONCALL_QUEUE_SCHEMA,
  });
  // Postgres itself ends the transaction of a frozen worker. `set local` is safe behind PgBouncer.
  const idleLimit = embedded ? 0 : Math.round(settings.AUTO_ONCALL_WORKER_TIMEOUT_SECONDS * SECOND);
  const begin = `begin isolation level read committed; set local idle_in_transaction_session_timeout = ${idleLimit}`;

  return {
    ...connection,
    ...queryable(pool),
    embedded,
    withoutTimeout: () => databaseOn(connection, settings),
    async transaction(work) {
      const client = await pool.connect();
      let isBroken = false;
      try {
        await send(client, { text: begin });
        const result = await work(queryable(client), client);
        await send(client, { text: 'commit' });
        return result;
      } catch (error) {
        // Dropping the connection rolls back too, and the next one may reach a server that works.
        isBroken = isDatabaseOutage(error);
        if (!isBroken) await send(client, { text: 'rollback' }).catch(() => (isBroken = true));
        throw error;
      } finally {
        client.release(isBroken);
      }
    },
  };
}

/** A command connects to the process that owns the embedded database. With `asWorker`, it must be the owner. */
export async function openDatabase(settings: DatabaseSettings, log: Logger, asWorker = false): Promise<Database> {
  if (settings.DATABASE_URL) {
    const pool = createPool(await postgresConfig(settings.DATABASE_URL), settings.AUTO_ONCALL_CONCURRENCY, log);
    return databaseOn({ pool, close: () => pool.end() }, settings, QUERY_TIMEOUT);
  }
  if (!databaseExists(settings)) {
    const folder = resolve(settings.AUTO_ONCALL_DATA_DIR);
    log.warn(`DATABASE_URL is not set, so this makes and uses a new embedded database in ${folder}.`);
  }
  // Imported lazily, because PGlite is slow to load.
  const { openEmbedded } = await import('./embedded/open.js');
  return databaseOn(await openEmbedded(settings, log, asWorker), settings, QUERY_TIMEOUT);
}
