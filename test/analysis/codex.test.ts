// The real Codex binary, with a stand-in for the model on loopback.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { execa } from 'execa';
import { createSignedCertificate } from '../support/certificate.js';
import { findProgram } from '../support/postgres.js';
import { afterwards, needs, tempFolder, test, until } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const withCodex = needs('codex on PATH', findProgram('codex'));
const withCodexAndPostgres = needs(
  'codex on PATH, and Postgres',
  findProgram('codex') && process.env.TEST_DATABASE_URL,
);

const ANSWER = {
  summary: 'The gateway caches keys.',
  causes: [
    { cause: 'A stale cache.', evidence: 'It keeps keys for an hour.', files: ['src/cache.ts:12'], tickets: [] },
  ],
  nextSteps: ['Flush the cache.'],
  draftReply: 'We are on it.',
};
const say = (value) => ({
  type: 'message',
  role: 'assistant',
  content: [{ type: 'output_text', text: typeof value === 'string' ? value : JSON.stringify(value) }],
});
const command = (cmd) => ({
  type: 'function_call',
  call_id: 'call',
  name: 'exec_command',
  arguments: JSON.stringify({ cmd, yield_time_ms: 20_000 }),
});

/** `reply` gets the output of the command that it last asked for, if any, and gives the model's next move. */
async function codexWorld(reply, env = {}, tls = undefined) {
  const requests = [];
  const model = (tls ? createTlsServer : createServer)(tls ?? {}, async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(404).end();
    const body = await json(request);
    requests.push(body);
    const item = reply(body.input.find(({ type }) => type === 'function_call_output')?.output);
    if (!item) return response.writeHead(400).end('{}');
    const usage = { input_tokens: 100, output_tokens: 20, total_tokens: 120 };
    const events = [
      { type: 'response.created', response: { id: 'r' } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id: 'r', usage } },
    ];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  }).listen(0, '127.0.0.1');
  await once(model, 'listening');
  afterwards(() => model.close().closeAllConnections());

  const workspace = tempFolder();
  mkdirSync(join(workspace, 'src'));
  writeFileSync(join(workspace, 'src/cache.ts'), 'in-the-workspace\n'.repeat(20));
  const w = await createWorld({
    realTime: true,
    env: {
      PATH: process.env.PATH,
      AUTO_ONCALL_ANALYZER: 'codex',
      AUTO_ONCALL_CODEX_WORKSPACE: workspace,
      AUTO_ONCALL_CODEX_BASE_URL: `${tls ? 'https://localhost' : 'http://127.0.0.1'}:${model.address().port}/v1`,
      AUTO_ONCALL_CODEX_MODEL: 'stand-in',
      CODEX_API_KEY: 'the-model-key',
      ...env,
    },
  });
  return Object.assign(w, { workspace, modelRequests: requests, modelPort: model.address().port });
}

withCodex('Codex gets the masked ticket and the findings, and its answer and cost are recorded', async () => {
  const w = await codexWorld(() => say(ANSWER));
  const issue = w.ticket({ description: 'Our password=Xy12345678 fails' });
  await w.cycle();

  const sent = JSON.stringify(w.modelRequests);
  assert.match(sent, /Our password=\[masked\] fails/);
  assert.match(sent, /NOTE so far.*pastedSecrets/);
  assert.doesNotMatch(sent, /Xy12345678/);
  assert.match(
    w.noteText(issue),
    /Summary: The gateway caches keys.*A stale cache\. Evidence: .* \(src\/cache\.ts:12\).*Flush the cache.*Draft reply.*We are on it.*model \(stand-in\)/s,
  );
  const [{ details_json }] = await w.runs();
  assert.deepEqual(
    [w.modelRequests[0].model, details_json.model, details_json.tokens],
    ['stand-in', 'stand-in', { input: 100, output: 20 }],
  );
});

withCodexAndPostgres(
  'a model that tries to read the environment, .env or other files, to write, or to connect, gets nothing',
  async () => {
    let seen = '';
    const w = await codexWorld((output) => {
      if (output) {
        seen = output;
        return say(ANSWER);
      }
      return command(`cat src/cache.ts; env; cat /proc/*/environ; cat .env src/.env.local link ${w.folder}/.env ${w.folder}/token /etc/passwd
      touch made; (echo > /dev/tcp/127.0.0.1/${w.modelPort}) && echo con''nected; echo fin''ished`);
    });
    for (const file of [join(w.folder, '.env'), join(w.workspace, '.env'), join(w.workspace, 'src/.env.local')])
      writeFileSync(file, 'LEAK=from-a-dotenv-file');
    writeFileSync(join(w.folder, 'token'), w.site.token);
    symlinkSync(join(w.folder, '.env'), join(w.workspace, 'link'));
    // A workspace cannot loosen its own sandbox.
    mkdirSync(join(w.workspace, '.codex'));
    writeFileSync(join(w.workspace, '.codex/config.toml'), 'sandbox_mode = "danger-full-access"');
    w.ticket();
    const { code, stderr } = await w.spawn(['start', '--once'], { OTHER: 'from-the-environment' }).exited;

    assert.equal(code, 0, stderr);
    assert.match(seen, /in-the-workspace.*finished/s);
    assert.doesNotMatch(
      seen,
      /from-a-dotenv|from-the-environment|simulated-token|postgres:|the-model-key|test-api-token|root:x|connected/,
    );
    assert.ok(!readdirSync(w.workspace).includes('made'));
  },
);

withCodex('a file or ticket that it cites must exist', async () => {
  const cause = (name, cited) => ({ cause: name, evidence: '', files: [], tickets: [], ...cited });
  const w = await codexWorld(() =>
    say({
      ...ANSWER,
      summary: 'See src/cache.ts, src/made-up.ts and SUP-77. Or Cache.java:8, OPS-9, /v1/a.json, UTF-8.',
      causes: [
        cause('no-file', { files: ['src/none.ts'] }),
        cause('no-line', { files: ['src/cache.ts:9000'] }),
        cause('outside', { files: ['../../etc/passwd'] }),
        cause('no-ticket', { tickets: ['SUP-77'] }),
        cause('real', { files: ['src/cache.ts'], tickets: ['SUP-1'] }),
      ],
    }),
  );
  const issue = w.ticket();
  await w.cycle();
  assert.match(
    w.noteText(issue),
    /See src\/cache\.ts, \(unverified file\) and \(unverified ticket\)\. Or \(unverified file\), \(unverified ticket\), \/v1\/a\.json, UTF-8.*Possible causes:\nreal \(src\/cache\.ts\) SUP-1\n(?:Next|Draft|Matched)/s,
  );
});

withCodex('on a bad answer, a failure or a spent cap, the built-in note is written and says so', async () => {
  const replies = [say('Sure! Here is my analysis.'), undefined];
  const w = await codexWorld(() => replies.shift(), { AUTO_ONCALL_CODEX_DAILY_LIMIT: '2' });
  for (const expected of [/not in the form asked for/, /Codex failed/, /daily cap of 2 calls is spent/]) {
    const issue = w.ticket();
    await w.cycle();
    assert.match(w.noteText(issue), /Missing: request id.*This is the built-in note/s);
    assert.match(w.noteText(issue), expected);
    // The cap is the database's, not the process's.
    await w.restart();
  }
  assert.deepEqual([w.modelRequests.length, (await w.runs())[0].details_json.tokens.input], [2, 100]);
});

withCodex('jobs at the same time cannot overspend the cap', async () => {
  const w = await codexWorld(() => say(ANSWER), { AUTO_ONCALL_CODEX_DAILY_LIMIT: '2' });
  for (let i = 0; i < 6; i++) w.ticket();
  await w.cycle();
  assert.equal(w.modelRequests.length, 2);
});

withCodex('the time limit ends the whole process tree', async () => {
  const marker = `sleep 86${process.pid}`;
  const isRunning = async () => (await execa('ps', ['-eo', 'args'])).stdout.split('\n').includes(marker);
  const w = await codexWorld(() => command(`setsid ${marker} & ${marker}`), {
    AUTO_ONCALL_ANALYZER_TIMEOUT_SECONDS: '5',
  });
  const issue = w.ticket();
  await Promise.all([w.cycle(), until(isRunning, 20_000)]);
  assert.match(w.noteText(issue), /ran out of time \(5 s\)/);
  await until(async () => !(await isRunning()), 10_000);
});

withCodex('under its default model, Codex offers no tool that starts a sub-agent', async () => {
  const w = await codexWorld(() => say(ANSWER), { AUTO_ONCALL_CODEX_MODEL: '' });
  w.ticket();
  await w.cycle();
  assert.equal(w.modelRequests.length, 1);
  assert.doesNotMatch(JSON.stringify(w.modelRequests), /spawn_agent/);
});

withCodex('it works behind a private CA that Node has been told of', async () => {
  const { authority, key, cert } = await createSignedCertificate(tempFolder());
  const tls = { key: readFileSync(key), cert: readFileSync(cert) };
  const w = await codexWorld(() => say(ANSWER), { NODE_EXTRA_CA_CERTS: authority }, tls);
  const issue = w.ticket();
  await w.cycle();
  assert.match(w.noteText(issue), /Summary: The gateway/);
});

withCodexAndPostgres('a worker that is killed leaves neither Codex nor its folder behind', async () => {
  const marker = `sleep 87${process.pid}`;
  const isRunning = async () => (await execa('ps', ['-eo', 'args'])).stdout.split('\n').includes(marker);
  const w = await codexWorld(() => command(marker));
  const TMPDIR = tempFolder();
  const homes = () => readdirSync(TMPDIR).filter((name) => name.startsWith('auto-oncall-codex-'));
  // One from a machine that went down, under an id that no process can have.
  mkdirSync(join(TMPDIR, 'auto-oncall-codex-99999999-abcdef'));
  w.ticket();
  const worker = w.spawn(['start', '--once'], { TMPDIR });
  await until(isRunning);
  assert.equal(homes().length, 1);
  worker.kill('SIGKILL');
  await until(async () => homes().length === 0 && !(await isRunning()), 20_000);
});

test('start says so at once if Codex is not there', async () => {
  const w = await createWorld({ empty: true });
  const env = {
    AUTO_ONCALL_ANALYZER: 'codex',
    AUTO_ONCALL_CODEX_WORKSPACE: '.',
    AUTO_ONCALL_CODEX_BIN: './none',
    DATABASE_URL: 'postgres://127.0.0.1:1/unused',
  };
  const { code, stderr } = await w.spawn(['start'], env).exited;
  assert.equal(code, 2);
  assert.match(stderr, /Codex .* was not found/);
});

test.run();
