import pg from 'pg';
import { SECOND } from '../support/clock.js';
import { messageOf, UsageError } from '../support/errors.js';
import type { Logger } from '../support/log.js';

/** No connection is held during a Jira call, so a few serve many jobs. */
const MAX_FOR_JOBS = 8;
/** Extra connections: one listens for new jobs, and one is for the heartbeat and HTTP. */
const EXTRA_CONNECTIONS = 2;

async function offersTls(connectionString: string): Promise<boolean> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 5 * SECOND }).on('error', () => {});
  const refusal = await client.connect().then(() => client.end().then(() => ''), messageOf);
  return !refusal.includes('does not support SSL');
}

/** Rewrites the URL so that `sslmode` works as in psql. pg would treat every mode but `disable` as `verify-full`. */
async function withLibpqSslMode(url: string): Promise<string> {
  // To libpq this means "verify in full", and to pg it names a file. Of two values for one key, pg takes the last.
  if (/[?&]sslrootcert=system(&|$)/.test(url)) return `${url}&sslrootcert=&sslmode=verify-full&uselibpqcompat=true`;

  const mode = /[?&]sslmode=([\w-]+)/.exec(url)?.[1];
  // `no-verify` is pg's own mode, so it is left as it is.
  if (!mode || mode === 'no-verify') return url;
  const compatible = `${url.replace('sslmode=allow', 'sslmode=prefer')}&uselibpqcompat=true`;
  const isOptional = mode === 'prefer' || mode === 'allow';
  return isOptional && !(await offersTls(compatible)) ? url.replace(`sslmode=${mode}`, 'sslmode=disable') : compatible;
}

/** How to reach the Postgres at `url`. */
export async function postgresConfig(url: string): Promise<pg.PoolConfig> {
  try {
    const connectionString = await withLibpqSslMode(url);
    // pg reads the address, and the certificates that it names, only when it makes a client.
    new pg.Client(connectionString);
    return { connectionString, keepAlive: true, keepAliveInitialDelayMillis: 10 * SECOND, onConnect };
  } catch (error) {
    throw new UsageError(
      `DATABASE_URL cannot be read (${messageOf(error)}). Check it, and percent-encode its password.`,
    );
  }
}

/** Sets up each new connection. */
async function onConnect(client: pg.ClientBase): Promise<void> {
  const run = (text: string): Promise<unknown> => client.query({ text, query_timeout: 5 * SECOND } as pg.QueryConfig);
  // pg reads a time in any other style as null.
  await run('set datestyle = iso');
  // Postgres then cancels statements whose client has disconnected. Otherwise they would pile up behind a lock.
  await run(`set client_connection_check_interval = '5s'`).catch((error: unknown) => {
    // Some servers, such as those on Windows, lack the setting.
    if (!(error instanceof pg.DatabaseError)) throw error;
  });
}

export function createPool(config: pg.PoolConfig, concurrency: number, log: Logger): pg.Pool {
  const pool = new pg.Pool({
    fallback_application_name: 'auto-oncall',
    max: Math.min(concurrency, MAX_FOR_JOBS) + EXTRA_CONNECTIONS,
    connectionTimeoutMillis: 15 * SECOND,
    ...config,
  });
  // The query that hits a lost connection reports it. Without a listener, these events would end the process.
  const lost = (error: Error): void => log.debug(`A database connection was lost: ${error.message}`);
  return pool.on('error', lost).on('connect', (client) => {
    client.on('error', lost);
    // A hung connection never acknowledges the close, and would keep the process from exiting.
    const { stream } = (client as unknown as pg.Client).connection;
    stream.once('finish', () => stream.destroy());
  });
}

/** Whether the database answers on a new connection, whatever state the pool's connections are in. */
export async function answersAfresh(pool: pg.Pool): Promise<boolean> {
  const client = new pg.Client({ ...pool.options, query_timeout: 5 * SECOND }).on('error', () => {});
  try {
    await client.connect();
    await client.query('select');
    return true;
  } catch {
    return false;
  } finally {
    void client.end();
  }
}
