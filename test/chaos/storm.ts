// `npm run chaos:storm`: real workers on real Postgres, with seeded network faults, kill -9 and Postgres crashes.
// The three promises are then checked from Jira's side, and the messages from the pager's.
// The seed fixes the choices, not the timing.

import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { startSimulator } from '../../lib/simulator/simulator.js';
import { BOT, Site } from '../../lib/simulator/site.js';
import { MINUTE } from '../../lib/support/clock.js';
import { spawnCli } from '../support/cli.js';
import { answer, drop, POST, silence, storedLater, storedThen } from '../support/faults.js';
import { folderFor, queryOnce, startCluster } from '../support/postgres.js';
import { seededRandom } from '../support/random.js';
import { startService } from '../support/service.js';
import { checkMessages } from './messages.js';
import { findViolations, noteDeletion, printResult } from './verdict.js';

const DEFAULTS = { tickets: 400, kills: 5, crashes: 1, gaps: 1, workers: 3, seed: 1, deployment: 'cloud' };
const { values: options } = parseArgs({
  options: {
    ...Object.fromEntries(
      Object.entries(DEFAULTS).map(([name, value]) => [name, { type: 'string', default: String(value) }]),
    ),
    'without-claims': { type: 'boolean' },
  },
});
const random = seededRandom(Number(options.seed));
const injected = {};
const count = (what) => (injected[what] = (injected[what] ?? 0) + 1);

/** Short, so that a run is. A late POST stays well inside the settle time, as the promise requires. */
const TIMES = {
  AUTO_ONCALL_JIRA_TIMEOUT_SECONDS: '2',
  AUTO_ONCALL_SETTLE_SECONDS: '8',
  AUTO_ONCALL_WORKER_TIMEOUT_SECONDS: '3',
};

function storedSecondsLater(c) {
  const fault = storedLater(answer(504));
  setTimeout(() => fault.apply().catch(() => {}), 1000 + random() * 3000);
  return fault(c);
}

const POST_FAULTS = {
  'POST stored, then the connection drops': [0.02, storedThen(drop)],
  'POST stored, then 503': [0.02, storedThen(answer(503))],
  'POST stored, then no answer': [0.005, storedThen(silence)],
  'POST stored, then a 201 that is not JSON': [0.01, storedThen(answer(201, '<html>'))],
  'POST stored seconds after a 504': [0.02, storedSecondsLater],
  'POST dropped before being stored': [0.02, drop],
};
const FAULTS = {
  'connection dropped': [0.01, drop],
  'answered 502': [0.01, answer(502)],
  'answered 429': [0.001, answer(429, '', { 'retry-after': '1' })],
  'looked like a dead token': [0.003, answer(404, '{}', { 'x-seraph-loginreason': 'AUTHENTICATED_FAILED' })],
};

/** A gap moves Jira's clock on by hours, and the workers go by that. */
let skipped = 0;
const site = new Site(options.deployment, () => Date.now() + skipped);
site.addProject('SUP');
site.addProject('OPS');
site.expandsProperties = false;
let stormy = true;
const deletions = new Set();
const simulator = await startSimulator(site, async (c, next) => {
  noteDeletion(deletions, site, c.req);
  if (!stormy || c.req.header('x-late')) return next();
  const isPost = POST.test(`${c.req.method} ${c.req.path.replace(/.*\/api\/\d/, '')}`);
  await c.req.text();
  await sleep(random() * 30);
  for (const [name, [chance, fault]] of Object.entries({ ...(isPost && POST_FAULTS), ...FAULTS })) {
    if (random() < chance) return count(name) && fault(c, next);
  }
  return next();
});

const cluster = await startCluster();
const cwd = folderFor({});
const query = (text) => queryOnce(cluster.url, text);
const channel = await startService([202], site.clock);
const POLICY = `
qa: { match: { label: question } }
flags: { name: P1, match: { priority: Highest }, urgent: true, notify: oncall, labels: paged }
scenarios: { name: auth, match: { text: 401 }, needs: { name: request id, pattern: 'req_\\w+', ask: Which? } }
refresh: { days: 7 }
bursts: { notify: oncall }
channels: { oncall: { kind: pagerduty, token: key, url: '${channel.url}' } }`;
writeFileSync(join(cwd, 'policy.yaml'), POLICY);
const env = {
  AUTO_ONCALL_POLICY: 'policy.yaml',
  ...simulator.settings,
  ...TIMES,
  DATABASE_URL: cluster.url,
  AUTO_ONCALL_PROJECTS: 'SUP,OPS',
  AUTO_ONCALL_START_AT: new Date(Date.now() - 1000).toISOString(),
  AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: '0.01',
  AUTO_ONCALL_POLL_OVERLAP_MINUTES: '0.5',
  AUTO_ONCALL_JIRA_REQUESTS_PER_SECOND: '0',
  AUTO_ONCALL_HTTP_PORT: 'off',
  AUTO_ONCALL_LOG_LEVEL: 'error',
};
let deaths = 0;
function startWorker() {
  const worker = spawnCli(['start'], { env, cwd });
  // A worker that was killed has no exit code.
  void worker.exited.then(
    ({ code, stderr }) => code !== null && console.log(`Death ${++deaths}:\n${stderr.slice(-1500)}`),
  );
  return worker;
}
const workers = [];

/** Does `act` that many times, spread over `duration`. */
async function spread(times, duration, act) {
  for (let i = 0; i < times; i++) {
    await sleep(((0.5 + random()) * duration) / (Number(times) + 1));
    await act();
  }
}

const pick = (list) => list[Math.floor(random() * list.length)];

/** When each ticket became a P1, and when the workers were away. */
const events = [];
const gaps = [];
/** The tickets that search showed late. */
const late = new Set();

/** SUP's tickets make bursts. OPS's have one reporter, and so each of its P1s is owed a page of its own. */
function addTicket() {
  const lag = random() < 0.05 && count('ticket shown late by search') ? random() * 10_000 : 0;
  const labels = random() < 0.05 ? ['question'] : [];
  const project = pick(['SUP', 'OPS']);
  const issue = site.addIssue({
    project,
    // With no past, only a ticket's number is a rare word. So it takes equal titles to be sure of a burst.
    summary: random() < 0.5 ? 'Calls return 401' : `Call ${site.issues.length} returns 401`,
    labels,
    priority: random() < 0.08 && count('urgent ticket') ? 'Highest' : 'Medium',
    reporter: { id: project === 'OPS' ? 'ops' : `c${Math.floor(random() * 20)}`, name: 'C', isCustomer: true },
    searchableAt: site.clock() + lag,
  });
  if (lag > 0) late.add(issue);
  if (issue.priority === 'Highest') events.push({ issue, at: issue.created });
  if (random() < 0.01 && count('ticket with 150 comments')) {
    for (let i = 0; i < 150; i++) site.addComment(issue, { author: issue.reporter, body: 'Any news?' });
  }
}

function addReply() {
  const issue = pick(site.issues);
  if (issue && count('reply')) site.addComment(issue, { author: issue.reporter, body: 'It is req_9Kd82hs7' });
  if (random() < 0.1 && count('channel answered 503')) channel.answers.push([503]);
}

function raisePriority() {
  const issue = pick(site.issues.filter(({ priority }) => priority === 'Medium'));
  if (!issue || !count('priority raised')) return;
  site.edit(issue, { priority: 'Highest' });
  events.push({ issue, at: issue.updated });
}

function resolveTicket() {
  const isOpenPage = ({ project, priority, resolution, comments }) =>
    project === 'OPS' && priority === 'Highest' && !resolution && comments.some(({ author }) => author === BOT);
  const issue = pick(site.issues.filter(isOpenPage));
  if (issue && count('P1 resolved')) site.edit(issue, { resolution: 'Done', resolved: site.clock() });
}

/** All workers are away for five hours. The desk goes on, and every P1 gets a reply just before they return. */
async function leaveGap() {
  const away = workers.splice(0);
  await Promise.all(away.map((worker) => worker.kill('SIGKILL') && worker.exited));
  gaps.push(site.clock());
  for (let step = 0; step < 20; step++) {
    skipped += 15 * MINUTE;
    for (const act of [addTicket, addReply, raisePriority]) act();
  }
  for (const { issue } of events) site.addComment(issue, { author: issue.reporter, body: 'Any news?' });
  workers.push(...away.map(startWorker));
  count('gap of five hours');
}

async function storm() {
  // 25 tickets a second, and time for a killed worker's successor to get going.
  const duration = Math.max(options.tickets * 40, options.kills * 3000);
  await Promise.all([
    spread(options.tickets, duration, addTicket),
    spread(options.tickets / 5, duration, addReply),
    spread(options.tickets / 20, duration, raisePriority),
    spread(options.tickets / 40, duration, resolveTicket),
    spread(options.gaps, duration, leaveGap),
    spread(options.kills, duration, () => {
      if (workers.length === 0) return;
      const victim = Math.floor(random() * workers.length);
      workers[victim].kill('SIGKILL');
      workers[victim] = startWorker();
      count('kill -9');
    }),
    spread(options.crashes, duration, async () => {
      await cluster.stop('immediate');
      await sleep(1000 + random() * 3000);
      await cluster.start();
      count('Postgres crash');
    }),
  ]);
  stormy = false;
}

/** Nothing is prodded: the workers' own cron and retries must finish the work. */
async function calm() {
  // By then, search shows every ticket and reply.
  let calmSince = site.clock() + 10_000;
  for (const end = Date.now() + 240_000; Date.now() < end; await sleep(500)) {
    const [{ decided, busy, followed }] = await query(`select (select count(*) from auto_oncall_tickets) as decided,
      (select count(*) from auto_oncall_ticket_jobs where status in ('queued', 'waiting'))
        + (select count(*) from auto_oncall_actions where status = 'pending'
           or (alert = 'open' and issue_key = any ('{${site.issues.filter(({ resolution }) => resolution).map(({ key }) => key)}}'))) as busy,
      (select min(followed_at) from auto_oncall_poll_state) as followed`);
    // A poll follows only decided tickets, so one has to begin after the last decision.
    if (Number(decided) < site.issues.length) calmSince = Math.max(calmSince, site.clock() + 1000);
    else if (busy === '0' && followed > calmSince) break;
  }
  // A POST may still be on its way.
  await sleep(4000);
}

/**
 * A ticket that search showed late, and that was edited during a gap before any poll saw it, cannot be told from one that
 * an edit brought into scope. It is recorded as stale, and is owed nothing for its creation.
 */
async function rightlyStale() {
  const rows = await query(`select issue_id from auto_oncall_tickets where decision = 'stale'`);
  const wasLateAtGap = ({ created, updated }) => gaps.some((start) => created <= start && start + MINUTE < updated);
  return rows.map((row) => site.find(row.issue_id)).filter((issue) => late.has(issue) && wasLateAtGap(issue));
}

const started = Date.now();
try {
  if (options['without-claims']) {
    await spawnCli(['migrate'], { env, cwd }).exited;
    // Every claim is granted and none is remembered, which leaves "read the mapping, look in Jira, POST, save".
    await query(`create function forget() returns trigger language plpgsql as 'begin delete from auto_oncall_comment_claims where idempotency_key = new.idempotency_key; return null; end';
      create trigger forget after insert on auto_oncall_comment_claims for each row execute function forget()`);
  }
  workers.push(...Array.from({ length: options.workers }, startWorker));
  await storm();
  await calm();
  const { kills, crashes } = options;
  const repeats = Number(kills) + Number(crashes) + gaps.length * workers.length;
  const stale = await rightlyStale();
  const owed = events.filter(({ issue, at }) => !(stale.includes(issue) && at === issue.created));
  const told = await checkMessages({ site, query, events: owed, gaps, calls: channel.calls, repeats });
  const found = { ...(await findViolations(site, query, { deaths, deletions, stale })), ...told.found };
  Object.assign(injected, told.seen, { 'late tickets that a gap made stale (not injected)': stale.length });

  const title = `${site.issues.length} tickets on ${options.deployment}, ${workers.length} workers, seed ${options.seed}`;
  await printResult({ title, started, injected, found, cli: { env, cwd } });
} finally {
  await Promise.all(workers.map((worker) => worker.kill('SIGKILL') && worker.exited));
  await Promise.all([simulator.close(), cluster.remove()]);
  channel.close();
  rmSync(cwd, { recursive: true });
}
