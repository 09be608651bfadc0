import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { answer, drop, POST } from '../support/faults.js';
import { findProgram, freePort } from '../support/postgres.js';
import { needs, onPostgres, test, until } from '../support/suite.js';
import { sendWebhook } from '../support/webhook.js';
import { createWorld } from '../support/world.js';

const withPromtool = needs('promtool', findProgram('promtool'));
const scrape = async (url) => (await fetch(`${url}/metrics`)).text();

test('a webhook needs the right signature, is closed without a secret, and only schedules a poll', async () => {
  const closed = await createWorld();
  await closed.serve();
  assert.equal((await sendWebhook(closed.url, 'undefined')).status, 401);

  const w = await createWorld({ env: { AUTO_ONCALL_WEBHOOK_SECRET: 'secret' } });
  await w.serve();
  const queue = () => w.rows('select task_identifier, key from auto_oncall_queue.jobs order by run_at');
  for (const secret of ['wrong', '']) assert.equal((await sendWebhook(w.url, secret)).status, 401);
  assert.deepEqual(await queue(), []);

  assert.equal(
    (await sendWebhook(w.url, 'secret', '{ "issue": {"key": "SUP-1", "summary": "鉴权"} not even JSON')).status,
    202,
  );
  assert.deepEqual((await queue()).map(Object.values), [
    ['poll', 'poll:webhook'],
    ['poll', 'poll:webhook:again'],
  ]);
  assert.deepEqual(w.requests, []);
});

onPostgres(
  'a note follows a webhook, a storm makes a few polls, and the log is JSON with the key on each line about a ticket',
  async () => {
    const env = {
      AUTO_ONCALL_WEBHOOK_SECRET: 'secret',
      AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: '0',
      AUTO_ONCALL_HISTORY_DAYS: '0',
    };
    const w = await createWorld({ realTime: true, env });
    const worker = await w.start();
    await until(() => w.row('select from auto_oncall_poll_state where polled_at is not null'));
    const quiet = worker.stderr;
    const polls = () => w.count(/search/);

    const started = Date.now();
    await Promise.all(Array.from({ length: 200 }, () => sendWebhook(worker.url, 'secret')));
    const issue = w.ticket({ created: Date.now() });
    assert.equal(worker.stderr, quiet, 'idle polls say nothing');
    await sendWebhook(worker.url, 'secret');
    await until(() => worker.stderr.includes('Note created'));
    // Two a second, however long this machine took; and the first poll, the last, and perhaps cron's.
    assert.ok(polls() <= 4 + (Date.now() - started) / 500, `${polls()} polls`);

    const lines = worker.stderr
      .slice(quiet.length)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    assert.deepEqual(
      lines.map((line) => line.issueKey),
      [issue.key, issue.key],
    );
  },
);

async function busyWorld() {
  const w = await createWorld({ env: { AUTO_ONCALL_CONCURRENCY: '1', JIRA_API_TOKEN_EXPIRES: '2100-01-01' } });
  for (const labels of [[], [], [], ['question']]) w.ticket({ summary: 'Private words', labels });
  w.fault(POST, (_, next) => next());
  w.fault(POST, drop);
  w.fault(POST, answer(429, '', { 'retry-after': '600' }));
  await w.cycle();
  await w.serve();
  return w;
}

test('the metrics tell polls, decisions, jobs, claims, requests, time to note and the mode, and hold no ticket text', async () => {
  const text = await scrape((await busyWorld()).url);
  const expected = [
    'last_good_poll_timestamp_seconds{project="SUP"} 1',
    'cursor_lag_seconds{project="SUP"} 6',
    'decisions_total{decision="enqueued"} 3',
    'decisions_total{decision="qa"} 1',
    'job_outcomes_total{status="succeeded",code=""} 1',
    'jobs{status="waiting"} 2',
    'open_claims 1',
    'jira_requests_total{status="429"} 1',
    'jira_requests_total{status="none"} 1',
    'time_to_note_seconds_count 1',
    'write_mode{mode="live"} 1',
    'paused_automatically 0',
  ];
  for (const line of expected) assert.ok(text.includes(`\nauto_oncall_${line}`), line);
  assert.doesNotMatch(text, /Private|SUP-\d/);
  for (const [name] of readFileSync('assets/alerts.yml', 'utf8').matchAll(/auto_oncall_\w+/g))
    assert.ok(text.includes(`\n${name}`), name);
});

test('a dead token and an automatic pause show in the metrics that the alerts watch', async () => {
  const w = await createWorld();
  await w.serve();
  w.site.honoursInternal = false;
  w.ticket();
  await w.cycle();
  const goodPoll = /last_good_poll_timestamp_seconds{.*/.exec(await scrape(w.url))[0];
  w.site.token = 'expired';
  await w.poll();
  const text = await scrape(w.url);
  for (const line of [
    goodPoll,
    'poll_failing{project="SUP"} 1',
    'paused_automatically 1',
    'write_mode{mode="paused"} 1',
  ])
    assert.ok(text.includes(line), line);
  assert.equal((await fetch(`${w.url}/readyz`)).status, 200);
});

withPromtool('promtool accepts the metrics and the alert rules, and the alerts fire when they should', async () => {
  const promtool = async (args, input) =>
    assert.equal((await execa(findProgram('promtool'), args, { input })).exitCode, 0);
  await promtool(['check', 'metrics'], await scrape((await busyWorld()).url));
  await promtool(['check', 'rules', 'assets/alerts.yml']);
  await promtool(['test', 'rules', 'test/http/alerts.promtool.yml']);
});

test('while the database is away, the process is healthy but not ready, and says so in its metrics', async () => {
  const w = await createWorld({ empty: true, env: { DATABASE_URL: `postgres://127.0.0.1:${await freePort()}/none` } });
  const worker = w.spawn(['start']);
  const url = await until(() => /Listening on (\S+)\./.exec(worker.stderr)?.[1]);
  const statuses = await Promise.all(
    ['/healthz', '/readyz', '/'].map(async (path) => (await fetch(url + path)).status),
  );
  assert.deepEqual(statuses, [200, 503, 503]);
  assert.match(await scrape(url), /auto_oncall_database_up 0/);
  worker.kill('SIGTERM');
  assert.equal((await worker.exited).code, 0);
});

test.run();
