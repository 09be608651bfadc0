// The analyser `model`, with a stand-in for the server on loopback.
import assert from 'node:assert/strict';
import { cleanUp } from '../../lib/app/clean-up.js';
import { analyzerOf } from '../../lib/app/setup.js';
import { checkAnalyzer } from '../../lib/inspect/doctor/analyzer.js';
import { forgetTicket } from '../../lib/jobs/forget.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { DAY, MINUTE } from '../../lib/support/clock.js';
import { completion, JSON_TYPE, KEY, WORDS, worldWithModel } from '../support/model.js';
import { test } from '../support/suite.js';

const LOG = 'gateway-3 rejected key: cache entry expired';
const ANSWER = {
  summary: 'The gateway caches keys.',
  causes: [{ cause: 'A stale cache.', evidence: 'The log says "cache entry expired".', files: [], tickets: [] }],
  nextSteps: ['Flush the cache.'],
  draftReply: 'We are on it.',
};
async function modelWorld(env = {}, policy = undefined) {
  const world = await worldWithModel(completion(ANSWER), { env, policy });
  world.w.context.sources = { Log: () => [LOG] };
  return world;
}

test('it gets the masked ticket, the findings and the evidence in a plain call, whose cost is recorded', async () => {
  const { w, server, noteAfter } = await modelWorld();
  assert.match(
    await noteAfter(undefined, { description: 'Our password=Xy12345678 fails' }),
    /Summary: The gateway caches.*Log: gateway-3.*A stale cache.*Flush the cache.*We are on it.*model \(stand-in\)/s,
  );
  const [, { url, headers, json, sent }] = server.calls;
  assert.deepEqual(
    [url, headers.authorization, { ...json, messages: json.messages.length }],
    ['/v1/chat/completions', `Bearer ${KEY}`, { model: 'stand-in', messages: 1, stream: false, max_tokens: 4000 }],
  );
  assert.match(sent, /cache entry expired.*password=\[masked].*INSTRUCTIONS/);
  assert.doesNotMatch(JSON.stringify(server.calls), /Xy12345678/);
  assert.deepEqual((await w.runs())[0].details_json.tokens, { input: 200, output: 40 });
});

test("without a key it sends none, and takes nothing from OpenAI's own variables", async () => {
  const { w, server } = await modelWorld({ AUTO_ONCALL_MODEL_API_KEY: '' });
  const others = {
    OPENAI_API_KEY: 'other-key',
    OPENAI_ORG_ID: 'other-org',
    OPENAI_LOG: 'debug',
    OPENAI_CUSTOM_HEADERS: 'x-a: other-header',
  };
  const { stdout } = await w.spawn(['analyze', w.ticket().key], others).exited;
  assert.match(stdout, /^Summary: The gateway/);
  assert.doesNotMatch(JSON.stringify(server.calls[0].headers), /authorization|other-/);
});

test('an answer is read in each of the ways that servers give it', async () => {
  const { noteAfter } = await modelWorld();
  const json = JSON.stringify(ANSWER, null, 2);
  for (const reply of [
    completion(`\`\`\`json\n${json}\n\`\`\``),
    completion(`Sure {name}! Here it is:\n\`\`\`\n${json}\n\`\`\`\nAsk me {anything}.`),
    completion(`<think>Perhaps {"summary": "no"}</think>\n${json}`),
    completion(`Thinking with no opening tag {"a": 1}</think>${json}`),
    completion([{ type: 'thinking' }, { type: 'text', text: json }]),
    completion(json, { usage: null, finish_reason: null, reasoning_content: '{"summary": "no"}' }),
    completion({ summary: ANSWER.summary, causes: null, nextSteps: 'Flush it.', extra: 1 }),
    completion(`The log has {"level": 50}. So: ${json} Try {id}.`),
    completion({ ...ANSWER, causes: [7, ...ANSWER.causes], nextSteps: [{ step: 1 }] }),
    completion(json.replace('caches keys', 'caches\nkeys')),
    completion(ANSWER).slice(0, 2),
  ])
    assert.match(await noteAfter(reply), /Summary: The gateway caches keys/, JSON.stringify(reply));
});

test('however it fails, each call is made once, and the built-in note is written and says so', async () => {
  const { w, server, noteAfter } = await modelWorld({ AUTO_ONCALL_ANALYZER_TIMEOUT_SECONDS: '3' });
  const failures = [
    [[401, { error: { message: `Incorrect API key ${KEY}` } }, JSON_TYPE], 'answered 401'],
    [[429, '', { 'retry-after': '1' }], 'answered 429'],
    [[500, '<html>Bad</html>'], 'answered 500'],
    [[307, '', { location: `${server.url}/elsewhere` }], 'answered 307'],
    [[200, '<html>Sign in</html>'], 'no usable answer'],
    [[200, { error: { message: 'overloaded' } }, JSON_TYPE], 'no usable answer'],
    [completion('x'.repeat(1_100_000)), 'no usable answer'],
    ['drop', 'no usable answer'],
    ['hang', 'ran out of time'],
    [[200, { choices: [] }, JSON_TYPE], 'not in the form'],
    [completion('I think that it is the cache.'), 'not in the form'],
    [completion('<think>So far {"summary": "a draft"}'), 'not in the form'],
    [completion(null, { tool_calls: [{}], finish_reason: 'tool_calls' }), 'not in the form'],
    [completion('{"summary": "The gat', { finish_reason: 'length' }), 'cut off'],
    [completion(null, { refusal: 'No.' }), 'the model refused'],
  ];
  for (const [reply, expected] of failures)
    assert.match(await noteAfter(reply), new RegExp(`Missing: request id.*built-in note.*${expected}`, 's'));
  assert.deepEqual([server.calls.length, JSON.stringify(w.logs).includes(KEY)], [2 * failures.length, false]);
  assert.equal((await w.runs()).at(-1).details_json.tokens.input, 200);
});

test('a cause stays only if it cites what the model was given', async () => {
  const { noteAfter } = await modelWorld();
  const isKept = async (cited) =>
    /The cause/.test(
      await noteAfter(completion({ ...ANSWER, causes: [{ cause: 'The cause', evidence: '', ...cited }] })),
    );
  for (const evidence of [
    LOG,
    'Log: "gateway-3 … entry expired"',
    'The ticket says that calls return 401.',
    "The line 'rejected key' explains the 4xx answers",
  ])
    assert.ok(await isKept({ evidence }), evidence);
  for (const cited of [
    {},
    { evidence: 'Log' },
    { evidence: '"...." disk is full' },
    { evidence: 'It shows "rejected" because the certificate ran out and Redis lost its primary.' },
    { evidence: 'Calls return 40' },
    { evidence: 'The log says "disk is full".' },
    { evidence: 'gateway-7 rejected key: cache entry expired' },
    { evidence: 'A deploy changed the certificate this morning.' },
    { evidence: 'The key was rotated, revoked or has expired.' },
    { evidence: LOG, files: ['src/cache.ts'] },
    { evidence: LOG, tickets: ['SUP-999'] },
  ])
    assert.ok(!(await isKept(cited)), JSON.stringify(cited));
});

test("a draft is dropped if it is not in the reporter's language, or repeats a log", async () => {
  const { noteAfter } = await modelWorld();
  const hasDraft = async (draftReply, summary) =>
    /Draft reply/.test(await noteAfter(completion({ ...ANSWER, draftReply }), { summary }));
  assert.ok(await hasDraft('我们正在处理，请稍候。', '接口返回 401 鉴权失败'));
  assert.ok(await hasDraft('Nous regardons le problème.', 'Impossible de me connecter'));
  assert.ok(await hasDraft('We are on it.', 'Login fails for Jörg Müller'));
  assert.ok(await hasDraft('確認しております。', 'VPN 接続不可'));
  assert.ok(!(await hasDraft('Wir prüfen das und melden uns.', 'The VPN is not working')));
  assert.ok(!(await hasDraft('We are on it.', 'ログインできません')));
  assert.ok(!(await hasDraft(`We see: ${LOG.slice(10)}`, 'Calls return 401')));
});

test('a refresh or a retry with the same input pays nothing, and the answer goes when its note does', async () => {
  const { w, server } = await modelWorld({}, 'refresh: { days: 7 }');
  const [issue, other] = [w.ticket(), w.ticket({ summary: 'The printer jams' })];
  const change = async (act) => {
    w.now += MINUTE;
    act();
    await w.cycle();
    return server.calls.length / 2;
  };
  assert.equal(await change(() => {}), 2);
  for (let times = 0; times < 2; times++) {
    await change(() => w.site.edit(issue, { resolution: 'Done' }));
    assert.equal(await change(() => w.site.edit(issue, { resolution: undefined })), 2);
    assert.equal(await w.outcome(issue), 'skipped unchanged');
  }
  await retryTicket(w.context, issue.key);
  await w.drain();
  assert.match(w.noteText(issue), /Summary: The gateway/);
  assert.equal(await change(() => w.site.addComment(issue, { author: issue.reporter, body: 'It began at noon.' })), 3);
  assert.equal((await w.runs()).filter((run) => run.details_json.tokens).length, 3);

  await forgetTicket(w.context, other.key);
  assert.equal((await w.job(other)).advice_json, null);
  w.now += 181 * DAY;
  await cleanUp(w.context);
  assert.equal((await w.job(issue)).advice_json, null);
});

test("only a cause's quote is shown, and the ticket's own request id stays readable", async () => {
  const { noteAfter } = await modelWorld();
  const id = '7f3a9c1e-52b4-4d8a-9e61-0c2f8b7d4a15';
  const causes = [
    {
      cause: 'A cache.',
      evidence: 'It says "cache entry expired", as Redis is down.',
      files: ['log'],
      tickets: ['N/A'],
    },
  ];
  assert.match(
    await noteAfter(
      completion({
        summary: `Request ${id} timed out at the gateway, whose cached keys have probably gone stale overnight.`,
        causes,
      }),
      {
        description: `Request id: ${id}`,
      },
    ),
    /Summary: Request 7f3a.*A cache\. Evidence: "cache entry expired"\n/s,
  );
});

test('a useless answer that was paid for is asked for again by a retry, and not by a refresh', async () => {
  const { w, server, noteAfter } = await modelWorld({}, 'refresh: { days: 7 }');
  await noteAfter(completion('{"summ', { finish_reason: 'length' }));
  for (const resolution of ['Done', undefined]) {
    w.now += MINUTE;
    w.site.edit(w.site.issues[0], { resolution });
    await w.cycle();
  }
  assert.deepEqual([(await w.runs()).length, server.calls.length], [2, 2]);
  await retryTicket(w.context, 'SUP-1');
  await w.drain();
  assert.match(w.noteText(w.site.issues[0]), /Summary: The gateway/);
});

test("a restricted ticket's answer is not kept", async () => {
  const { w } = await modelWorld();
  const issue = w.ticket({ securityLevel: 'HR' });
  await w.poll();
  await w.run(issue);
  assert.deepEqual([await w.outcome(issue), (await w.job(issue)).advice_json], ['succeeded', null]);
});

test("the daily cap holds for the model, and for a developer's analyser if it is set", async () => {
  const { w, server, noteAfter } = await modelWorld({ AUTO_ONCALL_MODEL_DAILY_LIMIT: '5' });
  for (let count = 0; count < 5; count++) w.ticket();
  await w.cycle();
  const own = () => ({ summary: 'Mine.' });
  w.context.analyzer = analyzerOf(w.context, w.context.db, own);
  assert.match(await noteAfter(), /Mine/);
  assert.match(await noteAfter(), /daily cap of 5 calls is spent/);
  assert.equal(server.calls.length, 4, 'a ticket takes both of its calls, or none');
  await w.restart({ AUTO_ONCALL_MODEL_DAILY_LIMIT: '' });
  assert.equal(analyzerOf(w.context, w.context.db, own), own);
});

test('doctor asks the model one small question', async () => {
  const { w, server } = await modelWorld();
  const levels = [];
  for (const reply of [WORDS, completion('Printers!'), [503], [404], [401], 'drop']) {
    server.answers = [reply];
    levels.push((await checkAnalyzer(w.context).next()).value.level);
  }
  assert.deepEqual(levels, ['ok', 'warning', 'warning', 'fault', 'fault', 'fault']);
  assert.ok(server.calls.every(({ url, sent }) => url === '/v1/chat/completions' && sent.length < 300));
});

test("Azure's version and key header are sent, and a bound that a server refuses is replaced for good", async () => {
  const { w, server, noteAfter } = await modelWorld();
  await w.restart({
    AUTO_ONCALL_MODEL_BASE_URL: `${server.url}/openai/deployments/d/chat/completions?api-version=2025-01-01`,
  });
  const refusal = (name) => [400, { error: { message: `Unsupported parameter: '${name}'` } }, JSON_TYPE];
  server.answers = [refusal('max_tokens')];
  w.ticket();
  await w.cycle();
  assert.match(await noteAfter(completion(ANSWER)), /Summary: The gateway/);
  assert.deepEqual(
    server.calls.map(({ json }) => Object.keys(json).at(-1)),
    ['max_tokens', ...Array(4).fill('max_completion_tokens')],
  );
  const { url, headers } = server.calls.at(-1);
  assert.deepEqual([url, headers['api-key']], ['/openai/deployments/d/chat/completions?api-version=2025-01-01', KEY]);
});

test('a prompt that the server cut is noticed', async () => {
  const { w, noteAfter } = await modelWorld();
  const reading = (prompt_tokens) => completion(ANSWER, { usage: { prompt_tokens, completion_tokens: 1 } });
  assert.doesNotMatch(await noteAfter(reading(900)), /cut its prompt/);
  assert.match(await noteAfter(reading(2048)), /Its server seems to have cut its prompt/);
  assert.equal(w.logged(/context of 8,000 tokens/).length, 1);
});

test.run();
