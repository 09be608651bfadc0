// The package's entry point. docs/extending.md shows it in use.

import type { ParsedCronItem, TaskList } from 'graphile-worker';
import type pg from 'pg';
import { prepareCodex } from './analysis/models/codex-process.js';
import type { Sources } from './analysis/sources/source.js';
import type { Context } from './app/context.js';
import { queueConfig, queueFirstJobs } from './app/queue.js';
import { startService } from './app/service.js';
import { analyzerOf, closeContext, configure, createBaseContext, openContext } from './app/setup.js';
import { prepareThroughOutage } from './app/start.js';
import { bindTasks, loadCronItems, loadTasks } from './app/tasks.js';
import { type Environment, readEnvironment } from './config/environment.js';
import { startServer } from './http/server.js';
import type { Analyzer } from './note/advice.js';
import type { Logger } from './support/log.js';
import { QueueSetup } from './worker/preset.js';
import type { Tasks } from './worker/task.js';

export type { Source, SourceInput, Sources } from './analysis/sources/source.js';
export { sql } from './db/database.js';
export type { Advice, Analyzer, AnalyzerInput, PoolEntry } from './note/advice.js';
export type { Evidence, Findings } from './note/findings.js';
export { mask } from './ticket/secrets/mask.js';
export { isReadable, type Ticket } from './ticket/ticket.js';
export type { BurstOpened, RunEnded } from './worker/task.js';
export { onBurst, onRunEnded, type Task, type TaskContext, type Tasks } from './worker/task.js';

export interface Options {
  /** Settings by their usual names. They win over the environment and `.env`. */
  env?: Environment;
  /** More tasks, by name. */
  tasks?: Tasks;
  /** More lines of crontab. */
  crontab?: string;
  /** Replaces the analyser that AUTO_ONCALL_ANALYZER selects. */
  analyzer?: Analyzer;
  /** More sources of evidence, by the names that the note gives them. */
  sources?: Sources;
  /** A pino logger. */
  log?: Logger;
}

export interface Worker {
  /** Where HTTP is served, unless the port is `off`. */
  url?: string;
  /** Settles once the worker has stopped. Rejects if Jira does not know a new project or the filter. */
  done: Promise<void>;
  /** Finishes or requeues the running jobs. Process signals such as SIGTERM are yours to handle. */
  stop(): Promise<void>;
}

/** What a graphile-worker of your own needs to run auto-oncall. */
export interface Embedded {
  taskList: TaskList;
  cronItems: ParsedCronItem[];
  /** The queue's schema and options, and the heartbeat. */
  preset: GraphileConfig.Preset;
  pgPool: pg.Pool;
  /** Call once your runner has stopped. */
  close(): Promise<void>;
}

async function assemble<T>(
  options: Options,
  use: (context: Context, tasks: Tasks, cronItems: ParsedCronItem[]) => Promise<T>,
): Promise<T> {
  const { settings, log } = configure({ ...readEnvironment(), ...options.env }, options.log);
  if (settings.AUTO_ONCALL_ANALYZER === 'codex' && !options.analyzer) await prepareCodex(settings);
  const tasks = await loadTasks(options.tasks);
  const cronItems = loadCronItems(tasks, options.crontab);

  const context = await openContext(createBaseContext(settings, log, Date.now), true);
  context.analyzer = analyzerOf(context, context.db, options.analyzer);
  context.sources = options.sources;
  try {
    return await use(context, tasks, cronItems);
  } catch (error) {
    await closeContext(context);
    throw error;
  }
}

/** Runs all that `auto-oncall start` does, with your additions. */
export function start(options: Options = {}): Promise<Worker> {
  return assemble(options, async (context, tasks, cronItems) => {
    const stopping = new AbortController();
    const service = await startService(context, { tasks, cronItems, startServer, signal: stopping.signal });
    const done = service.done.finally(() => closeContext(context));
    const stop = (): Promise<void> => {
      stopping.abort();
      return done;
    };
    return { url: service.url, done, stop };
  });
}

/** Migrates, queues a first poll, and returns what your own runner needs. Serves no HTTP. */
export function embed(options: Options = {}): Promise<Embedded> {
  return assemble(options, async (context, tasks, cronItems) => {
    await prepareThroughOutage(context, new AbortController().signal);
    await queueFirstJobs(context);
    const { preset, pgPool } = new QueueSetup(queueConfig(context, tasks), context.settings.AUTO_ONCALL_CONCURRENCY);
    return {
      taskList: bindTasks(context, tasks),
      cronItems,
      preset,
      pgPool,
      close: () => closeContext(context),
    };
  });
}
