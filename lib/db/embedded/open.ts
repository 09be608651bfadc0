import { once } from 'node:events';
import { type Server, Socket } from 'node:net';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import type { DatabaseSettings } from '../../config/settings.js';
import { SECOND } from '../../support/clock.js';
import { Failure, messageOf } from '../../support/errors.js';
import type { Logger } from '../../support/log.js';
import { createPool } from '../pool.js';
import { FolderLock } from './lock.js';
import { EmbeddedServer } from './server.js';

/** Time enough for another process's command to finish. */
const WAIT_FOR_OTHERS = 10 * SECOND;

const PING = { text: 'select', query_timeout: 15 * SECOND };

interface Embedded {
  pool: pg.Pool;
  ownedSince?: Date;
  close(): Promise<void>;
}

function poolAt(address: string, settings: DatabaseSettings, log: Logger): pg.Pool {
  // pg only connects to a socket that is named as Postgres names them, so it is given its own stream.
  const stream = (): Socket => {
    const socket = new Socket();
    return Object.assign(socket, { connect: socket.connect.bind(socket, address, undefined) });
  };
  // An idle connection is kept, since it tells the owner that we still need it.
  const config = { stream, user: 'postgres', ssl: false, idleTimeoutMillis: 0 };
  return createPool(config, settings.AUTO_ONCALL_CONCURRENCY, log);
}

async function own(listener: Server, pool: pg.Pool, settings: DatabaseSettings, log: Logger): Promise<Embedded> {
  const folder = resolve(settings.AUTO_ONCALL_DATA_DIR);
  const server = new EmbeddedServer(join(folder, 'pgdata'), settings.AUTO_ONCALL_WORKER_TIMEOUT_SECONDS * SECOND, log);
  listener.on('connection', (socket) => void server.serve(socket));
  const ownedSince = new Date();

  async function close(): Promise<void> {
    await pool.end();
    await server.close(WAIT_FOR_OTHERS);
    // The listener closes last, because it is the lock.
    await once(listener.close(), 'close');
  }

  await server.open().catch(async (error: unknown) => {
    await close();
    throw new Failure(`Cannot open the embedded database in ${folder} (${messageOf(error)}). Is the disk full?`);
  });
  return { pool, ownedSince, close };
}

async function ownOrJoin(
  lock: FolderLock,
  settings: DatabaseSettings,
  log: Logger,
  mustOwn: boolean,
): Promise<Embedded> {
  // Two processes that start together may each yield to the other, so they retry at random times.
  for (const end = performance.now() + WAIT_FOR_OTHERS; performance.now() < end; await sleep(Math.random() * 300)) {
    const { address, server } = await lock.take();
    const pool = poolAt(address, settings, log);
    if (server) return own(server, pool, settings, log);
    if (!mustOwn && (await pool.query(PING).then(Boolean, () => false))) return { pool, close: () => pool.end() };
    await pool.end();
  }
  const why = mustOwn
    ? 'It supports one worker; for more, set DATABASE_URL. If the other process is a command, let it finish.'
    : 'That process does not answer: is it suspended?';
  throw new Failure(`The embedded database in ${settings.AUTO_ONCALL_DATA_DIR} is in use by another process. ${why}`);
}

/** Opens the database in AUTO_ONCALL_DATA_DIR in this process, or connects to the process that has it open. */
export async function openEmbedded(settings: DatabaseSettings, log: Logger, mustOwn: boolean): Promise<Embedded> {
  const lock = new FolderLock(resolve(settings.AUTO_ONCALL_DATA_DIR));
  try {
    const embedded = await ownOrJoin(lock, settings, log, mustOwn);
    return { ...embedded, close: () => embedded.close().finally(() => lock.dispose()) };
  } catch (error) {
    lock.dispose();
    throw error;
  }
}
