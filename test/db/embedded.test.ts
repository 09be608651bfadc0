import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { parseDatabaseSettings } from '../../lib/config/settings.js';
import { openDatabase, sql } from '../../lib/db/database.js';
import { spawnCli } from '../support/cli.js';
import { afterwards, rejection, tempFolder, test, until } from '../support/suite.js';
import { createWorld, tasks } from '../support/world.js';

const open = (folder) =>
  openDatabase(parseDatabaseSettings({ AUTO_ONCALL_DATA_DIR: folder }), pino({ level: 'silent' }));

test('with four settings and no Postgres, start does the main job, commands work beside it, and it survives kill -9', async () => {
  const w = await createWorld({ realTime: true });
  const { JIRA_BASE_URL, JIRA_EMAIL, JIRA_API_TOKEN, AUTO_ONCALL_PROJECTS } = w.env;
  // The other two only save the test five minutes and a fixed port.
  const env = {
    JIRA_BASE_URL,
    JIRA_EMAIL,
    JIRA_API_TOKEN,
    AUTO_ONCALL_PROJECTS,
    AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: '0',
    AUTO_ONCALL_HTTP_PORT: 'off',
  };
  // Deeper than a socket's address can be.
  const cwd = join(w.folder, 'deep'.repeat(30));
  mkdirSync(cwd);
  const cli = (...args) => spawnCli(args, { env, cwd });
  async function output(...args) {
    const { code, stdout, stderr } = await cli(...args).exited;
    assert.equal(code, 0, `${args}: ${stderr}`);
    return stdout;
  }
  let issue = null;
  w.fault(/search/, (_, next) => {
    issue = w.ticket({ created: Date.now() });
    return next();
  });
  const worker = cli('start');
  afterwards(() => worker.kill('SIGKILL'));
  await until(() => worker.stderr.includes('Note created'));

  const second = cli('start');
  assert.match(await output('status'), new RegExp(`Workers +\\S+ pid ${worker.pid} [^,]*\n`));
  assert.match(await output('explain', 'SUP-1'), /It has its note/);
  assert.match(await output('doctor'), /ok +database: Embedded/);
  for (const args of [['poll'], ['history'], ['migrate'], ['analyze', 'SUP-1'], ['start', '--once']])
    await output(...args);
  assert.equal(await output('mode', 'paused'), 'paused\n');
  await output('retry', 'SUP-1');
  await until(() => worker.stderr.includes('The write mode is paused'));
  await output('mode', 'live');
  await until(() => worker.stderr.includes('Note updated'));
  assert.equal((await second.exited).code, 1);
  assert.match(second.stderr, /in use by another process. It supports one worker/);

  worker.kill('SIGKILL');
  await worker.exited;
  await output('retry', 'sup-1');
  assert.match((await cli('start', '--once').exited).stderr, /Note updated/);
  assert.deepEqual([issue.comments.length, readdirSync(join(cwd, '.auto-oncall'))], [1, ['pgdata']]);
});

test('of many that open one folder at once, one owns it, and a transaction that is cut off is rolled back', async () => {
  const folder = tempFolder();
  // What 0.1.0 leaves behind in a container that was killed.
  writeFileSync(join(folder, '1@another-container.lock'), '');
  const all = await Promise.all([open(folder), open(folder), open(folder)]);
  afterwards(() => Promise.all(all.map((db) => db.close())));
  assert.equal(all.filter((db) => db.ownedSince).length, 1);

  await all[0].query(sql`create table counter as select 0 as n`);
  const add = async (tx) => {
    const [{ n }] = await tx.query(sql`select n from counter`);
    await tx.query(sql`update counter set n = ${n + 1}`);
  };
  await Promise.all(Array.from({ length: 30 }, (_, i) => all[i % 3].transaction(add)));
  const client = await all[1].pool.connect();
  await client.query('begin; delete from counter');
  client.release(true);
  assert.deepEqual(await all[2].query(sql`select n from counter`), [{ n: 30 }]);
});

test('a worker of 0.1.0 that is still running keeps its folder', async () => {
  const folder = tempFolder();
  writeFileSync(join(folder, `${process.ppid}@${encodeURIComponent(hostname())}.lock`), '');
  assert.match((await rejection(open(folder))).message, /in use by an older auto-oncall/);
});

test('the history task vacuums it', async () => {
  const w = await createWorld({ empty: true });
  await w.restart({ DATABASE_URL: '', AUTO_ONCALL_DATA_DIR: tempFolder() });
  assert.equal((await w.cli('migrate')).code, 0);
  await w.rows('create table churn as select generate_series(1, 10000); delete from churn');
  await tasks.history({}, w.context);
  assert.deepEqual(await w.row("select pg_relation_size('churn') as bytes"), { bytes: '0' });
});

test('stray bytes at its socket end that connection, and nothing else', async () => {
  const folder = tempFolder();
  const db = await open(folder);
  afterwards(db.close);
  const startUp = '\0\0\0\x09\0\x03\0\0\0';
  const strays = ['\xff\xff\xff\xff\0\0', '\0\0\0\0\0\0', 'GET / HTTP/1.1\r\n\r\n'];
  for (const bytes of [...strays, `${startUp}Q\xff\xff\xff\xff\0`, `${startUp}?\0\0\0\x04S\0\0\0\x04`]) {
    const name = readdirSync(folder).find((file) => file.endsWith('.sock'));
    const socket = connect(join(folder, name)).on('error', () => {});
    socket.resume().write(Buffer.from(bytes, 'latin1'));
    await once(socket, 'close');
    assert.deepEqual(await db.query(sql`select 1 as one`), [{ one: 1 }]);
  }
});

test.run();
