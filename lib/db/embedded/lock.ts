// Two processes on one PGlite folder silently lose rows. So the owner listens on a socket in the folder, which is both
// the lock and the way for others to connect. The lock lasts exactly as long as the process, in any container.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Failure } from '../../support/errors.js';

/** A socket's path is limited to about 100 bytes, and this leaves room for the file name. */
const MAX_FOLDER_BYTES = 80;
/** On Windows the socket is a named pipe, which is not a file. */
const IS_WINDOWS = process.platform === 'win32';

export class FolderLock {
  private readonly base: string;
  private readonly shortcut?: string;

  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    refuseOldWorker(folder);
    this.base = IS_WINDOWS ? join('\\\\?\\pipe', folder) : folder;
    if (IS_WINDOWS || Buffer.byteLength(folder) <= MAX_FOLDER_BYTES) return;
    this.shortcut = mkdtempSync(join(tmpdir(), 'oncall-'));
    this.base = join(this.shortcut, 'db');
    symlinkSync(folder, this.base);
  }

  /** Returns the owner's address, and the server if this process is the owner. It listens first, so two cannot win. */
  async take(): Promise<{ address: string; server?: Server }> {
    const mine = `${randomBytes(4).toString('hex')}.sock`;
    const address = join(this.base, mine);
    const server = createServer().listen(address);
    await once(server, 'listening');
    if (IS_WINDOWS) writeFileSync(join(this.folder, mine), '');
    const hangUp = (socket: { destroy(): void }): void => socket.destroy();
    server.on('connection', hangUp);

    for (const name of readdirSync(this.folder)) {
      if (!name.endsWith('.sock') || name === mine) continue;
      if (await isListening(join(this.base, name))) {
        await once(server.close(), 'close');
        return { address: join(this.base, name) };
      }
      rmSync(join(this.folder, name), { force: true });
    }
    return { address, server: server.off('connection', hangUp) };
  }

  /** Call once the addresses are no longer used. */
  dispose(): void {
    if (this.shortcut) rmSync(this.shortcut, { recursive: true, force: true });
  }
}

async function isListening(address: string): Promise<boolean> {
  const socket = connect(address);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '');
  } finally {
    socket.destroy();
  }
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** Version 0.1.0 has no socket. It marks the folder with a file, and may still be running just after an upgrade. */
function refuseOldWorker(folder: string): void {
  for (const name of readdirSync(folder)) {
    const [, pid, host] = /^(\d+)@(.*)\.lock$/.exec(name) ?? [];
    if (!pid) continue;
    if (host === encodeURIComponent(hostname()) && isRunning(Number(pid))) {
      throw new Failure(
        `The embedded database in ${folder} is in use by an older auto-oncall, process ${pid}. ` +
          `Stop it. If that is some other program, delete ${join(folder, name)}.`,
      );
    }
    rmSync(join(folder, name), { force: true });
  }
}
