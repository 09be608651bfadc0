// Which events are told, how often, and when their alerts end.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { dryRunWrite } from '../../lib/analysis/on-demand.js';
import { prepareProjects } from '../../lib/app/start.js';
import { explain } from '../../lib/inspect/explain/explain.js';
import { readStatus } from '../../lib/inspect/status/status.js';
import { forgetTicket } from '../../lib/jobs/forget.js';
import { setMode } from '../../lib/jobs/mode.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { DAY, HOUR, MINUTE } from '../../lib/support/clock.js';
import { answer, READ, silence } from '../support/faults.js';
import { startService } from '../support/service.js';
import { afterwards, onBoth, test, until } from '../support/suite.js';
import { workHere } from '../support/worker.js';
import { customer, desk, P1 } from './desk.js';

onBoth('an old P1 pages nobody, whatever touches it', async (deployment) => {
  const { w, p1, work, later, sent, restartWith } = await desk({ deployment });
  const issue = p1({ created: w.now - 5 * DAY, updated: w.now - MINUTE });
  await work();
  await later(MINUTE, () => w.site.addComment(issue, { author: issue.reporter, body: 'Thanks, all working' }));
  await later(MINUTE, () => retryTicket(w.context, issue.key));
  await restartWith({ channel: 'renamed', flags: P1.replace('P1', 'Top') });
  await later(MINUTE, () => w.site.addComment(issue, { author: issue.reporter, body: 'Really, thanks' }));
  assert.deepEqual([sent(), issue.labels, w.notes(issue).length], [[], ['paged'], 1]);
  assert.deepEqual(
    (await readStatus(w.context)).attention.filter(({ kind }) => kind === 'notify'),
    [],
  );
});

test('a new flag is no news of the tickets that match it already, and takes effect for later changes', async () => {
  const { w, work, later, sent, restartWith } = await desk();
  const [high, medium] = ['High', 'Medium'].map((priority) => w.ticket({ priority, created: w.now - DAY }));
  await work();
  await later(HOUR);
  await restartWith({ flags: 'name: P2, match: { priority: High }' });
  await later(MINUTE, () => w.site.addComment(high, { author: high.reporter, body: 'Any news?' }));
  await later(MINUTE, () => w.site.edit(medium, { priority: 'High' }));
  assert.deepEqual(sent(), [`trigger ticket:${medium.key}`]);
});

test('an address is told once, whatever its channel is called, and its alert is resolved under the new name', async () => {
  const { w, p1, work, later, sent, restartWith } = await desk();
  const issue = p1();
  await work();
  await restartWith({ channel: 'renamed' });
  await later(MINUTE, () => retryTicket(w.context, issue.key));
  await later(MINUTE, () => w.site.edit(issue, { resolution: 'Done' }));
  assert.deepEqual(sent(), ['trigger ticket:SUP-1', 'resolve ticket:SUP-1']);
});

test('a message that is waiting follows its channel to a new name', async () => {
  const { w, p1, sent, restartWith } = await desk();
  p1();
  await w.poll();
  await restartWith({ channel: 'renamed' });
  await w.drain();
  await w.drain();
  assert.deepEqual(sent(), ['trigger ticket:SUP-1']);
});

test('what happened in shadow is never told, and a later change is', async () => {
  const { w, p1, work, later, sent } = await desk();
  await setMode(w.context.db, 'shadow');
  const [seen, raised] = [p1(), w.ticket({ summary: 'Printer jams' })];
  await work();
  // No poll sees this one before the mode changes.
  w.now = Date.now();
  p1({ summary: 'VPN drops', created: w.now });
  await setMode(w.context.db, 'live');
  await later(MINUTE, () => retryTicket(w.context, seen.key));
  await later(MINUTE, () => w.site.edit(raised, { priority: 'Highest' }));
  assert.deepEqual(sent(), [`trigger ticket:${raised.key}`]);
});

onBoth('a priority that is raised pages once, and makes the ticket urgent, a question too', async (deployment) => {
  const { w, work, later, sent } = await desk({ deployment });
  const issues = [[], ['question']].map((labels, n) => w.ticket({ labels, created: w.now - (2 - n) * DAY }));
  await work();
  w.now += MINUTE;
  for (const issue of issues) w.site.edit(issue, { priority: 'Highest' });
  await w.poll();
  const due = await w.rows("select from auto_oncall_queue.jobs where task_identifier = 'urgent' and run_at <= now()");
  assert.equal(due.length, 2);
  await work();
  await later(MINUTE, () => w.site.addComment(issues[0], { author: issues[0].reporter, body: 'Hurry' }));
  assert.deepEqual(sent().sort(), ['trigger ticket:SUP-1', 'trigger ticket:SUP-2']);
  for (const issue of issues) assert.match(w.noteText(issue), /P1/);
});

test('a priority that is raised between the poll and the analysis pages once', async () => {
  const { w, later, sent } = await desk();
  const issue = w.ticket();
  await w.poll();
  w.site.edit(issue, { priority: 'Highest' });
  await w.drain();
  await later(MINUTE);
  assert.deepEqual(sent(), ['trigger ticket:SUP-1']);
});

test('behind an L1 gate, a raised priority pages only for L1', async () => {
  const { w, work, later, sent } = await desk({ more: 'l1: { people: ada, unassigned: skip }' });
  const issues = [{ id: 'ada', name: 'Ada' }, undefined].map((assignee) =>
    w.ticket({ assignee, created: w.now - DAY }),
  );
  await work();
  await later(MINUTE, () => issues.map((issue) => w.site.edit(issue, { priority: 'Highest' })));
  assert.deepEqual(sent(), ['trigger ticket:SUP-1']);
});

onBoth("after a long gap, Jira's changelog tells a fresh change from an old one", async (deployment) => {
  const { w, work, later, sent } = await desk({ deployment });
  const add = (summary) => w.ticket({ summary, created: w.now });
  const known = [add('Printer jams'), add('VPN drops')];
  await later(10 * MINUTE);
  const unseen = [add('Invoice is wrong'), add('Mailbox is full')];
  const raise = (n) => [known[n], unseen[n]].map((issue) => w.site.edit(issue, { priority: 'Highest' }));
  w.now += HOUR;
  raise(0);
  w.now += 3 * HOUR + MINUTE;
  raise(1);
  w.now += HOUR;
  for (const issue of w.site.issues) w.site.addComment(issue, { author: issue.reporter, body: 'Any news?' });
  await work();
  assert.deepEqual(sent().sort(), [`trigger ticket:${known[1].key}`, `trigger ticket:${unseen[1].key}`]);
});

test('a burst whose tickets are all done pages nobody, nor does a ticket that is done before its message leaves', async () => {
  const { w, p1, incident, work, sent } = await desk();
  incident(8, { resolution: 'Done' });
  const issue = p1({ summary: 'Printer jams', created: w.now - 2 * HOUR });
  await w.poll();
  w.site.edit(issue, { resolution: 'Done' });
  await work();
  assert.deepEqual([sent(), (await w.rows('select from auto_oncall_bursts')).length], [[], 1]);
});

for (const kind of ['pagerduty', 'webhook']) {
  test(`a burst of 150 P1s is one message to ${kind}`, async () => {
    const { incident, work, sent } = await desk({ kind });
    incident(150, { priority: 'Highest' });
    await work();
    assert.deepEqual(sent(), [`${kind === 'webhook' ? 'message' : 'trigger'} burst:SUP-1`]);
  });
}

test("an alert that a burst's first ticket opened stands for all of them, until they are all done", async () => {
  const { w, incident, work, later, sent } = await desk();
  const [first] = incident(1, { priority: 'Highest' }, 11 * MINUTE);
  await work();
  const others = incident(6, { priority: 'Highest' });
  await work();
  await later(MINUTE, () => [first, ...others.slice(1)].map((issue) => w.site.edit(issue, { resolution: 'Done' })));
  assert.deepEqual(sent(), ['trigger ticket:SUP-1']);
  await later(MINUTE, () => w.site.edit(others[0], { resolution: 'Done' }));
  assert.deepEqual(sent(), ['trigger ticket:SUP-1', 'resolve ticket:SUP-1']);

  // The incident flares up, and no alert is open.
  incident(2, { priority: 'Highest' }, 0);
  await work();
  assert.deepEqual(sent().slice(2), ['trigger burst:SUP-1']);
});

test("a burst's ticket that is raised after the burst has closed pages by itself", async () => {
  const { w, incident, work, later, sent } = await desk();
  const issues = incident(5);
  await work();
  await later(DAY, () => w.site.edit(issues[2], { priority: 'Highest' }));
  assert.deepEqual(sent(), ['trigger burst:SUP-1', 'trigger ticket:SUP-3']);
});

onBoth("a burst's alert is resolved when its tickets are done or deleted, once", async (deployment) => {
  const { w, service, incident, work, later, sent } = await desk({ deployment });
  const [deleted, ...issues] = incident(60);
  await work();
  w.site.remove(deleted);
  await later(MINUTE, () => issues.slice(0, -1).map((issue) => w.site.edit(issue, { resolution: 'Done' })));
  assert.deepEqual(sent(), ['trigger burst:SUP-1']);
  await later(MINUTE, () => w.site.edit(issues.at(-1), { resolution: 'Done' }));
  await later(MINUTE);
  assert.deepEqual(
    service.calls.slice(1).map(({ json }) => json),
    [{ routing_key: 'key', event_action: 'resolve', dedup_key: 'auto-oncall:burst:SUP-1' }],
  );
  assert.match((await explain(w.context, issues[0].key)).actions.join(), /The alert in "pager".* was resolved/);
});

test('a trigger whose answer was lost is resolved too, and is never sent again after that', async () => {
  const { w, service, p1, later, sent } = await desk();
  service.answers.push('drop', [503]);
  const issue = p1();
  await w.cycle();
  await later(MINUTE, () => w.site.edit(issue, { resolution: 'Done' }));
  await later(MINUTE);
  await later(MINUTE, () => w.site.edit(issue, { resolution: undefined }));
  await later(MINUTE, () => retryTicket(w.context, issue.key));
  assert.deepEqual(sent(), ['trigger ticket:SUP-1', 'resolve ticket:SUP-1', 'resolve ticket:SUP-1']);
});

test('an alert is resolved though a later trigger was refused, and a refused first trigger is not', async () => {
  const { w, service, p1, work, later, sent } = await desk();
  const opened = p1({ summary: 'Printer jams' });
  await work();
  await later(MINUTE, () => w.site.edit(opened, { priority: 'Low' }));
  service.usual = [400];
  const refused = p1({ summary: 'VPN drops' });
  await later(MINUTE, () => w.site.edit(opened, { priority: 'Highest' }));
  service.usual = [202];
  service.calls.length = 0;
  await later(MINUTE, () => [opened, refused].map((issue) => w.site.edit(issue, { resolution: 'Done' })));
  assert.deepEqual(sent(), ['resolve ticket:SUP-1']);
});

test('a worker that returns after five hours tells of the incident that still rages, and not of one that ended', async () => {
  const { w, work, sent } = await desk();
  w.site.pageSize = 10;
  const report = (summary, minutesAgo) =>
    w.ticket({ summary, created: w.now - minutesAgo * MINUTE, reporter: customer(minutesAgo) });
  for (let ago = 2400; ago > 2380; ago -= 2) report('Printer jams on every floor', ago);
  const [first] = Array.from({ length: 60 }, (_, n) => report('Checkout returns 502', 305 - 5 * n));
  await work();
  assert.deepEqual(sent(), [`trigger burst:${first.key}`]);
});

test('a worker whose policy lacks the channel leaves the message to one that has it', async () => {
  const { w, p1, sent, editPolicy } = await desk();
  p1();
  await w.poll();
  writeFileSync(w.env.AUTO_ONCALL_POLICY, '# The policy of the last release.');
  await w.drain();
  editPolicy();
  await w.rows("update auto_oncall_ticket_jobs set status = 'skipped'");
  await w.drain();
  assert.deepEqual(sent(), ['trigger ticket:SUP-1']);
});

test("while Jira hangs, pages do not wait for it, or behind labels, and a scenario's does not wait for its analysis", async () => {
  const more = 'scenarios: { name: fire, match: { text: fire }, notify: pager }';
  const { w, p1, sent } = await desk({ more, env: { AUTO_ONCALL_HISTORY_DAYS: '0' } });
  for (let n = 0; n < 12; n++) p1();
  w.ticket({ summary: 'The server room is on fire', description: 'Really.' });
  await w.poll();
  w.fault(/ \/issue\//, silence, Infinity);
  workHere(w);
  // Less than the time-out of one request.
  await until(() => sent().length === 13, 25_000);
});

test('an automatic pause holds notes and labels, and no message', async () => {
  for (const more of ['', 'l1: { people: ada }']) {
    const { w, p1, work, sent } = await desk({ more });
    w.site.honoursInternal = false;
    w.ticket({ summary: 'Printer jams' });
    await work();
    const issue = p1();
    await work();
    assert.deepEqual([sent(), issue.labels, issue.comments], [['trigger ticket:SUP-2'], [], []]);

    await setMode(w.context.db, 'paused');
    p1({ summary: 'VPN drops' });
    await work();
    assert.equal(sent().length, 1);
  }
});

test("a message's age goes by Jira's clock, also while Jira is away", async () => {
  const { w, p1, sent } = await desk({ clockSkew: 4 * HOUR });
  p1();
  await w.poll();
  w.fault(READ, answer(503), Infinity);
  await w.drain();
  assert.deepEqual(sent(), ['trigger ticket:SUP-1']);
});

test('a changelog that fails is read again by a later poll, and holds up no new ticket', async () => {
  const { w, p1, later, sent } = await desk();
  const raised = w.ticket({ summary: 'Printer jams', created: w.now - 5 * HOUR });
  w.site.edit(raised, { priority: 'Highest' });
  p1();
  const isChangelog = (c) => c.req.query('expand') === 'changelog';
  const outage = w.fault(READ, (c, next) => (isChangelog(c) ? answer(503)() : next()), Infinity);
  await later(0);
  assert.deepEqual(sent(), ['trigger ticket:SUP-2']);
  outage.times = 0;
  await later(MINUTE);
  assert.deepEqual(sent().slice(1), ['trigger ticket:SUP-1']);
});

test('where Jira gives no changelog, a change in a gap is told only if no comment came after it', async () => {
  const { w, work, later, sent } = await desk();
  const issues = ['Printer jams', 'VPN drops'].map((summary) => w.ticket({ summary, created: w.now - 5 * DAY }));
  await work();
  await later(5 * HOUR, () => {
    for (const issue of issues) Object.assign(issue, { priority: 'Highest', updated: w.now });
    w.site.addComment(issues[0], { author: issues[0].reporter, body: 'Thanks, all working' });
  });
  assert.deepEqual(sent(), ['trigger ticket:SUP-2']);
});

test('a reply that reopens a ticket is no event, though its priority was raised while it was done', async () => {
  const { w, work, later, sent } = await desk();
  const issue = w.ticket();
  await work();
  await later(MINUTE, () => w.site.edit(issue, { resolution: 'Done', priority: 'Highest' }));
  await later(5 * DAY);
  await later(MINUTE, () => w.site.edit(issue, { resolution: undefined }));
  assert.deepEqual(sent(), []);
});

test('what search shows is enough to page: for a scenario with no description, for L1, and beside a long thread', async () => {
  const more = 'l1: { people: ada }\nscenarios: { name: fire, match: { text: fire }, notify: pager }';
  const { w, work } = await desk({ more });
  const [long, raised] = [w.ticket({ summary: 'Printer jams' }), w.ticket({ assignee: { id: 'ada', name: 'Ada' } })];
  await work();
  w.now += MINUTE;
  for (let n = 0; n < 25; n++) w.site.addComment(long, { author: long.reporter, body: 'Any news?' });
  w.site.edit(raised, { priority: 'Highest' });
  w.ticket({ summary: 'The server room is on fire' });
  let requested = [];
  w.fault(READ, async (_, next) => {
    requested = await w.rows("select issue_key from auto_oncall_actions where kind = 'message' order by 1");
    return next();
  });
  await w.poll();
  assert.deepEqual(requested, [{ issue_key: 'SUP-2' }, { issue_key: 'SUP-3' }]);
});

test("another channel's missing secret stops no page and no poll", async () => {
  const { w, p1, work, sent } = await desk();
  w.context.policy.channels.set('chat', { kind: 'slack', url: '$' + '{UNSET}' });
  p1();
  await work();
  assert.deepEqual(sent(), ['trigger ticket:SUP-1']);
});

test('a chat that hangs does not take the slots that a page needs', async () => {
  const { w, p1, service, sent } = await desk();
  const chat = await startService('hang');
  afterwards(chat.close);
  writeFileSync(
    w.env.AUTO_ONCALL_POLICY,
    `flags: [{ ${P1}, notify: pager }, { name: VIP, match: { label: vip }, notify: chat }]
channels: { pager: { kind: pagerduty, url: '${service.url}', token: key }, chat: { kind: slack, url: '${chat.url}' } }`,
  );
  await w.restart();
  for (let n = 0; n < 16; n++) w.ticket({ labels: ['vip'] });
  p1();
  await w.poll();
  workHere(w);
  await until(() => sent().length === 1);
  assert.deepEqual(w.logged(/did not answer/), []);
});

test('a burst that goes on after its alert was resolved pages again', async () => {
  const { w, incident, work, later, sent } = await desk();
  const issues = incident(4);
  await work();
  await later(MINUTE, () => issues.map((issue) => w.site.edit(issue, { resolution: 'Duplicate' })));
  await later(MINUTE, () => incident(5, {}, 0));
  assert.deepEqual(sent(), ['trigger burst:SUP-1', 'resolve burst:SUP-1', 'trigger burst:SUP-1']);
});

test("a message of version 0.2.0's is not sent again under a new name, and its alert is resolved", async () => {
  const { w, p1, work, later, sent, restartWith } = await desk();
  const issue = p1();
  await work();
  await w.rows('update auto_oncall_actions set address = null, alert = null');
  await prepareProjects(w.context);
  await restartWith({ channel: 'renamed' });
  await later(MINUTE, () => retryTicket(w.context, issue.key));
  await later(MINUTE, () => w.site.edit(issue, { resolution: 'Done' }));
  assert.deepEqual(sent(), ['trigger ticket:SUP-1', 'resolve ticket:SUP-1']);
});

test('a page that waits for the L1 schedule is not lost to a rewrite for `forget`', async () => {
  const rota = await startService([200, { onCallParticipants: [{ id: 'ada', type: 'user' }] }]);
  afterwards(rota.close);
  const more = `l1: { schedule: rota }\nschedules: { rota: { kind: jsm, id: a, url: '${rota.url}' } }`;
  const { w, work, later, sent } = await desk({ more });
  const [past, issue] = [w.ticket(), w.ticket({ assignee: { id: 'ada', name: 'Ada' } })];
  await work();
  assert.equal(await forgetTicket(w.context, past.key), 1);
  await later(MINUTE, () => w.site.edit(issue, { priority: 'Highest' }));
  assert.deepEqual(sent(), ['trigger ticket:SUP-2']);
});

const ROTATION = {
  summary: 'Orders API returns 401 after key rotation',
  description: 'POST /v1/orders: invalid_token',
};

test('a rewrite for `forget` does not wait for the L1 schedule', async () => {
  const ada = { id: 'ada', name: 'Ada' };
  const rota = await startService([200, { onCallParticipants: [{ id: 'ada', type: 'user' }] }]);
  afterwards(rota.close);
  const more = `l1: { schedule: rota }\nschedules: { rota: { kind: jsm, id: a, url: '${rota.url}' } }`;
  const { w, work, later } = await desk({ more });
  const past = w.ticket({ ...ROTATION, created: w.now - DAY });
  await work();
  w.site.addComment(past, { author: ada, body: 'Flushed the zebra cache.' });
  w.site.edit(past, { resolution: 'Fixed', assignee: ada });
  const issue = w.ticket({ ...ROTATION, priority: 'Highest', assignee: ada });
  await work();
  assert.match(w.noteText(issue), /zebra/);
  rota.usual = [401, ''];
  await later(5 * MINUTE, () => forgetTicket(w.context, past.key));
  assert.doesNotMatch(w.noteText(issue), /zebra/);
});

test('a rewrite for `forget` neither pages nor labels a ticket that a gate stopped', async () => {
  const { w, work, later, sent } = await desk({ flag: 'name: High, match: { priority: High }, labels: paged' });
  const past = w.ticket({ ...ROTATION, created: w.now - DAY });
  const issue = w.ticket({ ...ROTATION, priority: 'High', labels: ['question'] });
  await work();
  await dryRunWrite(w.context, issue.key);
  assert.match(w.noteText(issue), /SUP-1/);
  await later(MINUTE, () => forgetTicket(w.context, past.key));
  assert.doesNotMatch(w.noteText(issue), /SUP-1/);
  assert.deepEqual([sent(), issue.labels], [[], ['question']]);
});

test('a question that is raised while it is done gets its page and its note when it is reopened', async () => {
  const { w, work, later, sent } = await desk();
  const issue = w.ticket({ labels: ['question'] });
  await work();
  await later(MINUTE, () => w.site.edit(issue, { resolution: 'Done' }));
  await later(HOUR, () => w.site.edit(issue, { priority: 'Highest' }));
  await later(2 * MINUTE, () => w.site.edit(issue, { resolution: undefined }));
  assert.deepEqual([sent(), w.notes(issue).length], [['trigger ticket:SUP-1'], 1]);
});

test.run();
