// How fast a backlog is worked off, timed at Jira. A rate runs from the first comment to the last, and a time from
// the first request.
import { execa } from 'execa';
import { runMigrations } from 'graphile-worker';
import { HOUR } from '../../lib/support/clock.js';
import { until } from '../support/suite.js';
import { median, peakMemory, report, withRig } from './rig.js';
import { ticketTexts } from './texts.js';

const CONCURRENCY = '24';
const ROUNDS = 5;

function addBacklog({ site }, count, recurring) {
  const nextText = ticketTexts(1, recurring);
  const start = Date.now() - 20 * HOUR;
  for (let i = 0; i < count; i++)
    site.addIssue({ project: 'SUP', created: start + Math.floor((i * 19 * HOUR) / count), ...nextText() });
}

async function finish(rig, count) {
  await until(() => rig.posts >= count, 600_000);
  const seconds = (rig.lastPostAt - rig.firstRequestAt) / 1000;
  return {
    seconds,
    rate: ((count - Number(CONCURRENCY)) * 1000) / (rig.lastPostAt - rig.firstPostAt),
    requests: rig.requests / count,
  };
}

function bare(cluster, latency, count) {
  return withRig(cluster, { latency }, async (rig) => {
    addBacklog(rig, count);
    await runMigrations({ connectionString: rig.env.DATABASE_URL });
    await rig.query(
      "select count(graphile_worker.add_job('bare', json_build_object('id', id))) from unnest($1::text[]) as id",
      [rig.site.issues.map(({ id }) => id)],
    );
    const worker = execa(process.execPath, ['test/bench/bare-worker.js'], {
      env: { ...rig.env, CONCURRENCY },
      reject: false,
    });
    return finish(rig, count).finally(() => worker.kill('SIGKILL') && worker);
  });
}

/** Our poll runs beside the jobs, and competes with them. The bare task finds its jobs queued already. */
function ours(cluster, latency, count, { history = false, recurring } = {}) {
  const env = { AUTO_ONCALL_CONCURRENCY: CONCURRENCY, AUTO_ONCALL_HISTORY_DAYS: history ? '' : '0' };
  return withRig(cluster, { latency, env }, async (rig) => {
    addBacklog(rig, count, recurring);
    const { pid } = rig.start();
    return { ...(await finish(rig, count)), memory: peakMemory(pid) };
  });
}

async function compare(cluster, name, latency, options, atLeast) {
  const rounds = [];
  for (let i = 0; i < ROUNDS; i++)
    rounds.push([await ours(cluster, latency, 2000, options), await bare(cluster, latency, 2000)]);
  const [mine, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side].rate)));
  const [cold, bareCold] = [0, 1].map((side) => median(rounds.map((round) => round[side].seconds)));
  const requests = Math.max(...rounds.map(([run]) => run.requests));
  report(`Rate beside the bare task, ${name}`, mine / theirs, {
    atLeast,
    note: `${Math.round(mine)} and ${Math.round(theirs)} tickets/s, ${(bareCold / cold).toFixed(2)} with start-up, ${requests.toFixed(3)} requests a ticket`,
  });
  return requests;
}

/** A ticket with a similar one costs a third request, so the rate depends on how many have one. */
export async function throughput(cluster) {
  await compare(cluster, '15% with a similar one', 50, { history: true }, 0.75);
  await compare(cluster, 'all with a similar one', 50, { history: true, recurring: 1 });
  const requests = await compare(cluster, 'history off', 50, {});
  report('Jira requests a ticket', requests, { atMost: 2.05, digits: 3 });
}

export async function scaling(cluster) {
  const small = await ours(cluster, 0, 2000, { history: true });
  const large = await ours(cluster, 0, 20_000, { history: true });
  report('Time for 20,000 tickets over time for 2,000', large.seconds / small.seconds, {
    atMost: 11,
    note: `${large.seconds.toFixed(1)} s and ${small.seconds.toFixed(1)} s`,
  });
  report('Peak memory for 20,000 tickets, MB', large.memory, { atMost: 250, digits: 0 });
}
