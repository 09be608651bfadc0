// How fast a backlog is worked off, timed at Jira. A rate runs from the first comment to the last, and a time from
// the first request.
import { execa } from 'execa';
import { runMigrations } from 'graphile-worker';
import { HOUR } from '../../lib/support/clock.js';
import { until } from '../support/suite.js';
import { median, peakMemory, report, withRig } from './rig.js';
import { ticketTexts } from './texts.js';

const CONCURRENCY = '24';
const ROUNDS = 3;

function addBacklog({ site }, count, recurring) {
  const nextText = ticketTexts(1, recurring);
  const start = Date.now() - 20 * HOUR;
  for (let i = 0; i < count; i++)
    site.addIssue({ project: 'SUP', created: start + Math.floor((i * 19 * HOUR) / count), ...nextText() });
}

async function finish(rig, count) {
  await until(() => rig.posts >= count, 900_000);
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

/** With no rate limit. Our poll runs beside the jobs and competes with them; the bare task finds its jobs queued. */
function ours(cluster, latency, count) {
  return withRig(cluster, { latency, env: { AUTO_ONCALL_CONCURRENCY: CONCURRENCY } }, async (rig) => {
    addBacklog(rig, count);
    const { pid } = rig.start();
    return { ...(await finish(rig, count)), memory: peakMemory(pid) };
  });
}

/** At default settings, in the dearest case: every ticket has a similar one, which costs a third request. */
export function backlog(cluster) {
  const COUNT = 500;
  return withRig(cluster, { latency: 50, env: { AUTO_ONCALL_JIRA_REQUESTS_PER_SECOND: '' } }, async (rig) => {
    addBacklog(rig, COUNT, 1);
    rig.start();
    const { seconds, requests } = await finish(rig, COUNT);
    const limit = rig.context.settings.AUTO_ONCALL_JIRA_REQUESTS_PER_SECOND;
    report('Share of the rate limit that a backlog uses, %', (100 * requests * COUNT) / seconds / limit, {
      atLeast: 95,
      digits: 1,
      note: `${(COUNT / seconds).toFixed(1)} tickets/s`,
    });
    report('Jira requests a ticket, polls and history included', requests, { atMost: 3.05, digits: 3 });
  });
}

export async function throughput(cluster) {
  const rounds = [];
  for (let i = 0; i < ROUNDS; i++) rounds.push([await ours(cluster, 50, 2000), await bare(cluster, 50, 2000)]);
  const [mine, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side].rate)));
  const requests = Math.max(...rounds.map(([run]) => run.requests));
  report('Rate beside the bare task, with no rate limit', mine / theirs, {
    note: `${Math.round(mine)} and ${Math.round(theirs)} tickets/s, ${requests.toFixed(2)} requests a ticket`,
  });
}

export async function scaling(cluster) {
  const small = await ours(cluster, 0, 2000);
  const large = await ours(cluster, 0, 20_000);
  report('Time for 20,000 tickets over time for 2,000', large.seconds / small.seconds, {
    atMost: 11,
    note: `${large.seconds.toFixed(1)} s and ${small.seconds.toFixed(1)} s`,
  });
  report('Peak memory for 20,000 tickets, MB', large.memory, { atMost: 250, digits: 0 });
}
