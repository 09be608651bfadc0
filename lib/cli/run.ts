// The commands that run the worker, or one part of it.

import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { pollNow } from '../../tasks/poll.js';
import { prepareCodex } from '../analysis/models/codex-process.js';
import { cleanUp } from '../app/clean-up.js';
import type { Context } from '../app/context.js';
import { migrate } from '../app/database.js';
import { drainQueue } from '../app/queue.js';
import { startService } from '../app/service.js';
import { prepareProjects } from '../app/start.js';
import { loadCronItems, loadTasks } from '../app/tasks.js';
import { printMigrations } from '../db/migrate.js';
import { startServer } from '../http/server.js';
import { JiraUnavailable } from '../jira/errors.js';
import type { PollReport } from '../poll/report.js';
import { checkScope } from '../poll/scope.js';
import { Failure } from '../support/errors.js';
import type { Tasks } from '../worker/task.js';
import { type OutputOptions, print, table } from './output.js';
import {
  readDatabaseSettings,
  stopSignal,
  withBaseContext,
  withContext,
  withDatabase,
  withExistingDatabase,
  withPreparedContext,
} from './session.js';

function reportPoll(options: OutputOptions, { counts, errors }: PollReport): void {
  print(options, { ...counts, errors }, table(Object.entries(counts), ''));
  const failed = Object.keys(errors);
  if (failed.length > 0)
    throw new Failure(`The poll of ${failed.join(', ')} failed. ${[...new Set(Object.values(errors))].join(' ')}`);
}

/** Migrates, polls, runs the jobs that are due, and returns. */
async function workOnce(context: Context, tasks: Tasks, signal?: AbortSignal): Promise<PollReport> {
  await prepareProjects(context);
  // Ignore a Jira outage here: the poll will hit it too, and report it.
  await checkScope(context).catch((error: unknown) => {
    if (!(error instanceof JiraUnavailable)) throw error;
  });
  const result = await pollNow(context);
  await drainQueue(context, tasks, signal);
  await cleanUp(context);
  return result;
}

/** On a machine with memory to spare, V8 would let garbage grow to four times what is in use before collecting it. */
function collectGarbageSooner(): void {
  setFlagsFromString('--heap-growing-percent=25');
  // The present limit was set while the modules loaded, and only a collection sets a new one.
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}

export function startCommand(options: OutputOptions & { once?: boolean }): Promise<void> {
  collectGarbageSooner();
  return withBaseContext(async (base) => {
    if (base.settings.AUTO_ONCALL_ANALYZER === 'codex') await prepareCodex(base.settings);
    const signal = stopSignal(base.log);
    const tasks = await loadTasks();
    if (options.once) {
      return reportPoll(options, await withContext(base, (context) => workOnce(context, tasks, signal)));
    }
    const service = { tasks, cronItems: loadCronItems(tasks), startServer, signal };
    await withContext(base, async (context) => (await startService(context, service)).done, { asWorker: true });
  });
}

export async function pollCommand(options: OutputOptions & { wide?: boolean }): Promise<void> {
  reportPoll(options, await withPreparedContext((context) => pollNow(context, options)));
}

export async function migrateCommand(options: OutputOptions & { print?: boolean }): Promise<void> {
  const { settings, log } = readDatabaseSettings();
  if (options.print) {
    const script = await withExistingDatabase(settings, log, printMigrations);
    return print(options, { sql: script }, script);
  }
  const report = await withDatabase(settings, log, (db) => migrate(db, settings.AUTO_ONCALL_INITIAL_MODE));
  print(options, { report }, [...report, 'The database is up to date.'].join('\n'));
}
