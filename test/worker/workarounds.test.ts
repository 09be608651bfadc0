// Each test shows a habit of plain graphile-worker that lib/worker/workarounds.ts works around. When one fails after
// an upgrade, that workaround can go.
import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Logger, run, runMigrations } from 'graphile-worker';
import pg from 'pg';
import { HOUR, MINUTE } from '../../lib/support/clock.js';
import { cronJobsAreDueNow, retryingPool } from '../../lib/worker/workarounds.js';
import { newDatabase } from '../support/databases.js';
import { queryOnce } from '../support/postgres.js';
import { afterwards, onPostgres, rejection, test, until } from '../support/suite.js';
import { gate } from '../support/worker.js';

const logger = new Logger(() => () => {});

/** Waits for LISTEN to end as well, since a plain queue that is stopped before then releases its listener twice. */
async function listenerOnceIdle(listening) {
  const [{ client }] = await listening;
  await client.query('select');
  return client;
}

async function plainQueue(options = {}) {
  const url = (await newDatabase({ empty: true })).settings.DATABASE_URL;
  const pgPool = new pg.Pool({ connectionString: url }).on('error', () => {});
  pgPool.on('connect', (client) => client.on('error', () => {}));
  const events = new EventEmitter();
  const listening = once(events, 'pool:listen:success');
  const runner = await run({
    pgPool,
    events,
    logger,
    noHandleSignals: true,
    crontab: '#',
    taskList: { task() {} },
    ...options,
  });
  afterwards(() => void runner.stop().catch(() => {}) ?? void pgPool.end());
  const listener = await listenerOnceIdle(listening);
  return { runner, events, pgPool, listener, query: (text) => queryOnce(url, text) };
}

test('graphile-worker is pinned to the version that these were tried on', () => {
  assert.match(JSON.parse(readFileSync('package.json', 'utf8')).dependencies['graphile-worker'], /^\d/);
});

onPostgres('retryingPool: one failure to record the end of a job stops the queue', async () => {
  const { runner, events, query } = await plainQueue({ preset: { worker: { completeJobBatchDelay: 0 } } });
  await query(`create function refuse() returns trigger language plpgsql as $$ begin raise read_only_sql_transaction; end $$;
    create trigger refuse before delete on graphile_worker._private_jobs execute function refuse()`);
  let hasStopped = false;
  events.on('pool:gracefulShutdown', () => (hasStopped = true));
  await runner.addJob('task');
  assert.ok(await until(() => hasStopped, 20_000));
});

onPostgres('retryingPool: a shutdown waits for UNLISTEN, with no time limit', async () => {
  const { runner, listener } = await plainQueue();
  const sent = [];
  listener.query = async (query) => sent.push(query);
  await runner.stop();
  assert.match(String(sent), /^UNLISTEN/);
});

onPostgres(
  'retryingPool: a stop during LISTEN releases the listener twice, which must not end the process',
  async () => {
    const { pgPool } = await plainQueue();
    const release = await new Promise((resolve) =>
      retryingPool(pgPool, () => false).connect((_error, _client, done) => resolve(done)),
    );
    release();
    assert.doesNotThrow(release);
  },
);

onPostgres('withoutListener: every runner keeps a connection for itself', async () => {
  const { pgPool, events } = await plainQueue();
  const second = run({ pgPool, events, logger, noHandleSignals: true, crontab: '#', taskList: { other() {} } });
  await listenerOnceIdle(once(events, 'pool:listen:success'));
  afterwards(async () => (await second).stop());
  assert.ok(pgPool.totalCount - pgPool.idleCount >= 2);
});

onPostgres("cronJobsAreDueNow: a cron job is due by this machine's clock", async () => {
  const RealDate = Date;
  afterwards(() => (globalThis.Date = RealDate));
  const hoursUntilDue = async (plugins) => {
    // Two hours ahead, and a moment before the next minute once the crontab has started.
    let ahead = 2 * HOUR;
    globalThis.Date = class extends RealDate {
      constructor(...args) {
        super(...(args.length > 0 ? args : [RealDate.now() + ahead]));
      }
      static now = () => RealDate.now() + ahead;
    };
    const events = new EventEmitter().on('cron:started', () => (ahead += MINUTE - (Date.now() % MINUTE)));
    const connectionString = (await newDatabase({ empty: true })).settings.DATABASE_URL;
    const options = { connectionString, events, logger, noHandleSignals: true, preset: { plugins } };
    const scheduled = once(events, 'cron:scheduled');
    const runner = await run({ ...options, crontab: '* * * * * unknown', taskList: { task() {} } });
    await scheduled;
    await runner.stop();
    const [{ run_at }] = await queryOnce(connectionString, 'select run_at from graphile_worker.jobs');
    return Math.abs(Math.round((run_at - RealDate.now()) / HOUR));
  };
  assert.deepEqual([await hoursUntilDue([]), await hoursUntilDue([cronJobsAreDueNow])], [2, 0]);
});

onPostgres('ignoreOtherQueues: an install into another schema stops the queue', async () => {
  const { pgPool, events } = await plainQueue();
  let hasStopped = false;
  events.on('pool:gracefulShutdown', () => (hasStopped = true));
  afterwards(() => (process.exitCode = undefined));
  await runMigrations({ pgPool, schema: 'another', logger });
  assert.ok(await until(() => hasStopped, 20_000));
});

onPostgres('createMigrationsTable: owning the schema is not enough to install into it', async () => {
  const url = (await newDatabase({ empty: true })).settings.DATABASE_URL;
  // A role that every Postgres has, and that may not create schemas.
  await queryOnce(url, 'create schema graphile_worker authorization pg_monitor');
  const connectionString = `${url}?options=-c%20role%3Dpg_monitor`;
  assert.match(
    (await rejection(runMigrations({ connectionString, logger }))).message,
    /permission denied for database/,
  );
});

onPostgres(
  'removeReplacedJobs: a running job that is replaced, and then released, is never run or removed',
  async () => {
    const slow = gate();
    const { runner, events, query } = await plainQueue({ taskList: { task: () => slow.opened } });
    afterwards(slow.open);
    const started = once(events, 'job:start');
    await runner.addJob('task', {}, { jobKey: 'same' });
    await started;
    await runner.addJob('task', {}, { jobKey: 'same', runAt: new Date('2100-01-01') });
    await query('select graphile_worker.force_unlock_workers(array(select locked_by from graphile_worker.jobs))');
    assert.equal(
      (await query('select from graphile_worker.jobs where key is null and attempts = max_attempts')).length,
      1,
    );
  },
);

test.run();
