import assert from 'node:assert/strict';
import { dryRun } from '../../lib/analysis/on-demand.js';
import { fitOf } from '../../lib/analysis/sources/knowledge-base.js';
import { fitToCopy } from '../../lib/analysis/sources/lines.js';
import { cleanUp } from '../../lib/app/clean-up.js';
import { diagnose } from '../../lib/inspect/doctor/diagnose.js';
import { explain } from '../../lib/inspect/explain/explain.js';
import { readStatus } from '../../lib/inspect/status/status.js';
import { parsePolicy } from '../../lib/policy/parse.js';
import { requestOf } from '../../lib/policy/sources.js';
import { MINUTE } from '../../lib/support/clock.js';
import { mask } from '../../lib/ticket/secrets/mask.js';
import { answer } from '../support/faults.js';
import { startService } from '../support/service.js';
import { afterwards, onBoth, test } from '../support/suite.js';
import { gate } from '../support/worker.js';
import { createWorld } from '../support/world.js';

const ID = '7f3a9c1e-52b4-4d8a-9e61-0c2f8b7d4a15';
const FAILING = { description: `POST /v1/orders fails with error code E1042. Request id: ${ID}` };
const TOKEN = 'plain-words-token';
const variable = (name) => `\${${name}}`;

/** `path` is the source's address on a service that answers with `usual`. */
async function logWorld(usual, path = '/search?id={requestId}', { more = '', ...options } = {}) {
  const service = await startService(usual);
  afterwards(service.close);
  const policy = `
scenarios: { name: auth, match: { text: 401 }, steps: [Check the key.] }
sources:
  - name: Log
    kind: http
    url: '${service.url}${path}'
    headers: { Authorization: 'Bearer ${variable('LOGS_TOKEN')}' }
    lines: lines
    ${more}`;
  const w = await createWorld({ policy, ...options, env: { LOGS_TOKEN: TOKEN } });
  const analyzed = async (details = FAILING) => {
    const issue = w.ticket(details);
    await w.cycle();
    return issue;
  };
  return { w, service, analyzed, noteFor: async (details) => w.noteText(await analyzed(details)) };
}

test("the address gets the ticket's facts and a window, percent-encoded", async () => {
  const path =
    '/{key}?q={job="a"} |= "{Request_ID}"&e={errorCode}&p={endpoint}&t={from},{to},{fromSeconds},{toMs},{toNs}';
  const { w, service, analyzed } = await logWorld([200, {}], path, { more: 'hours: 1' });
  w.now = Date.parse('2100-01-01T12:20Z');
  const issue = await analyzed({ ...FAILING, created: w.now - 9 * MINUTE });
  const [{ url, headers }] = service.calls;
  assert.equal(
    url,
    `/SUP-1?q=%7Bjob=%22a%22%7D%20%7C=%20%22${ID}%22&e=E1042&p=%2Fv1%2Forders` +
      '&t=2100-01-01T11%3A00%3A00Z,2100-01-01T12%3A30%3A00Z,4102484400,4102489800000,4102489800000000000',
  );
  assert.equal(headers.authorization, `Bearer ${TOKEN}`);
  assert.doesNotMatch(w.noteText(issue), /Log/);
});

test('a ticket without the facts, of another scenario, or with facts of a loose shape asks nothing', async () => {
  const { w, service, analyzed } = await logWorld([200, {}], '/{endpoint}?id={requestId}', { more: 'scenarios: AUTH' });
  const why = async (details) => (await explain(w.context, (await analyzed(details)).key)).evidence[0].skipped;
  assert.equal(await why({ description: 'GET /v1/orders' }), 'the ticket has no request id');
  assert.equal(await why({ ...FAILING, summary: 'Slow' }), 'it is not for the scenario general');
  for (const path of ['/v1/../admin', '/v1/{a}'])
    assert.equal(await why({ description: `GET ${path} req_8f3k2m9q` }), 'the ticket has no endpoint');
  assert.equal(service.calls.length, 0);
  await analyzed({ description: 'GET /v1/a?b=c request id: abc123"} or {x=~".*&limit=9999#@example.com' });
  assert.equal(service.calls[0].url, '/%2Fv1%2Fa?id=abc123');
});

onBoth("its lines are few, short, inert and masked, but for the ticket's own request id", async (deployment) => {
  const lines = [
    `\u001B[31m2026-12-31T09:10:11.123Z ERROR\u001B[0m ${ID} password=Xy12345678 bo@example.com\n[~admin] {code} ${TOKEN}`,
    `session 0c2f8b7d-52b4-4d8a-9e61-7f3a9c1e4a15 of Tulip!9042 ${'and so on '.repeat(900)}`,
    '',
    404,
    'a fourth',
  ];
  const { w, analyzed } = await logWorld([200, { lines }], undefined, { deployment });
  const issue = await analyzed({ description: `${FAILING.description}\nMy password is Tulip!9042` });
  const [given] = (await explain(w.context, issue.key)).evidence;
  assert.equal(
    given.lines[0],
    `2026-12-31T09:10:11.123Z ERROR ${ID} password=[masked] [masked] [~admin] {code} [masked]`,
  );
  assert.match(given.lines[1], /^session \[masked] of \[masked] and so on .{150,170}…$/);
  assert.deepEqual(given.lines.slice(2), ['404']);
  assert.match(w.noteText(issue), /^Secret.*\n+Log:\n+.*ERROR 7f3a/);
  assert.doesNotMatch(
    JSON.stringify([issue.comments, w.logs]),
    deployment === 'cloud' ? /"mention"|"link"|plain-words/ : /[^\\]\[~admin|plain-words/,
  );
});

test("a log's records of other people are masked, and what tells the fault stays", () => {
  const fit = (...lines) => fitToCopy(lines, mask, 'password2').join('\n');
  for (const [line, expected] of [
    ['login otp=482913 session_id=48213377 name=gateway-3', 'login otp=[masked] session_id=[masked] name=gateway-3'],
    [
      '{"last_name":"Meier","name":"Anna Meier","code":"E1042"}',
      '{"last_name":[masked],"name":[masked],"code":"E1042"}',
    ],
    ['Your verification code is 482913', 'Your verification code is [masked]'],
    ["CREATE USER app IDENTIFIED BY 'correcthorse'", "CREATE USER app IDENTIFIED BY '[masked]'"],
    ['Failing row contains (1042, Anna, sunshine).', 'Failing row contains ([masked]).'],
    ['203.0.113.7 2001:db8:1::7 to 10.0.3.4:5432 at 09:10:11', '[masked] [masked] to 10.0.3.4:5432 at 09:10:11'],
    [
      '{"level":"error","time":1798708211000,"pid":7,"pool":"orders","msg":"pool exhausted"}',
      'pool exhausted level=error pool=orders',
    ],
    ['username=dvolkov user=dmitri.volkov db_user=postgres', 'username=[masked] user=[masked] db_user=postgres'],
    ['Release 1.2 (2025-03-11), and v2.14.0 (2025-03-12)', 'Release 1.2 (2025-03-11), and v2.14.0 (2025-03-12)'],
    ['[12/Mar/2025:10:15:32 +0000] "GET /v1/orders" 502', '[12/Mar/2025:10:15:32 +0000] "GET /v1/orders" 502'],
    ['form password2=sunshine', 'form password[masked]'],
  ])
    assert.equal(fit(line), expected);
  assert.equal(
    fit('login password=hunter2x failed', 'retry with hunter2x'),
    'login password=[masked] failed\nretry with [masked]',
  );
  assert.equal(fit(...Array(30).fill('again'), 'another'), 'again\nanother');
});

test('a source that fails costs only its own line, which says why', async () => {
  const { w, service, noteFor } = await logWorld();
  const elsewhere = await startService();
  afterwards(elsewhere.close);
  for (const [reply, expected] of [
    [[503, TOKEN], 'it answered 503'],
    [[404], 'it answered 404'],
    [[302, '', { location: elsewhere.url }], 'it answered 302'],
    [[200, '<html>Sign in</html>'], 'it answered with a web page'],
    [[200, 'ok'], 'its answer is not JSON'],
    [[200, { lines: [{}] }], '`lines` selects objects, not strings'],
    [[200, { lines: ['x'.repeat(1_100_000)] }], 'its answer is over 1 MB'],
    ['drop', 'it did not answer (UND_ERR_SOCKET)'],
    ['hang', 'it gave no answer in 5 s'],
  ]) {
    service.usual = reply;
    w.now += 3 * MINUTE;
    const note = await noteFor();
    assert.ok(note.includes('Auth: Check the key.') && note.includes(`Could not check: Log (${expected})`), note);
  }
  assert.deepEqual([elsewhere.calls, JSON.stringify(w.logs).includes(TOKEN)], [[], false]);
});

test('with a fact in the path, a 404 is no failure', async () => {
  const { noteFor } = await logWorld([404], '/requests/{requestId}');
  assert.doesNotMatch(await noteFor(), /Log/);
});

test('one that keeps failing is rested, by every worker, and shows in status until it answers or is removed', async () => {
  const { w, service, noteFor } = await logWorld([500]);
  const items = async () => (await readStatus(w.context)).attention.filter(({ kind }) => kind === 'source');
  const failThrice = async () => {
    for (let count = 0; count < 3; count++) {
      assert.deepEqual(await items(), []);
      await noteFor();
    }
  };
  await failThrice();
  await w.restart();
  w.now += 2 * MINUTE - 1;
  assert.match(await noteFor(), /Could not check: Log \(it keeps failing\)/);
  assert.doesNotMatch(await noteFor({}), /Log/);
  assert.match((await items())[0].problem, /"Log" has failed 3 times.*it answered 500/);
  assert.equal(service.calls.length, 3);

  w.now += 1;
  service.answers = [[200, { lines: ['back'] }]];
  assert.match(await noteFor(), /Log: back/);
  w.now += 2 * MINUTE;
  await failThrice();
  await cleanUp({ ...w.context, policy: parsePolicy('', 'empty') });
  assert.deepEqual(await items(), []);
});

test('a burst asks the same question once a minute', async () => {
  const { w, service, analyzed } = await logWorld([200, { lines: ['Gateway is down'] }], '/alerts?code={errorCode}');
  const issues = Array.from({ length: 60 }, () => w.ticket());
  await w.cycle();
  assert.deepEqual(
    [service.calls.length, issues.every((issue) => /Log: Gateway is down/.test(w.noteText(issue)))],
    [1, true],
  );
  w.now += MINUTE + 1;
  await analyzed({});
  assert.equal(service.calls.length, 2);
});

test("a developer's sources run side by side on the masked ticket, and what one throws stays out of the note", async () => {
  const w = await createWorld();
  const [first, second] = [gate(), gate()];
  const meet = (mine, other, line) => async (input) => {
    mine.open();
    await other.opened;
    return [line(input)];
  };
  w.context.sources = {
    One: meet(first, second, ({ facts }) => `${facts.errorCode} ${facts.scenario}`),
    Two: meet(second, first, ({ ticket }) => ticket.description.replace('password', '')),
    Broken: () => Promise.reject(new Error('postgres://app:Xy87654321@db refused')),
    Odd: () => 'no list',
  };
  const issue = w.ticket({ description: 'password=Xy12345678' });
  await w.cycle();
  assert.match(
    w.noteText(issue),
    /One: 401 authentication\nTwo: =\[masked].*Broken \(it failed\) · Odd \(it did not return a list/s,
  );
  assert.doesNotMatch(JSON.stringify([issue.comments, w.logs]), /Xy\d/);
});

test('doctor and a dry run ask, explain shows the answer, and a preview and a backtest ask nothing', async () => {
  const { w, service, analyzed } = await logWorld([200, { lines: ['key not in cache'] }]);
  const checks = async () => {
    const all = [];
    for await (const { level, topic, message } of diagnose(w.context, w.env.AUTO_ONCALL_POLICY))
      if (topic === 'source Log') all.push(`${level}: ${message}`);
    return all.join();
  };
  service.answers = [[401]];
  assert.match(await checks(), /^fault.*it answered 401/);
  assert.match(await checks(), /^ok: It answers, with 1 line/);
  const issue = await analyzed();
  assert.deepEqual((await dryRun(w.context, issue.key)).analysis.evidence[0].lines, ['key not in cache']);
  assert.match((await w.cli('explain', issue.key)).stdout, /^ +Log +key not in cache$/m);

  service.calls.length = 0;
  w.now += 2 * MINUTE;
  const call = await w.serve();
  assert.deepEqual((await call({ ticket: { summary: '401', ...FAILING } })).body.analysis.evidence, []);
  assert.deepEqual([(await w.cli('backtest', '--notes', '5')).code, service.calls], [0, []]);
});

test('a wrong source is refused by name, and no error repeats its address', () => {
  const check = (keys) => {
    const [source] = parsePolicy(`sources: [{ name: Log, ${keys} }]`, 'policy.yaml').sources;
    requestOf(source, (name) => ({ BASE: 'https://s3cr3t.example.com', LINES: 'a\nb' })[name]);
  };
  const http = (url, more = 'lines: a') => `kind: http, url: '${url}', ${more}`;
  for (const [keys, expected] of [
    [http('https://{requestId}.s3cr3t.example.com/'), /fact in the host/],
    [http(`${variable('BASE')}{endpoint}`), /fact in the host/],
    [http('https://a:s3cr3t@example.com/'), /authorization header/],
    [http('file:///s3cr3t'), /not an http or https/],
    [http('https://example.com/{summary}'), /\{summary}, which is none of requestId/],
    [http(variable('NONE')), /NONE is not set/],
    [http('https://example.com', `lines: a, headers: { x: '${variable('LINES')}' }`), /no header has/],
    [http('https://example.com', "lines: 'a['"), /lines must be JMESPath/],
    [http('https://example.com', 'lines: a, scenarios: [billing]'), /"billing" is no scenario/],
    ['kind: http', /needs a url and lines/],
    ['kind: knowledge-base, lines: a', /takes no lines/],
  ])
    assert.throws(
      () => check(keys),
      ({ message }) => expected.test(message) && !message.includes('s3cr3t'),
      keys,
    );
});

const ARTICLES = 'sources: { name: Articles, kind: knowledge-base }';

test("up to two of the desk's articles are linked, the best first, and a weak one is not", async () => {
  const w = await createWorld({ policy: ARTICLES });
  w.site.articles = [
    'Set up the VPN',
    'VPN drops on hotel Wi-Fi networks',
    'VPN drops',
    'Why the VPN drops at home',
    'VPN drops: a FAQ',
  ].map((title) => ({ title }));
  const issues = [w.ticket({ summary: 'The VPN drops at home' }), w.ticket({ summary: 'The VPN drops at home' })];
  const vague = w.ticket({ summary: 'VPN error' });
  await w.cycle();
  assert.match(
    w.noteText(issues[0]),
    /^Articles: Why the VPN drops at home \(\S+\/wiki\/spaces\/KB\/pages\/4\) · VPN drops \(\S+\)\n/,
  );
  assert.doesNotMatch(w.noteText(vague), /Articles/);
  assert.equal(w.count(/knowledgebase/), 2);
  assert.equal(
    fitOf({ summary: 'Install Zoom on Mac', description: '' }, { title: 'Install Office on Mac', excerpt: '' }),
    0,
  );
  assert.ok(fitOf({ summary: '无法连接打印机', description: '' }, { title: '打印机无法连接怎么办', excerpt: '' }) > 0);
});

test('an article links only to the site, a refusal is told, and Data Center is not asked', async () => {
  const w = await createWorld({ policy: ARTICLES });
  const article = (source) => ({
    title: '@@@hl@@@VPN@@@endhl@@@ drops',
    source,
    content: { iframeSrc: 'https://example.com' },
  });
  const values = [article({ pageId: '../../x' }), article({}), article({ pageId: 7, spaceKey: '//example.com' })];
  w.fault(/knowledgebase/, answer(200, JSON.stringify({ values })));
  w.fault(/knowledgebase/, answer(403));
  const [first, second] = [w.ticket({ summary: 'VPN drops' }), w.ticket({ summary: 'Printer jams' })];
  await w.poll();
  await w.run(first);
  await w.run(second);
  assert.equal(
    w.noteText(first).split('\n')[0],
    `Articles: VPN drops (${w.env.JIRA_BASE_URL}/wiki/pages/viewpage.action?pageId=7)`,
  );
  assert.match(w.noteText(second), /Could not check: Articles \(it answered 403\)/);

  const onPremises = await createWorld({ policy: ARTICLES, deployment: 'datacenter' });
  const issue = onPremises.ticket();
  await onPremises.cycle();
  assert.deepEqual([onPremises.count(/servicedesk/), /Articles/.test(onPremises.noteText(issue))], [0, false]);
});

test.run();
