import assert from 'node:assert/strict';
import { DAY, HOUR, MINUTE } from '../../lib/support/clock.js';
import { answer, PUT, READ, SEARCH } from '../support/faults.js';
import { onBoth, test } from '../support/suite.js';
import { gate } from '../support/worker.js';
import { createWorld, tasks } from '../support/world.js';

const ADA = { id: 'ada', name: 'Ada' };
const AUTH =
  "scenarios: { name: auth, match: { text: 401 }, steps: Look, needs: { name: request id, pattern: 'req_\\w+', ask: Which? } }";

async function noted(options = {}, details = {}) {
  const w = await createWorld({ policy: `${AUTH}\nrefresh: { days: 7 }\nwhenEmpty: skip`, ...options });
  const issue = w.ticket(details);
  await w.cycle();
  const reply = (body, author = issue.reporter) => w.site.addComment(issue, { author, body });
  /** A minute passes, something happens, and the worker has its turn. */
  const later = async (act) => {
    w.now += MINUTE;
    act();
    await w.cycle();
  };
  return { w, issue, reply, later };
}

onBoth(
  "a reply, an edit or a file that answers the note's question takes it out of the same comment",
  async (deployment) => {
    for (const answerBy of [
      ({ reply }) => reply('It is req_9Kd82hs7'),
      ({ w, issue }) => w.site.edit(issue, { description: 'Such as req_9Kd82hs7' }),
      ({ w, issue }) => w.site.attach(issue, 'calls.log', 'ERROR 401 req_9Kd82hs7'),
    ]) {
      const world = await noted({ deployment });
      const { w, issue, later } = world;
      assert.match(w.noteText(issue), /Missing: request id/);
      await later(() => answerBy(world));
      assert.doesNotMatch(w.noteText(issue), /Missing/);
      await later(() => {});
      assert.deepEqual(
        [w.notes(issue).length, w.count(PUT), (await w.runs()).map((run) => run.details_json.cause)],
        [1, 1, ['new', 'reply']],
      );
    }
  },
);

onBoth('a note that would say the same is not sent', async (deployment) => {
  const { w, issue, reply, later } = await noted({ deployment });
  await later(() => reply('Any news?'));
  assert.deepEqual([await w.outcome(issue), w.count(PUT)], ['skipped unchanged', 0]);
  assert.match((await w.cli('explain', issue.key)).stdout, /It has its note/);
});

onBoth("staff's updates and our own start nothing, and cost one search", async (deployment) => {
  const { w, issue, reply, later } = await noted({ deployment });
  await later(() => reply('Ours was req_1234abcd', ADA));
  await later(() => w.site.attach(issue, 'server.log', 'req_1234abcd', ADA));
  w.requests.length = 0;
  await later(() =>
    w.site.edit(issue, { assignee: ADA, priority: 'High', labels: ['seen'], answer: 'Notes of staff' }),
  );
  assert.deepEqual([(await w.runs()).length, w.count(SEARCH), w.requests.length], [1, 2, 3]);
});

test('without `refresh`, or after its days, an update queues nothing', async () => {
  for (const [policy, wait] of [
    [AUTH, 0],
    [`${AUTH}\nrefresh: { days: 1 }`, DAY],
  ]) {
    const { w, reply, later } = await noted({ policy });
    w.now += wait;
    await later(() => reply('It is req_9Kd82hs7'));
    assert.equal((await w.runs()).length, 1);
  }
});

test('changes that a worker sees one by one make one edit', async () => {
  const { w, reply } = await noted();
  for (const body of ['It is req_9Kd82hs7', 'It says ECONNRESET', 'With SDK 3.2.1']) {
    w.now += 1000;
    reply(body);
    await tasks.poll({ project: 'SUP' }, w.context);
  }
  const queued = await w.rows(
    "select run_at > now() as later from auto_oncall_queue.jobs where task_identifier = 'analyze'",
  );
  await w.drain();
  assert.deepEqual([queued, w.count(PUT)], [[{ later: true }], 1]);
});

test("a person's edit is never overwritten", async () => {
  const { w, issue, reply, later } = await noted();
  Object.assign(w.notes(issue)[0], { body: 'Mine now', editor: ADA });
  await later(() => reply('It is req_9Kd82hs7'));
  assert.deepEqual([await w.outcome(issue), w.noteText(issue)], ['skipped edited_by_person', 'Mine now']);
});

test('a ticket with nothing to say gets its note once there is something', async () => {
  const { w, issue, reply, later } = await noted({}, { summary: 'Hello' });
  assert.equal(await w.outcome(issue), 'skipped nothing_to_say');
  await later(() => reply('Every call returns 401'));
  assert.match(w.noteText(issue), /^Auth: Look/);
});

test('a reply to a done ticket waits until that is reopened', async () => {
  const { w, issue, reply, later } = await noted();
  await later(() => w.site.edit(issue, { resolution: 'Done' }));
  await later(() => reply('It is back: req_9Kd82hs7'));
  assert.equal((await w.runs()).length, 1);
  await later(() => w.site.edit(issue, { resolution: undefined }));
  assert.doesNotMatch(w.noteText(issue), /Missing/);
});

test('a reply is found beyond the comments that search gives, and after an outage of hours', async () => {
  const { w, issue, reply, later } = await noted();
  await later(() => Array.from({ length: 25 }, () => reply('Working on it.', ADA)));
  assert.equal((await w.runs()).length, 1);
  const outage = w.fault(SEARCH, answer(503), Infinity);
  await later(() => reply('It is req_9Kd82hs7'));
  w.now += 5 * HOUR;
  outage.times = 0;
  await later(() => {});
  assert.doesNotMatch(w.noteText(issue), /Missing/);
});

test('a run that a later one has overtaken does not leave its older note', async () => {
  const { w, issue, reply } = await noted();
  reply('It says ECONNRESET');
  await w.poll();
  const [read, held] = [gate(), gate()];
  w.fault(READ, async (_, next) => {
    await next();
    read.open();
    await held.opened;
  });
  const slow = w.run(issue);
  await read.opened;
  reply('It is req_9Kd82hs7');
  await w.poll();
  await w.run(issue);
  held.open();
  await slow;
  await w.drain();
  assert.doesNotMatch(w.noteText(issue), /Missing/);
});

test('a ticket that cannot be read holds up no other, and is not forgotten', async () => {
  const { w, issue, reply, later } = await noted();
  const other = w.ticket();
  await w.cycle();
  const broken = w.fault(new RegExp(`GET /issue/${issue.id}$`), answer(503), Infinity);
  await later(() => {
    for (let n = 0; n < 25; n++) reply('It is req_9Kd82hs7');
    w.site.addComment(other, { author: other.reporter, body: 'It is req_1234abcd' });
  });
  assert.deepEqual(
    [issue, other].map((one) => w.noteText(one).includes('Missing')),
    [true, false],
  );
  for (const times of [Infinity, 0]) {
    w.now += HOUR;
    broken.times = times;
    await w.cycle();
  }
  assert.doesNotMatch(w.noteText(issue), /Missing/);
});

test('a ticket that only its job saw done is followed when it is reopened', async () => {
  const { w, issue, reply, later } = await noted();
  reply('It is req_9Kd82hs7');
  await w.poll();
  w.site.edit(issue, { resolution: 'Done' });
  await w.drain();
  await later(() => w.site.edit(issue, { resolution: undefined }));
  assert.doesNotMatch(w.noteText(issue), /Missing/);
});

test.run();
