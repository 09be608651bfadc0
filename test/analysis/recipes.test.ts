// The recipes of docs/sources.md, as a reader would copy them.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { dryRun } from '../../lib/analysis/on-demand.js';
import { DAY, HOUR } from '../../lib/support/clock.js';
import { codeBlock } from '../support/docs.js';
import { findProgram, freePort, unprivileged } from '../support/postgres.js';
import { startService } from '../support/service.js';
import { afterwards, needs, tempFolder, test, until } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const ID = 'req_8f3k2m9q';

/** What a recipe gives for a ticket, with its service at `url`. */
async function linesOf(name, url) {
  const policy = `sources:\n${codeBlock('sources.md', `- name: ${name}`).replace('https://api.github.com', url)}`;
  const env = { [`${name.toUpperCase()}_URL`]: url, ELASTICSEARCH_KEY: 'the-key', GITHUB_TOKEN: 'the-token' };
  const w = await createWorld({ policy, env });
  const [{ lines, problem }] = (await dryRun(w.context, w.ticket({ description: `Request id ${ID}` }).key)).analysis
    .evidence;
  assert.equal(problem, undefined);
  return lines;
}

async function withStandIn(name, body) {
  const service = await startService([200, body]);
  afterwards(service.close);
  const lines = await linesOf(name, service.url);
  const [{ url, headers }] = service.calls;
  const { pathname, searchParams } = new URL(url, service.url);
  return { lines, path: pathname, query: Object.fromEntries(searchParams), headers };
}

const post = (url, body) =>
  fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }).then(
    async (response) => assert.ok(response.ok, await response.text()),
  );

async function runServer(command, args, options, readyAt) {
  const server = spawn(command, args, { stdio: 'ignore', ...options });
  afterwards(() => server.kill('SIGKILL') && once(server, 'close'));
  await until(async () => (await fetch(readyAt).catch(() => undefined))?.ok);
}

test('Loki', async () => {
  const result = [
    { stream: { pod: 'a' }, values: [['1798708211000000000', `${ID} key not in cache`]] },
    { stream: { pod: 'b' }, values: [['1798708210000000000', `${ID} POST /v1/orders`]] },
  ];
  const { lines, path, query } = await withStandIn('Loki', {
    status: 'success',
    data: { resultType: 'streams', result },
  });
  assert.deepEqual(lines, [`${ID} key not in cache`, `${ID} POST /v1/orders`]);
  assert.deepEqual([path, query.query], ['/loki/api/v1/query_range', `{job="gateway"} |= "${ID}"`]);
  assert.ok(/^\d{19}$/.test(query.start) && (query.end - query.start) / 1e6 > DAY);
});

test('Elasticsearch', async () => {
  const { lines, path, query, headers } = await withStandIn('Elasticsearch', {
    hits: { hits: [{ _source: { message: 'key not in cache' } }] },
  });
  assert.deepEqual([lines, path, headers.authorization], [['key not in cache'], '/logs-*/_search', 'ApiKey the-key']);
  assert.deepEqual(JSON.parse(query.source).query.bool.filter[0], { match_phrase: { message: ID } });
});

const { OPENSEARCH_HOME } = process.env;
needs('OPENSEARCH_HOME', OPENSEARCH_HOME)('Elasticsearch, on a real OpenSearch', async () => {
  const [folder, port, owner] = [tempFolder(), await freePort(), unprivileged()];
  cpSync(OPENSEARCH_HOME, folder, { recursive: true });
  await execa('mkdir', ['-p', join(folder, 'plugins')]);
  if (owner.uid) await execa('chown', ['-R', `${owner.uid}`, folder]);
  const settings = {
    'http.port': port,
    'transport.port': await freePort(),
    'network.host': '127.0.0.1',
    'discovery.type': 'single-node',
    'cluster.routing.allocation.disk.threshold_enabled': false,
  };
  const url = `http://127.0.0.1:${port}`;
  const args = Object.entries(settings).map(([name, value]) => `-E${name}=${value}`);
  const env = { PATH: process.env.PATH, JAVA_HOME: process.env.JAVA_HOME };
  await runServer(join(folder, 'bin/opensearch'), args, { ...owner, cwd: folder, env }, `${url}/_cluster/health`);
  for (const [age, message] of [
    [2 * HOUR, `${ID} POST /v1/orders`],
    [HOUR, `${ID} key not in cache`],
    [HOUR, 'req_0000other fine'],
    [3 * DAY, `${ID} too old`],
  ])
    await post(`${url}/logs-gateway/_doc?refresh=true`, { '@timestamp': new Date(Date.now() - age), message });
  assert.deepEqual(await linesOf('Elasticsearch', url), [`${ID} key not in cache`, `${ID} POST /v1/orders`]);
});

const alertmanager = findProgram('prometheus-alertmanager') ?? findProgram('alertmanager');
needs('Alertmanager', alertmanager)('Alertmanager, on the real one', async () => {
  const [folder, address] = [tempFolder(), `127.0.0.1:${await freePort()}`];
  const url = `http://${address}`;
  writeFileSync(join(folder, 'config.yml'), 'route: { receiver: none }\nreceivers: [{ name: none }]');
  const args = [
    '--config.file=config.yml',
    '--storage.path=data',
    '--cluster.listen-address=',
    `--web.listen-address=${address}`,
  ];
  await runServer(alertmanager, args, { cwd: folder }, `${url}/-/ready`);
  assert.deepEqual(await linesOf('Alertmanager', url), []);

  const at = (offset) => new Date(Date.now() + offset);
  const matchers = [{ name: 'alertname', value: 'Silenced', isRegex: false }];
  await post(`${url}/api/v2/silences`, {
    matchers,
    startsAt: at(0),
    endsAt: at(HOUR),
    createdBy: 'a test',
    comment: 'known',
  });
  await post(`${url}/api/v2/alerts`, [
    {
      labels: { alertname: 'GatewayDown', severity: 'critical' },
      annotations: { summary: 'No pod is ready' },
      startsAt: at(-HOUR),
    },
    { labels: { alertname: 'DiskFull', severity: 'critical' }, startsAt: at(-2 * HOUR) },
    { labels: { alertname: 'Silenced', severity: 'critical' } },
    { labels: { alertname: 'Minor', severity: 'warning' } },
  ]);
  assert.deepEqual(await linesOf('Alertmanager', url), ['GatewayDown: No pod is ready', 'DiskFull: firing']);
});

test('Statuspage', async () => {
  const incidents = [{ name: 'Payments are slow', status: 'investigating', impact: 'major' }];
  const { lines, path } = await withStandIn('Statuspage', { status: { indicator: 'major' }, incidents });
  assert.deepEqual([lines, path], [['Payments are slow (investigating)'], '/api/v2/summary.json']);
});

test('GitHub releases', async () => {
  const release = (tag_name, more) => ({
    tag_name,
    draft: false,
    prerelease: false,
    published_at: '2026-12-30T16:02:11Z',
    ...more,
  });
  const releases = [
    release('v5', { draft: true, published_at: null }),
    release('v4-rc', { prerelease: true }),
    release('v3.2.1'),
    release('v3.2.0'),
  ];
  const { lines, headers } = await withStandIn('GitHub releases', releases);
  assert.deepEqual(lines, ['v3.2.1, published 2026-12-30T16:02:11Z']);
  assert.deepEqual([headers.authorization, headers['user-agent']], ['Bearer the-token', 'auto-oncall']);
});

test.run();
