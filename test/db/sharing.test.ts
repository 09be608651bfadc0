// Living in somebody else's Postgres.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Logger, run } from 'graphile-worker';
import pg from 'pg';
import { prepareDatabase } from '../../lib/app/database.js';
import { parseDatabaseSettings } from '../../lib/config/settings.js';
import { openDatabase } from '../../lib/db/database.js';
import { createCertificate } from '../support/certificate.js';
import { spawnCli } from '../support/cli.js';
import { codeBlock } from '../support/docs.js';
import { dumpSchema } from '../support/dump.js';
import { findProgram, folderFor, freePort, queryOnce, startCluster, unprivileged } from '../support/postgres.js';
import { afterwards, needs, onPostgres, rejection, test, until } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const withBinaries = (...names) => needs(names.join(' and '), names.every(findProgram));

async function ownCluster(settings) {
  const cluster = await startCluster({ fsync: 'off', ...settings });
  afterwards(cluster.remove);
  return cluster;
}

async function doesTheJob(w, count = 1) {
  const issues = Array.from({ length: count }, () => w.ticket());
  const worker = await w.start();
  await until(() => worker.code !== undefined || worker.stderr.split('Note created').length > count);
  worker.kill('SIGTERM');
  assert.equal((await worker.exited).code, 0, worker.stderr);
  assert.deepEqual(
    issues.map((issue) => issue.comments.length),
    Array(count).fill(1),
  );
  assert.doesNotMatch(worker.stderr, /"level":[45]0/);
}

async function startTheirs(w, heard) {
  const pgPool = new pg.Pool({ connectionString: w.env.DATABASE_URL }).on('error', () => {}).on('connect', () => {});
  const taskList = { analyze: (payload) => void heard.push(payload) };
  const runner = await run({
    pgPool,
    taskList,
    crontab: '#',
    noHandleSignals: true,
    logger: new Logger(() => () => {}),
  });
  afterwards(() => runner.stop().finally(() => pgPool.end()));
  await until(() =>
    w.row(
      "select from pg_stat_activity where datname = current_database() and query ~ '^LISTEN' and application_name = ''",
    ),
  );
  return runner;
}

onPostgres("our install does not stop the user's graphile-worker, and neither takes the other's jobs", async () => {
  const w = await createWorld({ empty: true, realTime: true });
  const heard = [];
  const theirs = await startTheirs(w, heard);
  await doesTheJob(w);
  await theirs.addJob('analyze', { theirs: true });
  await until(() => heard.length > 0);
  assert.deepEqual([heard, process.exitCode], [[{ theirs: true }], undefined]);
});

onPostgres("the user's install or upgrade of graphile-worker does not stop ours", async () => {
  const w = await createWorld({ realTime: true });
  const worker = await w.start();
  await until(() => w.row("select from pg_stat_activity where datname = current_database() and query ~ '^LISTEN'"));
  await startTheirs(w, []);
  const issue = w.ticket();
  await w.poll();
  await until(() => issue.comments.length > 0);
  worker.kill('SIGTERM');
  assert.equal((await worker.exited).code, 0);
  assert.doesNotMatch(worker.stderr, /breaking migration|runner ended/);
});

onPostgres("a database's own date style and time zone change nothing", async () => {
  const w = await createWorld({ empty: true, realTime: true });
  const name = new URL(w.env.DATABASE_URL).pathname.slice(1);
  await w.rows(
    `alter database ${name} set datestyle = 'SQL, DMY'; alter database ${name} set timezone = 'Asia/Shanghai'`,
  );
  await doesTheJob(w);
});

onPostgres('two installations in one database need a queue schema each', async () => {
  const first = await createWorld();
  await first.rows('create schema "Second one"');
  const DATABASE_URL = `${first.env.DATABASE_URL}?options=${encodeURIComponent('-c search_path="Second\\ one"')}`;
  const second = await createWorld({ empty: true, env: { DATABASE_URL } });
  assert.match((await rejection(prepareDatabase(second.context))).message, /is taken.*AUTO_ONCALL_QUEUE_SCHEMA/);

  await second.restart({ AUTO_ONCALL_QUEUE_SCHEMA: 'second_queue' });
  await prepareDatabase(second.context);
  const issue = second.ticket();
  await second.poll();
  await first.drain();
  assert.deepEqual([await second.outcome(issue), await first.job(issue)], ['queued', undefined]);
});

withBinaries('initdb')(
  "with the docs' grants it works as a plain role in its own schema, and their SQL uninstalls it",
  async () => {
    const cluster = await ownCluster();
    await queryOnce(cluster.url, codeBlock('postgres.md', 'create role'));
    const w = await createWorld({
      empty: true,
      realTime: true,
      env: { DATABASE_URL: cluster.url.replace('postgres@', 'auto_oncall@') },
    });
    assert.equal((await w.cli('doctor')).code, 0);
    await doesTheJob(w);
    const relations = () =>
      queryOnce(
        cluster.url,
        "select distinct relnamespace::regnamespace::text as schema from pg_class where relowner = 'auto_oncall'::regrole and relkind in ('r', 'v') order by 1",
      );
    assert.deepEqual(await relations(), [{ schema: 'auto_oncall' }, { schema: 'auto_oncall_queue' }]);

    await w.rows(codeBlock('postgres.md', 'drop view'));
    await w.rows(codeBlock('postgres.md', 'drop table auto_oncall_runs'));
    assert.deepEqual(await relations(), []);
    assert.match((await w.cli('migrate')).stderr, /must own the schema auto_oncall_queue/);
  },
);

withBinaries('initdb', 'pgbouncer')('it works behind PgBouncer in transaction mode', async () => {
  const cluster = await ownCluster();
  const owner = unprivileged();
  const folder = folderFor(owner);
  const port = await freePort();
  writeFileSync(
    join(folder, 'pgbouncer.ini'),
    `[databases]\npostgres = host=127.0.0.1 port=${new URL(cluster.url).port} user=postgres\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}
unix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n`,
  );
  const bouncer = spawn(findProgram('pgbouncer'), ['pgbouncer.ini'], { ...owner, cwd: folder, stdio: 'ignore' });
  afterwards(() => bouncer.kill('SIGKILL') && rmSync(folder, { recursive: true }));
  const DATABASE_URL = `postgres://postgres@127.0.0.1:${port}/postgres`;
  await until(() => queryOnce(DATABASE_URL, 'select').catch(() => false));
  await doesTheJob(await createWorld({ empty: true, realTime: true, env: { DATABASE_URL } }), 40);
});

withBinaries('initdb', 'openssl')('sslmode means what it means to psql', async () => {
  const owner = unprivileged();
  const folder = folderFor(owner);
  afterwards(() => rmSync(folder, { recursive: true }));
  const { key, cert } = await createCertificate(folder, owner);
  const [secure, plain] = await Promise.all([
    ownCluster({ ssl: 'on', ssl_key_file: key, ssl_cert_file: cert }),
    ownCluster(),
  ]);
  const connect = async (url) => {
    const db = await openDatabase(parseDatabaseSettings({ DATABASE_URL: url }), { debug() {} });
    const answer = db.pool.query('select ssl from pg_stat_ssl where pid = pg_backend_pid()');
    return answer
      .then(
        ({ rows }) => (rows[0].ssl ? 'TLS' : 'plain'),
        () => 'refused',
      )
      .finally(db.close);
  };
  const byName = secure.url.replace('127.0.0.1', 'localhost');
  const cases = [
    [secure.url, 'disable', 'plain'],
    [secure.url, 'prefer', 'TLS'],
    [secure.url, 'require', 'TLS'],
    [secure.url, 'no-verify', 'TLS'],
    [secure.url, `verify-ca&sslrootcert=${cert}`, 'TLS'],
    [byName, `verify-full&sslrootcert=${cert}`, 'TLS'],
    [byName, 'verify-full', 'refused'],
    [byName, 'require&sslrootcert=system', 'refused'],
    [plain.url, 'prefer&sslrootcert=system', 'refused'],
    [plain.url, 'prefer', 'plain'],
    [plain.url, 'allow', 'plain'],
    [plain.url, 'require', 'refused'],
  ];
  for (const [url, mode, expected] of cases) assert.equal(await connect(`${url}?sslmode=${mode}`), expected, mode);

  const migrate = (DATABASE_URL, env) => spawnCli(['migrate'], { cwd: folder, env: { DATABASE_URL, ...env } }).exited;
  for (const url of [`${byName}?sslrootcert=system`, `${plain.url}?sslmode=require`])
    assert.match((await migrate(url)).stderr, /Check sslmode/);
  assert.equal((await migrate(`${byName}?sslrootcert=system`, { NODE_EXTRA_CA_CERTS: cert })).code, 0);
});

needs('Postgres and pg_dump', process.env.TEST_DATABASE_URL && findProgram('pg_dump'))(
  'the schema dump is up to date; if not, run `npm run generate`',
  async () => {
    assert.equal(await dumpSchema((await createWorld()).env.DATABASE_URL), readFileSync('docs/schema.sql', 'utf8'));
  },
);

test.run();
