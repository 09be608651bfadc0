// The temporary home of one Codex call. Codex logs the prompt there, so it must not outlive the call, or the worker.
import { spawn } from 'node:child_process';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PREFIX = 'auto-oncall-codex-';

/** Its input ends when the worker does, however that dies. It then ends the process group that it was told of. */
const GUARD =
  'read group; read nothing; [ -z "$group" ] || kill -s KILL -- "-$group"; rm -rf "$1" || { sleep 1; rm -rf "$1"; }';

export interface Home {
  path: string;
  /** Has that process group ended too, if the worker dies. */
  guard(group: number): void;
  remove(): Promise<void>;
}

const inUse = new Set<string>();

function removeFolder(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}

export async function createHome(): Promise<Home> {
  const path = await mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`));
  inUse.add(path);
  // In a process group of its own, so that a signal to the worker's leaves it to do its work.
  const guard = spawn('/bin/sh', ['-c', GUARD, 'sh', path], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { PATH: '/usr/bin:/bin' },
  });
  guard.on('error', () => {}).stdin.on('error', () => {});
  return {
    path,
    guard: (group) => void guard.stdin.write(`${group}\n`),
    async remove() {
      await removeFolder(path).finally(() => guard.kill('SIGKILL'));
      inUse.delete(path);
    },
  };
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Those whose guard died with their worker. A container's next worker has the same process id. */
export async function removeAbandonedHomes(): Promise<void> {
  for (const name of (await readdir(tmpdir())).filter((one) => one.startsWith(PREFIX))) {
    const path = join(tmpdir(), name);
    // Version 0.1.0 put no process id in the name.
    const pid = Number(/-(\d+)-\w+$/.exec(name)?.[1] ?? process.pid);
    // Another user's is theirs to remove.
    if (pid === process.pid ? !inUse.has(path) : !isAlive(pid)) await removeFolder(path).catch(() => {});
  }
}
