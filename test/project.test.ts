// The repository's own rules.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { loadCronItems, loadTasks } from '../lib/app/tasks.js';
import { parseSettings, SETTING_NAMES } from '../lib/config/settings.js';
import { generated } from './generated.js';
import { needs, test } from './support/suite.js';

const inCheckout = needs('a git checkout', existsSync('.git'));

inCheckout('checklist: npm run typecheck, npm test, and git diff --check pass before deployment', async () => {
  // CI must run the first two, and here is the third.
  const ci = readFileSync('.ci/run', 'utf8');
  for (const command of ['npm run typecheck', 'npm run lint', 'npm test'])
    assert.match(ci, new RegExp(`^${command}$`, 'm'));
  const { stdout: nothing } = await execa('git', ['hash-object', '-t', 'tree', '--stdin'], { input: '' });
  assert.equal((await execa('git', ['diff', '--check', nothing], { reject: false })).stdout, '');
});

test('generated files are up to date; if not, run `npm run generate`', async () => {
  for (const [file, make] of Object.entries(generated)) assert.equal(readFileSync(file, 'utf8'), await make(), file);
});

test('the crontab polls every minute and widely every hour, and names only tasks that exist', async () => {
  const items = loadCronItems(await loadTasks());
  const perHour = (item) =>
    Array.from({ length: 60 }).filter((_, min) => item.match({ min, hour: 3, date: 1, month: 1, dow: 1 })).length;
  assert.throws(() => loadCronItems({}), /names "poll", which is no task/);
  assert.deepEqual(
    items.filter((item) => item.task === 'poll').map((item) => [perHour(item), item.payload, item.options.jobKey]),
    [
      [60, null, 'poll:cron'],
      [1, { wide: true }, 'poll:wide'],
    ],
  );
});

/** Top first. A file may import only from its own entry and those after it. */
const LAYERS = [
  'index',
  'cli',
  'service',
  'tasks',
  'http',
  'inspect',
  'worker',
  'poll',
  'jobs',
  'analysis',
  'history',
  'comments',
  'context',
  'note-data',
  'policy',
  'jira',
  'db',
  'demo',
  'metrics',
  'settings',
  'environment',
  'files',
  'log',
  'text',
  'errors',
  'clock',
];
const sources = readdirSync('lib', { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => ({ file, text: readFileSync(join('lib', file), 'utf8') }));
const layerOf = (file) => file.split(/[/.]/)[0];

test('imports run down the layers, and only the ways in import the tasks or the demo', () => {
  for (const { file, text } of sources) {
    const from = layerOf(file);
    assert.ok(LAYERS.includes(from), `give ${file} a place in LAYERS`);
    for (const [, path] of text.matchAll(/(?:from |import\()'(\.[^']+)'/g)) {
      const to = layerOf(join(dirname(file), path));
      assert.ok(LAYERS.indexOf(to) >= LAYERS.indexOf(from), `${file} imports ${path}`);
      if (to !== from && ['tasks', 'demo'].includes(to))
        assert.ok(['cli', 'index'].includes(from), `${file} imports ${path}`);
    }
  }
});

test('only comments/ writes to Jira, one file reads the environment, and jira/ and policy/ know no database', () => {
  const where = (pattern) => [
    ...new Set(sources.filter(({ text }) => pattern.test(text)).map(({ file }) => layerOf(file))),
  ];
  assert.deepEqual(where(/comments\s*\.(create|update|delete)\(/), ['comments']);
  assert.deepEqual(where(/process\.env/), ['environment']);
  assert.deepEqual(
    where(/\/db\//).filter((layer) => ['jira', 'policy'].includes(layer)),
    [],
  );
});

const reference = readFileSync('docs/reference.md', 'utf8');

test("the reference's table has every setting, with its true default", () => {
  const rows = [...reference.matchAll(/^\| `([A-Z_]+)` \| (.*?) \|/gm)].map(([, name, shown]) => ({ name, shown }));
  assert.deepEqual(rows.map(({ name }) => name).sort(), SETTING_NAMES.toSorted());
  const required = { JIRA_BASE_URL: 'https://example.com', JIRA_API_TOKEN: 'x', AUTO_ONCALL_PROJECTS: 'SUP' };
  const defaults = parseSettings(required, 0);
  for (const { name, shown } of rows) {
    if (name in required) assert.equal(shown, 'required', name);
    else assert.equal(/^`(.*)`$/.exec(shown)?.[1] ?? '', String(defaults[name] ?? ''), name);
  }
});

test('the reference has every command, option, route, metric and code', async () => {
  const help = (await execa(process.execPath, ['dist/lib/cli/main.js', '--help'])).stdout.split('Commands:')[1];
  const inSource = (folder, pattern) =>
    sources
      .filter(({ file }) => file.startsWith(folder))
      .flatMap(({ text }) => [...text.matchAll(pattern)].map((match) => match[1]));
  const names = [
    ...[...help.matchAll(/^ {2}(?!help)(\w+)/gm)].map(([, command]) => `| \`${command}`),
    ...inSource('cli', /\.option\('(--\w+)/g),
    ...inSource('http', /\.(?:get|post)\(\s*'(\/[\w./]*)/g),
    ...inSource('metrics', /'auto_oncall_(\w+)'/g),
    ...inSource('http', /gauge\(\s*'(\w+)'/g),
    ...inSource('jobs', /(?:skipped|wait)\(\s*'(\w+)'/g),
  ];
  assert.ok(names.length > 50);
  assert.deepEqual(
    names.filter((name) => !reference.includes(name)),
    [],
  );
});

test('every link in the docs leads somewhere', () => {
  for (const page of [
    'README.md',
    ...readdirSync('docs')
      .filter((file) => file.endsWith('.md'))
      .map((file) => join('docs', file)),
  ]) {
    for (const [, target] of readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g))
      assert.ok(existsSync(join(dirname(page), target)), `${page}: ${target}`);
  }
});

test.run();
