// One real worker that nobody restarts, and what can happen to its database.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import pg from 'pg';
import { POST } from '../support/faults.js';
import { findProgram, queryOnce, startCluster } from '../support/postgres.js';
import { startProxy } from '../support/proxy.js';
import { afterwards, needs, onPostgres, tempFolder, test, until } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const withBinaries = needs('Postgres binaries', findProgram('initdb'));
const health = async (worker) => (await fetch(`${worker.url}/healthz`)).status;

/** 60 tickets, with `disturb` begun at the tenth note. Each must get one note, from the same process. */
async function survives(w, disturb, env = {}) {
  const issues = Array.from({ length: 60 }, () => w.ticket());
  let disturbed = null;
  w.fault(POST, (_, next) => next(), 10);
  w.fault(POST, (_, next) => {
    disturbed = disturb(worker);
    return next();
  });
  const worker = await w.start({ AUTO_ONCALL_JIRA_REQUESTS_PER_SECOND: '60', ...env });
  await until(() => disturbed !== null);
  await disturbed;
  await until(() => worker.code !== undefined || issues.every((issue) => issue.comments.length > 0));
  const status = async () => JSON.parse((await w.spawn(['status', '--json'], env).exited).stdout);
  // Without the pause, `status` would take a whole core for as long as a job is held up.
  await until(async () => (await status()).counts.jobs.succeeded === 60 || sleep(250, false));
  assert.deepEqual([issues.map((issue) => issue.comments.length), await health(worker)], [Array(60).fill(1), 200]);
  return worker;
}

async function ownCluster() {
  const cluster = await startCluster({ fsync: 'off' });
  afterwards(cluster.remove);
  return cluster;
}

/** Holds a lock on `table` for that long. */
async function lock(url, table, ms) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(`set statement_timeout = 0; set lock_timeout = 0; begin; lock table ${table}`);
  await sleep(ms);
  await client.end();
}

withBinaries('Postgres restarts under load', async () => {
  const cluster = await ownCluster();
  const w = await createWorld({ realTime: true, env: { DATABASE_URL: cluster.url } });
  await survives(w, () => cluster.stop('fast').then(cluster.start));
});

withBinaries('Postgres is read-only for a while, and stays so for the connections made meanwhile', async () => {
  const cluster = await ownCluster();
  const w = await createWorld({ realTime: true, env: { DATABASE_URL: cluster.url } });
  const admin = (text) => queryOnce(cluster.url.replace(/postgres$/, 'template1'), text);
  await survives(w, async () => {
    await admin('alter database postgres set default_transaction_read_only = on');
    await admin("select pg_terminate_backend(pid) from pg_stat_activity where datname = 'postgres'");
    await sleep(3000);
    await admin('alter database postgres reset default_transaction_read_only');
  });
});

withBinaries('Postgres has no connection to spare for a while', async () => {
  const cluster = await ownCluster();
  const admin = (text) => queryOnce(cluster.url, text);
  await admin('create role worker login; alter database postgres owner to worker');
  const w = await createWorld({ realTime: true, env: { DATABASE_URL: cluster.url.replace('postgres@', 'worker@') } });
  await survives(w, async () => {
    await admin('alter role worker connection limit 0');
    await admin("select pg_terminate_backend(pid) from pg_stat_activity where usename = 'worker'");
    await sleep(3000);
    await admin('alter role worker connection limit -1');
  });
});

onPostgres('connections are refused for a while', async () => {
  const w = await createWorld({ realTime: true });
  const proxy = await startProxy(w.env.DATABASE_URL);
  const refuse = () => proxy.refuse() ?? sleep(3000).then(() => proxy.refuse(false));
  await survives(w, refuse, { DATABASE_URL: proxy.url });
});

onPostgres('connections go silent while new ones work, and the worker still stops cleanly', async () => {
  const w = await createWorld({ realTime: true });
  const proxy = await startProxy(w.env.DATABASE_URL);
  const worker = await survives(w, async () => proxy.silence(), { DATABASE_URL: proxy.url });
  worker.kill('SIGTERM');
  assert.equal((await worker.exited).code, 0);
});

for (const setting of ['statement_timeout', 'lock_timeout']) {
  onPostgres(`${setting} makes jobs wait, and fails none`, async () => {
    const w = await createWorld({ realTime: true });
    const issue = w.ticket();
    await w.poll();
    await w.restart({ DATABASE_URL: `${w.env.DATABASE_URL}?options=-c%20${setting}%3D300` });
    const locker = new pg.Client(w.env.DATABASE_URL);
    await locker.connect();
    await locker.query('begin; lock table auto_oncall_history_terms');
    for (let i = 0; i < 6; i++) await w.run(issue);
    assert.equal(await w.outcome(issue), 'waiting database_unavailable');
    await locker.end();
    await w.drain();
    assert.equal(await w.outcome(issue), 'succeeded');
  });
}

onPostgres('a time-out on the table of claims holds no note back for the settle time', async () => {
  const w = await createWorld({ realTime: true });
  const DATABASE_URL = `${w.env.DATABASE_URL}?options=-c%20lock_timeout%3D200`;
  await survives(w, () => lock(w.env.DATABASE_URL, 'auto_oncall_comment_claims', 2000), { DATABASE_URL });
});

needs('prlimit', findProgram('prlimit'))('the disk under the embedded database is full for a while', async () => {
  const w = await createWorld({ realTime: true, empty: true });
  // With this limit every write to a file fails, as on a full disk.
  const limit = (worker, size) => execa('prlimit', ['--pid', String(worker.pid), `--fsize=${size}:`]);
  const fill = async (worker) => {
    await limit(worker, 0);
    await until(() => worker.stderr.includes('embedded database stopped'));
    await sleep(2000);
    await limit(worker, 'unlimited');
  };
  const worker = await survives(w, fill, { DATABASE_URL: '', AUTO_ONCALL_DATA_DIR: tempFolder() });
  worker.kill('SIGTERM');
  assert.equal((await worker.exited).code, 0);
});

test.run();
