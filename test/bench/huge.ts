// A hundred tickets of 1 MB each, as when people paste logs.

import { setTimeout as sleep } from 'node:timers/promises';
import { HOUR, SECOND } from '../../lib/support/clock.js';
import { spawnCli } from '../support/cli.js';
import { seededRandom } from '../support/random.js';
import { until } from '../support/suite.js';
import { peakMemory, report, withRig } from './rig.js';

const TICKETS = 100;
const random = seededRandom(1);
const id = () => Math.floor(random() * 2 ** 30).toString(36);

function logOf(bytes) {
  const line = () =>
    `2026-03-01 10:15:32 ERROR [pool-${id()}] POST https://api.example.com/v1/orders/${id()}?k=${id()} failed: 502 user=${id()}@example.com token=${id()}${id()}\n`;
  return Array.from({ length: bytes / 140 }, line).join('');
}

export function huge(cluster) {
  return withRig(cluster, { env: { AUTO_ONCALL_JIRA_REQUESTS_PER_SECOND: undefined } }, async (rig) => {
    for (let n = 0; n < TICKETS; n++) {
      // Half have it all in the description, and half spread it over all that is read.
      const size = n % 2 ? 1_000_000 : 330_000;
      const issue = rig.site.addIssue({
        project: 'SUP',
        summary: `Orders fail with 502, log ${n}`,
        description: logOf(size),
        answer: n % 2 ? undefined : logOf(size),
        created: Date.now() - HOUR + n * SECOND,
      });
      if (n % 2 === 0)
        rig.site.addComment(issue, { author: issue.reporter, body: logOf(size), created: issue.created });
    }
    const worker = rig.start();
    const url = await until(() => /Listening on (\S+)\./.exec(worker.stderr)?.[1]);
    // From a process of its own, since the simulator keeps this one busy.
    const probe = `for (;;) {
      const start = performance.now();
      await fetch('${url}/healthz').then((answer) => answer.text());
      console.log(performance.now() - start);
      await new Promise((done) => setTimeout(done, 100));
    }`;
    const prober = spawnCli([], { node: ['--input-type=module', '-e'], script: probe });
    const startedAt = performance.now();
    while (rig.posts < TICKETS && worker.code === undefined) await sleep(200);
    prober.kill('SIGKILL');
    const slowest = Math.max(...prober.stdout.split('\n').map(Number));
    const note = `all noted in ${Math.round((performance.now() - startedAt) / SECOND)} s`;
    report('Slowest /healthz under 100 tickets of 1 MB, s', slowest / SECOND, { atMost: 2, note });
    report('Peak memory for those, MB', peakMemory(worker.pid), { atMost: 400, digits: 0 });
  });
}
