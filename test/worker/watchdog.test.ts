// A queue that stops while the database answers.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { newDatabase } from '../support/databases.js';
import { startProxy } from '../support/proxy.js';
import { onPostgres, test, until } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const health = async (worker) => (await fetch(`${worker.url}/healthz`)).status;
const QUICK = { AUTO_ONCALL_WORKER_TIMEOUT_SECONDS: '2' };

for (const [what, statement] of Object.entries({
  "loses its tasks' ids": 'delete from auto_oncall_queue._private_tasks',
  'loses its schema': 'drop schema auto_oncall_queue cascade',
})) {
  onPostgres(`a queue that ${what} is replaced`, async () => {
    const w = await createWorld({ realTime: true, env: QUICK });
    const worker = await w.start();
    await until(() => w.row('select from auto_oncall_history_state where synced_at is not null'));
    await until(() => w.rows(statement).catch(() => false));
    const issue = w.ticket();
    await until(() =>
      w.poll().then(
        () => w.job(issue),
        () => false,
      ),
    );
    await until(() => issue.comments.length > 0);
    assert.match(worker.stderr, /runner ended/);
  });
}

onPostgres('if replacing the queue does not help, /healthz says so until it works again', async () => {
  const w = await createWorld({ realTime: true, env: QUICK });
  const worker = await w.start();
  await w.rows(`create function skip() returns trigger language plpgsql as 'begin return null; end';
    create trigger skip before update on auto_oncall_queue._private_jobs for each row execute function skip()`);
  const issue = w.ticket();
  await w.poll();
  await until(async () => (await health(worker)) === 503);
  await w.rows('drop function skip cascade');
  await until(async () => issue.comments.length > 0 && (await health(worker)) === 200);
});

onPostgres('while the database is away, /healthz stays 200: a restart would not help', async () => {
  const proxy = await startProxy((await newDatabase()).settings.DATABASE_URL);
  const w = await createWorld({ realTime: true, env: { ...QUICK, DATABASE_URL: proxy.url } });
  const worker = await w.start();
  await until(() => w.row('select from auto_oncall_workers'));
  proxy.refuse();
  // Well past the two time-outs after which a stall is reported.
  await sleep(7000);
  assert.match(worker.stderr, /The heartbeat failed|runner ended/);
  assert.deepEqual([await health(worker), (await fetch(`${worker.url}/readyz`)).status], [200, 503]);
  worker.kill('SIGTERM');
  assert.equal((await worker.exited).code, 0);
});

test('a job that an older version put off for years comes back', async () => {
  const w = await createWorld({ realTime: true });
  const issue = w.ticket();
  await w.poll();
  await w.rows(
    "select auto_oncall_queue.reschedule_jobs(array(select id from auto_oncall_queue.jobs), run_at => '2083-01-01')",
  );
  await w.start();
  await until(() => issue.comments.length > 0);
});

test.run();
