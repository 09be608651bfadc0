import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { everythingStored } from './support/dump.js';
import { Hosts } from './support/hosts.js';
import { runSuite } from './support/run-suite.js';
import { onPostgres, tempFolder, test, until } from './support/suite.js';
import { createWorld } from './support/world.js';

function run(body) {
  const file = join(tempFolder(), 'suite.mjs');
  writeFileSync(file, `import { test } from '${import.meta.resolve('uvu')}'; test('a', () => {}); ${body}`);
  return runSuite(file, {});
}

test('the test command fails a suite whose before hook throws, or that forgets test.run()', async () => {
  assert.equal((await run('test.run()')).failed, 0);
  assert.equal((await run("test.before(() => { throw new Error('x') }); test.run()")).failed, 1);
  assert.equal((await run('')).failed, 1);
});

test('a suite that throws or crashes fails with its stack, and the next suite counts only its own tests', async () => {
  for (const body of ["test('b', () => { throw new Error('x') }); test.run()", "throw new Error('x')"]) {
    const { failed, report } = await run(body);
    assert.equal(failed, 1);
    assert.match(report, /suite\.mjs(\?run=\d+)?:1:/);
  }
  for (const { passed, failed } of [await run('test.run()'), await run('test.run()')])
    assert.deepEqual([passed, failed], [1, 0]);
});

test('scripts that share a process share no variables, arguments, output or exit code', async () => {
  const script = join(tempFolder(), 'script.mjs');
  writeFileSync(
    script,
    `setTimeout(() => console.log(process.env.WORD, process.argv[2]), 1);
     if (process.env.WORD) { console.error('failed'); process.exitCode = 2; }`,
  );
  const hosts = new Hosts([]);
  const first = await hosts.run(script, { args: ['b'], env: { WORD: 'a' } }).exited;
  const second = await hosts.run(script, { env: {} }).exited;
  hosts.discard(second);
  assert.deepEqual([first.stdout, first.stderr, first.code], ['a b\n', 'failed\n', 2]);
  assert.deepEqual(
    [second.stdout, second.stderr, second.code, second.pid],
    ['undefined undefined\n', '', 0, first.pid],
  );
});

test('the timer that a script sets on a signal ends with it, and its process runs the next', async () => {
  const folder = tempFolder();
  const [worker, next] = [join(folder, 'worker.mjs'), join(folder, 'next.mjs')];
  writeFileSync(
    worker,
    `const work = setInterval(() => console.log('working'), 10);
     process.on('SIGTERM', () => { clearInterval(work); setTimeout(() => process.exit(1), 200).unref(); });`,
  );
  writeFileSync(next, 'setTimeout(() => {}, 400);');
  const hosts = new Hosts([]);
  const first = hosts.run(worker, { env: {} });
  await until(() => first.stdout);
  first.kill('SIGTERM');
  await first.exited;
  const second = await hosts.run(next, { env: {} }).exited;
  hosts.discard(second);
  assert.deepEqual([first.code, second.code, second.pid], [0, 0, first.pid]);
});

// Each of these gets the database of the one before, unless that has changed the schema.
let last = {};
for (const [what, change] of Object.entries({
  rows: "update auto_oncall_installation set write_mode = 'paused'",
  'a new column': 'alter table auto_oncall_runs add column left_behind text',
  'a migration undone': 'delete from auto_oncall_migrations where version > 1',
  nothing: 'select',
})) {
  onPostgres(`a test's database is as new, and it leaves ${what}`, async () => {
    const w = await createWorld();
    if (last.what) assert.equal(w.env.DATABASE_URL === last.url, last.what === 'rows');
    last = { what, url: w.env.DATABASE_URL };
    assert.doesNotMatch(await everythingStored(w), /SUP|paused/);
    const issue = w.ticket();
    await w.cycle();
    const [run] = await w.runs();
    assert.deepEqual([await w.outcome(issue), Number(run.id), 'left_behind' in run], ['succeeded', 1, false]);
    assert.ok(await w.row('select from auto_oncall_migrations where version = 2'));
    await w.rows(change);
  });
}

test.run();
