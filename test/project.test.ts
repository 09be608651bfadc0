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
  assert.throws(() => loadCronItems({}), /names "poll", which is not a task/);
  assert.deepEqual(
    items.filter((item) => item.task === 'poll').map((item) => [perHour(item), item.payload, item.options.jobKey]),
    [
      [60, null, 'poll:cron'],
      [1, { wide: true }, 'poll:wide'],
    ],
  );
});

/** The rows of the architecture's list, top first. A file may import from its own row and from those below it. */
const LAYERS = [
  ['index.ts'],
  ...[...readFileSync('docs/architecture.md', 'utf8').matchAll(/^(?:\w+\/ {2,})+/gm)].map(([row]) => row.match(/\w+/g)),
];
const CORE = ['ticket', 'policy', 'note', 'language'];

const folderOf = (path) => path.replace(/^lib\//, '').split('/')[0];
const sources = ['lib', 'tasks']
  .flatMap((top) => readdirSync(top, { recursive: true }).map((file) => join(top, file)))
  .filter((path) => path.endsWith('.ts'))
  .map((path) => {
    const text = readFileSync(path, 'utf8');
    const named = [...text.matchAll(/(?:from |import\()'([^']+)'/g)].map(([, name]) => name);
    const imports = named.map((name) => (name.startsWith('.') ? join(dirname(path), name) : name));
    return { path, folder: folderOf(path), text, imports };
  });
const foldersWith = (pattern) => [
  ...new Set(sources.filter(({ text }) => pattern.test(text)).map(({ folder }) => folder)),
];

test('imports run down the layers, and only the command line imports the simulator', () => {
  const rowOf = (folder) => LAYERS.findIndex((row) => row.includes(folder));
  for (const { path, folder, imports } of sources) {
    assert.ok(rowOf(folder) >= 0, `give ${path} a place in docs/architecture.md`);
    for (const to of imports.filter((name) => /^(lib|tasks)\//.test(name)).map(folderOf)) {
      assert.ok(rowOf(to) >= rowOf(folder), `${path} imports ${to}`);
      assert.ok(to !== 'simulator' || ['cli', to].includes(folder), `${path} imports the simulator`);
    }
  }
});

test('no files import each other in a circle, types included', () => {
  const importsOf = new Map(
    sources.map(({ path, imports }) => [path, imports.map((name) => name.replace(/\.js$/, '.ts'))]),
  );
  const cleared = new Set();
  const visit = (path, trail) => {
    assert.ok(!trail.includes(path), [...trail.slice(trail.indexOf(path)), path].join(' → '));
    if (cleared.has(path)) return;
    for (const next of importsOf.get(path) ?? []) visit(next, [...trail, path]);
    cleared.add(path);
  };
  for (const { path } of sources) visit(path, []);
});

test('the core is pure: no Jira, SQL, settings, files, network or clock', () => {
  const allowed =
    /^(lib\/(ticket|policy|note|language)\/|lib\/support\/(text|lists|errors)\.js$|(zod|yaml|re2js|lru-cache|franc|stopword|@zxcvbn-ts\/.+|@orama\/stemmers\/\w+|@jmespath-community\/jmespath|@secretlint\/[\w-]+)$)/;
  for (const { path, text, imports } of sources.filter(({ folder }) => CORE.includes(folder))) {
    assert.deepEqual(
      imports.filter((name) => !allowed.test(name)),
      [],
      path,
    );
    assert.doesNotMatch(text, /Date\.now\(|new Date\(\)|Math\.random|process\.\w|\bfetch\(/, path);
  }
});

test('each table is written by one folder, upgrades aside', () => {
  const owners = {};
  for (const { folder, text } of sources.filter(({ path }) => !path.startsWith('lib/app/upgrade/'))) {
    for (const [, table] of text.matchAll(/^(?!.*run: ).*?(?:insert into|update|delete from) auto_oncall_(\w+)/gm))
      owners[table] = [...new Set([...(owners[table] ?? []), folder])];
  }
  assert.ok(Object.keys(owners).length > 10);
  assert.deepEqual(
    Object.entries(owners).filter(([, folders]) => folders.length > 1),
    [],
  );
});

test("only comments/ writes to Jira or builds a comment's key, and only config/ reads the environment", () => {
  assert.deepEqual(foldersWith(/comments\s*\.(create|update|delete)\(|jira\.addLabel\(/), ['comments']);
  assert.deepEqual(foldersWith(/auto-live|'initial'|\(idempotency_key, ':'/), ['comments']);
  assert.deepEqual(foldersWith(/process\.env/), ['config']);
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
      .filter(({ path }) => path.startsWith(`lib/${folder}`))
      .flatMap(({ text }) => [...text.matchAll(pattern)].map((match) => match[1]));
  const names = [
    ...[...help.matchAll(/^ {2}(?!help)(\w+)/gm)].map(([, command]) => `| \`${command}`),
    ...inSource('cli', /\.option\('(--\w+)/g),
    ...inSource('http', /\.(?:get|post)\(\s*'(\/[\w./]*)/g),
    ...inSource('support/metrics', /'auto_oncall_(\w+)'/g),
    ...inSource('http', /gauge\(\s*'(\w+)'/g),
    ...inSource('jobs', /(?:skipped|wait|fail)\(\s*'(\w+)'/g),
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
