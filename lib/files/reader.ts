// Reads pictures and documents in a process of their own, so that a hostile file cannot hang the worker or fill its memory.
import { type ChildProcess, fork } from 'node:child_process';
import { getPriority, setPriority } from 'node:os';
import PQueue from 'p-queue';
import { SECOND } from '../support/clock.js';
import { Failure } from '../support/errors.js';
import { packagePath } from '../support/files.js';
import { withTimeLimit } from '../support/time-limit.js';
import type { PictureText } from '../ticket/pictures/layout.js';
import type { DocumentKind } from './kinds.js';
import type { Request } from './reader-process.js';

/** A larger picture or document is not downloaded. */
export const MAX_FILE_BYTES = 20 * 2 ** 20;
/** A process with nothing to read for this long ends, and so gives its memory back. */
const IDLE = 20 * SECOND;
/** Polls and notes get the processor first. */
const NICENESS = 10;

/** The file itself is at fault, so another try would fail too. */
export class Unreadable extends Failure {}

class Reader {
  private readonly queue = new PQueue({ concurrency: 1 });
  private child?: ChildProcess;
  private idle?: NodeJS.Timeout;

  constructor(private readonly limits: { seconds: number; megabytes: number }) {}

  read<T>(request: Request, signal?: AbortSignal): Promise<T> {
    return this.queue.add(() => this.readNow<T>(request, signal));
  }

  private async readNow<T>(request: Request, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    clearTimeout(this.idle);
    if (!this.child?.connected) this.child = this.start();
    const { child } = this;
    try {
      return await withTimeLimit(this.limits.seconds * SECOND, () => ask<T>(child, request), signal);
    } catch (error) {
      this.stop();
      throw error;
    } finally {
      this.idle = setTimeout(() => this.stop(), IDLE).unref();
    }
  }

  private start(): ChildProcess {
    const child = fork(packagePath('dist/lib/files/reader-process.js'), [String(this.limits.megabytes * 2 ** 20)], {
      env: {},
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    if (child.pid) setPriority(child.pid, Math.max(NICENESS, getPriority()));
    // While it reads, the time limit keeps this process alive.
    child.on('error', () => {}).unref();
    child.channel?.unref();
    return child;
  }

  private stop(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }
}

function ask<T>(child: ChildProcess, request: Request): Promise<T> {
  return new Promise((resolve, reject) => {
    child.removeAllListeners('message').removeAllListeners('exit');
    child.once('message', ({ result, problem }: { result: T; problem?: string }) =>
      problem ? reject(new Unreadable(`it is broken, or past a limit (${problem})`)) : resolve(result),
    );
    // A signal to the whole group of processes, as from Ctrl+C, is no fault of the file.
    child.once('exit', (_code, signal) =>
      reject(signal === 'SIGKILL' ? new Unreadable('it took too much memory') : new Failure('its reader ended')),
    );
    child.send(request, (error) => error && reject(error));
  });
}

// A document never waits behind a picture.
const documents = new Reader({ seconds: 8, megabytes: 300 });
const pictures = new Reader({ seconds: 30, megabytes: 600 });

export function readDocument(kind: DocumentKind, bytes: Buffer, signal?: AbortSignal): Promise<string | undefined> {
  return documents.read({ kind, bytes }, signal);
}

export function readPicture(bytes: Buffer, signal?: AbortSignal): Promise<PictureText> {
  return pictures.read({ kind: 'picture', bytes }, signal);
}
