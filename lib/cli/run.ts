// The commands that run the worker, or one part of it.
import { setFlagsFromString } from 'node:v8';
import { findCodex } from '../analysis/models/codex-process.js';
import type { Context } from '../app/context.js';
import { startService } from '../app/service.js';
import { workOnce } from '../app/start.js';
import { loadCronItems, loadTasks } from '../app/tasks.js';
import { migrate, printMigrations } from '../db/migrate.js';
import { type PollResult, poll } from '../poll/poll.js';
import { Failure } from '../support/errors.js';
import { type OutputOptions, print, table } from './output.js';
import {
  readDatabaseSettings,
  stopSignal,
  withContext,
  withDatabase,
  withExistingDatabase,
  withParts,
  withPreparedContext,
} from './session.js';

function reportPoll(options: OutputOptions, { counts, errors }: PollResult): void {
  print(options, { ...counts, errors }, table(Object.entries(counts), ''));
  const failed = Object.keys(errors);
  if (failed.length > 0)
    throw new Failure(`The poll of ${failed.join(', ')} failed. ${[...new Set(Object.values(errors))].join(' ')}`);
}

export function startCommand(options: OutputOptions & { once?: boolean }): Promise<void> {
  // On a big machine V8 lets garbage grow to several times the live heap, which is a poor way to share it with Postgres.
  setFlagsFromString('--heap-growing-percent=50');
  return withParts(async (parts) => {
    if (parts.settings.AUTO_ONCALL_ANALYZER === 'codex') findCodex(parts.settings);
    const signal = stopSignal(parts.log);
    const tasks = await loadTasks();
    if (options.once)
      return reportPoll(options, await withContext(parts, (context) => workOnce(context, tasks, signal)));
    const serve = async (context: Context): Promise<void> =>
      (await startService(context, tasks, loadCronItems(tasks), signal)).done;
    await withContext(parts, serve, true);
  });
}

export async function pollCommand(options: OutputOptions & { wide?: boolean }): Promise<void> {
  reportPoll(options, await withPreparedContext((context) => poll(context, options)));
}

export async function migrateCommand(options: OutputOptions & { print?: boolean }): Promise<void> {
  const { settings, log } = readDatabaseSettings();
  if (options.print) {
    const script = await withExistingDatabase(settings, log, printMigrations);
    return print(options, { sql: script }, script);
  }
  const report = await withDatabase(settings, log, migrate);
  print(options, { report }, [...report, 'The database is up to date.'].join('\n'));
}
