// This machine's clock is wrong, and Jira's is right.
import assert from 'node:assert/strict';
import { diagnose } from '../../lib/inspect/doctor/diagnose.js';
import { HOUR, MINUTE } from '../../lib/support/clock.js';
import { ANY, answer } from '../support/faults.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const newWorld = (options) => createWorld({ env: { AUTO_ONCALL_START_AT: '' }, ...options });

for (const clockSkew of [2 * HOUR, -2 * HOUR]) {
  onBoth(
    `a first start ${clockSkew / HOUR} h ahead takes the tickets since the start, when of age`,
    async (deployment) => {
      const w = await newWorld({ deployment, clockSkew });
      const before = w.ticket({ created: w.now - MINUTE });
      await w.poll();
      const after = w.ticket({ created: w.now + MINUTE });
      w.now += 2 * MINUTE;
      assert.equal((await w.poll()).counts.too_young, 1);
      w.now += 4 * MINUTE;
      await w.poll();
      assert.deepEqual([await w.decision(before), await w.decision(after)], [undefined, 'enqueued']);
    },
  );
}

test('none is lost if Jira first answers hours later', async () => {
  const w = await newWorld({ clockSkew: 2 * HOUR });
  w.fault(ANY, answer(503));
  await w.poll();
  const issue = w.ticket({ created: w.now + MINUTE });
  w.now += 3 * HOUR;
  await w.poll();
  assert.equal(await w.decision(issue), 'enqueued');
});

test('a floor that is still in the future comes down, also once the clock has been put right', async () => {
  const w = await newWorld();
  await w.poll();
  await w.rows("update auto_oncall_poll_state set floor_at = floor_at + '2 h', cursor_at = cursor_at + '2 h'");
  await w.poll();
  assert.equal(await w.cursor(), w.now);
});

test('a clock that is put right is noticed at the next poll', async () => {
  const w = await newWorld({ clockSkew: 2 * HOUR });
  await w.poll();
  w.clockSkew = 0;
  const issue = w.ticket({ created: w.now + 1 });
  w.now += 6 * MINUTE;
  await w.poll();
  assert.equal(await w.decision(issue), 'enqueued');
});

test("doctor names the skew, from the Date header if Jira's answer has no time", async () => {
  const w = await newWorld({ deployment: 'datacenter' });
  w.fault(/serverInfo/, answer(200, '{}', { date: new Date(w.now - 2 * HOUR - MINUTE).toUTCString() }));
  const lines = [];
  for await (const { level, topic, message } of diagnose(w.context)) lines.push(`${level} ${topic}: ${message}`);
  assert.match(lines.join('\n'), /^warning clock: .* 2 h ahead of Jira's/m);
});

test('none is lost if the clock is put right before Jira first answers', async () => {
  const w = await newWorld({ clockSkew: 2 * HOUR });
  w.fault(ANY, answer(503));
  await w.poll();
  const issue = w.ticket({ created: w.now });
  w.clockSkew = 0;
  await w.poll();
  w.now += 5 * MINUTE;
  await w.poll();
  assert.equal(await w.decision(issue), 'enqueued');
});

test.run();
