import assert from 'node:assert/strict';
import { drainQueue } from '../../lib/app/queue.js';
import { setMode } from '../../lib/jobs/mode.js';
import { retryFailed, retryTicket } from '../../lib/jobs/retry.js';
import { onRunEnded } from '../../lib/worker/task.js';
import { answer, POST, PUT, READ, silence } from '../support/faults.js';
import { onBoth, rejection, test } from '../support/suite.js';
import { createWorld, tasks } from '../support/world.js';

onBoth('checklist: auto-analysis tests pass, from a new ticket to its internal note', async (deployment) => {
  const w = await createWorld({
    deployment,
    policy: `scenarios:
      - name: authentication
        match: { text: [401, 鉴权失败], requestType: Get help }
        runbook: https://wiki.example.com/auth
        steps: [Check the key]
        needs: { name: request id, pattern: 'req_\\w+', ask: Could you send the request id? }
        escalate: Identity team`,
  });
  const issue = w.ticket({ summary: 'It fails', answer: '鉴权失败', requestType: 'Get help' });
  await w.cycle();

  assert.equal(await w.outcome(issue), 'succeeded');
  assert.deepEqual(
    issue.comments.map((comment) => comment.internal),
    [true],
  );
  for (const part of [
    'Authentication',
    '鉴权失败',
    'Could you send the request id',
    'Check the key',
    'Identity team',
  ]) {
    assert.ok(w.noteText(issue).includes(part), part);
  }
  assert.ok(JSON.stringify(issue.comments[0].body).includes('https://wiki.example.com/auth'));
  assert.deepEqual(await w.rows('select * from auto_oncall_queue.jobs'), []);
});

onBoth('the ticket is read again, and skipped if it is now done, gone or elsewhere', async (deployment) => {
  const w = await createWorld({ deployment });
  w.site.addProject('HR');
  const issues = [w.ticket(), w.ticket(), w.ticket()];
  await w.poll();
  w.site.edit(issues[0], { resolution: 'Fixed' });
  w.site.remove(issues[1]);
  w.site.move(issues[2], 'HR');
  await w.drain();

  assert.deepEqual(await Promise.all(issues.map(w.outcome)), ['skipped done', 'skipped gone', 'skipped unwatched']);
  assert.deepEqual(
    (await w.runs()).map((run) => run.status),
    ['skipped', 'skipped', 'skipped'],
  );
  assert.equal(w.count(POST), 0);
});

onBoth('a ticket is not believed gone while its whole project is out of sight', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  await w.poll();
  const { permissions } = w.site.projects.get('SUP');
  permissions.delete('BROWSE_PROJECTS');
  await w.drain();
  assert.equal(await w.outcome(issue), 'waiting jira_unavailable');

  permissions.add('BROWSE_PROJECTS');
  await w.drain();
  assert.equal(await w.outcome(issue), 'succeeded');
});

onBoth('the L1 gate looks at who has the ticket at the time of the analysis', async (deployment) => {
  const w = await createWorld({ deployment, policy: 'l1: { people: [ada@example.com], unassigned: skip }' });
  const issues = [w.ticket(), w.ticket(), w.ticket(), w.ticket()];
  await w.poll();
  issues[0].assignee = { id: 'ada', name: 'Ada', email: 'ada@example.com' };
  issues[1].assignee = { id: 'bo', name: 'Bo', email: 'bo@example.com' };
  issues[2].assignee = { id: 'cy', name: 'Cy' };
  await w.drain();
  assert.deepEqual(await Promise.all(issues.map(w.outcome)), [
    'succeeded',
    'skipped not_l1',
    'skipped l1_unknown',
    'skipped not_l1',
  ]);
});

test('paused jobs wait without asking Jira, and wake on the change', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await setMode(w.context.db, 'paused');
  await w.cycle();
  assert.deepEqual([await w.outcome(issue), w.count(READ)], ['waiting paused', 0]);

  assert.equal(await setMode(w.context.db, 'live'), 1);
  await drainQueue(w.context, tasks);
  assert.equal(await w.outcome(issue), 'succeeded');
});

test('in shadow mode the note is stored, and nothing goes to Jira', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await setMode(w.context.db, 'shadow');
  await w.cycle();
  assert.deepEqual([await w.outcome(issue), issue.comments, await w.claims()], ['skipped shadow', [], []]);
  assert.match(JSON.stringify(await w.rows('select * from auto_oncall_notes')), /Missing: request id/);
});

test('a job that is run twice at once ends once', async () => {
  const w = await createWorld();
  const issue = w.ticket({ summary: 'x' });
  await w.poll();
  w.site.edit(issue, { resolution: 'Fixed' });
  await Promise.all([w.run(issue), w.run(issue), w.run(issue)]);
  assert.equal((await w.runs()).length, 1);
});

test('a retry during a run is not swallowed by that run', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.poll();
  w.fault(POST, (_, next) => retryTicket(w.context, issue.key).then(next));
  await w.run(issue);
  assert.deepEqual([await w.outcome(issue), (await w.mappings()).length, await w.runs()], ['queued', 1, []]);

  await w.drain();
  assert.deepEqual([await w.outcome(issue), issue.comments.length, (await w.runs()).length], ['succeeded', 1, 1]);
});

test('the end of the job, its note and its run commit together', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.poll();
  await w.rows('alter table auto_oncall_runs add constraint refuses check (false)');
  await rejection(w.run(issue));
  assert.deepEqual([await w.outcome(issue), await w.rows('select from auto_oncall_notes')], ['queued', []]);

  await w.rows('alter table auto_oncall_runs drop constraint refuses');
  await w.drain();
  assert.deepEqual([await w.outcome(issue), issue.comments.length], ['succeeded', 1]);
});

test('an error that keeps coming back ends as internal_error, and retry --failed starts afresh', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.poll();
  issue.rawFields = { status: 'nonsense' };
  for (let i = 0; i < 4; i++) await w.drain();
  assert.equal(await w.outcome(issue), 'waiting internal_error');
  await w.drain();
  assert.equal(await w.outcome(issue), 'failed internal_error');

  issue.rawFields = undefined;
  assert.equal((await retryFailed(w.context)).queued, 1);
  await w.drain();
  assert.deepEqual(
    (await w.runs()).map((run) => run.status),
    ['failed', 'succeeded'],
  );
});

test('retry takes a ticket with any decision or none, but not one from another project', async () => {
  const w = await createWorld();
  w.site.addProject('HR');
  const question = w.ticket({ labels: ['question'] });
  await w.poll();
  const unseen = w.ticket({ created: 0 });
  for (const { key } of [question, unseen]) await retryTicket(w.context, key);
  await w.drain();
  assert.deepEqual([question.comments.length, unseen.comments.length], [1, 1]);
  assert.match(
    (await rejection(retryTicket(w.context, w.ticket({ project: 'HR' }).key))).message,
    /AUTO_ONCALL_PROJECTS/,
  );
});

test('no unfinished job is left without a queue job', async () => {
  const w = await createWorld();
  const issues = [w.ticket(), w.ticket()];
  await w.poll();
  await w.rows("select auto_oncall_queue.remove_job('auto-live:v1:SUP-1:initial')");
  await w.rows('select auto_oncall_queue.permanently_fail_jobs(array(select id from auto_oncall_queue.jobs))');
  await w.drain();
  assert.deepEqual(await Promise.all(issues.map(w.outcome)), ['succeeded', 'succeeded']);
  assert.deepEqual(await w.rows('select * from auto_oncall_queue.jobs'), []);
});

test('a subscribed task is queued once per run, in the transaction that ends it', async () => {
  const w = await createWorld();
  const heard = [];
  const withListener = { ...tasks, listen: onRunEnded(({ findings: _, ...run }) => void heard.push(run)) };
  const issues = [w.ticket(), w.ticket()];
  await w.poll();
  w.site.edit(issues[1], { resolution: 'Fixed' });
  await w.rows("alter table auto_oncall_queue._private_jobs add constraint refuses check (payload::text !~ 'runId')");
  await w.drain(withListener);
  assert.deepEqual([await w.runs(), heard], [[], []]);

  await w.rows('alter table auto_oncall_queue._private_jobs drop constraint refuses');
  await w.drain(withListener);
  const expected = (await w.runs()).map((run) => ({
    runId: run.id,
    issueKey: run.issue_key,
    status: run.status,
    code: run.details_json.code ?? null,
    comment: run.jira_internal_comment_json,
  }));
  assert.deepEqual([heard.length, heard.sort((a, b) => a.runId - b.runId)], [2, expected]);
});

onBoth('a ticket that is deleted just before the POST or the PUT is gone, not failed', async (deployment) => {
  const w = await createWorld({ deployment });
  for (const write of [POST, PUT]) {
    const issue = w.ticket();
    if (write === PUT) await w.cycle();
    w.fault(write, (_, next) => w.site.remove(issue) ?? next());
    await retryTicket(w.context, issue.key);
    await w.drain();
    assert.equal(await w.outcome(issue), 'skipped gone');
  }
});

test('retry --failed leaves the jobs of an older trigger version alone', async () => {
  const w = await createWorld();
  const issues = [w.ticket(), w.ticket()];
  w.fault(POST, answer(400), 2);
  await w.cycle();
  await w.restart({ AUTO_ONCALL_TRIGGER_VERSION: 'v2' });
  await retryTicket(w.context, 'SUP-1');
  await w.drain();

  assert.deepEqual(await retryFailed(w.context), { queued: 0, older: ['SUP-2'] });
  await w.drain();
  assert.deepEqual(
    issues.map((issue) => issue.comments.length),
    [1, 0],
  );
});

for (const status of [400, 500]) {
  onBoth(
    `a field that always fails to load with a ${status} blocks neither the poll nor the note`,
    async (deployment) => {
      const w = await createWorld({ deployment });
      const issue = w.ticket({ answer: 'The request id is req_9Kd82hs7' });
      const broken = async (c, next) => {
        const fields = c.req.query('fields') ?? (await c.req.json()).fields.join();
        const isFatal = deployment === 'datacenter' || c.req.query('failFast');
        issue.rawFields = { customfield_10050: undefined, description: undefined };
        return fields.includes('customfield_10050') && isFatal ? answer(status)() : next();
      };
      w.fault(/^GET \/issue\/\d+$|search/, broken, Infinity);
      for (let i = 0; i < 4; i++) await w.cycle();
      assert.equal(await w.outcome(issue), 'succeeded');
      assert.doesNotMatch(w.noteText(issue), /Missing/);
    },
  );
}

test('nor does one that hangs', async () => {
  const w = await createWorld({ deployment: 'datacenter', env: { AUTO_ONCALL_JIRA_TIMEOUT_SECONDS: '1' } });
  const issue = w.ticket();
  await w.poll();
  w.fault(READ, (c, next) => (c.req.query('fields').includes('customfield_10050') ? silence(c) : next()), Infinity);
  for (let i = 0; i < 3; i++) await w.run(issue);
  assert.equal(await w.outcome(issue), 'succeeded');
});

test('a passing failure is not taken for a broken field', async () => {
  const w = await createWorld({ deployment: 'datacenter' });
  const issue = w.ticket({ answer: 'Call req_9Kd82hs7' });
  await w.poll();
  w.fault(READ, answer(502), 3);
  for (let i = 0; i < 3; i++) await w.run(issue);
  assert.match(w.noteText(issue), /9Kd82hs7/);
});

test("a task's error is recorded even if Postgres would refuse its message", async () => {
  const w = await createWorld();
  await w.rows("select auto_oncall_queue.add_job('odd')");
  await w.drain({ ...tasks, odd: () => Promise.reject(new Error('a\0b')) });
  assert.deepEqual(await w.rows('select last_error, attempts from auto_oncall_queue.jobs'), [
    { last_error: 'ab', attempts: 1 },
  ]);
});

test.run();
