// `npm run test:deploy`: lints the files of a deployment, and runs what the Dockerfile builds. It needs the npm registry.
import assert from 'node:assert/strict';
import { chmodSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { validate } from 'dockerfile-utils';
import { execa } from 'execa';
import { Deployment } from 'kubernetes-models/apps/v1';
import { Service } from 'kubernetes-models/v1';
import { parse, parseAllDocuments } from 'yaml';
import { startSimulator } from '../../lib/simulator/simulator.js';
import { Site } from '../../lib/simulator/site.js';
import { codeBlock } from '../support/docs.js';
import { findProgram, freePort, startCluster } from '../support/postgres.js';
import { until } from '../support/suite.js';
import { buildImage } from './image.js';

const scratch = mkdtempSync(join(tmpdir(), 'auto-oncall-deploy-'));
chmodSync(scratch, 0o755);
const folder = join(scratch, 'deploy');
const read = (path) => readFileSync(path, 'utf8');
const [deployment, service] = parseAllDocuments(read('deploy/kubernetes.yaml')).map((document) => document.toJS());

async function lint() {
  assert.deepEqual(validate(read('Dockerfile')), []);
  new Deployment(deployment).validate();
  new Service(service).validate();
  assert.equal((await execa('systemd-analyze', ['verify', 'deploy/auto-oncall.service'], { all: true })).all, '');
  const compose = findProgram('docker-compose') ? ['docker-compose'] : ['docker', 'compose'];
  await execa(compose[0], [...compose.slice(1), 'config', '--quiet'], { cwd: folder });
  console.log('The Dockerfile, the compose file, the unit and the manifest pass their linters.');
}

/** With one file's settings. Its mounts are the folders that the docs have just made. */
async function run(image, name, settings) {
  const site = new Site('cloud');
  site.addProject('SUP');
  const simulator = await startSimulator(site);
  const cluster = await startCluster({ fsync: 'off' });
  writeFileSync(join(folder, 'secrets/jira_token'), `${site.token}\n`);
  writeFileSync(join(folder, 'secrets/database_url'), `${cluster.url}\n`);
  const mounted = Object.entries(settings).map(([key, value]) => [key, value.replace(/^(\/run)?\//, `${folder}/`)]);
  const [uid, gid] = image.USER.split(':').map(Number);
  const options = {
    cwd: image.cwd,
    extendEnv: false,
    env: {
      ...image.env,
      ...Object.fromEntries(mounted),
      ...simulator.settings,
      JIRA_API_TOKEN: undefined,
      PATH: [image.inside('/usr/local/bin'), dirname(process.execPath), '/usr/bin'].join(':'),
      AUTO_ONCALL_PROJECTS: 'SUP',
      AUTO_ONCALL_HTTP_HOST: '127.0.0.1',
      AUTO_ONCALL_HTTP_PORT: String(await freePort()),
    },
    reject: false,
    ...(process.getuid() === 0 && { uid, gid }),
  };
  const isHealthy = async () => (await execa(image.HEALTHCHECK[0], image.HEALTHCHECK.slice(1), options)).exitCode === 0;
  assert.ok(uid > 0 && !(await isHealthy()));
  const worker = execa(image.ENTRYPOINT[0], image.CMD, options);
  try {
    await until(isHealthy, 60_000);
    assert.equal((await execa('auto-oncall', ['mode'], options)).stdout, 'shadow');
    assert.match((await execa('auto-oncall', ['doctor'], options)).stdout, /No fault/);
  } finally {
    worker.kill('SIGTERM');
    const { exitCode, stderr } = await worker;
    await Promise.all([simulator.close(), cluster.remove()]);
    assert.equal(exitCode, 0, stderr);
  }
  console.log(`With the settings of ${name}, it starts in shadow, is healthy, and stops on SIGTERM.`);
}

try {
  cpSync('deploy', folder, { recursive: true, filter: (path) => !/config|secrets|\.env/.test(path) });
  cpSync('assets', join(scratch, 'assets'), { recursive: true });
  await execa('sh', ['-ec', codeBlock('deploy.md', 'mkdir config')], { cwd: scratch });
  await lint();
  // The docs keep others out by the folder's mode, and Docker mounts the files singly.
  chmodSync(join(folder, 'secrets'), 0o755);
  const image = await buildImage(scratch);
  const { env } = deployment.spec.template.spec.containers[0];
  await run(image, 'compose.yaml', parse(read('deploy/compose.yaml')).services.worker.environment);
  await run(image, 'kubernetes.yaml', Object.fromEntries(env.map(({ name, value }) => [name, value])));
} finally {
  rmSync(scratch, { recursive: true });
}
