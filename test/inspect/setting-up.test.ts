import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadPolicy } from '../../lib/app/policy.js';
import { diagnose } from '../../lib/inspect/doctor/diagnose.js';
import { examine } from '../../lib/note/examine.js';
import { qaGate } from '../../lib/policy/gates.js';
import { subjectOf } from '../../lib/policy/match.js';
import { readInlineTicket } from '../../lib/ticket/inline.js';
import { readTicket } from '../../lib/ticket/read.js';
import { spawnCli } from '../support/cli.js';
import { findProgram, freePort } from '../support/postgres.js';
import { needs, onBoth, onPostgres, tempFolder, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

async function doctor(w) {
  const lines = [];
  for await (const { level, topic, message, fix } of diagnose(w.context, w.env.AUTO_ONCALL_POLICY))
    lines.push(`${level} ${topic}: ${message} ${fix ?? ''}`);
  return lines.join('\n');
}
const writes = (w) => w.requests.filter((request) => !/^GET|search|jql/.test(request));

test('init writes a commented .env and a policy with no settings, and overwrites nothing', async () => {
  const cwd = tempFolder();
  const read = () => ['.env', 'policy.yaml'].map((file) => readFileSync(join(cwd, file), 'utf8'));
  assert.equal((await spawnCli(['init'], { cwd }).exited).code, 0);
  assert.match(read()[0], /^# .*\nJIRA_BASE_URL=\n.*AUTO_ONCALL_API_TOKEN=\S{32}\n/s);
  assert.equal(statSync(join(cwd, '.env')).mode & 0o777, 0o600);
  assert.ok(statSync(join(cwd, /\$schema=(.*)/.exec(read()[1])[1])).isFile());
  assert.ok(read()[1].split('\n').length <= 45);
  const [written, builtIn] = [loadPolicy(join(cwd, 'policy.yaml')), loadPolicy()];
  assert.deepEqual([written.whenEmpty, written.refresh, builtIn.whenEmpty], ['skip', { days: 7 }, 'write']);
  for (const summary of ['VPN drops', 'API returns 401', 'help']) {
    const ticket = readTicket(readInlineTicket({ summary, priority: 'Highest' }));
    const flags = [{ name: 'Top priority', say: undefined }];
    assert.deepEqual(examine(written, ticket), { ...examine(builtIn, ticket), flags });
  }

  writeFileSync(join(cwd, 'policy.yaml'), '# Mine');
  const before = read();
  assert.match((await spawnCli(['init'], { cwd }).exited).stdout, /Kept .env.*Kept policy.yaml/s);
  assert.deepEqual(read(), before);
});

test("init uses the site's request types and zone, copies no token, and what it writes passes doctor", async () => {
  const w = await createWorld({ empty: true, realTime: true });
  w.site.priorities = ['P0 - Blocker', 'Medium'];
  for (const requestType of ['Report a bug', 'General "questions": $1', '产品咨询'])
    w.ticket({ requestType, labels: ['咨询'] });
  const { JIRA_BASE_URL, JIRA_EMAIL, JIRA_API_TOKEN } = w.env;
  await spawnCli(['init'], {
    cwd: w.folder,
    env: { JIRA_BASE_URL, JIRA_EMAIL, JIRA_API_TOKEN, AUTO_ONCALL_PROJECTS: 'SUP' },
  }).exited;
  const policy = join(w.folder, 'policy.yaml');
  const { refresh, flags } = loadPolicy(policy);
  assert.deepEqual([refresh, flags[0].urgent, flags[0].match[0].priority[0].text], [{ days: 7 }, true, 'P0 - Blocker']);
  const question = subjectOf(readTicket(readInlineTicket({ summary: '-', labels: '咨询' })));
  assert.deepEqual(
    [loadPolicy(policy), loadPolicy()].map((one) => Boolean(qaGate(one, question))),
    [false, true],
  );
  assert.match(readFileSync(policy, 'utf8'), /request types are "General \\"questions\\": \$1", "Report a bug"/);
  assert.ok(!readFileSync(join(w.folder, '.env'), 'utf8').includes(JIRA_API_TOKEN));

  const { code, stdout } = await spawnCli(['doctor'], { cwd: w.folder, env: { JIRA_API_TOKEN } }).exited;
  assert.deepEqual([code, readdirSync(w.folder).sort(), writes(w)], [0, ['.env', 'policy.yaml'], []]);
  assert.match(stdout, /ok +time zone: America\/New_York.*No fault/s);
  assert.doesNotMatch(stdout, /warning/);
});

onBoth('doctor names each fault of a project, with its fix', async (deployment) => {
  const w = await createWorld({
    deployment,
    env: { AUTO_ONCALL_PROJECTS: 'SUP,DEV,NONE', AUTO_ONCALL_JQL: 'colour = red' },
  });
  w.site.addProject('DEV', 'software');
  w.ticket({ project: 'DEV' });
  w.site.projects.get('SUP').permissions = new Set(['BROWSE_PROJECTS']);
  const report = await doctor(w);
  const expected = [
    /^fault project NONE: .*Correct AUTO_ONCALL_PROJECTS/m,
    /^fault .*does not accept AUTO_ONCALL_JQL.*colour/m,
    /^fault project DEV: It is a software project/m,
    /^fault project SUP: .*not an agent.*licence/m,
    /^fault .*Grant it ADD_COMMENTS/m,
    /^fault .*Grant it EDIT_OWN_COMMENTS/m,
    /^warning .*Grant it DELETE_OWN_COMMENTS/m,
    /^warning time zone: .*Set AUTO_ONCALL_JIRA_JQL_TIMEZONE=America\/New_York/m,
  ];
  for (const pattern of expected) assert.match(report, pattern);
  assert.deepEqual(writes(w), []);
});

test('doctor names what the policy has and the site has not, and the L1 people that it cannot tell', async () => {
  const w = await createWorld({
    policy: 'qa: { match: { requestType: [Qestion, get help] } }\nl1: { people: [ada@example.com] }',
  });
  w.ticket({ requestType: 'Get help', assignee: { id: '712020:ada', name: 'Ada' } });
  assert.match(
    await doctor(w),
    /warning policy: requestType "Qestion": not found.*The site has: "Get help".*\nwarning L1: Jira hides the email of "Ada: 712020:ada".*\nwarning L1: Cannot tell who "ada@example.com" is/,
  );
  writeFileSync(
    w.env.AUTO_ONCALL_POLICY,
    'routing: { field: Squad }\nflags: { name: a, match: { project: SPU, field: { environment: x, Teem: y } } }',
  );
  assert.match(
    await doctor(w),
    /warning policy: project "SPU".*\nwarning policy: field "Teem", "squad": not a field.*"team"/,
  );
  writeFileSync(w.env.AUTO_ONCALL_POLICY, 'l1: { field: customfield_1, people: ada }');
  assert.match(await doctor(w), /fault L1: customfield_1 is not a user field.*customfield_10052/);
});

test("doctor checks the names in the file's own rules, and not those in the built-in ones", async () => {
  const w = await createWorld({ policy: 'extends: builtin\nqa: { action: only }\nignore: { label: spma }' });
  w.ticket({ requestType: 'Get help' });
  assert.deepEqual((await doctor(w)).match(/^warning policy: [^:]*/gm), ['warning policy: label "spma"']);
});

test('doctor goes on past a missing policy, a dead database, a dead token and a missing Codex, and exits 1', async () => {
  const w = await createWorld({ empty: true, env: { DATABASE_URL: `postgres://127.0.0.1:${await freePort()}/none` } });
  w.site.token = 'expired';
  const env = {
    AUTO_ONCALL_ANALYZER: 'codex',
    AUTO_ONCALL_CODEX_WORKSPACE: '.',
    AUTO_ONCALL_CODEX_BIN: 'no-such-codex',
    AUTO_ONCALL_POLICY: 'none.yaml',
  };
  const { code, stdout } = await w.spawn(['doctor', '--json'], env).exited;
  assert.deepEqual(
    [code, JSON.parse(stdout).findings.map(({ level, topic }) => `${level} ${topic}`)],
    [1, ['fault policy', 'fault database', 'fault Jira', 'fault analyser']],
  );
});

needs('codex on PATH', findProgram('codex'))('doctor runs Codex, and misses its key', async () => {
  const w = await createWorld({
    env: { PATH: process.env.PATH, AUTO_ONCALL_ANALYZER: 'codex', AUTO_ONCALL_CODEX_WORKSPACE: '.' },
  });
  assert.match(await doctor(w), /ok Codex: codex-cli.*\nfault Codex: .*Set CODEX_API_KEY/);
});

onPostgres('doctor lists pending migrations and applies none', async () => {
  const w = await createWorld({ empty: true });
  assert.match(await doctor(w), /^warning migrations: Pending: 001/m);
  await w.restart({ AUTO_ONCALL_MIGRATE: 'false' });
  assert.match(await doctor(w), /^fault migrations: .*migrate --print/m);
  assert.deepEqual(await w.rows("select from pg_tables where tablename ~ 'oncall'"), []);
});

onPostgres(
  "doctor tells of an automatic pause, of the worker's last poll, and of a START_AT that came too late",
  async () => {
    const w = await createWorld();
    w.site.honoursInternal = false;
    w.ticket();
    await w.cycle();
    w.site.token = 'renewed';
    await w.poll();
    await w.restart({ JIRA_API_TOKEN: 'renewed', AUTO_ONCALL_START_AT: '2020-01-01' });
    assert.match(
      await doctor(w),
      /warning write mode: .*SUP-1 public.*\nwarning worker: .*rejected the login.*\nwarning start: .*cannot lower.*\nok token/,
    );
  },
);

test.run();
