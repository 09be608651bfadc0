import { readdirSync } from 'node:fs';
import { type ParsedCronItem, parseCrontab } from 'graphile-worker';
import { UsageError } from '../support/errors.js';
import { packagePath, readText } from '../support/files.js';
import type { Tasks } from '../worker/task.js';

/** Every file in tasks/ is a task, named after the file and exported as its default. */
export async function loadTasks(): Promise<Tasks> {
  const folder = new URL('../../tasks/', import.meta.url);
  const tasks: Tasks = {};
  for (const file of readdirSync(folder)) {
    const name = /^([\w-]+)\.[jt]s$/.exec(file)?.[1];
    if (name) tasks[name] = (await import(new URL(file, folder).href)).default;
  }
  return tasks;
}

/** The lines of the package's `crontab`, and any more. */
export function loadCronItems(tasks: Tasks, more = ''): ParsedCronItem[] {
  const items = [readText(packagePath('crontab'), 'the crontab'), more].flatMap((lines) => parseCrontab(lines));
  // Its jobs would pile up in the queue, and nobody would say a word.
  const orphan = items.find((item) => !(item.task in tasks));
  if (orphan)
    throw new UsageError(
      `The crontab names "${orphan.task}", which is no task. In a checkout, add tasks/${orphan.task}.ts and build.`,
    );
  return items;
}
