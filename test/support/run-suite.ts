import { resolve } from 'node:path';
import { Hosts, QUICK_WASM } from './hosts.js';

const TIME_LIMIT = 600_000;

const hosts = new Hosts([QUICK_WASM, '--import', 'tsx']);

/** Runs one file. uvu exits 0 when a `before` hook throws or `test.run()` is missing, so its counts are read too. */
export async function runSuite(file, env) {
  const startedAt = performance.now();
  const run = hosts.run(resolve(file), { env: { ...process.env, ...env, FORCE_COLOR: '0' } });
  const timer = setTimeout(() => run.kill('SIGKILL'), TIME_LIMIT);
  const { stdout, stderr, code } = await run.exited;
  clearTimeout(timer);

  const all = stdout + stderr;
  const count = (label) => Number(new RegExp(`^ {2}${label}: +(\\d+)`, 'm').exec(all)?.[1] ?? 0);
  const [total, passed, skipped] = [count('Total'), count('Passed'), count('Skipped')];
  const ranNothing = total + skipped === 0;
  const failed = total - passed || Number(code !== 0 || ranNothing);
  if (failed) hosts.discard(run);
  const skips = all.match(/^SKIPPED .*/gm) ?? [];
  const lines = failed ? [all, ranNothing ? 'No test ran. Does the file end with test.run()?' : ''] : skips;
  return {
    passed,
    failed,
    skipped,
    seconds: Math.round((performance.now() - startedAt) / 1000),
    report: lines.map((line) => `\n     ${line}`).join(''),
  };
}
