import assert from 'node:assert/strict';
import { MINUTE } from '../../lib/support/clock.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const POLICY = `
ignore: { summary: automatic reply }
qa: { match: { label: question } }
flags: { name: P1, match: { priority: Highest }, urgent: true }
scenarios: [{ name: auth, match: { text: 401 } }, { name: outage, match: { text: down }, urgent: yes }]
coverage: auth`;

onBoth('an urgent ticket skips the age, `qa` and `coverage`, on any page, and moves no cursor', async (deployment) => {
  const w = await createWorld({ deployment, policy: POLICY });
  w.site.pageSize = 2;
  const old = w.ticket();
  const young = (seconds, details) => w.ticket({ created: w.now - seconds * 1000, ...details });
  const waiting = [young(50), young(49), young(48), young(47, { summary: 'Automatic reply: down' })];
  const urgent = [
    young(40, { summary: 'Hello', labels: ['question'], priority: 'Highest' }),
    young(30, { summary: 'It is down' }),
  ];
  await w.cycle();
  for (const issue of urgent) assert.equal(await w.outcome(issue), 'succeeded');
  for (const issue of waiting) assert.equal(await w.decision(issue), undefined);
  assert.equal(await w.cursor(), old.created);

  w.now += 5 * MINUTE;
  await w.cycle();
  assert.deepEqual(await Promise.all(waiting.map(w.decision)), ['enqueued', 'enqueued', 'enqueued', 'ignored']);
  assert.deepEqual([await w.cursor(), w.notes(urgent[0]).length], [urgent[1].created, 1]);
});

test("it has a task of its own, ahead of a backlog, and takes no other ticket's place there", async () => {
  const w = await createWorld({ policy: POLICY });
  w.ticket({ priority: 'Highest' });
  await w.poll();
  w.ticket();
  await w.poll();
  assert.deepEqual(
    await w.rows('select task_identifier as task, priority from auto_oncall_queue.jobs where key ~ $1 order by id', [
      'SUP-',
    ]),
    [
      { task: 'urgent', priority: -1 },
      { task: 'analyze', priority: 0 },
    ],
  );
});

test.run();
