// Who goes first. These tests hold work back and check the order; test/bench/starving.ts has the times.
import assert from 'node:assert/strict';
import { dryRunWrite } from '../../lib/analysis/on-demand.js';
import { pollLater } from '../../lib/poll/schedule.js';
import { PollSlots } from '../../lib/poll/slots.js';
import { DAY } from '../../lib/support/clock.js';
import { answer, drop, POST, SEARCH, storedThen } from '../support/faults.js';
import { afterwards, test, until } from '../support/suite.js';
import { sendWebhook } from '../support/webhook.js';
import { gate, workHere } from '../support/worker.js';
import { createWorld, tasks } from '../support/world.js';

async function worldOf(projects, env = {}) {
  const w = await createWorld({ realTime: true, env: { AUTO_ONCALL_PROJECTS: projects.join(), ...env } });
  for (const key of projects) w.site.addProject(key);
  return w;
}

/** Calls `act` for each search, with its project and its JQL. */
function onSearch(w, act) {
  w.fault(
    SEARCH,
    async (c, next) => {
      const { jql } = await c.req.json();
      return act(/^project = "(\w+)"/.exec(jql)?.[1], next, jql);
    },
    Infinity,
  );
}

test("with every slot taken by slow analyses and a user's tasks, a poll and a withdrawal still run", async () => {
  const w = await worldOf(['SUP']);
  const exposed = w.ticket({ created: Date.now() - 9 * DAY });
  const slow = gate();
  let busy = 0;
  const block = () => ++busy && slow.opened.then(() => ({}));
  for (let i = 0; i < 9; i++) w.ticket();
  await w.rows("select auto_oncall_queue.add_job('block') from generate_series(1, 9)");
  const { context } = w;
  workHere({ context: { ...context, analyzer: block } }, { ...tasks, block });
  afterwards(slow.open);
  await until(() => busy === 16);

  const next = w.ticket();
  await pollLater(context.db, 'webhook');
  await until(() => w.decision(next));

  w.site.honoursInternal = false;
  w.fault(POST, storedThen(drop));
  w.fault(/^GET .*comment$/, answer(503));
  await dryRunWrite(context, exposed.key).catch(() => {});
  await until(() => w.logged(/public comment \d+ is deleted/).length > 0);
  assert.deepEqual([exposed.comments, busy], [[], 16]);
});

test("a quiet project's ticket goes ahead of another's backlog, and two backlogs take turns", async () => {
  const w = await worldOf(['BIG', 'TWO', 'SUP'], { AUTO_ONCALL_CONCURRENCY: '1', AUTO_ONCALL_HISTORY_DAYS: '0' });
  for (let i = 0; i < 20; i++) w.ticket({ project: 'BIG' });
  await w.poll();
  for (const project of ['TWO', 'TWO', 'TWO', 'SUP']) w.ticket({ project });
  await w.poll();
  await w.drain();
  const order = w.site.issues.toSorted((a, b) => a.comments[0].id - b.comments[0].id).map(({ key }) => key);
  assert.deepEqual(order.slice(0, 8), ['BIG-1', 'TWO-1', 'SUP-1', 'BIG-2', 'TWO-2', 'BIG-3', 'TWO-3', 'BIG-4']);
});

test('the first load of many projects takes one slot, and reads few pages twice', async () => {
  const projects = ['A', 'B', 'C', 'D'];
  const w = await worldOf(projects, { AUTO_ONCALL_START_AT: '' });
  w.site.pageSize = 4;
  for (const project of projects) for (let i = 0; i < 60; i++) w.ticket({ project, created: w.now - (99 - i) * DAY });
  let [running, most, pages] = [0, 0, 0];
  onSearch(w, async (_, next, jql) => {
    if (Date.parse(/>= "([^"]+)/.exec(jql)[1]) > w.now - 2 * DAY) return next();
    pages++;
    most = Math.max(most, ++running);
    await next();
    running--;
  });
  workHere(w);
  await until(
    async () => (await w.rows('select from auto_oncall_history_state where synced_at is not null')).length === 4,
  );
  assert.deepEqual([most, pages <= 4 * 16], [1, true]);
});

test('a failing project is tried again alone', async () => {
  const w = await worldOf(['BAD', 'SUP'], { AUTO_ONCALL_HISTORY_DAYS: '0' });
  onSearch(w, (project, next) => (project === 'BAD' ? answer(503)() : next()));
  await tasks.poll({}, w.context);
  await w.drain();
  assert.deepEqual(await w.rows('select key from auto_oncall_queue.jobs'), [{ key: 'poll:retry:BAD' }]);
});

test('a project whose searches hang takes one slot, however often it is due', async () => {
  const w = await worldOf(['BAD', 'SUP'], { AUTO_ONCALL_HISTORY_DAYS: '0' });
  const slow = gate();
  const searches = [];
  onSearch(w, (project, next) => searches.push(project) && (project === 'BAD' ? slow.opened.then(next) : next()));
  workHere(w);
  afterwards(slow.open);
  for (let round = 1; round <= 6; round++) {
    await until(() => searches.filter((project) => project === 'SUP').length >= round);
    await pollLater(w.context.db, 'webhook');
  }
  assert.equal(searches.filter((project) => project === 'BAD').length, 1);
});

test('a webhook that names a watched project polls only that one', async () => {
  const w = await worldOf(['API', 'SUP'], { AUTO_ONCALL_WEBHOOK_SECRET: 'secret' });
  await w.serve();
  for (const key of ['API-7', 'HR-1']) await sendWebhook(w.url, 'secret', JSON.stringify({ issue: { key } }));
  assert.deepEqual((await w.rows('select key from auto_oncall_queue.jobs order by id')).flatMap(Object.values), [
    'poll:webhook:API',
    'poll:webhook:again:API',
    'poll:webhook',
    'poll:webhook:again',
  ]);
});

test('if the crontab falls silent, as after a clock is set back, polls go on', async () => {
  const w = await worldOf(['SUP']);
  await w.poll();
  const issue = w.ticket();
  await w.rows("update auto_oncall_poll_state set polled_at = now() - interval '76 s'");
  await w.drain();
  assert.equal(await w.outcome(issue), 'succeeded');
});

test('projects whose last poll was slow share one slot', async () => {
  const slots = new PollSlots(-1);
  for (const project of ['A', 'B']) await slots.run(project, async () => {});
  const slow = gate();
  const first = slots.run('A', () => slow.opened);
  assert.deepEqual(await Promise.all(['B', 'C'].map((key) => slots.run(key, async () => key))), [false, true]);
  slow.open();
  await first;
});

test.run();
