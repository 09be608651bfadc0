import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSettings, unknownSettings } from '../../lib/config/settings.js';
import { readStatus } from '../../lib/inspect/status/status.js';
import { DAY } from '../../lib/support/clock.js';
import { packagePath } from '../../lib/support/files.js';
import { afterwards, onPostgres, tempFolder, test, until } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const REQUIRED = { JIRA_BASE_URL: 'https://jira.example.com', JIRA_API_TOKEN: 'x', AUTO_ONCALL_PROJECTS: 'SUP' };

function fileWith(content) {
  const path = join(tempFolder(), 'secret');
  writeFileSync(path, content);
  return path;
}

test('a secret may be in a file, as an editor saves it', () => {
  const files = {
    DATABASE_URL_FILE: fileWith('\uFEFFpostgres://db/oncall\r\n'),
    AUTO_ONCALL_API_TOKEN_FILE: fileWith('sixteen-letters#\n'),
    SLACK_URL_FILE: fileWith('https://hooks.example.com/x\n'),
  };
  const settings = parseSettings({ ...REQUIRED, ...files }, 0);
  assert.deepEqual(
    [settings.DATABASE_URL, settings.AUTO_ONCALL_API_TOKEN, settings.lookUp('SLACK_URL'), unknownSettings(files)],
    ['postgres://db/oncall', 'sixteen-letters#', 'https://hooks.example.com/x', []],
  );
});

test('a wrong file or a half-set login is named', () => {
  const oauth = { JIRA_OAUTH_CLIENT_ID: 'id', JIRA_OAUTH_CLIENT_SECRET: 'secret' };
  for (const [env, expected] of [
    [{ DATABASE_URL_FILE: fileWith('\n') }, /DATABASE_URL_FILE names .*, which is empty/],
    [{ DATABASE_URL_FILE: 'missing' }, /Cannot read DATABASE_URL_FILE/],
    [{ DATABASE_URL_FILE: fileWith('x'), DATABASE_URL: 'postgres://db' }, /both set/],
    [oauth, /JIRA_OAUTH_CLIENT_ID and JIRA_API_TOKEN.*both set/],
    [{ ...oauth, JIRA_API_TOKEN: '' }, /JIRA_OAUTH_TOKEN_URL is not set/],
    [{ JIRA_OAUTH_CLIENT_ID: 'id', JIRA_API_TOKEN: '' }, /JIRA_OAUTH_CLIENT_SECRET is not set/],
    [{ JIRA_API_TOKEN_EXPIRES: '01/06/2027' }, /must be a date, like/],
  ])
    assert.throws(() => parseSettings({ ...REQUIRED, ...env }, 0), expected);
});

onPostgres(
  'the initial mode holds for a new database, and never overrides a person or a running installation',
  async () => {
    const shadow = { AUTO_ONCALL_INITIAL_MODE: 'Shadow' };
    const modeAfter = async (w, ...args) => {
      await w.spawn(args, shadow).exited;
      return (await w.cli('mode')).stdout.trim();
    };
    const fresh = await createWorld({ empty: true, realTime: true });
    const issue = fresh.ticket();
    await fresh.cli('history');
    assert.deepEqual(
      [await modeAfter(fresh, 'start', '--once'), await fresh.outcome(issue)],
      ['shadow', 'skipped shadow'],
    );

    const chosen = await createWorld({ empty: true, realTime: true });
    assert.deepEqual(
      [await modeAfter(chosen, 'mode', 'live'), await modeAfter(chosen, 'start', '--once')],
      ['live', 'live'],
    );
    const running = await createWorld({ realTime: true });
    await running.poll();
    assert.equal(await modeAfter(running, 'start', '--once'), 'live');
  },
);

test("status and a gauge tell of the token's end, from two weeks ahead", async () => {
  const w = await createWorld({ env: { JIRA_API_TOKEN_EXPIRES: '2100-01-15' } });
  const ends = Date.parse('2100-01-15');
  const warningAt = async (time) => {
    w.now = time;
    return (await readStatus(w.context)).attention.find(({ kind }) => kind === 'token')?.problem;
  };
  assert.equal(await warningAt(ends - 14 * DAY - 1), undefined);
  assert.match(await warningAt(ends - 14 * DAY), /expires on 2100-01-15, in 14 days/);
  assert.match(await warningAt(ends + DAY), /expired on/);
  await w.serve();
  assert.match(
    await (await fetch(`${w.url}/metrics`)).text(),
    new RegExp(`token_expiry_timestamp_seconds ${ends / 1000}`),
  );
});

onPostgres('SIGTERM to npx stops the worker under it', async () => {
  const w = await createWorld({ realTime: true });
  const script = packagePath('dist/lib/cli/main.js');
  chmodSync(script, 0o755);
  mkdirSync(join(w.folder, 'node_modules/.bin'), { recursive: true });
  writeFileSync(join(w.folder, 'package.json'), '{}');
  symlinkSync(script, join(w.folder, 'node_modules/.bin/auto-oncall'));
  const env = { ...w.env, PATH: process.env.PATH, HOME: w.folder };
  const npx = spawn('npx', ['--offline', 'auto-oncall', 'start'], { cwd: w.folder, env });
  let log = '';
  npx.stderr.on('data', (text) => (log += text));
  const closed = once(npx, 'close');
  afterwards(() => npx.stderr.closed || process.kill(Number(/"pid":(\d+)/.exec(log)[1]), 'SIGKILL'));
  await until(async () => (await w.rows('select from auto_oncall_workers')).length > 0);

  npx.kill('SIGTERM');
  // Its pipes close only when the worker has gone too.
  await closed;
  assert.match(log, /Stopping/);
  assert.deepEqual(await w.rows('select from auto_oncall_workers'), []);
});

test.run();
