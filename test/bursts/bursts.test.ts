import assert from 'node:assert/strict';
import { drainQueue } from '../../lib/app/queue.js';
import { syncProject } from '../../lib/history/sync.js';
import { overviewPage } from '../../lib/http/dashboard/overview.js';
import { onBurst } from '../../lib/index.js';
import { readStatus } from '../../lib/inspect/status/status.js';
import { forgetTicket } from '../../lib/jobs/forget.js';
import { DAY, HOUR, MINUTE } from '../../lib/support/clock.js';
import { arrivalTimes, INCIDENT, TOPICS } from '../support/desk.js';
import { seededRandom } from '../support/random.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld, tasks } from '../support/world.js';

const customer = (id) => ({ id: String(id), name: 'C', isCustomer: true });
const EVERYDAY = [
  ...Object.values(TOPICS).flat(),
  'Password reset',
  'Password reset please',
  'Cannot log in',
  'New starter',
  'Mailbox is full',
  'Question about leave',
];

/** A desk with two weeks behind it, at 10:00 on a Monday. `arrive` has the worker see one ticket some minutes later. */
async function desk(perDay, options = {}) {
  const w = await createWorld({
    ...options,
    env: { AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: '0', AUTO_ONCALL_START_AT: '2026-06-15T10:00Z' },
  });
  w.now = Date.parse('2026-06-15T10:00Z');
  const random = seededRandom(5);
  const everyday = () => ({
    summary: EVERYDAY[Math.floor(random() * EVERYDAY.length)],
    reporter: customer(Math.floor(random() * 900)),
  });
  if (perDay > 0)
    for (const created of arrivalTimes(w.now - 14 * DAY - HOUR, 14, perDay, random))
      w.ticket({ ...everyday(), created, resolution: 'Done' });
  for await (const _ of syncProject(w.context, 'SUP'));
  const arrive = async (minutes, details) => {
    w.now += minutes * MINUTE;
    const issue = w.ticket({ created: w.now, reporter: customer(`new${w.site.issues.length}`), ...details });
    await w.cycle();
    return issue;
  };
  const bursts = () =>
    w.rows('select first_issue_key as first, kind, tickets from auto_oncall_bursts order by started_at');
  return { w, arrive, bursts, everyday, random };
}

onBoth(
  'an incident in four languages is one burst by its fifth ticket, and with `refresh` the earlier notes say so',
  async (deployment) => {
    const { w, arrive, bursts } = await desk(20, { deployment, policy: 'refresh: { days: 7 }' });
    const issues = [];
    for (const text of INCIDENT) {
      issues.push(await arrive(3, text));
      if (issues.length === 5) for (const issue of issues) assert.match(w.noteText(issue), /^Burst: [45] tickets/);
    }
    const unrelated = [
      await arrive(1, { summary: 'Please install Visio' }),
      await arrive(1, { summary: 'Password reset' }),
    ];
    assert.deepEqual(
      (await bursts()).map(({ first, tickets }) => [first, tickets]),
      [[issues[0].key, 15]],
    );
    for (const issue of issues)
      assert.match(w.noteText(issue), new RegExp(`^Burst: .* an hour is usual. First: ${issues[0].key}\\b`));
    for (const issue of unrelated) assert.doesNotMatch(w.noteText(issue), /Burst/);
  },
);

test('without `refresh`, the earlier notes stay as they are', async () => {
  const { w, arrive } = await desk(20);
  const issues = [];
  for (const text of INCIDENT.slice(0, 5)) issues.push(await arrive(3, text));
  assert.deepEqual(
    [issues[0], issues[4]].map((issue) => w.noteText(issue).includes('Burst')),
    [false, true],
  );
});

test('a storm of alike tickets in a new project has one first ticket, whichever job runs first', async () => {
  const { w, bursts } = await desk(0);
  const issues = Array.from({ length: 450 }, (_, n) =>
    w.ticket({ summary: 'Checkout returns 502', created: w.now + 1 + n * 20_000, reporter: customer(n % 7) }),
  );
  w.now += 3 * HOUR;
  await Promise.all([w.poll(), w.poll()]);
  assert.deepEqual(
    (await bursts()).map(({ first, tickets }) => [first, tickets]),
    [['SUP-1', 450]],
  );
  for (const issue of [issues[449], issues[0], issues[200]]) {
    await w.run(issue);
    assert.match(w.noteText(issue), /^Burst: 450 .* First: SUP-1 /);
  }
});

test('alerts from one sender are a burst, in any words', async () => {
  const { w, arrive } = await desk(20);
  let last = {};
  for (const alert of ['HighCPU web-1', 'DiskSpaceLow db-2', 'QueueBacklog mail', 'CertExpiry edge', 'ReplicaLag db-3'])
    last = await arrive(1, { summary: `[FIRING:1] ${alert}`, reporter: customer('monitor') });
  assert.match(w.noteText(last), /^Burst: 5 alerts from one sender/);
});

test("a busy desk's usual morning is no burst", async () => {
  const { w, bursts, everyday, random } = await desk(400);
  for (const created of arrivalTimes(w.now, 1 / 6, 400, random)) w.ticket({ ...everyday(), created });
  w.now += 4 * HOUR;
  assert.ok((await w.poll()).counts.enqueued > 150);
  assert.deepEqual(await bursts(), []);
});

test('an import by one person, and three unrelated cries for help, are none', async () => {
  const { w, arrive, bursts } = await desk(20);
  for (let n = 0; n < 40; n++)
    w.ticket({ summary: `Migrated: laptop ${n} is broken`, created: w.now + 1 + n, reporter: customer('admin') });
  w.now += 2 * HOUR;
  const rawFields = { creator: { accountId: 'admin' } };
  for (let n = 0; n < 40; n++)
    w.ticket({ summary: INCIDENT[n % 10].summary, created: w.now + n * 1000, reporter: customer(n), rawFields });
  w.now += 2 * HOUR;
  for (const description of ['My badge is lost.', null, 'The report has wrong totals.', null])
    await arrive(2, { summary: 'Urgent help needed', description });
  assert.deepEqual(await bursts(), []);
});

test('an open burst shows in `status` and fires `onBurst` once; once it has closed, the next is another', async () => {
  const { w, arrive, bursts } = await desk(0);
  const told = [];
  const withSubscriber = { ...tasks, tell: onBurst((burst) => void told.push(burst)) };
  w.drain = () => drainQueue(w.context, withSubscriber);
  for (const minutes of [1, 1, 1, 1]) await arrive(minutes, { summary: 'Checkout returns 502' });
  await w.drain();
  assert.deepEqual(
    told.map(({ first, tickets }) => [first.key, tickets]),
    [['SUP-1', 3]],
  );
  assert.deepEqual(
    (await readStatus(w.context)).bursts.map(({ firstKey, tickets }) => [firstKey, tickets]),
    [['SUP-1', 4]],
  );

  w.now += 2 * HOUR;
  assert.deepEqual((await readStatus(w.context)).bursts, []);
  for (const minutes of [1, 1, 1]) await arrive(minutes, { summary: 'Search shows no products' });
  assert.deepEqual(
    (await bursts()).map(({ first }) => first),
    ['SUP-1', 'SUP-5'],
  );
});

test('a first ticket that is restricted or forgotten is named no more, and no other takes its place', async () => {
  for (const hide of [
    (w, first) => w.site.edit(first, { securityLevel: 'Legal' }),
    (w, first) => forgetTicket(w.context, first.key),
  ]) {
    const { w, arrive } = await desk(0);
    const issues = [];
    for (const minutes of [1, 1, 1]) issues.push(await arrive(minutes, { summary: 'Checkout returns 502' }));
    await hide(w, issues[0]);
    const note = w.noteText(await arrive(1, { summary: 'Checkout returns 502' }));
    assert.match(note, /^Burst: 4 /);
    assert.doesNotMatch(note, /First|SUP-1\b/);
  }
});

test('`status` and the dashboard name an open burst', async () => {
  const w = await createWorld({ realTime: true });
  for (const id of 'abc') w.ticket({ summary: 'Checkout returns 502', reporter: customer(id) });
  await w.poll();
  assert.match((await w.cli('status')).stdout, /Open burst: 3 similar tickets from 3 reporters since .* First: SUP-1/);
  assert.match(String(await overviewPage(w.context, 'day')), /Open bursts.*3 similar tickets.*SUP-1/s);
});

test('alike tickets in a second language, or that search shows late, open no second burst', async () => {
  const { w, arrive, bursts } = await desk(20);
  for (const summary of ['Payment page just spins', '支付页面一直转圈'])
    for (let n = 0; n < 3; n++) await arrive(2, { summary });
  w.now += 3 * HOUR;
  for (let n = 0; n < 6; n++)
    await arrive(0.3, { summary: 'Search shows no products', searchableAt: w.now + (n < 3 ? 4 * MINUTE : 0) });
  w.now += 5 * MINUTE;
  await w.cycle();
  assert.deepEqual(
    (await bursts()).map(({ tickets }) => tickets),
    [6, 6],
  );
});

test('a trickle after a storm does not keep it open', async () => {
  const { w, arrive } = await desk(20);
  const alert = { summary: 'web-1 is sad', reporter: { id: 'm', name: 'Alertmanager' } };
  for (let n = 0; n < 6; n++) await arrive(1, alert);
  assert.equal((await readStatus(w.context)).bursts.length, 1);
  for (let n = 0; n < 4; n++) await arrive(25, alert);
  assert.deepEqual((await readStatus(w.context)).bursts, []);
});

test('on a project with under one ticket a day, five customers in 22 minutes are a burst, however they put it', async () => {
  const wordings = [
    ['API down?', 'Is the API down?', 'Where is my payout?', 'Orders are slow', 'How do I get my orders through?'],
    ['Question about the API', 'API down?', 'Cannot log in', 'Is there an incident?', 'Hello'],
    ['Cannot log in', 'API down?', 'Password reset', 'API down??', 'Mailbox is full'],
    ['API down?', 'Getting errors', 'Nothing loads', 'Is it just us?', 'Status?'],
  ];
  for (const perDay of [0.1, 0.8, 0]) {
    // With no past at all, it takes two who speak of an outage.
    for (const summaries of perDay > 0 ? wordings : [wordings[0], wordings[2]]) {
      const { w, arrive } = await desk(perDay);
      for (const summary of summaries) await arrive(5.5, { summary });
      assert.equal((await readStatus(w.context)).bursts.length, 1, `${perDay} a day: ${summaries}`);
    }
  }
});

test('all-clears are no burst, and each names the newest alert that it clears', async () => {
  const { w, arrive } = await desk(0);
  const reporter = customer('monitor');
  const hosts = ['web-1', 'web-2', 'web-3'];
  await arrive(1, { summary: '[FIRING:1] Shop is down on web-1', reporter });
  w.now += DAY;
  const alerts = [];
  for (const host of hosts) alerts.push(await arrive(1, { summary: `[FIRING:1] Shop is down on ${host}`, reporter }));
  for (const [index, host] of [...hosts, 'web-4', 'web-5', 'web-6'].entries()) {
    const note = w.noteText(await arrive(1, { summary: `[RESOLVED] Shop is down on ${host}`, reporter }));
    const expected = alerts[index] ? `^All-clear for: ${alerts[index].key} .*still open\nAutomated` : '^Nothing to add';
    assert.match(note, new RegExp(expected));
  }
  assert.deepEqual(await w.rows('select from auto_oncall_bursts'), []);
});

test('of alerts with one title, an all-clear names that of its own host', async () => {
  const { w, arrive } = await desk(0);
  const about = (state, host) => ({
    summary: `${state}: Zabbix agent is not available`,
    description: `Host: ${host}\nSeverity: Average`,
    reporter: customer('monitor'),
  });
  const { key } = await arrive(1, about('Problem', 'api-1'));
  await arrive(1, about('Problem', 'api-2'));
  assert.match(w.noteText(await arrive(1, about('Resolved', 'api-1'))), new RegExp(`^All-clear for: ${key} `));
  assert.doesNotMatch(w.noteText(await arrive(1, about('Resolved', 'api-3'))), /All-clear for/);
});

test.run();
