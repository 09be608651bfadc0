// What is said outside the description: in comments, fields, files and forms.
import assert from 'node:assert/strict';
import { dryRun } from '../../lib/analysis/on-demand.js';
import { syncProject } from '../../lib/history/sync.js';
import { classifyFields } from '../../lib/jira/fields.js';
import { parseIssue } from '../../lib/jira/issue.js';
import { FORMS_PATH } from '../../lib/simulator/extra-routes.js';
import { BOT } from '../../lib/simulator/site.js';
import { DAY, MINUTE } from '../../lib/support/clock.js';
import { answer, drop, silence } from '../support/faults.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const AGENT = { id: 'ada', name: 'Ada' };
const DOWNLOAD = /\/attachment\//;
const FORMS = /\/form\b/;
const FAILURE = '2026-03-02 09:12:01 ERROR POST /v1/payments 401 invalid_token request_id=req_9Kd82hs7\n';
const FILLER = '2026-03-02 09:00:00 INFO GET /v1/health 200 request_id=req_0000aaaa\n';

const analyze = async (w, issue) => (await dryRun(w.context, issue.key)).analysis;

onBoth("the reporter's comments are part of the ticket; staff's and our own are not", async (deployment) => {
  const w = await createWorld({ deployment });
  const [replied, discussed, ours] = [w.ticket(), w.ticket(), w.ticket({ reporter: BOT })];
  for (let count = 0; count < 120; count++) w.site.addComment(replied, { author: AGENT, body: 'Looking.' });
  const body = 'the request id is req_9Kd82hs7';
  w.site.addComment(replied, { author: replied.reporter, body });
  w.site.addComment(discussed, { author: AGENT, body });
  w.site.addComment(ours, { author: BOT, body });

  assert.deepEqual((await analyze(w, replied)).facts, ['req_9Kd82hs7']);
  assert.deepEqual((await analyze(w, replied)).missing, []);
  for (const issue of [discussed, ours]) assert.equal((await analyze(w, issue)).missing[0].name, 'request id');
});

test("a participant's comment counts, unless it is restricted or they are the assignee", () => {
  const custom = 'com.atlassian.servicedesk:sd-request-participants';
  const fields = classifyFields([{ id: 'customfield_1', schema: { type: 'array', items: 'user', custom } }]);
  const [pat, ada] = [{ name: 'pat' }, { name: 'ada' }];
  const comments = [
    { id: '1', author: pat, body: 'Mine too' },
    { id: '2', author: pat, body: 'Hidden', visibility: { type: 'role' } },
    { id: '3', author: ada, body: 'Looking' },
  ];
  const all = {
    created: '2026-03-02T09:12Z',
    assignee: ada,
    customfield_1: [pat, ada],
    comment: { comments, total: 3 },
  };
  assert.deepEqual(parseIssue({ id: '1', key: 'SUP-1', fields: all }, { fields, account: {} }).replies, ['Mine too']);
});

onBoth('`environment` is an answer, and a status needs no category', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket({ environment: 'request id req_9Kd82hs7', rawFields: { status: { name: 'Open' } } });
  await w.cycle();
  assert.match(w.noteText(issue), /Facts: req_9Kd82hs7/);
  assert.doesNotMatch(w.noteText(issue), /Missing/);
});

test("Jira's own fields are no answers", () => {
  const field = (id, custom) => ({ id: `customfield_${id}`, name: custom, schema: { type: 'string', custom } });
  const { answers } = classifyFields([
    field(1, 'com.pyxis.greenhopper.jira:gh-sprint'),
    field(2, 'com.pyxis.greenhopper.jira:gh-lexo-rank'),
    field(3, 'com.atlassian.jira.plugins.jira-development-integration-plugin:devsummary'),
    field(4, 'com.atlassian.jira.plugin.system.customfieldtypes:textfield'),
  ]);
  assert.deepEqual([...answers.keys()], ['environment', 'customfield_4']);
});

onBoth("the reporter's files are named, and a fact says which one it came from", async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  const trace = 'java.lang.IllegalStateException: closed\r\n\tat a.b.Pool.get(Pool.java:12)\r\n';
  w.site.attach(issue, 'Payments.LOG', Buffer.from(`\uFEFF${FILLER}${FAILURE}${trace}password=Xk9#mQ2vLp`, 'utf16le'));
  w.site.attach(issue, 'screen.mov', 'not text');
  w.site.attach(issue, 'internal.log', 'ERROR GET /v1/internal', AGENT);
  await w.cycle();

  const note = w.noteText(issue);
  assert.match(note, /POST \/v1\/payments \(Payments\.LOG\) · req_9Kd82hs7 \(Payments\.LOG\)/);
  assert.match(note, /Trace: from Payments\.LOG\s+java\.lang\.IllegalStateException/);
  assert.match(note, /the file Payments\.LOG seems to hold a password/);
  assert.match(note, /Attached: Payments\.LOG · screen\.mov \(not read\)\n/);
  assert.doesNotMatch(note, /Missing|internal\.log|v1\/internal|0000aaaa/);
  assert.equal(w.count(DOWNLOAD), 1);
});

test('a HAR file gives its failed call, and warns of its headers', async () => {
  const w = await createWorld();
  const issue = w.ticket({ summary: 'Checkout fails' });
  const call = (path, status, id, headers = []) => ({
    request: { method: 'POST', url: `https://api.example.com${path}`, headers, headersSize: 503 },
    response: { status, headers: [{ name: 'x-request-id', value: id }], _error: null },
  });
  const key = { name: 'x-api-key', value: 'c90e4d17ab5248f3b6d1' };
  const entries = [
    call('/v1/cart', 200, 'aaaa1111'),
    call('/v1/orders', 401, '8f3k2m9q', [key]),
    call('/v1/me', 200, 'bbbb2222'),
  ];
  w.site.attach(issue, 'a.har', JSON.stringify({ log: { entries } }));
  const { facts, secrets } = await analyze(w, issue);
  assert.deepEqual(facts, [
    '401 (a.har)',
    'POST https://api.example.com/v1/orders (a.har)',
    'request id 8f3k2m9q (a.har)',
  ]);
  assert.deepEqual(secrets, [{ place: 'the file a.har', kind: 'an API key' }]);
});

test("a log's facts and trace are those of its latest failure", async () => {
  const w = await createWorld();
  const [access, json] = [w.ticket({ summary: 'Help' }), w.ticket({ summary: 'Help' })];
  w.site.attach(access, 'access.log', '"POST /v1/pay HTTP/1.1" 502 17\n"GET /v1/ok HTTP/1.1" 200 503\n');
  assert.deepEqual((await analyze(w, access)).facts, ['502 (access.log)', 'POST /v1/pay (access.log)']);
  const entry = (name) => JSON.stringify({ stack: `${name}: no\n    at f (/app/a.js:1:2)` });
  w.site.attach(json, 'app.jsonl', `${entry('RangeError')}\n${entry('TypeError')}`);
  assert.equal((await analyze(w, json)).stackHead, 'TypeError: no\n    at f (/app/a.js:1:2)');
});

onBoth('of a long file, the two ends are read, whether or not Jira honours a range', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  const filler = FILLER.repeat(20_000);
  w.site.attach(issue, 'big.log', `ERROR ECONNRESET\n${filler}ERROR ETIMEDOUT\n${filler}${FAILURE}`);
  for (const honoursRange of [true, false]) {
    w.site.honoursRange = honoursRange;
    const facts = (await analyze(w, issue)).facts.join();
    assert.match(facts, /ECONNRESET.*req_9Kd82hs7/);
    assert.doesNotMatch(facts, /ETIMEDOUT/);
  }
});

test('a huge file from a server that ignores ranges is not downloaded', async () => {
  const w = await createWorld();
  const issue = w.ticket({ rawFields: { attachment: [{ id: '1', filename: 'huge.log', size: 200e6 }] } });
  let sent = 0;
  const chunk = Buffer.from(FAILURE.repeat(1000));
  const pull = (stream) => {
    sent += chunk.length;
    stream.enqueue(chunk);
  };
  w.fault(DOWNLOAD, () => new Response(new ReadableStream({ pull })));
  assert.match((await analyze(w, issue)).facts.join(), /req_9Kd82hs7/);
  assert.ok(sent < 20e6, `${sent} bytes`);
});

test('a file that cannot be read holds no note back, and only three are tried', async () => {
  const w = await createWorld({ deployment: 'datacenter' });
  const faults = [
    answer(401),
    answer(404),
    answer(503),
    drop,
    silence,
    (c) => c.redirect('/login'),
    (c) => c.html('<p>Sign in'),
  ];
  const issues = faults.map((fault) => {
    const issue = w.ticket();
    w.fault(new RegExp(`/attachment/${w.site.attach(issue, 'payments.log', FAILURE).id}/`), fault);
    return issue;
  });
  const many = w.ticket();
  for (const name of 'abcde') w.site.attach(many, `${name}.log`, name === 'e' ? '\0\0binary' : FAILURE);
  await w.cycle();
  for (const issue of issues) assert.match(w.noteText(issue), /payments\.log \(not read\)/);
  assert.match(w.noteText(many), /Attached: c\.log · d\.log · a\.log \(not read\)/);
  assert.equal(w.count(DOWNLOAD), faults.length + 3);
});

test("a ticket is found by its file's error, also after it is loaded again", async () => {
  const w = await createWorld();
  const log = `${FILLER}ERROR ledger reconciliation failed: settlement batch checksum mismatch in clearing export\n`;
  const first = w.ticket({ summary: 'Help needed', created: w.now - DAY });
  w.site.attach(first, 'a.log', log);
  await w.cycle();
  w.site.edit(first, { resolution: 'Fixed', updated: w.now + MINUTE });
  for await (const _ of syncProject(w.context, 'SUP'));

  const second = w.ticket({ summary: 'It broke' });
  w.site.attach(second, 'b.log', log);
  await w.cycle();
  assert.match(w.noteText(second), /SUP-1.* "Help needed"/);
});

async function worldWithForms(options) {
  const w = await createWorld(options);
  await w.restart({ JIRA_FORMS_URL: w.env.JIRA_BASE_URL + FORMS_PATH });
  return w;
}

test("a form's answers are read, also by the gates; an internal form's are not", async () => {
  const policy =
    "scenarios: { name: auth, match: { text: 401 }, needs: { name: id, pattern: 'request id', ask: Which? } }\ncoverage: auth";
  const w = await worldWithForms({ policy });
  const answers = [
    { label: 'Status code', answer: '401' },
    { label: 'Request ID', answer: '8f3k2m9q' },
    { label: 'PIN', answer: 'plover' },
  ];
  const forms = [{ answers }, { internal: true, answers: [{ label: 'Verdict', answer: 'Fraud' }] }];
  const issue = w.ticket({ summary: 'A request', forms });
  await w.cycle();
  assert.match(w.noteText(issue), /Facts: Request ID: 8f3k2m9q\n/);
  assert.doesNotMatch(w.noteText(issue), /Missing|plover|Fraud/);
});

test("with a scoped token, forms are read beside the gateway's address", async () => {
  const w = await createWorld();
  const site = w.env.JIRA_BASE_URL;
  await w.restart({ JIRA_API_URL: `${site}/ex/jira/simulated` });
  const passOn = async (c, next) => {
    if (!c.req.path.startsWith('/ex/')) return next();
    const { method, url } = c.req;
    const headers = { authorization: c.req.header('authorization') };
    return new Response(await (await fetch(url.replace('/ex/jira/simulated', ''), { method, headers })).text());
  };
  w.fault(/^GET/, passOn, Infinity);
  const issue = w.ticket({ forms: [{ answers: [{ label: 'Region', answer: 'EU', choice: '1' }] }] });
  assert.deepEqual((await analyze(w, issue)).facts, ['Region: EU']);
});

test('a desk with no forms is asked only now and then, and a failing Forms API holds no note back', async () => {
  const w = await worldWithForms({ env: { AUTO_ONCALL_HISTORY_DAYS: '0' } });
  for (let count = 0; count < 20; count++) w.ticket();
  await w.cycle();
  assert.deepEqual([w.count(FORMS), w.count(/^\w+ \/issue/)], [1, 40]);

  w.now += 11 * MINUTE;
  w.fault(FORMS, answer(500));
  const issue = w.ticket();
  await w.cycle();
  assert.deepEqual([w.count(FORMS), await w.outcome(issue)], [2, 'succeeded']);
});

test('auto-replies and bounces are ignored, and a top-priority question is not dropped', async () => {
  const w = await createWorld();
  const ignored = [
    'Automatic reply: Calls return 401',
    '自动回复：Calls return 401',
    'Undeliverable: Calls return 401',
  ].map((summary, index) => w.ticket({ summary, reporter: { id: `r${index}`, name: 'R', isCustomer: true } }));
  ignored.push(w.ticket({ summary: 'OOO: Calls return 401', description: 'I am out of the office until Monday.' }));
  const kept = [
    w.ticket(),
    w.ticket({ summary: 'OOO', description: "I'm out today, laptop died." }),
    w.ticket({ summary: 'OOO: shared folder is gone', description: 'My team cannot see the new folder.' }),
    w.ticket({ summary: 'Out of office: rule sends twice', description: 'Customers get two notices.' }),
    w.ticket({ summary: 'FW: Undeliverable: our newsletter' }),
    w.ticket({ summary: 'Production is down', requestType: 'Ask a question', priority: 'Highest' }),
  ];
  const question = w.ticket({ summary: 'How do I export?', requestType: 'Ask a question' });
  await w.cycle();
  for (const issue of ignored) assert.equal(await w.decision(issue), 'ignored');
  for (const issue of kept) assert.equal(await w.outcome(issue), 'succeeded');
  assert.equal(await w.decision(question), 'qa');
  assert.doesNotMatch(w.noteText(kept[0]), /Burst|Similar/);
  assert.equal((await w.rows('select from auto_oncall_history')).length, 7);
});

test('an answer that nearly every ticket has is no fact, and chooses no scenario', async () => {
  const w = await createWorld({ policy: 'extends: builtin\ncoverage: [general, device]' });
  const environment = 'Webhook test pending';
  for (let count = 0; count < 20; count++) w.ticket({ environment, resolution: 'Done' });
  for await (const _ of syncProject(w.context, 'SUP'));
  const [usual, own] = [environment, 'Lab 7'].map((value) =>
    w.ticket({ summary: 'Help with a thing', environment: value }),
  );
  await w.cycle();
  assert.equal(await w.outcome(usual), 'succeeded');
  assert.doesNotMatch(w.noteText(usual), /Webhook/);
  assert.match(w.noteText(own), /Lab 7/);
});

test('a box that half of the reporters tick is no default', async () => {
  const w = await createWorld();
  for (let count = 0; count < 40; count++)
    w.ticket({ environment: count % 2 ? 'Production' : undefined, resolution: 'Done' });
  for await (const _ of syncProject(w.context, 'SUP'));
  const issue = w.ticket({ summary: 'Help with a thing', environment: 'Production' });
  await w.cycle();
  assert.match(w.noteText(issue), /Production/);
});

test.run();
