// The temporary home of one Codex call. Codex logs the prompt there, so it must not outlive the call, or the worker.
import { spawn } from 'node:child_process';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PREFIX = 'auto-oncall-codex-';

/**
 * A watchdog script. Its stdin closes however the worker dies. It then kills Codex's process group and removes the
 * home.
 */
const WATCHDOG_SCRIPT =
  'read group; read nothing; [ -z "$group" ] || kill -s KILL -- "-$group"; rm -rf "$1" || { sleep 1; rm -rf "$1"; }';

export interface Home {
  path: string;
  /** Tells the watchdog to kill this process group if the worker dies. */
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
  // Detached, so that the watchdog survives a signal to the worker's process group.
  const guard = spawn('/bin/sh', ['-c', WATCHDOG_SCRIPT, 'sh', path], {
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

/** Removes homes whose watchdog died with its worker. In a container, the next worker has the same process id. */
export async function removeAbandonedHomes(): Promise<void> {
  for (const name of (await readdir(tmpdir())).filter((one) => one.startsWith(PREFIX))) {
    const path = join(tmpdir(), name);
    // Version 0.1.0 put no process id in the name.
    const pid = Number(/-(\d+)-\w+$/.exec(name)?.[1] ?? process.pid);
    // Errors are ignored: another user's folder is theirs to remove.
    if (pid === process.pid ? !inUse.has(path) : !isAlive(pid)) await removeFolder(path).catch(() => {});
  }
}
