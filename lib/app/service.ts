import type { ParsedCronItem } from 'graphile-worker';
import { warmUp } from '../analysis/warm-up.js';
import type { Tasks } from '../worker/task.js';
import type { Context } from './context.js';
import { createQueueRunner } from './queue.js';
import { prepareThroughOutage, work } from './start.js';

export interface Health {
  /** Whether the database has been migrated. */
  isReady(): boolean;
  /** The queue has stopped while the database answers, and only a restart may help. */
  isStalled(): boolean;
}

export interface HttpServer {
  url: string;
  close(): Promise<void>;
}

interface ServiceOptions {
  tasks: Tasks;
  cronItems: ParsedCronItem[];
  startServer(context: Context, health: Health): Promise<HttpServer | undefined>;
  signal: AbortSignal;
}

interface Service {
  /** Where HTTP is served, unless the port is `off`. */
  url?: string;
  /** Settles once `signal` has fired and all has stopped. Rejects if Jira refuses a new project or the filter. */
  done: Promise<void>;
}

/** What `auto-oncall start` runs: migration, HTTP, the crontab and the tasks. */
export async function startService(
  context: Context,
  { tasks, cronItems, startServer, signal }: ServiceOptions,
): Promise<Service> {
  warmUp(context.policy);
  let isReady = false;
  let onOutage = (): void => {};
  const outage = new Promise<void>((resolve) => (onOutage = resolve));
  const ready = prepareThroughOutage(context, signal, onOutage).then(() => {
    isReady = true;
  });
  // The HTTP server starts after the migration. If Postgres is down it starts anyway, to report the outage.
  await Promise.race([ready, outage]);

  const runner = createQueueRunner(context, tasks, cronItems);
  const server = await startServer(context, { isReady: () => isReady, isStalled: () => runner.isStalled });
  const done = ready.then(() => work(context, runner, signal)).finally(() => server?.close());
  return { url: server?.url, done };
}
