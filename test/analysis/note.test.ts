import assert from 'node:assert/strict';
import { dryRun, preview } from '../../lib/analysis/on-demand.js';
import { loadPolicy } from '../../lib/app/policy.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { parsePolicy } from '../../lib/policy/parse.js';
import { readInlineTicket } from '../../lib/ticket/inline.js';
import { answer, POST } from '../support/faults.js';
import { test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const builtIn = loadPolicy();
const note = (ticket, policy = builtIn) => preview(policy, readInlineTicket({ summary: 'Help', ...ticket }));
const SECRET = 'Zq8xK2mP9vLw4Rt7Yb3Nc6Hd';

test('a note has the scenario, what matched, the facts, what is missing, first steps, runbook and escalation', () => {
  const policy = parsePolicy(
    `scenarios:
      - name: authentication
        match: { text: [401, 鉴权失败] }
        runbook: https://wiki.example.com/auth
        steps: [Check the key, Read the log]
        needs: { name: request id, pattern: 'req_\\w+', ask: { en: Send the id?, zh-CN: 请提供 request id。 } }
        escalate: Identity team`,
    '',
  );
  const description = `调用 POST /v1/orders?key=${SECRET} 时返回 401 invalid_token，我们用的是 SDK 3.2.1。`;
  assert.equal(
    note({ summary: '接口鉴权失败', description }, policy).text,
    `Secret: the description seems to hold an API key. Have it rotated.
Authentication: Check the key
Then: Read the log
Missing: request id. Ready to send: "请提供 request id。"
Facts: 401 invalid_token · POST /v1/orders · SDK 3.2.1
Runbook (https://wiki.example.com/auth) · Escalate to: Identity team
Matched "401", "鉴权失败". Automated, internal, no model. To rate it, add the label oncall-helpful, oncall-useless or oncall-wrong.`,
  );
  assert.match(
    note(
      {
        summary: 'Our calls from the Berlin office all fail with 401',
        description: 'The message is 鉴权失败 on every call that we make',
      },
      policy,
    ).text,
    /Send the id/,
  );
});

test('empty sections are left out', () => {
  assert.equal(
    note({}, parsePolicy('', '')).text,
    'Nothing to add to this ticket.\nAutomated, internal, no model. To rate it, add the label oncall-helpful, oncall-useless or oncall-wrong.',
  );
});

test('facts come from the text and the portal fields, and numbers that are no codes stay out', () => {
  const facts = (ticket) => note(ticket).analysis.facts;
  assert.deepEqual(
    facts({ description: 'HTTP 502 from https://api.example.com/v2/pay?x=1, ECONNRESET. Request ID: 9f8e-77aa-01' }),
    ['ECONNRESET', '/v2/pay', 'Request ID: 9f8e-77aa-01'],
  );
  assert.deepEqual(
    facts({ fields: { 'Error message': '错误码：AUTH_1003', Region: 'EU', Story: 'x'.repeat(50) } }).filter(
      (fact) => !fact.startsWith('Error'),
    ),
    ['AUTH_1003', 'Region: EU'],
  );
  assert.deepEqual(
    facts({
      description:
        'Room 404. It returns 500 rows and I get 450 ms. We got 500 orders stuck, 450 errors today, 返回 500 行数据. No request id available.',
    }),
    [],
  );
});

test('the head of a stack trace is quoted', () => {
  const head = (description) => note({ description }).analysis.stackHead;
  assert.equal(
    head('See:\njava.io.IOException: no\n\tat a.B.c(B.java:1)\n\tat a.D.e(D.java:2)\n\tat a.F.g(F.java:3)'),
    'java.io.IOException: no\n\tat a.B.c(B.java:1)\n\tat a.D.e(D.java:2)',
  );
  assert.equal(
    head('Traceback:\n File "a.py", line 1\n  f()\n File "b.py", line 2\n  g()\n  ~^^\nKeyError: 1'),
    ' File "b.py", line 2\n  g()\nKeyError: 1',
  );
  assert.equal(head('It broke\nat 10:30 (UTC)'), undefined);
});

test('a secret is warned of and never repeated, even where a pattern or a field would quote it', () => {
  const policy = parsePolicy("scenarios: [{ name: leak, match: { pattern: 'Zq8\\w+' } }]", '');
  const result = note({ description: `token: ${SECRET}`, fields: { 'Your API key': SECRET } }, policy);
  assert.match(
    result.text,
    /the description seems to hold a token, and the field "Your API key" seems to hold an API key/,
  );
  assert.deepEqual(
    note({
      fields: {
        'Login and password': 'bob / sunshine',
        'Token type': 'OAuth2',
        'Did you reset your password?': 'Twice',
      },
    }).analysis.facts,
    ['Token type: OAuth2', 'Did you reset your password?: Twice'],
  );
  assert.doesNotMatch(JSON.stringify(result), /K2mP9/);
});

test('a pasted secret reaches no table, log or comment', async () => {
  const w = await createWorld();
  const issues = [1, 2].map(() =>
    w.ticket({
      summary: `Orders return 401 with Bearer ${SECRET}`,
      description: `Error: password=${SECRET}\n  at a.B.c(B.java:1)`,
    }),
  );
  await w.cycle();
  const tables = await w.rows("select tablename from pg_tables where schemaname = 'public'");
  const stored = await Promise.all(tables.map(({ tablename }) => w.rows(`select * from ${tablename}`)));
  assert.match(w.noteText(issues[1]), /SUP-1/);
  assert.doesNotMatch(JSON.stringify([stored, w.logs, issues.map((issue) => issue.comments)]), /K2mP9/);
});

test("a developer's analyser gets the masked ticket and the findings, and is paid once however often the job is tried", async () => {
  const w = await createWorld();
  const asked = [];
  w.context.analyzer = (input) =>
    asked.push(input) && {
      summary: `About ${input.findings.scenario}`,
      nextSteps: ['Look'],
      model: 'mine',
      tokens: { input: 7, output: 3 },
    };
  const issue = w.ticket({ description: `password=${SECRET}` });
  w.fault(POST, answer(429));
  await w.cycle();
  await w.drain();

  assert.deepEqual(
    asked.map(({ ticket }) => [ticket.key, ticket.description]),
    [['SUP-1', 'password=[masked]']],
  );
  assert.match(w.noteText(issue), /Summary: About authentication.*Look.*written by a model \(mine\)/s);
  const [{ details_json }] = await w.runs();
  assert.deepEqual(
    [details_json.model, details_json.tokens, (await w.job(issue)).advice_json.tokens],
    ['mine', { input: 7, output: 3 }, undefined],
  );

  await retryTicket(w.context, issue.key);
  await w.drain();
  assert.equal(asked.length, 2);
});

test('advice is masked, capped, and may cite only tickets that are known', async () => {
  const w = await createWorld();
  w.context.analyzer = () => ({
    summary: `Like SUP-1 and SUP-999. Use token=${SECRET} ${'很长'.repeat(5000)}`,
    causes: [
      { cause: 'Real', tickets: ['SUP-1'] },
      { cause: 'Invented', tickets: ['SUP-999'] },
    ],
    nextSteps: Array(50).fill('Step\0'),
  });
  const { advice } = (await dryRun(w.context, w.ticket().key, 'dry-run')).analysis;
  assert.match(advice.summary, /^Like SUP-1 and \(unverified ticket\)\. Use token=\[masked\] .{300,400}…$/);
  assert.deepEqual([advice.causes.map(({ cause }) => cause), advice.nextSteps], [['Real'], Array(5).fill('Step')]);
});

test('if the analyser throws, hangs or answers nonsense, the built-in note is written and says so', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_ANALYZER_TIMEOUT_SECONDS: '0.1' } });
  const failures = [
    [() => Promise.reject(new Error('boom')), /it failed/],
    [() => new Promise(() => {}), /ran out of time/],
    [() => ({ summary: 7 }), /not in the form/],
  ];
  for (const [analyzer, expected] of failures) {
    w.context.analyzer = analyzer;
    const issue = w.ticket();
    await w.cycle();
    assert.match(w.noteText(issue), /Missing: request id.*This is the built-in note/s);
    assert.match(w.noteText(issue), expected);
  }
});

test('the analyser comes after the L1 gate, and never into a preview', async () => {
  const w = await createWorld({ policy: 'l1: { people: ada, unassigned: skip }' });
  let calls = 0;
  w.context.analyzer = () => ({ summary: String(++calls) });
  w.ticket();
  await w.cycle();
  assert.match((await (await w.serve())({ ticket: { summary: 'x' } })).body.text, /no model/);
  assert.equal(calls, 0);
});

test('a worker that stops during an analysis hands the job back', async () => {
  const w = await createWorld();
  const stopping = new AbortController();
  w.context.analyzer = () => stopping.abort() ?? new Promise(() => {});
  const issue = w.ticket();
  await w.poll();
  await w.run(issue, stopping.signal);
  assert.deepEqual([await w.outcome(issue), issue.comments], ['waiting interrupted', []]);
});

test.run();
