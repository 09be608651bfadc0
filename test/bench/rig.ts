// What every benchmark stands on: a simulator in this process, and a database of its own on a durable cluster.
import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { prepareDatabase } from '../../lib/app/database.js';
import { closeContext, createBaseContext, openContext } from '../../lib/app/setup.js';
import { parseSettings } from '../../lib/config/settings.js';
import { startSimulator } from '../../lib/simulator/simulator.js';
import { Site } from '../../lib/simulator/site.js';
import { HOUR } from '../../lib/support/clock.js';
import { spawnCli } from '../support/cli.js';
import { createDatabase, queryOnce } from '../support/postgres.js';

export const percentile = (numbers, p) => numbers.toSorted((a, b) => a - b)[Math.ceil(numbers.length * p) - 1];
export const median = (numbers) => percentile(numbers, 0.5);

/** Prints a figure beside its target. A miss fails the run. */
export function report(name, value, { atLeast, atMost, digits = 2, note = '' } = {}) {
  const missed = value < (atLeast ?? -Infinity) || value > (atMost ?? Infinity);
  const target = atLeast !== undefined ? `>= ${atLeast}` : atMost !== undefined ? `<= ${atMost}` : '';
  console.log(
    `${name.padEnd(58)} ${value.toFixed(digits).padStart(7)}  ${target.padEnd(8)} ${missed ? 'MISSED ' : ''}${note}`.trimEnd(),
  );
  if (missed) process.exitCode = 1;
}

export async function withRig(cluster, { latency = 0, env = {}, clock = Date.now } = {}, work) {
  const site = new Site('cloud');
  for (const key of (env.AUTO_ONCALL_PROJECTS ?? 'SUP').split(',')) site.addProject(key);
  const database = await createDatabase(cluster.url);
  const rig = { site, requests: 0, posts: 0, query: (text, values) => queryOnce(database.url, text, values) };
  const simulator = await startSimulator(site, async (c, next) => {
    rig.firstRequestAt ??= performance.now();
    rig.requests++;
    const early = await rig.intercept?.(c);
    if (early) return early;
    if (latency > 0) await sleep(latency);
    await next();
    if (c.res.status !== 201) return;
    rig.posts++;
    rig.firstPostAt ??= performance.now();
    rig.lastPostAt = performance.now();
  });
  rig.env = {
    ...simulator.settings,
    DATABASE_URL: database.url,
    AUTO_ONCALL_PROJECTS: 'SUP',
    AUTO_ONCALL_START_AT: new Date(Date.now() - 24 * HOUR).toISOString(),
    AUTO_ONCALL_JIRA_REQUESTS_PER_SECOND: '0',
    AUTO_ONCALL_HTTP_PORT: '0',
    ...env,
  };
  rig.context = await openContext(
    createBaseContext(parseSettings(rig.env, Infinity), pino({ level: 'silent' }), clock),
  );
  const children = [];
  rig.start = (options) =>
    children[
      children.push(
        spawnCli(['start'], {
          env: rig.env,
          cwd: tmpdir(),
          node: process.env.BENCH_NODE_FLAGS?.split(' '),
          ...options,
        }),
      ) - 1
    ];
  try {
    await prepareDatabase(rig.context);
    return await work(rig);
  } finally {
    await Promise.all(children.map((child) => child.kill('SIGTERM') && child.exited));
    await Promise.all([closeContext(rig.context), simulator.close()]);
    await database.drop();
  }
}

/** The most memory that a process has held, in MB. Linux only. */
export function peakMemory(pid) {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}
