// The process behind reader.ts. It answers one request at a time, and has no setting or secret of the worker's.
import { Worker } from 'node:worker_threads';
import type { DocumentKind } from './kinds.js';

export interface Request {
  kind: DocumentKind | 'picture';
  bytes: Buffer;
}

const MAX_BYTES = Number(process.argv[2]);

// V8's own limit does not cover buffers, and the main thread is busy just when memory grows.
const watchMemory = `setInterval(() => process.memoryUsage.rss() > ${MAX_BYTES} && process.kill(process.pid, 'SIGKILL'), 20)`;
new Worker(watchMemory, { eval: true }).unref();

async function read({ kind, bytes }: Request): Promise<unknown> {
  if (kind === 'picture') return (await import('./ocr.js')).pictureText(bytes);
  return (await import('./documents.js')).documentText(kind, bytes);
}

process.on('message', async (request: Request) => {
  process.send?.(
    await read(request).then(
      (result) => ({ result }),
      (error: Error) => ({ problem: error.name }),
    ),
  );
});
process.on('disconnect', () => process.exit());
