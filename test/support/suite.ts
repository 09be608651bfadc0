// uvu, with clean-up after each test, a time limit, and skips that say why.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { suite } from 'uvu';

/** Only there to turn a hang into a failure. No test measures speed. */
const HANG = 90_000;

const tests = suite();
const cleanups = [];
const suiteCleanups = [];

/** Runs after the current test, last first. */
export function afterwards(cleanup) {
  cleanups.push(cleanup);
}

export function test(name, body) {
  tests(name, async () => {
    const hang = new AbortController();
    try {
      await Promise.race([body(), sleep(HANG, null, hang).then(() => Promise.reject(new Error('The test hangs.')))]);
    } finally {
      hang.abort();
      while (cleanups.length > 0) await cleanups.pop()();
    }
  });
}

test.run = () => {
  tests.after(async () => {
    while (suiteCleanups.length > 0) await suiteCleanups.pop()();
  });
  tests.run();
};

/** Runs after the last test of the current suite. */
export function afterSuite(cleanup) {
  suiteCleanups.push(cleanup);
}

/** `test` if `present`, else a `test` that skips and says what it lacked. */
export function needs(what, present) {
  if (present) return test;
  return (name) => {
    console.log(`SKIPPED (needs ${what}): ${name}`);
    tests.skip(name);
  };
}

export const onPostgres = needs('Postgres', process.env.TEST_DATABASE_URL);
export const withSpecs = needs('JIRA_SPECS', process.env.JIRA_SPECS);

/** One test on Cloud and one on Data Center. */
export function onBoth(name, body, define = test) {
  for (const deployment of ['cloud', 'datacenter']) define(`${name} [${deployment}]`, () => body(deployment));
}

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'auto-oncall-test-'));
  afterwards(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Waits for something to become true, and gives it. The longer it takes, the less often it is checked. */
export async function until(check, limit = HANG - 10_000) {
  const start = Date.now();
  for (let waited = 0; waited < limit; waited = Date.now() - start) {
    const value = await check();
    if (value) return value;
    await sleep(Math.min(20 + waited / 20, 200));
  }
  throw new Error(`This never became true: ${check}`);
}

/** The error that a promise rejects with. */
export function rejection(promise) {
  return promise.then(
    () => Promise.reject(new Error('Expected a rejection.')),
    (error) => error,
  );
}
