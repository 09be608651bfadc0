// Real `auto-oncall start` processes, and what can happen to them.
import assert from 'node:assert/strict';
import { createQueueRunner, queueConfig } from '../../lib/app/queue.js';
import { work } from '../../lib/app/start.js';
import { loadCronItems } from '../../lib/app/tasks.js';
import { sql } from '../../lib/db/database.js';
import { releaseDeadWorkers } from '../../lib/worker/heartbeat.js';
import { ANY, answer, POST, silence, storedThen } from '../support/faults.js';
import { findProgram, startCluster } from '../support/postgres.js';
import { afterwards, needs, onBoth, onPostgres, rejection, test, until } from '../support/suite.js';
import { workHere } from '../support/worker.js';
import { createWorld, tasks } from '../support/world.js';

const QUICK = { AUTO_ONCALL_WORKER_TIMEOUT_SECONDS: '2' };
const locked = (w) => w.rows('select key from auto_oncall_queue.jobs where locked_at is not null');
const succeeded = (w, issue) => until(async () => (await w.outcome(issue).catch(() => '')) === 'succeeded');

onBoth(
  'kill -9 between the POST and the save: another worker resumes the job, and there is one comment',
  async (deployment) => {
    const w = await createWorld({ deployment, realTime: true, env: QUICK });
    const issue = w.ticket();
    w.fault(POST, storedThen(silence));
    const first = await w.start();
    await until(() => issue.comments.length > 0);
    first.kill('SIGKILL');
    await first.exited;
    assert.ok((await locked(w)).some(({ key }) => key === 'auto-live:v1:SUP-1:initial'));

    await w.start();
    await succeeded(w, issue);
    assert.deepEqual([issue.comments.length, (await w.runs()).length], [1, 1]);
  },
  onPostgres,
);

test('a worker is dead once its time-out has passed, and not before', async () => {
  const w = await createWorld();
  await w.rows(`insert into auto_oncall_workers (pool_id, host, pid, expires_at)
    values ('dead', '', 1, now() - '1 s'::interval), ('alive', '', 2, now() + '30 s')`);
  await releaseDeadWorkers(queueConfig(w.context, tasks));
  assert.deepEqual(await w.rows('select pool_id from auto_oncall_workers'), [{ pool_id: 'alive' }]);
});

onPostgres('SIGTERM finishes the jobs that it can, hands back the rest, and leaves none locked', async () => {
  const w = await createWorld({ realTime: true, env: { AUTO_ONCALL_CONCURRENCY: '3' } });
  const issues = Array.from({ length: 9 }, () => w.ticket());
  // Writes go side by side only once one has come back internal.
  w.fault(POST, (_, next) => next());
  w.fault(POST, storedThen(silence));
  w.fault(POST, (_, next) => until(() => worker.stderr.includes('Stopping')).then(next), 2);
  const worker = await w.start();
  await until(() => w.count(POST) === 4);
  worker.kill('SIGTERM');

  assert.equal((await worker.exited).code, 0);
  assert.deepEqual(
    [await locked(w), await w.rows('select from auto_oncall_workers'), (await w.runs()).length],
    [[], [], 3],
  );
  assert.deepEqual(await w.rows('select from auto_oncall_queue.jobs where attempts > 0'), []);
  await w.drain();
  assert.deepEqual(
    issues.map((issue) => issue.comments.length),
    Array(9).fill(1),
  );
});

needs('Postgres binaries', findProgram('initdb'))(
  'Postgres is down at the start, then crashes during a write: the worker carries on by itself',
  async () => {
    const cluster = await startCluster();
    afterwards(cluster.remove);
    const w = await createWorld({ realTime: true, env: { ...QUICK, DATABASE_URL: cluster.url } });
    const issues = [w.ticket(), w.ticket(), w.ticket()];
    await cluster.stop('fast');
    let crashed = null;
    w.fault(POST, (_, next) => {
      crashed = cluster.stop();
      return crashed.then(next);
    });
    const worker = w.spawn(['start']);
    await until(() => worker.stderr.includes('Waiting for the database'));
    await cluster.start();

    await until(() => crashed?.then(() => true));
    await until(() => /The heartbeat failed|runner ended/.test(worker.stderr));
    await cluster.start();
    // A claim that committed just as Postgres went has no POST behind it, and waits for the settle time.
    for (const issue of issues)
      await until(() =>
        w.ageClaims(301).then(
          async () => (await w.outcome(issue)) === 'succeeded',
          () => false,
        ),
      );
    assert.deepEqual([issues.map((issue) => issue.comments.length), worker.code], [[1, 1, 1], undefined]);
  },
);

onPostgres("a frozen worker's open transaction is ended, and frees its rows", async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_WORKER_TIMEOUT_SECONDS: '1' } });
  const touch = sql`update auto_oncall_installation set write_mode = write_mode`;
  const frozen = w.context.db.transaction(async (tx) => {
    await tx.query(touch);
    // Gets the row only once Postgres has ended the transaction around it.
    await w.context.db.query(touch);
  });
  assert.match((await rejection(frozen)).message, /idle-in-transaction|connection error|terminated/);
});

onPostgres('jobs that a live worker locked, and never heard of, are released', async () => {
  const w = await createWorld({ realTime: true, env: QUICK });
  const { pool } = w.context.db;
  const query = pool.query.bind(pool);
  let lost = false;
  // The answer to one fetch goes missing, as when the connection drops after the commit.
  pool.query = async (...args) => {
    const result = await query(...args);
    if (lost || !result.rows?.[0]?.payload?.jobId) return result;
    lost = true;
    throw new Error('Connection terminated unexpectedly');
  };
  const issue = w.ticket();
  await w.poll();
  workHere(w);
  await succeeded(w, issue);
  assert.ok(lost && w.logged(/but never started/).length > 0);
});

test('a runner that dies inside a live process is replaced', async () => {
  const w = await createWorld({ realTime: true, env: QUICK });
  const poolIds = async () => (await w.rows('select pool_id from auto_oncall_workers')).map((row) => row.pool_id);
  workHere(w);
  const first = await until(async () => (await poolIds())[0]);
  // What graphile-worker does when it cannot record that a job has ended.
  const { _allWorkerPools } = await import(new URL('main.js', import.meta.resolve('graphile-worker')));
  await _allWorkerPools.find((pool) => pool.id === first).gracefulShutdown('Could not completeJobs');

  const issue = w.ticket();
  await w.poll();
  await succeeded(w, issue);
  assert.ok(!(await poolIds()).includes(first));
});

test('a too-young ticket gets its note when it comes of age, with no cron', async () => {
  const w = await createWorld({ realTime: true, env: { AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: '0.02' } });
  const issue = w.ticket({ created: Date.now() });
  workHere(w);
  await succeeded(w, issue);
  assert.ok(issue.comments[0].created >= issue.created + 1200);
});

test('the real crontab is what the runner is given', async () => {
  const w = await createWorld({ realTime: true });
  workHere(w, tasks, loadCronItems(tasks));
  const known = await until(async () =>
    (await w.rows('select identifier from auto_oncall_queue._private_known_crontabs')).map(Object.values).join(),
  );
  assert.match(known, /poll,poll_wide/);
});

onPostgres('start waits out an outage of Jira, and then refuses a project that Jira does not know', async () => {
  const w = await createWorld({ realTime: true, env: { AUTO_ONCALL_PROJECTS: 'SUP,TYPO' } });
  const outage = w.fault(ANY, answer(503), Infinity);
  const worker = await w.start();
  await until(() => worker.stderr.includes('Waiting for Jira'));
  assert.equal((await fetch(`${worker.url}/healthz`)).status, 200);
  outage.times = 0;
  assert.equal((await worker.exited).code, 2);
  assert.match(worker.stderr, /no project TYPO/);
});

onBoth(
  'start refuses a filter that Jira does not know',
  async (deployment) => {
    const w = await createWorld({ deployment, realTime: true, env: { AUTO_ONCALL_JQL: 'colour = red' } });
    const { code, stderr } = await w.cli('start');
    assert.equal(code, 2);
    assert.match(stderr, /does not accept AUTO_ONCALL_JQL.*colour/);
  },
  onPostgres,
);

test('stopping in a backlog logs no error, and leaves no job locked', async () => {
  const w = await createWorld({ realTime: true, env: { AUTO_ONCALL_CONCURRENCY: '2', AUTO_ONCALL_HISTORY_DAYS: '0' } });
  for (let i = 0; i < 20; i++) w.ticket();
  await w.poll();
  const stop = new AbortController();
  w.fault(POST, (_, next) => stop.abort() ?? next());
  await work(w.context, createQueueRunner(w.context, tasks, []), stop.signal);
  assert.deepEqual([w.logs.filter(({ level }) => level >= 40).map(({ msg }) => msg), await locked(w)], [[], []]);
});

for (const [what, change] of Object.entries({
  archived: (project) => Object.assign(project, { archived: true }),
  refused: (_, w) => w.fault(/project\/OLD/, answer(410), Infinity),
  'out of sight': (project) => project.permissions.clear(),
})) {
  onBoth(
    `a project that was polled before, and is ${what} at the next start, is reported and stops no other`,
    async (deployment) => {
      const env = { AUTO_ONCALL_PROJECTS: 'OLD,SUP', AUTO_ONCALL_JQL: 'priority = Medium' };
      const w = await createWorld({ deployment, realTime: true, env });
      const old = w.site.addProject('OLD');
      await w.poll();
      change(old, w);
      const issue = w.ticket();
      const worker = await w.start();
      await until(
        () => worker.code !== undefined || (issue.comments.length > 0 && /poll of OLD failed/.test(worker.stderr)),
      );
      assert.equal(worker.code, undefined);
      assert.match((await w.cli('status')).stdout, /Polls of OLD are failing/);
    },
    onPostgres,
  );
}

test.run();
