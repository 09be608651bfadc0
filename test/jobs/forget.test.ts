import assert from 'node:assert/strict';
import { dryRun, dryRunWrite } from '../../lib/analysis/on-demand.js';
import { prepareDatabase } from '../../lib/app/database.js';
import { syncLater } from '../../lib/history/sync.js';
import { listPage } from '../../lib/http/dashboard/list.js';
import { overviewPage } from '../../lib/http/dashboard/overview.js';
import { reviewPage } from '../../lib/http/dashboard/review.js';
import { ticketPage } from '../../lib/http/dashboard/ticket.js';
import { onRunEnded } from '../../lib/index.js';
import { explain } from '../../lib/inspect/explain/explain.js';
import { forgetTicket } from '../../lib/jobs/forget.js';
import { forgetIfHidden } from '../../lib/jobs/hidden.js';
import { setMode } from '../../lib/jobs/mode.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { DAY, HOUR } from '../../lib/support/clock.js';
import { everythingStored } from '../support/dump.js';
import { PUT, READ } from '../support/faults.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld, tasks } from '../support/world.js';

const ROTATION = {
  summary: 'Orders API returns 401 after key rotation',
  description: 'POST /v1/orders says invalid_token.',
};

/** A resolved ticket with a note of its own, and a later one whose note quotes it. Only the first says "zebra". */
async function quoted(options) {
  const w = await createWorld(options);
  const past = w.ticket({ ...ROTATION, summary: `${ROTATION.summary}, zebra`, answer: 'zebra', created: w.now - DAY });
  await w.cycle();
  w.site.addComment(past, { author: { id: 'ada', name: 'Ada' }, body: 'Flushed the zebra cache.' });
  w.site.edit(past, { resolution: 'Fixed', assignee: { id: 'ada', name: 'Ada' } });
  const later = w.ticket(ROTATION);
  await w.cycle();
  assert.match(w.noteText(later), /Flushed the zebra cache/);
  return { w, past, later };
}

async function sync(w) {
  await syncLater(w.context.db);
  await w.drain();
  await w.drain();
}

async function assertForgotten(w, later) {
  assert.equal(w.notes(later).length, 1);
  assert.doesNotMatch(w.noteText(later), /zebra|SUP-1/);
  assert.doesNotMatch(await everythingStored(w), /zebra/);
}

onBoth('forget erases a ticket for good, and rewrites the note that quotes it, done or not', async (deployment) => {
  const { w, past, later } = await quoted({ deployment });
  w.site.edit(later, { resolution: 'Fixed' });
  const { code, stdout, stderr } = await w.cli('forget', 'sup-1', 'SUP-99');
  assert.equal(code, 1);
  assert.match(stdout, /Forgot SUP-1\.\nQueued 1 note/);
  assert.match(stderr, /SUP-99 was not forgotten/);
  assert.doesNotMatch(await everythingStored(w), /zebra/);
  await w.drain();

  w.site.edit(past, { resolution: undefined, updated: w.now + HOUR });
  await retryTicket(w.context, past.key);
  await sync(w);
  await assertForgotten(w, later);
  assert.equal((await w.job(later)).generation, 2);
});

test('a note is rewritten after its stored copy has expired, and once shadow mode ends', async () => {
  const { w, past, later } = await quoted();
  await w.rows('delete from auto_oncall_notes');
  await setMode(w.context.db, 'shadow');
  await forgetTicket(w.context, past.key);
  await sync(w);
  assert.match(w.noteText(later), /zebra/);
  await setMode(w.context.db, 'live');
  await sync(w);
  await assertForgotten(w, later);
});

test('forgetting gives no note to a ticket that had one only in shadow', async () => {
  const w = await createWorld();
  await setMode(w.context.db, 'shadow');
  const [past, later] = [w.ticket({ ...ROTATION, summary: `${ROTATION.summary}, zebra` }), w.ticket(ROTATION)];
  await w.cycle();
  await setMode(w.context.db, 'live');
  assert.equal(await forgetTicket(w.context, past.key), 0);
  await sync(w);
  assert.deepEqual(w.notes(later), []);
  assert.doesNotMatch(await everythingStored(w), /zebra/);
});

for (const restriction of [{ securityLevel: 'HR' }, { restrictedTo: 'Administrators' }]) {
  test(`a ticket that gains ${Object.keys(restriction)} is forgotten by itself, until it is open again`, async () => {
    const { w, past, later } = await quoted();
    w.site.edit(past, restriction);
    await sync(w);
    await assertForgotten(w, later);

    w.site.edit(past, { securityLevel: undefined, restrictedTo: undefined, updated: w.now + HOUR });
    await sync(w);
    assert.match((await dryRun(w.context, later.key)).text, /zebra/);
  });
}

onBoth('a ticket that is found deleted is forgotten, and one that search only lost is not', async (deployment) => {
  const { w, past, later } = await quoted({ deployment });
  past.searchableAt = Infinity;
  w.ticket(ROTATION);
  await w.cycle();
  await w.drain();
  assert.match(w.noteText(later), /zebra/);

  w.site.remove(past);
  w.ticket(ROTATION);
  await w.cycle();
  await sync(w);
  await assertForgotten(w, later);
});

test('where search is silent on a restriction, the ticket itself is read before it is quoted', async () => {
  const w = await createWorld();
  w.site.searchDrops = ['security', 'issuerestriction'];
  const old = (details) => w.ticket({ ...ROTATION, resolution: 'Fixed', created: w.now - 5 * DAY, ...details });
  const [open] = [old(), old({ securityLevel: 'HR' }), old({ restrictedTo: 'Administrators' })];
  await sync(w);
  const issue = w.ticket(ROTATION);
  const similar = async () => (await dryRun(w.context, issue.key)).analysis.similar.map(({ key }) => key);
  assert.deepEqual(await similar(), [open.key]);

  w.site.searchDrops = [];
  w.requests.length = 0;
  assert.deepEqual([await similar(), w.count(READ)], [[open.key], 1]);
});

test('what version 0.1.0 stored is masked again, and the words of the policy are left alone', async () => {
  const { w, later } = await quoted();
  const line = (label, text) => ({ type: 'paragraph', spans: [{ strong: label }, text] });
  const quote =
    ' "Card 4111 1111 1111 1111", Fixed. Last agent comment: "Cache flushed. I have reset your password to Tulip!9042"';
  const note = [
    line('Facts:', ' 401 · PIN: 4821 · req_9Kd82hs7'),
    { type: 'code', text: '  File "a.py", line 3, in main\n    server.login("pat", "plover")' },
    { type: 'list', ordered: false, items: [[{ link: 'SUP-1', href: 'https://example.com/SUP-1' }, quote]] },
    line('Escalate to:', ' ops@example.com'),
  ];
  await w.rows('update auto_oncall_notes set findings_json = null, document_json = $1, text = $2', [
    JSON.stringify(note),
    quote,
  ]);
  await w.rows("update auto_oncall_history set read_version = 1, summary = 'Card 4111 1111 1111 1111'");
  await w.rows('update auto_oncall_installation set is_remasked = false');
  await prepareDatabase(w.context);

  assert.doesNotMatch(await everythingStored(w), /4111 1111|Tulip|PIN: 4821|plover/);
  const { note: text } = await w.row('select note from auto_oncall_ticket_status where issue_id = $1', [later.id]);
  assert.match(text, /401 · PIN: \[masked\] · req_9Kd82hs7.*"Cache flushed\.".*ops@example\.com/s);
  await sync(w);
  assert.deepEqual(await w.rows('select from auto_oncall_history where read_version = 1'), []);
});

onBoth("a ticket that leaves the account's sight is forgotten by the next load of the history", async (deployment) => {
  const { w, past, later } = await quoted({ deployment });
  w.site.remove(past);
  await sync(w);
  await assertForgotten(w, later);
});

test('so is a quoted one that is older than the history, by the `history` command too', async () => {
  const { w, past, later } = await quoted();
  await w.rows('delete from auto_oncall_notes where job_id = $1', [(await w.job(past)).id]);
  for (const table of ['history', 'tickets', 'ticket_jobs'])
    await w.rows(`delete from auto_oncall_${table} where issue_key = $1`, [past.key]);
  w.site.remove(past);
  assert.equal((await w.cli('history')).code, 0);
  await w.drain();
  await assertForgotten(w, later);
});

test('one that no note names is forgotten within a day, and nothing is when the whole project is hidden', async () => {
  const w = await createWorld();
  w.site.addProject('DEV');
  const [hidden, moved] = ['zebra', 'moved', 'kept'].map((summary) => w.ticket({ summary, created: w.now - 30 * DAY }));
  await sync(w);
  const kept = async () =>
    (await w.rows('select summary from auto_oncall_history order by 1')).map((row) => row.summary);
  const { permissions } = w.site.projects.get('SUP');
  permissions.delete('BROWSE_PROJECTS');
  w.now += DAY;
  await sync(w);
  assert.deepEqual(await kept(), ['kept', 'moved', 'zebra']);

  permissions.add('BROWSE_PROJECTS');
  w.site.remove(hidden);
  w.site.move(moved, 'DEV');
  w.requests.length = 0;
  await sync(w);
  assert.deepEqual([await kept(), w.count(READ)], [['kept', 'moved'], 1]);
});

test('a moved ticket is forgotten once it is deleted, whichever of its projects is hidden', async () => {
  for (const hidden of ['SUP', 'DEV']) {
    const w = await createWorld({ env: { AUTO_ONCALL_PROJECTS: 'SUP,DEV' } });
    w.site.addProject('DEV');
    const moved = w.ticket({ summary: 'zebra' });
    await w.cycle();
    w.site.move(moved, 'DEV');
    await sync(w);
    w.site.remove(moved);
    w.site.projects.get(hidden).permissions.delete('BROWSE_PROJECTS');
    await forgetIfHidden(w.context, moved.id);
    assert.doesNotMatch(await everythingStored(w), /zebra/);
  }
});

test('no page shows a ticket that Jira now hides, or a note that quotes it, even before a load', async () => {
  const pages = [
    (w) => listPage(w.context, new URLSearchParams()),
    (w) => overviewPage(w.context, 'day', false),
    (w) => reviewPage(w.context, { key: 'SUP-1' }, ''),
    (w) => reviewPage(w.context, { key: 'SUP-2' }, ''),
    (w) => ticketPage(w.context, 'SUP-1', ''),
    (w) => ticketPage(w.context, 'SUP-2', ''),
    async (w) => JSON.stringify(await explain(w.context, 'SUP-2')),
  ];
  for (const hide of [(w, past) => w.site.remove(past), (w, past) => w.site.edit(past, { securityLevel: 'HR' })]) {
    for (const page of pages) {
      const { w, past } = await quoted();
      assert.match(String(await page(w)), /zebra/, String(page));
      hide(w, past);
      assert.doesNotMatch(String(await page(w)), /zebra/, String(page));
    }
  }
});

test('a ticket that is forgotten while the rewrite for another runs leaves that note too', async () => {
  for (const moment of ['analysis', 'write']) {
    const { w, past, later } = await quoted();
    const assignee = { id: 'ada', name: 'Ada' };
    const other = w.ticket({ ...ROTATION, created: w.now - 2 * DAY, resolution: 'Fixed', assignee });
    w.site.addComment(other, { author: assignee, body: 'Restarted the okapi gateway.' });
    w.site.edit(other, {});
    await sync(w);
    await forgetTicket(w.context, past.key);
    const forgetOther = () => forgetTicket(w.context, other.key);
    if (moment === 'write') w.fault(PUT, (_, next) => forgetOther().then(next));
    else w.context.analyzer = ({ findings }) => (findings.similar.length > 0 ? forgetOther().then(() => ({})) : {});
    await w.drain();
    assert.doesNotMatch(await everythingStored(w), /okapi/);
    await w.drain();
    assert.doesNotMatch(w.noteText(later), /okapi|zebra/);
    assert.equal(w.count(PUT), moment === 'write' ? 2 : 1);
  }
});

test('a comment that `analyze --write` wrote is rewritten too', async () => {
  const { w, past } = await quoted();
  const byHand = w.ticket(ROTATION);
  await dryRunWrite(w.context, byHand.key);
  assert.match(w.noteText(byHand), /zebra/);
  await forgetTicket(w.context, past.key);
  await w.drain();
  await assertForgotten(w, byHand);
});

test("a failing subscriber's job keeps no text of a forgotten or restricted ticket", async () => {
  const { w, past } = await quoted();
  const told = [];
  const failing = onRunEnded(({ issueKey, findings }) => {
    told.push([issueKey, findings.scenario, /zebra|okapi/.test(JSON.stringify(findings))]);
    throw new Error('The chat is down.');
  });
  const issues = [w.ticket(ROTATION), w.ticket({ summary: 'Gets HTTP 401', answer: 'okapi', securityLevel: 'HR' })];
  await w.poll();
  await w.drain({ ...tasks, failing });
  const hadText = () => issues.map(({ key }) => told.findLast(([issueKey]) => issueKey === key).slice(1));
  const { scenario } = await w.job(issues[0]);
  assert.deepEqual(hadText(), [
    [scenario, true],
    [scenario, false],
  ]);

  await forgetTicket(w.context, past.key);
  const queue = JSON.stringify(await w.rows('select * from auto_oncall_queue._private_jobs'));
  assert.doesNotMatch(queue + (await everythingStored(w)), /zebra|okapi/);
  await w.drain({ ...tasks, failing });
  assert.deepEqual(hadText()[0], [scenario, false]);
});

test.run();
