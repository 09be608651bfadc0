import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { spawnCli } from '../support/cli.js';
import { freePort } from '../support/postgres.js';
import { onPostgres, tempFolder, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

function assertFails({ code, stdout, stderr }, expectedCode, expected) {
  assert.match(stderr, expected);
  assert.doesNotMatch(stderr, /^\s+at /m);
  assert.deepEqual([code, stdout], [expectedCode, '']);
}

test('a wrong call or setting exits 2 with one message and no stack trace', async () => {
  const cwd = tempFolder();
  const cli = (args, env) => spawnCli(args, { cwd, env }).exited;
  assertFails(
    await cli(['start']),
    2,
    /JIRA_BASE_URL is not set.*\n.*AUTO_ONCALL_PROJECTS is not set.*\n.*JIRA_API_TOKEN is not set/,
  );
  assertFails(await cli(['migrate'], { DATABASE_URL: 'postgres://db:99999/x' }), 2, /DATABASE_URL cannot be read/);
  assertFails(await cli(['strat']), 2, /Did you mean start/);
  assertFails(await cli(['mode', 'loud']), 2, /live, shadow, paused/);
  assertFails(await cli(['analyze', '--ticket', 'none.json']), 2, /Cannot read the ticket at none.json/);
  assert.deepEqual(readdirSync(cwd), []);
});

test('a database that does not answer is named, without its password', async () => {
  const env = { DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${await freePort()}/x` };
  const result = await spawnCli(['migrate'], { cwd: tempFolder(), env }).exited;
  assertFails(result, 1, /ECONNREFUSED.*DATABASE_URL/);
  assert.doesNotMatch(result.stderr, /hunter2/);
});

test('a preview needs no settings, and reads .env and tickets as Windows saves them', async () => {
  const cwd = tempFolder();
  const save = (name, text, encoding) =>
    writeFileSync(join(cwd, name), `\uFEFF${text.replaceAll('\n', '\r\n')}`, encoding);
  save('.env', '# Mine\nauto_oncall_policy = "my policy.yaml" \n', 'utf16le');
  save('my policy.yaml', 'scenarios:\n  - name: mine\n    match: { text: 鉴权失败 }\n');
  save('a.json', '{\n\t"Summary": "Help",\n\t"description": "鉴权失败"\n}\n');
  save('b.yaml', 'summary: Help\ndescription: |\n  鉴权失败\n');
  save('c.txt', '\n[API] Help\n\n鉴权失败\n', 'utf16le');
  for (const file of ['a.json', 'b.yaml', 'c.txt']) {
    const { stdout, stderr } = await spawnCli(['analyze', '--ticket', file, '--json'], { cwd }).exited;
    assert.equal(JSON.parse(stdout || '{}').analysis?.scenario, 'mine', stderr);
  }
});

onPostgres('poll, start --once, analyze, unlink, retry and mode, as an operator runs them', async () => {
  const w = await createWorld({ empty: true, realTime: true });
  const issue = w.ticket();
  assert.equal((await w.cli('mode', 'Paused')).stdout, 'paused\n');
  assert.equal(JSON.parse((await w.cli('poll', '--json')).stdout).enqueued, 1);
  await w.cli('mode', 'live');
  assert.equal((await w.cli('start', '--once')).code, 0);
  assert.match(
    (await w.cli('analyze', `${w.env.JIRA_BASE_URL}/browse/SUP-1?x=1`, '--write')).stdout,
    /^Missing: request id.*Comment updated: http/s,
  );

  assertFails(await w.cli('unlink', 'SUP-1'), 1, /still exists/);
  issue.comments.length = 0;
  assert.equal((await w.cli('unlink', 'SUP-1')).code, 0);
  const retried = await w.cli('retry', 'SUP-9', 'sup-1');
  assert.deepEqual([retried.code, await w.outcome(issue)], [1, 'queued']);
  assert.match(retried.stderr, /SUP-9 was not queued/);
});

onPostgres('start --once exits 1 if the poll failed, and the token reaches no log', async () => {
  const w = await createWorld({ realTime: true });
  w.site.token = 'a new one';
  const { code, stderr } = await w.cli('start', '--once');
  assert.equal(code, 1);
  assert.match(stderr, /rejected the login.*JIRA_API_TOKEN/);
  assert.ok(!stderr.includes(w.env.JIRA_API_TOKEN));
});

test('the demo shows a fix in other words, a screenshot, a repeat, an edit and an incident, in a screen and a half', async () => {
  const { code, stdout, stderr } = await spawnCli(['demo', '--once'], { cwd: tempFolder() }).exited;
  assert.deepEqual([code, stderr], [0, '']);
  assert.match(
    stdout,
    /Second monitor not detected.*old firmware.*From the picture error\.png.*0x80070005.*inheritance.*Recurring: the 3rd time/s,
  );
  assert.match(
    stdout,
    /still has 1 note, edited:\s+│ Gateway log.*got 1 message.*│ Burst: 5 tickets.*customers can see 0/s,
  );
  assert.ok(stdout.trim().split('\n').length <= 36);
});

test('with no database, commands that read make none, repairs are refused, and only shadow begins one', async () => {
  const w = await createWorld({ realTime: true, empty: true });
  w.ticket();
  const cli = (...args) => w.spawn(args, { DATABASE_URL: '', AUTO_ONCALL_DATA_DIR: '' }).exited;
  for (const args of [['mode'], ['mode', 'paused'], ['mode', 'live'], ['status'], ['retry', '--failed']])
    assertFails(await cli(...args), 1, /There is no database/);
  assert.match((await cli('analyze', 'SUP-1')).stdout, /^Missing: request id/);
  assert.match((await cli('migrate', '--print')).stdout, /sql\/001.*sql\/007/s);
  assert.deepEqual(readdirSync(w.folder), []);

  assert.equal((await cli('mode', 'shadow')).stdout, 'shadow\n');
  assert.equal((await cli('mode')).stdout, 'shadow\n');
});

onPostgres('commands that read create no table, and migrate no older database', async () => {
  const w = await createWorld({ realTime: true, empty: true });
  w.ticket();
  assert.match((await w.cli('analyze', 'SUP-1')).stdout, /^Missing: request id/);
  assertFails(await w.cli('mode'), 1, /none of auto-oncall's tables/);
  assert.deepEqual(await w.rows("select from pg_tables where schemaname !~ '^pg_|^information'"), []);

  await w.cli('start', '--once');
  await w.rows('delete from auto_oncall_migrations where version > 6');
  for (const args of [['analyze', 'SUP-1'], ['status'], ['explain', 'SUP-1'], ['report']])
    assertFails(await w.cli(...args), 1, /older auto-oncall.*Run `auto-oncall migrate`/);
  for (const args of [['mode'], ['mode', 'paused']]) assert.equal((await w.cli(...args)).code, 0, args[0]);
  assert.deepEqual(await w.row('select max(version) from auto_oncall_migrations'), { max: '6' });
});

test('a broken policy blocks no repair', async () => {
  const w = await createWorld({ realTime: true, policy: 'scenarios: []' });
  const issue = w.ticket();
  await w.cycle();
  issue.comments.length = 0;
  writeFileSync(w.env.AUTO_ONCALL_POLICY, 'scenarios: [');
  for (const args of [
    ['unlink', 'SUP-1'],
    ['retry', 'SUP-1'],
    ['retry', '--failed'],
    ['mode', 'paused'],
    ['forget', 'SUP-1'],
  ])
    assert.equal((await w.cli(...args)).code, 0, args[0]);
});

test('a secret that a # cuts short in .env is refused', async () => {
  const w = await createWorld({ empty: true, env: { AUTO_ONCALL_API_TOKEN: undefined } });
  for (const line of ['AUTO_ONCALL_API_TOKEN=k7#Vq9xLm2Rt8Zp4Wd', 'AUTO_ONCALL_WEBHOOK_SECRET=Vq9xLm2Rt8Zp4Wd6Hs#1']) {
    writeFileSync(join(w.folder, '.env'), line);
    assertFails(await w.cli('start'), 2, new RegExp(`${line.split('=')[0]} .*in quotes`));
  }
});

test('a reader that leaves early gets no stack trace', async () => {
  const w = await createWorld({ realTime: true });
  const script = `"${process.execPath}" dist/lib/cli/main.js doctor | head -1`;
  const { stdout, stderr } = await execa('sh', ['-c', script], { env: w.env });
  assert.deepEqual([stdout.split(/ +/)[0], stderr], ['ok', '']);
});

test.run();
