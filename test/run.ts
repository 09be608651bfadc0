// `npm test [-- part of a file name]`: finds a database, runs the suites in a few long-lived processes, and adds up.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { migrate } from '../lib/app/database.js';
import { parseDatabaseSettings } from '../lib/config/settings.js';
import { openDatabase } from '../lib/db/database.js';
import { createDatabase, findProgram, startCluster } from './support/postgres.js';
import { runSuite } from './support/run-suite.js';

/** The long suites start first, so that the run does not end with one of them alone. */
const LONG = [
  'worker/stalls',
  'http/dashboard',
  'worker/processes',
  'comments/faults',
  'channels/events',
  'db/embedded',
  'worker/watchdog',
  'bursts/bursts',
  'cli/cli',
  'analysis/pictures',
  'extending',
  'poll/property',
  'analysis/copying',
  'db/sharing',
  'poll/faults',
  'history/team',
];

function rank(file) {
  const place = LONG.findIndex((name) => file === join('test', `${name}.test.ts`));
  return place < 0 ? LONG.length : place;
}

const cleanups = [];

async function findDatabase() {
  let server = process.env.TEST_DATABASE_URL;
  if (!server && findProgram('initdb')) {
    const cluster = await startCluster({ fsync: 'off', autovacuum: 'off', max_connections: 200 });
    cleanups.push(cluster.remove);
    server = cluster.url;
  }
  if (server) {
    const template = await createDatabase(server);
    cleanups.push(template.drop);
    return {
      env: { TEST_DATABASE_URL: server, TEST_TEMPLATE: template.name },
      settings: { DATABASE_URL: template.url },
    };
  }
  if (process.env.CI) throw new Error('CI must run on real Postgres. Install it, or set TEST_DATABASE_URL.');
  console.log('No TEST_DATABASE_URL and no Postgres binaries, so this runs on PGlite.');
  const folder = mkdtempSync(join(tmpdir(), 'auto-oncall-test-'));
  cleanups.push(() => rmSync(folder, { recursive: true }));
  return { env: { TEST_TEMPLATE: folder }, settings: { AUTO_ONCALL_DATA_DIR: folder } };
}

const totals = { passed: 0, failed: 0, skipped: 0 };
try {
  const { env, settings } = await findDatabase();
  const template = await openDatabase(parseDatabaseSettings(settings), pino({ level: 'silent' }));
  // A reused database has been vacuumed. So is the template, so that a query has the same plan in a new one.
  await migrate(template)
    .then(() => template.pool.query('vacuum'))
    .finally(template.close);

  const wanted = process.argv.slice(2);
  const files = readdirSync('test', { recursive: true })
    .filter((file) => file.endsWith('.test.ts') && (wanted.length === 0 || wanted.some((part) => file.includes(part))))
    .map((file) => join('test', file))
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
  const runNext = async () => {
    for (let file = files.shift(); file; file = files.shift()) {
      const result = await runSuite(file, env);
      console.log(
        `${result.failed ? 'FAIL' : 'ok  '} ${file} (${result.passed} passed, ${result.seconds} s)${result.report}`,
      );
      for (const key of Object.keys(totals)) totals[key] += result[key];
    }
  };
  // Suites spend much of their time waiting.
  await Promise.all(Array.from({ length: Math.min(availableParallelism() + 2, 6) }, runNext));
} finally {
  while (cleanups.length > 0) await cleanups.pop()();
}
console.log(`\n${totals.passed} passed, ${totals.failed} failed${totals.skipped ? `, ${totals.skipped} skipped` : ''}`);
process.exitCode = totals.failed > 0 || totals.passed === 0 ? 1 : 0;
