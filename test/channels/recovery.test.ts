// No page, label or resolution is lost when the queue, the database or a worker fails half way.
import assert from 'node:assert/strict';
import { drainQueue } from '../../lib/app/queue.js';
import { attemptAction } from '../../lib/channels/attempt.js';
import { test } from '../support/suite.js';
import { takenForDead } from '../support/worker.js';
import { tasks } from '../support/world.js';
import { desk } from './desk.js';

const ALL_JOBS = 'array(select id from auto_oncall_queue.jobs)';

/** A try of the only message, which succeeds, but is saved only after `meanwhile`. */
async function saveLate(w, meanwhile) {
  const { id } = await w.row("select id from auto_oncall_actions where kind = 'message'");
  await attemptAction(w.context, id, async () => {
    await meanwhile();
    return { status: 'done' };
  });
}

test('a message is retried though its worker was taken for dead while it tried', async () => {
  const { w, service, p1 } = await desk({ env: { AUTO_ONCALL_CONCURRENCY: '1' } });
  service.answers.push([503]);
  p1();
  await w.poll();
  await w.drain({ notify: takenForDead(w, tasks.notify) });
  await w.drain({ notify: tasks.notify });
  assert.deepEqual(
    service.calls.map(({ status }) => status),
    [503, 202],
  );
});

for (const [fate, change] of Object.entries({
  deleted: `complete_jobs(${ALL_JOBS})`,
  'dated by a wrong clock': `reschedule_jobs(${ALL_JOBS}, run_at => now() + '5 hours')`,
})) {
  test(`a message and a label whose queue jobs were ${fate} are queued again`, async () => {
    const { w, p1, sent } = await desk();
    const issue = p1();
    await w.poll();
    await w.rows(`select auto_oncall_queue.${change}`);
    await drainQueue(w.context, tasks);
    assert.deepEqual([sent(), issue.labels], [['trigger ticket:SUP-1'], ['paged']]);
  });
}

test("a trigger that is saved late is not taken for its alert's resolution", async () => {
  const { w, p1, sent } = await desk();
  const issue = p1();
  await w.poll();
  await saveLate(w, async () => {
    await w.rows('update auto_oncall_actions set busy_until = now()');
    await w.drain();
    w.site.edit(issue, { resolution: 'Done' });
    await w.poll();
  });
  await w.drain();
  assert.deepEqual(sent(), ['trigger ticket:SUP-1', 'resolve ticket:SUP-1']);
});

test('a message that is saved after a failover is not taken for the one that now has its id', async () => {
  const { w, p1, sent } = await desk();
  const first = p1();
  await w.poll();
  await saveLate(w, async () => {
    await w.rows('truncate auto_oncall_actions restart identity');
    w.site.edit(first, { resolution: 'Done' });
    p1({ summary: 'Printer jams' });
    await w.poll();
  });
  await w.drain();
  assert.deepEqual(sent(), ['trigger ticket:SUP-2']);
});

test.run();
