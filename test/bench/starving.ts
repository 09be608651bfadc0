// Whether anybody is kept waiting by other work, at the default concurrency and rate limit, with Jira at 50 ms.
import { rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { dryRunWrite } from '../../lib/analysis/on-demand.js';
import { DAY, HOUR } from '../../lib/support/clock.js';
import { folderFor } from '../support/postgres.js';
import { until } from '../support/suite.js';
import { sendWebhook } from '../support/webhook.js';
import { report, withRig } from './rig.js';
import { ticketTexts } from './texts.js';

const PROBES = 5;
const nextText = ticketTexts(4);
const others = (count) => Array.from({ length: count }, (_, i) => `P${i}`);

/** SUP is the quiet project. `rig.searches` has each search's project and time. */
function withProjects(cluster, projects, env, work) {
  const all = {
    AUTO_ONCALL_PROJECTS: [...projects, 'SUP'].join(),
    AUTO_ONCALL_JIRA_REQUESTS_PER_SECOND: '',
    AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: '0',
    AUTO_ONCALL_WEBHOOK_SECRET: 'secret',
    ...env,
  };
  return withRig(cluster, { latency: 50, env: all }, (rig) => {
    rig.searches = [];
    rig.intercept = async (c) => {
      if (c.req.method === 'DELETE') rig.deletedAt = Date.now();
      if (!c.req.path.endsWith('/search/jql')) return undefined;
      const project = /^project = "(\w+)"/.exec((await c.req.json()).jql)?.[1];
      rig.searches.push({ project, at: Date.now() });
      return project && project === rig.failing ? c.text('', 503) : undefined;
    };
    return work(rig);
  });
}

async function startWorker(rig, options) {
  const worker = rig.start(options);
  worker.url = await until(() => /Listening on (\S+)\./.exec(worker.stderr)?.[1]);
  await until(() => rig.searches.length > 0);
  return worker;
}

/** New tickets in SUP, one after another, each with its webhook. */
async function probe(name, rig, worker, { notes = true } = {}) {
  const [polls, delays] = [[], []];
  for (let i = 0; i < PROBES; i++) {
    await sleep(1700);
    const issue = rig.site.addIssue({ project: 'SUP', ...nextText() });
    await sendWebhook(worker.url, 'secret', JSON.stringify({ issue: { key: issue.key } }));
    const search = await until(() => rig.searches.find(({ project, at }) => project === 'SUP' && at >= issue.created));
    polls.push(search.at - issue.created);
    if (!notes) continue;
    const note = await until(() => issue.comments[0]);
    const [{ decided_at }] = await rig.query('select decided_at from auto_oncall_tickets where issue_id = $1', [
      issue.id,
    ]);
    delays.push(note.created - decided_at);
  }
  console.log(name);
  report(`  From a due poll to its search, worst of ${PROBES}, s`, Math.max(...polls) / 1000, { atMost: 2 });
  if (notes) report(`  From a decision to the note, worst of ${PROBES}, s`, Math.max(...delays) / 1000, { atMost: 10 });
}

function firstLoad(cluster) {
  const projects = others(20);
  return withProjects(cluster, projects, {}, async (rig) => {
    const start = Date.now() - 100 * DAY;
    for (let i = 0; i < 30_000; i++)
      rig.site.addIssue({ project: projects[i % 20], created: start + i * 250_000, ...nextText() });
    await probe('During the first history load of 20 projects', rig, await startWorker(rig));
    const loaded = () => rig.query('select from auto_oncall_history_state where synced_at is not null');
    await until(async () => (await sleep(500)) ?? (await loaded()).length === 21, 600_000);
    const polls = rig.searches.filter(({ project }) => project === 'P0').length;
    report('  Searches of a project with 15 pages, polls included', polls, { atMost: 20, digits: 0 });
  });
}

function slowAnalyses(cluster) {
  return withProjects(cluster, ['P0'], {}, async (rig) => {
    for (let i = 0; i < 12; i++) rig.site.addIssue({ project: 'P0', created: Date.now() - HOUR + i, ...nextText() });
    const worker = await startWorker(rig, { script: resolve('test/bench/slow-worker.js') });
    await until(() => worker.stdout.split('analysing').length > 8);
    await probe('With eight slow analyses', rig, worker, { notes: false });

    // Another process makes a public note, fails to delete it, and ends. The worker has to take over.
    const issue = rig.site.addIssue({ project: 'SUP', created: 0, ...nextText() });
    const { intercept } = rig;
    rig.site.honoursInternal = false;
    rig.intercept = (c) => (c.req.method === 'DELETE' ? c.text('', 503) : intercept(c));
    await dryRunWrite(rig.context, issue.key).catch(() => {});
    await rig.context.jira.close();
    rig.intercept = intercept;
    const [{ run_at }] = await rig.query("select run_at from auto_oncall_queue.jobs where task_identifier = 'settle'");
    report('  From a due withdrawal to its DELETE, s', ((await until(() => rig.deletedAt)) - run_at) / 1000, {
      atMost: 2,
    });
  });
}

function webhooks(cluster) {
  return withProjects(cluster, others(49), {}, async (rig) => {
    const worker = await startWorker(rig);
    // These name no project, so each asks for a poll of all.
    const timer = setInterval(() => sendWebhook(worker.url, 'secret'), 3000);
    await sleep(10_000);
    await probe('With 50 projects and a webhook every 3 s', rig, worker).finally(() => clearInterval(timer));
  });
}

function failingProject(cluster) {
  return withProjects(cluster, others(199), { AUTO_ONCALL_HISTORY_DAYS: '0' }, async (rig) => {
    rig.failing = 'P0';
    await probe('With one failing project of 200', rig, await startWorker(rig));
    await until(() => rig.searches.some(({ project }) => project === 'P99'), 600_000);
    const since = Date.now();
    await sleep(60_000);
    const polls = rig.searches.filter(({ project, at }) => project === 'P1' && at > since).length;
    report('  Polls of another project in a minute', polls, { atMost: 2, digits: 0 });
  });
}

function backlog(cluster) {
  return withProjects(cluster, ['P0'], {}, async (rig) => {
    for (let i = 0; i < 200; i++) rig.site.addIssue({ project: 'P0', created: Date.now() - HOUR + i, ...nextText() });
    await probe("Behind another project's backlog of 200", rig, await startWorker(rig));
  });
}

/** A backlog of 2,000 takes minutes at the default limit. Five urgent tickets arrive in its own project. */
export function urgent(cluster) {
  const policy = join(folderFor({}), 'policy.yaml');
  writeFileSync(policy, 'flags: { name: P1, match: { priority: Highest }, urgent: true }');
  const env = { AUTO_ONCALL_POLICY: policy, AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: '' };
  return withProjects(cluster, [], env, async (rig) => {
    for (let i = 0; i < 2000; i++)
      rig.site.addIssue({ project: 'SUP', created: Date.now() - 20 * HOUR + i * 30_000, ...nextText() });
    const worker = await startWorker(rig);
    const delays = [];
    for (let i = 0; i < PROBES; i++) {
      const issue = rig.site.addIssue({ project: 'SUP', priority: 'Highest', ...nextText() });
      await sendWebhook(worker.url, 'secret', JSON.stringify({ issue: { key: issue.key } }));
      const note = await until(() => issue.comments[0]);
      const [{ decided_at }] = await rig.query('select decided_at from auto_oncall_tickets where issue_id = $1', [
        issue.id,
      ]);
      delays.push(note.created - decided_at);
    }
    report(`From an urgent decision to the note, worst of ${PROBES}, s`, Math.max(...delays) / 1000, {
      atMost: 3,
      note: `${2000 + PROBES - rig.posts} tickets were still waiting`,
    });
  }).finally(() => rmSync(dirname(policy), { recursive: true }));
}

export async function starving(cluster) {
  for (const part of [firstLoad, slowAnalyses, webhooks, failingProject, backlog]) await part(cluster);
}
