// A worker whose analyser takes a minute.
import { setTimeout as sleep } from 'node:timers/promises';
import { start } from 'auto-oncall';

const worker = await start({ analyzer: ({ signal }) => console.log('analysing') ?? sleep(60_000, {}, { signal }) });
process.once('SIGTERM', worker.stop);
await worker.done;
