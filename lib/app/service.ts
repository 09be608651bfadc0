import type { ParsedCronItem } from 'graphile-worker';
import { startServer } from '../http/server.js';
import type { Tasks } from '../worker/task.js';
import type { Context } from './context.js';
import { createQueueRunner } from './queue.js';
import { getReady, work } from './start.js';

export interface Service {
  /** Where HTTP is served, unless the port is `off`. */
  url?: string;
  /** Settles once `signal` has fired and all has stopped. Rejects if Jira does not know a project or the filter. */
  done: Promise<void>;
}

/** What `auto-oncall start` runs: migration, HTTP, the crontab and the tasks. */
export async function startService(
  context: Context,
  tasks: Tasks,
  cronItems: ParsedCronItem[],
  signal: AbortSignal,
): Promise<Service> {
  let isReady = false;
  let ready = Promise.resolve();
  // HTTP opens once the tables are there. If Postgres is away it opens all the same, to say so.
  await new Promise<void>((resolve, reject) => {
    ready = getReady(context, signal, resolve);
    ready.then(() => (isReady = true)).then(() => resolve(), reject);
  });
  const runner = createQueueRunner(context, tasks, cronItems);
  const server = await startServer(context, { isReady: () => isReady, isStalled: () => runner.isStalled });
  return {
    url: server?.url,
    done: ready.then(() => work(context, runner, signal)).finally(() => server?.close()),
  };
}
