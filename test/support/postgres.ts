// A throwaway Postgres cluster from the machine's own binaries.
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

const DEBIAN = '/usr/lib/postgresql';

/** The path of a program on PATH or among Debian's Postgres binaries. */
export function findProgram(name) {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin', ...versions.map((v) => join(DEBIAN, v, 'bin'))];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Postgres and PgBouncer refuse to run as root. */
export function unprivileged() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

export function folderFor(owner) {
  const folder = mkdtempSync(join(tmpdir(), 'auto-oncall-test-'));
  if (owner.uid) chownSync(folder, owner.uid, owner.gid);
  return folder;
}

/** Durable by default, as Postgres is. */
export async function startCluster(settings = {}) {
  const owner = unprivileged();
  const folder = folderFor(owner);
  const port = await freePort();
  const run = (program, ...args) => promisify(execFile)(findProgram(program), args, { ...owner, cwd: folder });
  const all = { port, listen_addresses: '127.0.0.1', unix_socket_directories: folder, ...settings };
  const options = Object.entries(all)
    .map(([name, value]) => `-c ${name}=${value}`)
    .join(' ');
  const cluster = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start: () => run('pg_ctl', 'start', '-w', '-D', 'data', '-l', 'log', '-o', options),
    /** `immediate` is a crash: the next start has to recover. */
    stop: (mode = 'immediate') => run('pg_ctl', 'stop', '-w', '-D', 'data', '-m', mode),
    async remove() {
      await cluster.stop().catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await run('initdb', '-D', 'data', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
  await cluster.start();
  return cluster;
}

export async function queryOnce(url, text, values) {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** Dropping a template drops its copies too, whose names begin with its own. */
export async function createDatabase(serverUrl, template) {
  const name = `${template ?? 'auto_oncall_test'}_${crypto.randomUUID().slice(0, 8)}`;
  await queryOnce(serverUrl, `create database ${name} ${template ? `template ${template}` : ''}`);
  return {
    name,
    url: Object.assign(new URL(serverUrl), { pathname: name }).href,
    async drop() {
      const all = await queryOnce(serverUrl, 'select datname from pg_database where datname ^@ $1', [name]);
      for (const { datname } of all) await queryOnce(serverUrl, `drop database ${datname} with (force)`);
    },
  };
}
