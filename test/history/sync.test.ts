import assert from 'node:assert/strict';
import { syncLater, syncProject } from '../../lib/history/sync.js';
import { DAY, HOUR } from '../../lib/support/clock.js';
import { answer, POST, SEARCH } from '../support/faults.js';
import { addResolved, loadPast } from '../support/past.js';
import { onBoth, onPostgres, test } from '../support/suite.js';
import { createWorld, tasks } from '../support/world.js';

const kept = async (w) =>
  (await w.rows('select summary from auto_oncall_history order by created_at')).map((row) => row.summary);
const turn = (w) => tasks.history({}, w.context);
const addPast = (w, count) =>
  Array.from({ length: count }, (_, i) => w.ticket({ summary: `Old ticket ${i}`, created: w.now - (100 - i) * DAY }));

onBoth('the load goes in turns, reports progress, and resumes after a failure', async (deployment) => {
  const w = await createWorld({ deployment });
  w.site.pageSize = 2;
  addPast(w, 30);
  await turn(w);
  const first = (await kept(w)).length;
  assert.ok(first > 5 && first <= 20 && w.logged(/Loading past tickets of SUP: \d+%/).length === 1);

  assert.equal((await kept(w)).at(-1), 'Old ticket 29', 'the newest came first');

  w.fault(SEARCH, (_, next) => next());
  w.fault(SEARCH, answer(503));
  await turn(w);
  w.requests.length = 0;
  await w.restart();
  await turn(w);
  await turn(w);
  assert.equal((await kept(w)).length, 30);
  assert.ok(w.count(SEARCH) < 20, 'it did not start again');
});

test('the load yields to live work', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_CONCURRENCY: '1' } });
  w.site.pageSize = 2;
  addPast(w, 30);
  await syncLater(w.context.db);
  w.fault(SEARCH, async (_, next) => {
    w.ticket();
    await w.poll();
    await next();
  });
  await w.drain();
  assert.ok(
    w.requests.findIndex((request) => POST.test(request)) < w.requests.findLastIndex((request) => SEARCH.test(request)),
  );
});

test('more tickets in one minute than a turn holds do not stall the load', async () => {
  const w = await createWorld();
  w.site.pageSize = 2;
  for (let i = 0; i < 30; i++) w.ticket({ created: w.now - DAY + i });
  await turn(w);
  await turn(w);
  assert.equal((await kept(w)).length, 30);
});

onBoth(
  'edits are followed, secrets are masked, and a ticket that gains a security level leaves',
  async (deployment) => {
    const w = await createWorld({ deployment });
    const issues = addPast(w, 3);
    await turn(w);
    w.now += 3 * HOUR;
    w.site.edit(issues[0], { summary: 'New title, password=Xy12345678', description: 'Hello' });
    w.site.edit(issues[1], { securityLevel: 'Legal' });
    await turn(w);

    assert.deepEqual(await kept(w), ['New title, password=[masked]', 'Old ticket 2']);
    assert.match(w.lastJql, /updated >= /);
    const [{ listed, stored }] = await w.rows(
      'select sum(cardinality(key_terms)) as listed, (select count(*) from auto_oncall_history_terms) as stored from auto_oncall_history',
    );
    assert.equal(stored, listed);
  },
);

test('new tickets join as they are polled, and expire with their notes', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_HISTORY_DAYS: '2' } });
  const issue = w.ticket();
  await w.cycle();
  const stored = async () =>
    Promise.all(
      ['history', 'history_terms', 'notes'].map(
        async (table) => (await w.rows(`select from auto_oncall_${table}`)).length > 0,
      ),
    );
  w.now = issue.created + 2 * DAY;
  await turn(w);
  assert.deepEqual(await stored(), [true, true, true]);

  w.now += HOUR;
  await turn(w);
  assert.deepEqual([await stored(), (await w.runs()).length], [[false, false, false], 1]);
});

test('with 0 days no ticket text is kept, and raising the days loads further back', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_HISTORY_DAYS: '0' } });
  addPast(w, 2);
  const issue = w.ticket();
  await w.cycle();
  await turn(w);
  assert.deepEqual([await kept(w), await w.rows('select from auto_oncall_notes'), issue.comments.length], [[], [], 1]);

  for (const [days, count] of [
    ['50', 1],
    ['180', 3],
  ]) {
    await w.restart({ AUTO_ONCALL_HISTORY_DAYS: days });
    await turn(w);
    assert.equal((await kept(w)).length, count);
  }
});

onPostgres('the history command loads everything, and says how much', async () => {
  const w = await createWorld({ realTime: true });
  w.site.pageSize = 2;
  addPast(w, 20);
  assert.equal((await w.cli('history')).stdout, 'SUP: 20 tickets of the last 1,095 days\n');
});

test('by default tickets are kept for three years, and notes for 180 days', async () => {
  const w = await createWorld();
  for (const days of [1096, 900]) w.ticket({ summary: `${days} days`, created: w.now - days * DAY });
  w.ticket({ summary: 'Today' });
  await w.cycle();
  for (const [days, tickets, notes] of [
    [179, ['900 days', 'Today'], 1],
    [2, ['900 days', 'Today'], 0],
    [15, ['Today'], 0],
  ]) {
    w.now += days * DAY;
    await turn(w);
    assert.deepEqual([await kept(w), (await w.rows('select from auto_oncall_notes')).length], [tickets, notes]);
  }
});

onPostgres("only a project's newest 100,000 tickets are kept, and the load stops there", async () => {
  const w = await createWorld();
  w.site.pageSize = 2;
  addPast(w, 30);
  await w.rows(`insert into auto_oncall_history
      (issue_id, issue_key, project_key, summary, is_resolved, created_at, updated_at, terms_json, key_terms)
    select n, 'SUP-' || n, 'SUP', '', false, now() - interval '1 day', now(), '{"title": [], "body": []}', '{}'
    from generate_series(1000001, 1099997) as n`);
  for await (const _ of syncProject(w.context, 'SUP'));
  const old = await w.rows("select summary from auto_oncall_history where summary <> '' order by created_at");
  assert.deepEqual(
    old.map(({ summary }) => summary),
    ['Old ticket 27', 'Old ticket 28', 'Old ticket 29'],
  );
  assert.ok(w.count(SEARCH) <= 3);
});

test('tickets that an earlier release stored are found until the load has replaced them', async () => {
  const w = await createWorld();
  const old = addResolved(w, 9, { summary: 'Printer jams in tray two' }, 'Replaced the roller.');
  await turn(w);
  await w.rows(`update auto_oncall_history_state set read_version = 3;
    update auto_oncall_history set read_version = 3, terms_json = (terms_json::jsonb - '{key,replies,cites}'::text[])::json`);
  const fault = w.fault(SEARCH, answer(503));
  await turn(w);
  assert.equal(fault.times, 0);
  const issue = w.ticket({ summary: 'The printer jams in tray two' });
  await w.cycle();
  assert.match(w.noteText(issue), new RegExp(`${old.key} .*Replaced the roller`));
});

test('a project that is no longer searched is dropped after a day', async () => {
  const w = await createWorld({ policy: 'similar: { projects: DEV }' });
  w.site.addProject('DEV', 'software');
  w.ticket({ project: 'DEV', summary: 'A bug' });
  await loadPast(w);
  await w.restart({ AUTO_ONCALL_POLICY: undefined });
  for (const [hours, titles] of [
    [23, ['A bug']],
    [2, []],
  ]) {
    w.now += hours * HOUR;
    await turn(w);
    assert.deepEqual(await kept(w), titles);
  }
});

test.run();
