// `npm run chaos:lone`: one worker that is never killed, on default settings but for the rate limit, works off a backlog
// while Postgres restarts. A storm cannot show a stall, since its next kill starts a fresh worker.
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startSimulator } from '../../lib/simulator/simulator.js';
import { Site } from '../../lib/simulator/site.js';
import { DAY, MINUTE } from '../../lib/support/clock.js';
import { ticketTexts } from '../bench/texts.js';
import { spawnCli } from '../support/cli.js';
import { folderFor, queryOnce, startCluster } from '../support/postgres.js';
import { realTickets } from '../support/real-tickets.js';
import { findViolations, noteDeletion, printResult } from './verdict.js';

const RESTARTS = 10;

const real = realTickets('it-desk');
const texts = real ?? Array.from({ length: 1000 }, ticketTexts(1));
const started = Date.now();
const site = new Site('cloud');
site.addProject('SUP');
for (const [i, { summary, description, reporter = 'customer' }] of texts.entries()) {
  const created = Math.floor(started - 30 * DAY + (i * 29 * DAY) / texts.length);
  site.addIssue({
    project: 'SUP',
    summary,
    description,
    created,
    reporter: { id: reporter, name: reporter, isCustomer: true },
  });
}

const deletions = new Set();
const simulator = await startSimulator(site, (c, next) => {
  noteDeletion(deletions, site, c.req);
  return next();
});
const cluster = await startCluster();
const cwd = folderFor({});
const query = (text) => queryOnce(cluster.url, text);
const env = {
  ...simulator.settings,
  DATABASE_URL: cluster.url,
  AUTO_ONCALL_PROJECTS: 'SUP',
  AUTO_ONCALL_START_AT: new Date(started - 31 * DAY).toISOString(),
  AUTO_ONCALL_JIRA_REQUESTS_PER_SECOND: '0',
  AUTO_ONCALL_HTTP_PORT: '0',
};
const worker = spawnCli(['start'], { env, cwd });
const noted = () => site.issues.filter((issue) => issue.comments.length > 0).length;

let longestPause = 0;
/** False if no note comes for a minute. */
async function untilNoted(count) {
  for (let [last, since] = [noted(), Date.now()]; last < count; await sleep(20)) {
    longestPause = Math.max(longestPause, Date.now() - since);
    if (noted() > last) [last, since] = [noted(), Date.now()];
    if (Date.now() - since > MINUTE) return false;
  }
  return true;
}

try {
  const injected = { 'Postgres restart': 0, 'Postgres crash': 0 };
  let isWorking = true;
  for (let i = 1; i <= RESTARTS && isWorking; i++) {
    isWorking = await untilNoted((i * texts.length) / (RESTARTS + 1));
    await cluster.stop(i % 2 ? 'fast' : 'immediate');
    await sleep(i * 200);
    await cluster.start();
    injected[i % 2 ? 'Postgres restart' : 'Postgres crash']++;
  }
  isWorking &&= await untilNoted(texts.length);
  const isBusy = async () =>
    (await query("select from auto_oncall_ticket_jobs where status in ('queued', 'waiting')")).length > 0;
  for (const end = Date.now() + MINUTE; Date.now() < end && (await isBusy()); ) await sleep(200);

  const found = await findViolations(site, query, { deaths: Number(worker.code !== undefined), deletions });
  const title = `${texts.length} ${real ? 'real' : 'made-up'} tickets, one worker, longest pause ${Math.round(longestPause / 1000)} s`;
  found['stalls of a minute'] = Number(!isWorking);
  await printResult({ title, started, injected, found, cli: { env, cwd } });
} finally {
  worker.kill('SIGKILL');
  await Promise.all([worker.exited, simulator.close(), cluster.remove()]);
  rmSync(cwd, { recursive: true });
}
