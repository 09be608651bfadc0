// The promises while the database is away, or has gone back in time.
import assert from 'node:assert/strict';
import { dryRunWrite } from '../../lib/analysis/on-demand.js';
import { readMode } from '../../lib/db/installation.js';
import { newDatabase } from '../support/databases.js';
import { answer, drop, POST, storedLater, storedThen } from '../support/faults.js';
import { startProxy } from '../support/proxy.js';
import { onBoth, onPostgres, test, until } from '../support/suite.js';
import { takenForDead } from '../support/worker.js';
import { createWorld, tasks } from '../support/world.js';

/** What a replica that lags may lack. Its sequences lag too. */
const failOver = (w) =>
  w.rows(`truncate auto_oncall_comment_claims, auto_oncall_jira_internal_comments, auto_oncall_ticket_jobs,
    auto_oncall_tickets restart identity`);

onBoth(
  'a note that Jira makes public while Postgres is away is withdrawn and logged at once, and writing pauses later',
  async (deployment) => {
    const proxy = await startProxy((await newDatabase()).settings.DATABASE_URL);
    const w = await createWorld({ deployment, env: { DATABASE_URL: proxy.url } });
    const issue = w.ticket();
    await w.poll();
    w.site.honoursInternal = false;
    w.fault(POST, (_, next) => proxy.refuse() ?? next());
    w.fault(/^DELETE/, answer(503));
    const running = w.run(issue);
    await until(() => w.logged(/public comment \d+ is deleted/).length > 0);
    assert.deepEqual([issue.comments, w.logged(/Jira made the note on SUP-1 public/).length], [[], 1]);

    proxy.refuse(false);
    await running;
    await w.drain();
    assert.deepEqual(
      [await w.outcome(issue), (await readMode(w.context.db)).mode, await w.claims()],
      ['failed not_internal', 'paused', []],
    );
  },
  onPostgres,
);

onBoth('a failover loses the claim of a POST in flight: our second comment is deleted', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  await w.poll();
  w.fault(POST, async (_, next) => {
    await w.rows('truncate auto_oncall_comment_claims');
    await dryRunWrite(w.context, issue.key);
    await next();
  });
  await w.drain();
  const ids = [...(await w.mappings()), ...(await w.runs())].map(
    (row) => row.comment_id ?? row.jira_internal_comment_json.commentId,
  );
  assert.deepEqual(ids, [issue.comments[0].id, issue.comments[0].id]);
  assert.deepEqual([issue.comments.length, w.logs.filter(({ code }) => code === 'second_comment').length], [1, 1]);
});

test('the same if that POST gets no answer and lands later, while the worker is taken for dead', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_CONCURRENCY: '1' } });
  const issue = w.ticket();
  const late = storedLater(async (c) => {
    await w.rows('truncate auto_oncall_comment_claims');
    await dryRunWrite(w.context, issue.key);
    return drop(c);
  });
  w.fault(POST, late);
  await w.cycle();
  await w.drain();
  await w.drain({ settle: takenForDead(w, tasks.settle) });
  await late.apply();
  w.now += 301_000;
  await w.drain();
  assert.deepEqual([issue.comments.length, await w.rows('select from auto_oncall_queue.jobs')], [1, []]);
});

test("the same if the second writer's POST gets no answer", async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.poll();
  w.fault(POST, async (c, next) => {
    const { body, properties } = await c.req.json();
    const { id } = w.site.addComment(issue, {
      author: { id: 'bot' },
      body,
      internal: true,
      properties: Object.fromEntries(properties.map(Object.values)),
    });
    await w.rows("insert into auto_oncall_jira_internal_comments values ('auto-live:v1:SUP-1:initial', $1)", [id]);
    return storedThen(drop)(c, next);
  });
  await w.drain();
  await w.drain();
  assert.deepEqual(
    issue.comments.map(({ id }) => id),
    [(await w.mappings())[0].comment_id],
  );
});

test('a claim that a failover lost is put back when its POST gets no answer', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  w.fault(POST, (c) => w.rows('truncate auto_oncall_comment_claims').then(() => drop(c)));
  await w.cycle();
  await w.drain();
  assert.deepEqual([await w.outcome(issue), w.count(POST)], ['waiting write_in_progress', 1]);
});

for (const fault of [(_, next) => next(), answer(429)]) {
  test(`after a failover, a job does not touch another ticket's job that has its id [${fault.length}]`, async () => {
    const w = await createWorld({ env: { AUTO_ONCALL_JQL: 'labels = new' } });
    const first = w.ticket({ labels: ['new'] });
    await w.poll();
    let other = null;
    w.fault(POST, async (c, next) => {
      await failOver(w);
      first.labels = [];
      other = w.ticket({ labels: ['new'] });
      await w.poll();
      return fault(c, next);
    });
    await w.run(first);
    assert.deepEqual([(await w.job(other)).id, await w.outcome(other), await w.runs()], ['1', 'queued', []]);
  });
}

test.run();
