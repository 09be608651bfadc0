import assert from 'node:assert/strict';
import { retryTicket } from '../../lib/jobs/retry.js';
import { DAY, HOUR, MINUTE } from '../../lib/support/clock.js';
import { answer, SEARCH } from '../support/faults.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const COVERS_AUTH =
  'qa: { match: { label: question } }\nscenarios: [{ name: auth, match: { text: 401 } }]\ncoverage: auth';
const queued = (w, task) => w.rows('select * from auto_oncall_queue.jobs where task_identifier = $1', [task]);

onBoth('every ticket gets a decision with a reason, and each moves the cursor', async (deployment) => {
  const w = await createWorld({ deployment, policy: COVERS_AUTH });
  const kinds = {
    enqueued: {},
    done: { resolution: 'Fixed' },
    qa: { labels: ['question'] },
    not_covered: { summary: 'Hello' },
  };
  for (const [decision, details] of Object.entries(kinds)) {
    const issue = w.ticket(details);
    assert.equal((await w.poll()).counts[decision], 1);
    assert.equal(await w.decision(issue), decision);
    assert.equal(await w.cursor(), issue.created);
  }
  assert.deepEqual(
    (await queued(w, 'analyze')).map((job) => job.key),
    ['auto-live:v1:SUP-1:initial'],
  );
  assert.equal(
    (await w.row("select reason from auto_oncall_tickets where decision = 'qa'")).reason,
    'it is a question, by rule 1: label "question"',
  );
});

onBoth('checklist: a too-young issue is skipped without cursor advancement', async (deployment) => {
  const w = await createWorld({ deployment });
  await w.poll();
  const before = await w.cursor();
  const issue = w.ticket({ created: w.now - 5 * MINUTE + 1, resolution: 'Fixed' });

  assert.equal((await w.poll()).counts.too_young, 1);
  assert.equal(await w.decision(issue), undefined);
  assert.equal(await w.cursor(), before);

  w.now += 1;
  await w.poll();
  assert.equal(await w.decision(issue), 'done');
});

onBoth('checklist: a too-young issue stops the current poll from advancing past it', async (deployment) => {
  const w = await createWorld({ deployment });
  const old = w.ticket();
  const young = w.ticket({ created: w.now - 2 * MINUTE });
  const younger = w.ticket({ created: w.now - MINUTE, resolution: 'Fixed' });
  await w.poll();

  assert.equal(await w.cursor(), old.created);
  assert.deepEqual([await w.decision(young), await w.decision(younger)], [undefined, undefined]);
  const [next] = await queued(w, 'poll');
  assert.equal(next.key, 'poll:age:SUP');
  assert.equal(next.run_at - next.created_at, 3 * MINUTE);
});

onBoth('checklist: a stale overlap issue cannot starve a later current candidate', async (deployment) => {
  const w = await createWorld({ deployment, env: { AUTO_ONCALL_POLL_BATCH_SIZE: '1' } });
  w.site.pageSize = 3;
  for (let i = 0; i < 4; i++) w.ticket();
  await w.poll();
  for (let i = 0; i < 4; i++) w.ticket({ created: w.now - 20 * MINUTE, updated: w.now });
  const current = w.ticket();

  const { counts } = await w.poll();
  assert.equal(await w.decision(current), 'enqueued');
  assert.deepEqual([counts.enqueued, counts.duplicate, counts.stale], [1, 4, 4]);
});

onBoth('checklist: an old created ticket with a newer Jira update is not enqueued', async (deployment) => {
  const w = await createWorld({ deployment, env: { AUTO_ONCALL_JQL: 'labels = api ORDER BY updated DESC' } });
  const old = w.ticket({ created: w.now - 20 * MINUTE });
  const newer = w.ticket({ labels: ['api'] });
  await w.poll();
  w.site.edit(old, { labels: ['api'] });
  await w.poll();

  assert.equal(await w.decision(old), 'stale');
  assert.equal(await w.job(old), undefined);
  assert.equal(await w.cursor(), newer.created);
});

onBoth('checklist: existing jobs are duplicates before scenario-based coverage can enqueue', async (deployment) => {
  const w = await createWorld({ deployment, policy: COVERS_AUTH });
  const issues = [w.ticket(), w.ticket({ summary: 'Not covered' })];
  for (const { key } of issues) await retryTicket(w.context, key);
  // Classifying would read this.
  Object.defineProperty(w.context.policy, 'scenarios', { get: () => assert.fail('classified') });

  const { counts, errors } = await w.poll();
  assert.deepEqual([counts.duplicate, counts.enqueued, errors], [2, 0, {}]);
  assert.equal((await queued(w, 'analyze')).length, 2);
  assert.equal(await w.cursor(), issues[1].created);
});

test('a ticket shown late is new work if it was last touched within the minimum age, and stale a moment past it', async () => {
  const w = await createWorld();
  w.ticket();
  await w.poll();
  const created = w.now - 20 * MINUTE;
  const untouched = w.ticket({ created, updated: created + 5 * MINUTE });
  const touched = w.ticket({ created, updated: created + 5 * MINUTE + 1 });
  await w.poll();
  assert.deepEqual([await w.decision(untouched), await w.decision(touched)], ['enqueued', 'stale']);
});

test('the floor is the first poll, even one that fails, and nothing at or before it is picked up', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_START_AT: '' } });
  const [at, after] = [w.ticket({ created: w.now }), w.ticket({ created: w.now + 1 })];
  w.fault(/serverInfo/, answer(503));
  assert.ok((await w.poll()).errors.SUP);

  w.now += HOUR;
  await w.poll({ wide: true });
  assert.deepEqual([await w.decision(at), await w.decision(after)], [undefined, 'enqueued']);
});

test('START_AT backdates only the first poll, and later can only raise the floor', async () => {
  const w = await createWorld();
  const floors = async () =>
    (await w.rows('select floor_at from auto_oncall_poll_state order by project_key')).map(
      (row) => w.now - row.floor_at,
    );
  w.site.addProject('NEW');
  await w.poll();
  await w.restart({ AUTO_ONCALL_PROJECTS: 'SUP,NEW', AUTO_ONCALL_START_AT: new Date(w.now - 9 * DAY).toISOString() });
  await w.poll();
  assert.deepEqual(await floors(), [0, 3 * DAY]);

  await w.restart({ AUTO_ONCALL_START_AT: new Date(w.now - DAY).toISOString() });
  await w.poll();
  assert.deepEqual(await floors(), [0, DAY]);
});

test('a wider filter does not flood: older undecided tickets are stale', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_JQL: 'labels = api' } });
  const [old, recent] = [w.ticket({ created: w.now - 20 * MINUTE - 1 }), w.ticket({ created: w.now - 20 * MINUTE })];
  await w.poll();
  await w.restart({ AUTO_ONCALL_JQL: '' });
  await w.poll();
  assert.deepEqual([await w.decision(old), await w.decision(recent)], ['stale', 'enqueued']);
});

test('the search is for one project from the overlap on, whatever the status', async () => {
  const w = await createWorld({
    env: { AUTO_ONCALL_START_AT: '2026-06-01T00:00Z', AUTO_ONCALL_JQL: 'priority = Medium OR labels = x order by key' },
  });
  w.site.timeZone = 'Asia/Shanghai';
  w.ticket({ created: Date.parse('2026-06-01T12:00:30Z') });
  await w.poll();
  await w.poll();
  assert.equal(
    w.lastJql,
    'project = "SUP" AND (priority = Medium OR labels = x) AND created >= "2026-06-01 19:45" ORDER BY created ASC, key ASC',
  );
});

test('reopening a done ticket changes nothing', async () => {
  const w = await createWorld();
  const issue = w.ticket({ resolution: 'Fixed' });
  await w.poll();
  w.site.edit(issue, { resolution: undefined });
  await w.poll({ wide: true });
  assert.deepEqual([await w.decision(issue), await w.job(issue)], ['done', undefined]);
});

test('a batch commits whole or not at all', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_POLL_BATCH_SIZE: '2' } });
  const issues = [w.ticket(), w.ticket(), w.ticket(), w.ticket()];
  await w.rows("alter table auto_oncall_ticket_jobs add constraint no_fourth check (issue_key <> 'SUP-4')");
  assert.ok((await w.poll()).errors.SUP);
  assert.deepEqual(await Promise.all(issues.map(w.decision)), ['enqueued', 'enqueued', undefined, undefined]);
  assert.equal(await w.cursor(), issues[1].created);
  assert.equal((await queued(w, 'analyze')).length, 2);
});

test('polls at the same time decide each ticket once', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_POLL_BATCH_SIZE: '7' } });
  for (let i = 0; i < 60; i++) w.ticket();
  const results = await Promise.all([w.poll(), w.poll(), w.poll({ wide: true })]);
  assert.deepEqual(
    results.map(({ errors }) => errors),
    [{}, {}, {}],
  );
  assert.equal(
    results.reduce((sum, { counts }) => sum + counts.enqueued, 0),
    60,
  );
  assert.equal((await queued(w, 'analyze')).length, 60);
});

test("one project's failure stops no other", async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_PROJECTS: 'IT,SUP' } });
  w.site.addProject('IT');
  const issue = w.ticket();
  w.fault(SEARCH, answer(500));
  assert.deepEqual(Object.keys((await w.poll()).errors), ['IT']);
  assert.equal(await w.decision(issue), 'enqueued');
});

onBoth('an idle poll of one project makes two requests', async (deployment) => {
  const w = await createWorld({ deployment });
  await w.poll();
  w.requests.length = 0;
  await w.poll();
  assert.equal(w.requests.length, 2);
});

test('a mistyped project or filter fails the poll, and costs no ticket once it is corrected', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_PROJECTS: 'SUPP' } });
  const first = w.ticket({ created: w.now - 2 * HOUR });
  assert.match((await w.poll()).errors.SUPP, /no project SUPP/);
  await w.restart({ AUTO_ONCALL_PROJECTS: 'SUP' });
  await w.poll();

  const second = w.ticket({ created: w.now - HOUR });
  await w.restart({ AUTO_ONCALL_JQL: 'lables = x' });
  assert.match((await w.poll()).errors.SUP, /lables/);
  await w.restart({ AUTO_ONCALL_JQL: '' });
  await w.poll();
  assert.deepEqual([await w.decision(first), await w.decision(second)], ['enqueued', 'enqueued']);
});

test.run();
