// `npm run bench [-- names]`. docs/performance.md explains each figure.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { queryOnce, startCluster } from '../support/postgres.js';
import { backfill } from './backfill.js';
import { backlog, scaling, throughput } from './backlog.js';
import { bursts } from './bursts.js';
import { desk } from './desk.js';
import { forums } from './forums.js';
import { huge } from './huge.js';
import { invented, tuning } from './invented.js';
import { languages } from './languages.js';
import { large } from './large.js';
import { comingOfAge, webhook } from './latency.js';
import { learning } from './learning.js';
import { mail } from './mail.js';
import { masking } from './masking.js';
import { model } from './model.js';
import { screenshots } from './screenshots.js';
import { lookup, quality } from './similar.js';
import { starving, urgent } from './starving.js';

const BENCHMARKS = {
  backlog,
  throughput,
  scaling,
  comingOfAge,
  webhook,
  starving,
  urgent,
  large,
  huge,
  backfill,
  quality,
  desk,
  tuning,
  invented,
  learning,
  forums,
  model,
  bursts,
  lookup,
  masking,
  languages,
  mail,
  screenshots,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
if (!names.every((name) => name in BENCHMARKS))
  throw new Error(`The benchmarks are: ${Object.keys(BENCHMARKS).join(', ')}`);

if (names.length > 1) {
  // Each part gets a process of its own: the heap that one leaves behind would slow the next.
  for (const name of names) {
    const [code] = await once(fork(process.argv[1], [name]), 'exit');
    if (code !== 0) process.exitCode = 1;
  }
} else {
  const cluster = await startCluster();
  try {
    const [{ server_version }] = await queryOnce(cluster.url, 'show server_version');
    const machine = `${availableParallelism()} cores, ${process.arch}`;
    console.log(`\n${names[0]}: Node ${process.version}, Postgres ${server_version}, ${machine}`);
    await BENCHMARKS[names[0]](cluster);
  } finally {
    await cluster.remove();
  }
}
