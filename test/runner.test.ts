import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Hosts } from './support/hosts.js';
import { runSuite } from './support/run-suite.js';
import { tempFolder, test } from './support/suite.js';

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

test.run();
