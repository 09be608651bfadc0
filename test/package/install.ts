// `npm run test:package`: installs the package outside the checkout, from a tarball and from git, and runs it.
// It needs the npm registry, and takes from git what has been committed.
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { startSimulator } from '../../lib/simulator/simulator.js';
import { Site } from '../../lib/simulator/site.js';
import { HOUR } from '../../lib/support/clock.js';

const SHIPPED = [
  'CHANGELOG.md',
  'LICENSE',
  'README.md',
  'assets',
  'crontab',
  'dist',
  'docs',
  'examples',
  'package.json',
  'sql',
];

// The brackets and the space are there to trip up a careless path.
const scratch = mkdtempSync(join(tmpdir(), 'auto-oncall (install) '));

async function tryInstall(name, source) {
  const cwd = mkdtempSync(join(scratch, 'project-'));
  writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
  await execa('npm', ['install', source], { cwd });
  assert.deepEqual(
    readdirSync(join(cwd, 'node_modules/auto-oncall'))
      .filter((file) => file !== 'node_modules')
      .sort(),
    SHIPPED,
  );
  const run = (args, env) =>
    execa(join(cwd, 'node_modules/.bin/auto-oncall'), args, {
      cwd,
      extendEnv: false,
      env: { PATH: process.env.PATH, ...env },
    });
  assert.match((await run(['demo', '--once'])).stdout, /customers can see 0/);

  const site = new Site('cloud');
  site.addProject('SUP');
  const issue = site.addIssue({ project: 'SUP', summary: 'Calls return 401', created: Date.now() - HOUR });
  const simulator = await startSimulator(site);
  const settings = {
    ...simulator.settings,
    AUTO_ONCALL_PROJECTS: 'SUP',
    AUTO_ONCALL_START_AT: new Date(Date.now() - 2 * HOUR).toISOString(),
  };
  await run(['init'], settings)
    .then(() => run(['start', '--once'], settings))
    .finally(simulator.close);
  assert.deepEqual(
    issue.comments.map((comment) => comment.internal),
    [true],
  );

  const exported = await execa(
    process.execPath,
    ['--input-type=module', '-e', "console.log(Object.keys(await import('auto-oncall')).join())"],
    { cwd },
  );
  assert.equal(exported.stdout, 'embed,isReadable,mask,onBurst,onRunEnded,sql,start');
  console.log(`Installed from ${name}: the demo and the main job ran.`);
}

try {
  await execa('npm', ['pack', '--pack-destination', scratch]);
  await tryInstall('npm pack', join(scratch, readdirSync(scratch)[0]));
  await tryInstall('a git URL', `git+${pathToFileURL('.')}`);
} finally {
  rmSync(scratch, { recursive: true });
}
