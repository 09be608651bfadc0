import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { dryRunWrite } from '../../lib/analysis/on-demand.js';
import { listTickets } from '../../lib/inspect/activity.js';
import { explain } from '../../lib/inspect/explain/explain.js';
import { readStatus } from '../../lib/inspect/status/status.js';
import { setMode } from '../../lib/jobs/mode.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { DAY, HOUR, MINUTE } from '../../lib/support/clock.js';
import { parseIssueKey } from '../../lib/ticket/key.js';
import { drop, POST } from '../support/faults.js';
import { onBoth, onPostgres, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

/** SUP-1 has its note, SUP-2 failed, SUP-3 has an open claim, SUP-4 is a question and SUP-5 is stale. */
async function troubledWorld(options) {
  const w = await createWorld(options);
  const issues = [w.ticket(), w.ticket()];
  await w.cycle();
  issues[1].comments.length = 0;
  await retryTicket(w.context, 'SUP-2');
  w.fault(POST, drop);
  w.ticket();
  w.ticket({ requestType: 'Ask a question' });
  w.ticket({ created: w.now - 20 * MINUTE, updated: w.now });
  await w.cycle();
  return w;
}

test('status lists what needs a person, each with its next command, until it is dealt with', async () => {
  const w = await troubledWorld();
  const todo = async () => (await readStatus(w.context)).attention.map(({ kind, next }) => `${kind}: ${next}`);
  assert.deepEqual(await todo(), [
    'open_claim: undefined',
    'failed: auto-oncall retry --unlink SUP-2',
    'stale: auto-oncall retry SUP-5',
  ]);
  await retryTicket(w.context, 'SUP-5');
  await w.ageClaims(301);
  await w.drain();
  assert.equal((await todo()).length, 1);
});

test('status tells of an automatic pause, a failing poll and a missing worker', async () => {
  const w = await createWorld();
  w.site.honoursInternal = false;
  w.ticket();
  await w.cycle();
  w.site.token = 'expired';
  await w.poll();
  w.now += HOUR;
  const { attention } = await readStatus(w.context);
  assert.match(
    attention.map(({ problem }) => problem).join('\n'),
    /paused.*SUP-1 public.*\nNo worker.*\nPolls of SUP are failing.*Jira rejected the login/,
  );
});

onPostgres('status and explain, for people and as JSON, and the same in the SQL view', async () => {
  const w = await troubledWorld({ realTime: true });
  assert.match(
    (await w.cli('status')).stdout,
    /^Mode +live.*Tickets +question filter: 1, seen too late: 1, picked up: 3.*SUP +\d+ s ago +10 min.*Needs a person.*next: auto-oncall retry SUP-5/s,
  );
  const status = JSON.parse((await w.cli('status', '--json')).stdout);
  assert.deepEqual(
    [status.mode, status.counts.jobs, status.pending.openClaims],
    ['live', { succeeded: 1, failed: 1, waiting: 1 }, 1],
  );

  assert.match(
    (await w.cli('explain', 'sup-4')).stdout,
    /^SUP-4: It has no note.*a question, by rule 1: request type "Ask a question".*auto-oncall retry SUP-4.*Question filter/s,
  );
  assert.match(
    (await w.cli('explain', 'SUP-2')).stdout,
    /deleted in Jira.*Note written.*Failed \(stale_comment\).*│ Missing: request id/s,
  );
  const json = JSON.parse((await w.cli('explain', 'SUP-1', '--json')).stdout);
  const row = await w.row("select * from auto_oncall_ticket_status where issue_key = 'SUP-1'");
  assert.deepEqual(
    [json.reason, json.job.status, json.comment.url, json.note, json.runs],
    [row.reason, 'succeeded', row.comment_url, row.note, row.runs],
  );
  assert.equal(row.reason, 'authentication, by rule 1: text "401"');
});

onPostgres('status and explain change nothing, even where migrations are pending', async () => {
  const w = await createWorld({ empty: true });
  const { code, stderr } = await w.cli('status');
  assert.deepEqual([code, await w.rows("select from pg_tables where tablename ~ 'oncall'")], [1, []]);
  assert.match(stderr, /auto-oncall migrate/);
});

onBoth('for a ticket that was never polled, explain says why not', async (deployment) => {
  const w = await createWorld({ deployment, env: { AUTO_ONCALL_JQL: 'priority != Low' } });
  w.site.addProject('HR');
  const why = async ({ key }) => (await explain(w.context, key)).answer;
  assert.match(await why(w.ticket()), /SUP has never been polled/);
  await w.poll();
  const cases = [
    [{ project: 'HR' }, /HR is not in AUTO_ONCALL_PROJECTS/],
    [{ created: w.now - 4 * DAY }, /before watching began/],
    [{ priority: 'Low' }, /does not match AUTO_ONCALL_JQL: priority != Low/],
    [{ searchableAt: w.now + 1 }, /search does not show it yet/],
    [{ created: w.now - MINUTE }, /too young/],
    [{ created: w.now - 2 * DAY }, /more than a day behind/],
    [{ created: w.now - HOUR }, /wide poll will find it/],
    [{}, /next one will/],
  ];
  for (const [details, expected] of cases) assert.match(await why(w.ticket(details)), expected);
  assert.match(await why({ key: 'SUP-999' }), /no such ticket/);
  w.site.token = 'expired';
  assert.match(await why({ key: 'SUP-999' }), /could not be asked why.*rejected the login/);
});

test('explain follows a ticket that has moved, and one that was retried without being polled', async () => {
  const w = await createWorld();
  w.site.addProject('HR');
  const moved = w.ticket();
  await w.poll();
  await retryTicket(w.context, w.ticket().key);
  await w.drain();
  w.site.move(moved, 'HR');
  assert.equal((await explain(w.context, 'SUP-2')).answer, 'It has its note.');
  for (const key of ['HR-1', 'SUP-1']) {
    const { answer, events } = await explain(w.context, key);
    assert.deepEqual([answer, events.at(-1).title], ['It has its note. It has moved from SUP-1 to HR-1.', 'Moved']);
  }
});

test('for a ticket that moved before any poll, either key gives the reason that holds now', async () => {
  const w = await createWorld();
  w.site.addProject('HR');
  await w.poll();
  const [out, into] = [w.ticket(), w.ticket({ project: 'HR', created: w.now - 4 * DAY })];
  w.site.move(out, 'HR');
  w.site.move(into, 'SUP');
  const why = async (key) => (await explain(w.context, key)).answer;
  assert.match(await why('SUP-1'), /HR is not in AUTO_ONCALL_PROJECTS.*moved from SUP-1 to HR-2/);
  assert.match(await why('HR-1'), /before watching began.*moved from HR-1 to SUP-2/);
  assert.match(await why('SUP-2'), /before watching began/);
});

onBoth(
  'explain tells of a deleted ticket and an edited note, and shows the note that was written by hand',
  async (deployment) => {
    const w = await createWorld({ deployment });
    const [deleted, edited, secret] = [w.ticket(), w.ticket(), w.ticket()];
    await w.cycle();
    await setMode(w.context.db, 'shadow');
    const shadowed = w.ticket({ summary: 'Printer jams' });
    await w.cycle();
    await setMode(w.context.db, 'live');
    w.site.remove(deleted);
    edited.comments[0].editor = { id: 'ada', name: 'Ada' };
    secret.securityLevel = 'HR only';
    w.site.edit(shadowed, { summary: 'HTTP 429 Too Many Requests' });
    await dryRunWrite(w.context, shadowed.key);

    const [first, second, third, fourth] = await Promise.all([1, 2, 3, 4].map((n) => explain(w.context, `SUP-${n}`)));
    assert.deepEqual([/^Jira no longer shows/.test(first.answer), first.next], [true, undefined]);
    assert.match(second.answer, /a person has edited/);
    assert.deepEqual([third.summary, third.note], [undefined, null]);
    assert.deepEqual(
      [fourth.answer, fourth.isShadow, fourth.summary],
      ['It has its note.', false, 'HTTP 429 Too Many Requests'],
    );
    assert.match(fourth.note, /Facts: 429 Too Many/);
  },
);

test('explain tells of a note that became public, of one under an earlier version, and that no worker is running', async () => {
  const w = await createWorld();
  const [shared, kept] = [w.ticket(), w.ticket()];
  await w.cycle();
  shared.comments[0].internal = false;
  assert.match((await explain(w.context, shared.key)).answer, /customers can see it/);

  await w.restart({ AUTO_ONCALL_TRIGGER_VERSION: 'v2' });
  await setMode(w.context.db, 'shadow');
  await retryTicket(w.context, kept.key);
  assert.match((await explain(w.context, kept.key)).answer, /^It has its note.*in line.*no worker is running/);
  await w.drain();
  await setMode(w.context.db, 'paused');
  assert.equal((await readStatus(w.context)).attention[0].next, 'auto-oncall mode shadow');
  await setMode(w.context.db, 'live', { force: true });
  const { answer, next } = await explain(w.context, kept.key);
  assert.deepEqual([/^It has its note.*stored and not sent/.test(answer), next], [true, undefined]);
});

test('a ticket that has moved is found by the key of its job, and shows nothing of an unwatched project', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_PROJECTS: 'SUP,API' } });
  for (const project of ['API', 'HR']) w.site.addProject(project);
  const issue = w.ticket({ labels: ['question'] });
  await w.poll();
  w.site.move(issue, 'API');
  await retryTicket(w.context, 'API-1');
  assert.equal((await listTickets(w.context, { keys: ['API-1'] }, 10)).length, 1);
  w.site.move(issue, 'HR');
  issue.summary = 'A dismissal';
  assert.equal((await explain(w.context, 'API-1')).summary, 'Calls return 401');
});

test("a key is found in any of a ticket's addresses", () => {
  const site = 'https://example.atlassian.net';
  for (const typed of [
    `${site}/jira/servicedesk/projects/SUP/queues/custom/1/SUP-2`,
    `${site}/servicedesk/customer/portal/1/SUP-2?created=true`,
    `${site}/jira/software/c/projects/SUP/boards/1?modal=detail&selectedIssue=SUP-2#top`,
    `${site}/browse/SUP-9?selectedIssue=SUP-2`,
    `${site}/browse/SUP-2?jql=key%20in%20(SUP-7,SUP-8)`,
    ' example.atlassian.net/browse/sup-2/ ',
    'jira-1:8080/jira/projects/SUP/issues/SUP-2',
  ])
    assert.equal(parseIssueKey(typed), 'SUP-2', typed);
  for (const typed of [`${site}/jira/servicedesk/projects/SUP/queues/custom/1`, 'http://jira-1/browse', '../SUP-2'])
    assert.throws(() => parseIssueKey(typed), /not a ticket key/);
});

test('status makes no embedded database, and needs no policy', async () => {
  const w = await createWorld({ empty: true });
  const { code, stderr } = await w.spawn(['status'], {
    DATABASE_URL: '',
    AUTO_ONCALL_DATA_DIR: '',
    AUTO_ONCALL_POLICY: 'none.yaml',
  }).exited;
  assert.deepEqual([code, readdirSync(w.folder)], [1, []]);
  assert.match(stderr, /There is no database/);
});

test('the reason for an automatic pause outlasts a change to shadow', async () => {
  const w = await createWorld();
  w.site.honoursInternal = false;
  w.ticket();
  await w.cycle();
  for (const [mode, isTold] of [
    ['shadow', true],
    ['live', false],
  ]) {
    await setMode(w.context.db, mode, { force: true });
    assert.equal(
      (await readStatus(w.context)).attention.some(({ kind }) => kind === 'paused'),
      isTold,
    );
  }
});

test.run();
