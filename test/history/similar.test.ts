import assert from 'node:assert/strict';
import { dryRun } from '../../lib/analysis/on-demand.js';
import { syncProject } from '../../lib/history/sync.js';
import { DAY, HOUR, MINUTE } from '../../lib/support/clock.js';
import { readInlineTicket } from '../../lib/ticket/inline.js';
import { namesIn } from '../../lib/ticket/names.js';
import { readTicket } from '../../lib/ticket/read.js';
import { answer, SEARCH } from '../support/faults.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const ROTATION = {
  summary: 'Orders API returns 401 after key rotation',
  description: 'We rotated the key and POST /v1/orders says invalid_token.',
};
const AGAIN = {
  summary: '401 from the orders API since rotating our key',
  description: 'Every call to /v1/orders gives invalid_token now.',
};
const AGENT = { id: 'ada', name: 'Ada' };
const customer = (id) => ({ id, name: id, isCustomer: true });

const past = (w, days, details) => w.ticket({ created: w.now - days * DAY, ...details });
async function load(w, project = 'SUP') {
  for await (const _ of syncProject(w.context, project));
}
const analyze = (w, issue) => dryRun(w.context, issue.key);
const similarTo = async (w, issue) => (await analyze(w, issue)).analysis.similar.map(({ key }) => key);

onBoth('three resolved tickets and three open ones are shown, and neither kind hides the other', async (deployment) => {
  const w = await createWorld({ deployment });
  const alert = (host) => ({ summary: `[FIRING:1] HighCPU worker-${host}`, description: 'CPU is above 90% for 5m.' });
  for (let day = 40; day > 20; day--) {
    const old = past(w, day, { ...alert(day), resolution: 'Done', assignee: AGENT });
    w.site.addComment(old, { author: AGENT, body: 'Auto-resolved.' });
  }
  const open = [1, 2, 3].map((host) => w.ticket({ ...alert(host), created: w.now - (16 - 2 * host) * MINUTE }));
  await load(w);

  const { analysis, text } = await analyze(w, w.ticket({ ...alert(4), created: w.now - 8 * MINUTE }));
  assert.deepEqual(
    analysis.similar.map(({ resolved }) => resolved),
    [true, true, true, false, false, false],
  );
  assert.deepEqual(/^Similar, still open.*/m.exec(text)[0].match(/^Similar, still open|SUP-\d+/g), [
    'Similar, still open',
    ...open.map(({ key }) => key).reverse(),
  ]);
  assert.doesNotMatch(text, /duplicate|Auto-resolved/i);
});

test('a failed job is shown its own earlier failures, in any wording, and no other job', async () => {
  const w = await createWorld();
  const failed = (job, day) => ({
    summary: `job ${job} failed in scheduler at: 08/${day}/2026 02:14:00`,
    resolution: 'Done',
  });
  const same = [
    past(w, 90, failed('Job_1338', 10)),
    past(w, 80, { summary: 'abended job in scheduler: Job_1338', resolution: 'Done' }),
  ];
  for (let n = 0; n < 30; n++) past(w, 2, failed(`Job_${2000 + n}`, 20));
  const dated = past(w, 3, { summary: 'Cron job ledger_export_20260819 failed' });
  await load(w);
  assert.deepEqual(
    (await similarTo(w, w.ticket(failed('Job_1338', 20)))).sort(),
    same.map(({ key }) => key),
  );
  assert.deepEqual(await similarTo(w, w.ticket(failed('Job_77', 20))), []);
  assert.deepEqual(await similarTo(w, w.ticket({ summary: '任务 ledger_export_20260820 执行失败' })), [dated.key]);
});

test("a job's name is told from a host, a product and a run's number", () => {
  const jobs = {
    'Job payroll failed on app-01': 'payroll',
    'Job 1338 failed in the scheduler': '1338',
    'Job_1338 abended': 'job_1338',
    'NightlyBilling job did not finish': 'nightlybilling',
    'Backup job failed on srv-01': undefined,
    'Print job stuck on Win11': undefined,
    'Job portal will not load': undefined,
    'Pipeline build-4411 failed': undefined,
  };
  for (const [summary, job] of Object.entries(jobs))
    assert.equal(namesIn(readTicket(readInlineTicket({ summary }))).job, job, summary);
});

test('the same host comes first, and errors and endpoints find a twin in another language', async () => {
  const w = await createWorld();
  const disk = (host) => ({ summary: `Disk almost full on ${host}`, resolution: 'Done' });
  const sameHost = past(w, 60, disk('sql-prod-07'));
  for (let n = 10; n < 20; n++) past(w, 5, disk(`sql-prod-${n}`));
  const twin = past(w, 30, {
    summary: 'Payments fail since we rotated our key',
    description: 'POST /v1/payments returns 401 invalid_token.',
    resolution: 'Fixed',
  });
  past(w, 20, { summary: 'The wiki asks me to sign in', description: 'It shows HTTP 401.' });
  const oracle = past(w, 10, { summary: 'Month-end report stops with ORA-01555', resolution: 'Fixed' });
  await load(w);
  assert.equal((await similarTo(w, w.ticket(disk('sql-prod-07'))))[0], sameHost.key);
  const inChinese = {
    summary: '换了密钥之后接口报401',
    description: '调用 POST /v1/payments 返回 401 invalid_token。',
  };
  assert.deepEqual(await similarTo(w, w.ticket(inChinese)), [twin.key]);
  assert.deepEqual(await similarTo(w, w.ticket({ summary: 'Abschlusslauf bricht mit ORA-01555 ab' })), [oracle.key]);
});

onBoth('the hits cost one request, and no hits cost none', async (deployment) => {
  const w = await createWorld({ deployment });
  for (const days of [5, 4]) past(w, days, ROTATION);
  await load(w);
  for (const [details, requests] of [
    [AGAIN, 2],
    [{ summary: 'The printer jams' }, 1],
  ]) {
    w.requests.length = 0;
    await analyze(w, w.ticket(details));
    assert.equal(w.requests.length, requests);
  }
});

onBoth(
  'only earlier tickets of the same project with no security level are quoted, as Jira has them now',
  async (deployment) => {
    const w = await createWorld({ deployment, env: { AUTO_ONCALL_PROJECTS: 'SUP,HR' } });
    w.site.addProject('HR');
    past(w, 9, { ...ROTATION, securityLevel: 'Legal' });
    past(w, 9, { ...ROTATION, project: 'HR' });
    const [locked, moved, deleted, renamed] = [8, 7, 6, 5].map((days) => past(w, days, ROTATION));
    const issue = w.ticket(AGAIN);
    w.ticket(AGAIN);
    await load(w);
    await load(w, 'HR');
    assert.deepEqual(await w.rows("select from auto_oncall_history where issue_key = 'SUP-1'"), []);

    w.site.edit(locked, { securityLevel: 'Legal' });
    w.site.move(moved, 'HR');
    w.site.remove(deleted);
    w.site.edit(renamed, { summary: 'Reworded' });
    assert.deepEqual(
      (await analyze(w, issue)).analysis.similar.map(({ key, summary }) => [key, summary]),
      [[renamed.key, 'Reworded']],
    );
  },
);

test('if the recheck is refused nothing is quoted, and a deleted ticket that it names is forgotten', async () => {
  const w = await createWorld();
  const [deleted, kept] = [8, 7].map((days) => past(w, days, ROTATION));
  await load(w);
  const issue = w.ticket(AGAIN);
  w.fault(
    SEARCH,
    answer(
      400,
      JSON.stringify({ errorMessages: [`A value with ID '${deleted.id}' does not exist for the field 'id'.`] }),
    ),
  );
  w.site.remove(deleted);
  assert.deepEqual(await similarTo(w, issue), []);
  await w.drain();
  assert.deepEqual(await w.rows('select issue_key from auto_oncall_history'), [{ issue_key: kept.key }]);
});

test('a shared form, title prefix or email footer makes nothing similar, and hides no real similarity', async () => {
  const wrap = (summary, story) => ({
    summary: `[Acme Enterprise Portal] Customer support request: ${summary}`,
    description: `Please describe the error that you see:\n${story}\nEnvironment: Production\nBusiness impact: Several users are affected
      \nKind regards, Acme Logistics GmbH, Hafenstrasse 500, Hamburg
      This message is confidential. If you received it in error, notify the sender and destroy every copy.`,
  });
  const stories = [
    ['Printer jams', 'Paper gets stuck in tray two.'],
    ['Invoice is wrong', 'The VAT rate looks too high.'],
    ['VPN drops', 'It disconnects from home.'],
    ['Need a licence', 'For the design tool.'],
    ['Mailbox full', 'Nothing arrives.'],
  ];
  const w = await createWorld();
  // From the second ticket on, before anything can be known to be common.
  for (const [summary, story] of stories) {
    const issue = w.ticket({ ...wrap(summary, story), reporter: customer(`c${w.site.issues.length}`) });
    await w.poll();
    const { analysis } = await analyze(w, issue);
    assert.deepEqual([analysis.similar, analysis.burst], [[], undefined], summary);
  }
  assert.deepEqual(
    await similarTo(w, w.ticket({ summary: 'Printer jammed again', description: 'Paper stuck in the tray.' })),
    ['SUP-1'],
  );
});

test('Chinese works, and one word in common is no similarity', async () => {
  const w = await createWorld();
  past(w, 9, { summary: '密钥轮换后返回 401', description: '昨天轮换了密钥，之后调用订单接口一直鉴权失败。' });
  past(w, 8, { summary: '导出报表超时', description: '导出月度报表时页面一直转圈。' });
  past(w, 7, { summary: 'Laptop' });
  await load(w);
  assert.deepEqual(
    await similarTo(w, w.ticket({ summary: '轮换密钥之后接口鉴权失败', description: '更换密钥后，订单接口返回401。' })),
    ['SUP-1'],
  );
  assert.deepEqual(await similarTo(w, w.ticket({ summary: '三楼的打印机卡纸了' })), []);
  assert.deepEqual(await similarTo(w, w.ticket({ summary: 'Laptop' })), []);
});

test('the policy sets the threshold', async () => {
  const w = await createWorld({ policy: 'similar: { threshold: 0.95 }' });
  past(w, 9, ROTATION);
  await load(w);
  assert.deepEqual([await similarTo(w, w.ticket(AGAIN)), await similarTo(w, w.ticket(ROTATION))], [[], ['SUP-1']]);
});

onBoth(
  'tickets that share an error line within the hour, from different reporters, are a burst',
  async (deployment) => {
    const w = await createWorld({ deployment });
    const summaries = [
      'Checkout broken',
      'Checkout page will not load',
      'Checkout is down',
      'Customers stuck at checkout',
    ];
    const minutesAgo = [140, 70, 40, 10];
    const issues = summaries.map((summary, i) =>
      w.ticket({
        summary,
        description: 'upstream connect error: connection refused by payments-gateway',
        reporter: customer(`c${i % 2}`),
        created: w.now - minutesAgo[i] * MINUTE,
      }),
    );
    await w.cycle();
    assert.deepEqual(
      issues.map((issue) => w.noteText(issue).includes('Burst')),
      [false, true, true, true],
    );
    assert.match(
      (await analyze(w, issues[3])).text,
      /^Burst: 3 similar tickets from 2 reporters since \d\d:\d\d \S+ First: SUP-2 \(open\)/,
    );
  },
);

test("one reporter's repeats are no burst, and a big burst does not crowd out the resolved ticket", async () => {
  const w = await createWorld();
  past(w, 30, { ...ROTATION, resolution: 'Fixed' });
  for (let i = 0; i < 50; i++) past(w, 20, { summary: `Something else ${i}` });
  const burst = [];
  for (let i = 0; i < 60; i++)
    burst.push(w.ticket({ ...AGAIN, reporter: customer(i < 5 ? 'one' : `c${i}`), created: w.now - HOUR + 1 + i }));
  await load(w);
  assert.equal((await analyze(w, burst[4])).analysis.burst, undefined);
  const { analysis, text } = await analyze(w, w.ticket(AGAIN));
  assert.equal(analysis.similar[0].key, 'SUP-1');
  assert.match(text, /^Burst: 61 .*First: SUP-52 /);
});

test('a job rechecks its hits once, and searches again if its ticket has changed since the poll', async () => {
  const w = await createWorld();
  past(w, 9, ROTATION);
  past(w, 8, { summary: 'Printer jams in tray two' });
  await load(w);
  const same = w.ticket(AGAIN);
  await w.poll();
  w.requests.length = 0;
  await w.drain();
  assert.equal(w.count(SEARCH), 1);
  assert.match(w.noteText(same), /SUP-1/);

  const edited = w.ticket(AGAIN);
  await w.poll();
  w.site.edit(edited, { summary: 'The printer jams in tray two', description: null });
  await w.drain();
  assert.deepEqual(w.noteText(edited).match(/SUP-\d/g), ['SUP-2']);
});

test("a form's preset title, or a prefix with no bracket, makes nothing similar either", async () => {
  const w = await createWorld();
  const tickets = [
    ['Report a system problem', 'My monitor flickers after lunch.'],
    ['Report a system problem', 'The payslip for March is missing.'],
    ['Report a system problem', 'The coffee machine leaks.'],
    ['Acme Corp Production Support Request add a new user'],
    ['Acme Corp Production Support Request statements will not download'],
    ['华东区生产环境客户反馈 登录页面白屏'],
    ['华东区生产环境客户反馈 发票抬头开错了'],
    [
      'Parking permit',
      'For my car.\nIf you cannot read this message or delivery failed, contact the Initech postmaster at the main office.',
    ],
    [
      'Scanner offline',
      'On floor two.\nIf you cannot read this message or delivery failed, contact the Initech postmaster at the main office.',
    ],
  ];
  for (const [summary, description = null] of tickets) {
    const issue = w.ticket({ summary, description });
    await w.poll();
    assert.deepEqual(await similarTo(w, issue), [], `${summary} ${description}`);
  }
  assert.deepEqual(
    await similarTo(w, w.ticket({ summary: 'Report a system problem', description: 'My March payslip is missing.' })),
    ['SUP-2'],
  );
});

test('the same story under another title is similar', async () => {
  const w = await createWorld();
  past(w, 9, { summary: 'VPN keeps dropping', description: 'VPN disconnects every ten minutes' });
  await load(w);
  assert.deepEqual(
    await similarTo(
      w,
      w.ticket({ summary: 'VPN drops every ten minutes', description: 'The VPN disconnects every ten minutes' }),
    ),
    ['SUP-1'],
  );
});

test('a short page of the recheck is followed, and a recheck that keeps failing holds no note back for long', async () => {
  const w = await createWorld();
  for (const id of 'abcde') w.ticket({ ...AGAIN, reporter: customer(id) });
  await w.cycle();
  w.site.pageSize = 2;
  const issue = w.ticket(AGAIN);
  assert.equal((await analyze(w, issue)).analysis.burst.tickets, 6);

  await w.poll();
  w.fault(SEARCH, answer(500), Infinity);
  for (let i = 0; i < 3; i++) await w.run(issue);
  assert.equal(await w.outcome(issue), 'waiting jira_unavailable');
  await w.run(issue);
  assert.equal(await w.outcome(issue), 'succeeded');
});

test.run();
