// Serves PGlite over Postgres's wire protocol, so that this process and others all reach it through pg. PGlite is a
// single session, so connections take turns, and a transaction keeps its turn until it ends.
import { existsSync, renameSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { PGlite } from '@electric-sql/pglite';
import PQueue from 'p-queue';
import { SECOND } from '../../support/clock.js';
import { messageOf } from '../../support/errors.js';
import type { Logger } from '../../support/log.js';

/** AuthenticationOk, then ReadyForQuery. The folder's permissions are the only authentication. */
const WELCOME = Buffer.from('R\0\0\0\x08\0\0\0\0Z\0\0\0\x05I');
/** ReadyForQuery, outside any transaction. */
const IDLE = Buffer.from('Z\0\0\0\x05I');

/** The longest start-up message that is accepted, as in Postgres itself. */
const MAX_START_UP = 10_000;
/** The types of message that pg sends after start-up. */
const FROM_CLIENT = 'QPBDECSHX';

/** Splits bytes into messages, each a type letter, a length and a body. `rest` is an incomplete last message. */
function split(bytes: Buffer): { messages: Buffer[]; rest: Buffer } {
  const messages: Buffer[] = [];
  let rest = bytes;
  while (rest.length >= 5 && rest.length > rest.readInt32BE(1)) {
    const length = 1 + rest.readInt32BE(1);
    if (length < 5) throw new Error('A message is shorter than its own header.');
    messages.push(rest.subarray(0, length));
    rest = rest.subarray(length);
  }
  return { messages, rest };
}

const typeOf = (message: Buffer): string => message.toString('latin1', 0, 1);

/** Throws on a PANIC or FATAL error. Postgres would exit, but PGlite carries on in a state that must not be used. */
function assertNoPanic(messages: Buffer[]): void {
  for (const error of messages.filter((message) => typeOf(message) === 'E')) {
    const fields = error.toString('utf8', 5).split('\0');
    const isFatal = fields.includes('VPANIC') || fields.includes('VFATAL');
    if (isFatal) throw new Error(fields.find((field) => field.startsWith('M'))?.slice(1));
  }
}

/** Yields a client's messages in groups that need a response: up to a Query, Sync or Flush. Throws on stray bytes. */
async function* requestsOf(socket: Socket): AsyncGenerator<Buffer> {
  // The first message has no type letter, so it is given one.
  let unread: Buffer = Buffer.from('^');
  let request: Buffer[] = [];
  for await (const chunk of socket) {
    const { messages, rest } = split(Buffer.concat([unread, chunk]));
    unread = rest;
    if (rest.length >= 5 && typeOf(rest) === '^' && rest.readInt32BE(1) > MAX_START_UP)
      throw new Error('No start-up message.');
    for (const message of messages) {
      const type = typeOf(message);
      if (type === 'X') return;
      if (type === '^') socket.write(WELCOME);
      else if (FROM_CLIENT.includes(type)) request.push(message);
      else throw new Error('No message of the protocol.');
      if (!'QSH'.includes(type)) continue;
      yield Buffer.concat(request);
      request = [];
    }
  }
}

export class EmbeddedServer {
  private readonly sockets = new Set<Socket>();
  private readonly turns = new PQueue({ concurrency: 1 });
  private pglite?: PGlite;
  private isClosed = false;

  constructor(
    private readonly path: string,
    private readonly idleLimitMs: number,
    private readonly log: Logger,
  ) {}

  async open(): Promise<void> {
    await this.turns.add(() => this.engine());
  }

  async serve(socket: Socket): Promise<void> {
    if (this.isClosed) return void socket.destroy();
    this.sockets.add(socket);
    // The timeout only runs while a client has the turn, and only a frozen client is silent for that long.
    socket.on('error', () => {}).on('timeout', () => socket.destroy());
    const requests = requestsOf(socket);
    const next = async (): Promise<Buffer | undefined> => (await requests.next().catch(() => undefined))?.value;
    for (let request = await next(); request; request = await next()) {
      const first = request;
      await this.turns.add(() => this.takeTurn(socket, first, next));
    }
    this.sockets.delete(socket);
    socket.destroy();
  }

  /** Lets the clients finish, for `graceMs` at most. */
  async close(graceMs: number): Promise<void> {
    const end = performance.now() + graceMs;
    while (this.sockets.size > 0 && performance.now() < end) await sleep(10);
    this.isClosed = true;
    this.disconnectAll();
    await this.turns.add(async () => this.pglite?.close());
  }

  private disconnectAll(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  /** Answers one request, and those that follow it in the same transaction. */
  private async takeTurn(socket: Socket, first: Buffer, next: () => Promise<Buffer | undefined>): Promise<void> {
    if (socket.destroyed) return;
    try {
      const pglite = await this.engine();
      for (let request: Buffer | undefined = first; request; request = await next()) {
        // Copy the response, because PGlite reuses the memory.
        const answer = Buffer.from(await pglite.execProtocolRaw(request));
        const { messages } = split(answer);
        assertNoPanic(messages);
        socket.write(answer);
        this.passOnNotifications(socket, messages);
        const isIdle = messages.at(-1)?.equals(IDLE);
        socket.setTimeout(isIdle ? 0 : this.idleLimitMs);
        if (isIdle) return;
      }
      await pglite.exec('rollback');
    } catch (error) {
      // Postgres panics when it cannot write its log, as on a full disk. The next request reopens the database.
      this.log.error(`The embedded database stopped, and will be opened again. Is the disk full? ${messageOf(error)}`);
      this.abandonEngine();
      this.disconnectAll();
      await sleep(SECOND);
    }
  }

  private passOnNotifications(from: Socket, messages: Buffer[]): void {
    for (const notification of messages.filter((message) => typeOf(message) === 'A')) {
      for (const socket of this.sockets) if (socket !== from && socket.bytesWritten > 0) socket.write(notification);
    }
  }

  private async engine(): Promise<PGlite> {
    if (this.pglite) return this.pglite;
    if (!existsSync(this.path)) {
      // Create it elsewhere and rename it, so that a first start that is killed leaves no half-made database.
      const draft = `${this.path}.new`;
      rmSync(draft, { recursive: true, force: true });
      await (await PGlite.create(draft)).close();
      renameSync(draft, this.path);
    }
    this.pglite = new PGlite(this.path);
    await this.pglite.waitReady.catch((error: unknown) => {
      this.abandonEngine();
      throw error;
    });
    return this.pglite;
  }

  /** Closes PGlite's files without running any more of its code, as if it had been killed. */
  private abandonEngine(): void {
    const files = this.pglite?.Module?.FS as unknown as
      | { streams: unknown[]; close(stream: unknown): void }
      | undefined;
    this.pglite = undefined;
    for (const stream of files?.streams.filter(Boolean) ?? []) files?.close(stream);
  }
}
