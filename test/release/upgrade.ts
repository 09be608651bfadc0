// `npm run test:upgrade`: builds each released version, has it store a desk's work on Postgres and on the embedded
// database, and opens that with the current code. It needs the git history and the npm registry.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { pino } from 'pino';
import { parseDatabaseSettings } from '../../lib/config/settings.js';
import { openDatabase } from '../../lib/db/database.js';
import { startSimulator } from '../../lib/simulator/simulator.js';
import { BOT, Site } from '../../lib/simulator/site.js';
import { DAY, HOUR } from '../../lib/support/clock.js';
import { spawnCli } from '../support/cli.js';
import { answer, storedThen } from '../support/faults.js';
import { startCluster } from '../support/postgres.js';

/** The commit of each released format. */
const RELEASES = { '0.1.0': 'c747abb', '0.2.0': 'eb6f6e9' };

/** A sentence that each of them copied, and that is now masked. */
const LEAKS = {
  '0.1.0': 'I have reset your password to Tulip!9042',
  '0.2.0': 'Votre nouveau code est tournesol pour le moment.',
};

const POLICY = `qa: { match: { label: question } }
scenarios:
  - { name: authentication, match: { text: [401, invalid_token] }, steps: Check the key, escalate: Identity team }
  - { name: leaked key, match: { pattern: 'sk_live_\\w+' } }`;

const ROTATION = {
  summary: 'Orders API returns 401 after key rotation',
  description: 'We rotated the key and POST /v1/orders says invalid_token.',
};

const scratch = mkdtempSync(join(tmpdir(), 'auto-oncall-upgrade-'));

async function build(commit) {
  const cwd = join(scratch, commit);
  mkdirSync(cwd);
  await execa('git', ['archive', commit]).pipe('tar', ['x'], { cwd });
  await execa('npm', ['ci'], { cwd });
  return join(cwd, 'dist/lib/cli/main.js');
}

async function withDatabase(env, work) {
  const db = await openDatabase(parseDatabaseSettings(env), pino({ level: 'silent' }));
  return work(async (text) => (await db.pool.query(text)).rows).finally(db.close);
}

function readTables(env) {
  return withDatabase(env, async (rows) => {
    const tables = {};
    for (const { tablename } of await rows("select tablename from pg_tables where tablename ~ '^auto_oncall_'"))
      tables[tablename] = await rows(`select * from ${tablename}`);
    return tables;
  });
}

/** Every row that was there is still there, with the same values in the columns that it had. */
function assertKept(before, after) {
  for (const [table, rows] of Object.entries(before)) {
    const columns = Object.keys(rows[0] ?? {});
    const texts = (row) => JSON.stringify(columns.map((column) => row[column]));
    const keptValues = new Set(after[table].map(texts));
    for (const row of rows) assert.ok(keptValues.has(texts(row)), `${table} lost ${texts(row)}`);
  }
}

async function checkUpgrade(script, leak, database) {
  const site = new Site('cloud');
  site.addProject('SUP');
  const add = (age, details) => site.addIssue({ project: 'SUP', created: Date.now() - age, ...details });
  const fixed = add(30 * DAY, { ...ROTATION, resolution: 'Fixed', assignee: { id: 'ada', name: 'Ada' } });
  site.addComment(fixed, {
    author: { id: 'ada', name: 'Ada' },
    body: `Flushed the gateway cache. ${leak}`,
    internal: true,
  });
  // At this time, the account's date is not UTC's.
  fixed.resolved = new Date(Date.now() - 20 * DAY).setUTCHours(0, 30);
  const noted = add(5 * HOUR, ROTATION);
  const question = add(4 * HOUR, { summary: 'How do I export?', labels: ['question'] });
  const refused = add(3 * HOUR, { summary: 'The printer jams' });
  const claimed = add(2 * HOUR, { summary: 'The VPN drops' });

  // The old version never learns what became of one POST, and has another refused.
  let isOld = true;
  const simulator = await startSimulator(site, (c, next) => {
    const isAbout = ({ id }) => isOld && c.req.path.endsWith(`/issue/${id}/comment`);
    if (isAbout(claimed)) return (c.req.method === 'POST' ? storedThen(answer(504)) : answer(503))(c, next);
    return isAbout(refused) ? answer(400)() : next();
  });
  const cwd = mkdtempSync(join(scratch, 'desk-'));
  writeFileSync(join(cwd, 'policy.yaml'), POLICY);
  const env = {
    ...simulator.settings,
    ...database,
    AUTO_ONCALL_PROJECTS: 'SUP',
    AUTO_ONCALL_POLICY: 'policy.yaml',
    AUTO_ONCALL_START_AT: new Date(Date.now() - DAY).toISOString(),
  };
  async function cli(...args) {
    const { code, stdout, stderr } = await spawnCli([...args, '--json'], { env, cwd, ...(isOld && { script }) }).exited;
    assert.equal(code, 0, `${args}: ${stderr}`);
    return JSON.parse(stdout);
  }

  try {
    await cli('history');
    await cli('start', '--once');
    const explained = await cli('explain', noted.key);
    if ((await readTables(env)).auto_oncall_feedback)
      await withDatabase(env, (rows) => rows(`insert into auto_oncall_feedback values ('${noted.id}', 'helpful')`));
    const before = await readTables(env);
    assert.deepEqual(before.auto_oncall_comment_claims.map(({ state }) => state).sort(), ['mapped', 'open']);
    assert.ok(before.auto_oncall_notes.length > 0 && before.auto_oncall_history.length === 5);

    isOld = false;
    await assert.rejects(cli('status'), /Run `auto-oncall migrate`/);
    await cli('migrate');
    assert.equal((await cli('status')).pending.failed, 1);
    // But for the password that the old version quoted. A note that loses it is laid out again, with today's labels.
    const without = (text, value) => JSON.parse(JSON.stringify(value).replaceAll(text, ''));
    const newLabel = ', oncall-useless';
    const quoted = ` ${leak}`;
    assert.ok(explained.note.includes(quoted));
    assertKept(without(quoted, before), without(newLabel, await readTables(env)));
    const { note, decision, comment, runs } = await cli('explain', noted.key);
    assert.equal(without(newLabel, note), without(quoted, explained.note));
    assert.deepEqual([decision, comment, runs], ['enqueued', explained.comment, explained.runs]);
    assert.equal((await cli('explain', question.key)).decision, 'qa');

    // Straight away, with no load of the history in between.
    const again = add(HOUR, { ...ROTATION, summary: '401 from the orders API since our key rotation' });
    const similar = (await cli('analyze', again.key)).analysis.similar.map(({ key }) => key);
    assert.deepEqual(similar, [fixed.key, noted.key]);
    const leaking = add(HOUR, { summary: 'Help', description: `Our key is sk_live_${'Zq8xK2mP9vLw4Rt7Yb3Nc6Hd'}` });
    assert.equal((await cli('analyze', leaking.key)).analysis.scenario, 'leaked key');

    assert.equal((await cli('forget', fixed.key)).rewrites, 1);
    await cli('retry', '--failed');
    await cli('retry', noted.key);
    await withDatabase(env, (rows) =>
      rows('select auto_oncall_queue.reschedule_jobs(array(select id from auto_oncall_queue.jobs), run_at => now())'),
    );
    await cli('start', '--once');
    const notes = (issue) => issue.comments.filter(({ author, internal }) => author === BOT && internal).length;
    assert.deepEqual([noted, question, refused, claimed, again].map(notes), [1, 0, 1, 1, 1]);
    assert.doesNotMatch(JSON.stringify(noted.comments), /Tulip|tournesol|Flushed/);
    assert.deepEqual((await cli('status')).counts.jobs, { succeeded: 5 });
  } finally {
    await simulator.close();
  }
}

try {
  for (const [version, commit] of Object.entries(RELEASES)) {
    const script = await build(commit);
    const cluster = await startCluster({ fsync: 'off' });
    await checkUpgrade(script, LEAKS[version], { DATABASE_URL: cluster.url }).finally(cluster.remove);
    await checkUpgrade(script, LEAKS[version], { AUTO_ONCALL_DATA_DIR: join(scratch, `embedded-${commit}`) });
    console.log(`What ${version} stored opens whole, on Postgres and on the embedded database.`);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
