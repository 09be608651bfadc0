import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { MINUTE, SECOND, withJitter } from '../support/clock.js';
import { messageOf } from '../support/errors.js';

/** The codes of transient errors: SQLSTATEs, whole or by class, and system errors. */
const TRANSIENT_CODES = [
  '08', // the connection failed
  '25006', // read-only, as during a failover
  '25P03', // a transaction was idle for too long
  '40', // a deadlock, or a serialization failure
  '53', // no disk, memory or connection is left
  '55000', // the database takes no connections for now
  '55P03', // lock_timeout
  '57', // statement_timeout, a shutdown or a start
  '58', // the server cannot read or write its files
  'ECONN',
  'EPIPE',
  'ETIMEDOUT',
  'EHOSTUNREACH',
  'ENETUNREACH',
  'ENOTFOUND',
  'EAI_AGAIN',
];

/** No such table, and no such column. */
const OUTDATED_SCHEMA_CODES = ['42P01', '42703'];

/** The messages of connection errors that pg throws without a code. */
const CONNECTION_LOST =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered|Query read timeout)/;

/** Whether an error means that Postgres is down, busy or full, so that a later retry may work. */
export function isDatabaseOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  return (
    syscall === 'connect' ||
    CONNECTION_LOST.test(error.message) ||
    TRANSIENT_CODES.some((prefix) => String(code).startsWith(prefix))
  );
}

/** Describes a database or connection error, with what to check. Returns undefined for any other error. */
export function describeDatabaseError(error: unknown): string | undefined {
  const message = messageOf(error);
  if (/SSL|TLS|certificate|no encryption/.test(message)) {
    return `Cannot use the database: ${message}. Check sslmode and sslrootcert in DATABASE_URL.`;
  }
  if (error instanceof pg.DatabaseError && OUTDATED_SCHEMA_CODES.includes(error.code ?? '')) {
    return `Cannot use the database: ${message}. If auto-oncall was upgraded, run \`auto-oncall migrate\`.`;
  }
  if (error instanceof pg.DatabaseError || isDatabaseOutage(error) || message.includes('SASL')) {
    return `Cannot use the database: ${message}. Check DATABASE_URL, that Postgres is running, and the role's grants.`;
  }
  return undefined;
}

/**
 * Retries `work` through an outage, to save state that only this process knows. `work` must be safe to repeat, since a
 * commit can succeed and its response get lost.
 */
export async function retryThroughOutage<T>(
  work: () => Promise<T>,
  { signal, limitMs = 5 * MINUTE }: { signal?: AbortSignal; limitMs?: number } = {},
): Promise<T> {
  const giveUpAt = performance.now() + limitMs;
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isDatabaseOutage(error) || signal?.aborted || performance.now() > giveUpAt) throw error;
      await sleep(withJitter(SECOND));
    }
  }
}
