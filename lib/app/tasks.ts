import { readdirSync } from 'node:fs';
import { type JobHelpers, type ParsedCronItem, parseCrontab, type TaskList } from 'graphile-worker';
import { withRunFindings } from '../jobs/run-findings.js';
import { messageOf, UsageError } from '../support/errors.js';
import { packagePath, readText } from '../support/files.js';
import { clean } from '../support/text.js';
import { assertNoSubscriberIsWrapped, subscribersIn, type TaskContext, type Tasks } from '../worker/task.js';
import type { Context } from './context.js';

export const OUR_TASKS = [
  'poll',
  'analyze',
  'urgent',
  'settle',
  'history',
  'notify',
  'add-label',
  'set-team',
  'read-pictures',
];

/** Loads the default export of every file in tasks/ as a task named after the file, and adds the tasks in `more`. */
export async function loadTasks(more: Tasks = {}): Promise<Tasks> {
  const folder = new URL('../../tasks/', import.meta.url);
  const tasks = { ...more };
  for (const file of readdirSync(folder)) {
    const name = /^([\w-]+)\.[jt]s$/.exec(file)?.[1];
    if (!name) continue;
    if (name in more) throw new UsageError(`The task name "${name}" is taken. Choose another.`);
    tasks[name] = (await import(new URL(file, folder).href)).default;
  }
  assertNoSubscriberIsWrapped(Object.fromEntries(Object.entries(tasks).filter(([name]) => !OUR_TASKS.includes(name))));
  return tasks;
}

/** Parses the package's `crontab` and the extra lines in `more`. */
export function loadCronItems(tasks: Tasks, more = ''): ParsedCronItem[] {
  const items = [readText(packagePath('crontab'), 'the crontab'), more].flatMap((lines) => parseCrontab(lines));
  // The jobs of an unknown task would pile up in the queue silently.
  const orphan = items.find((item) => !(item.task in tasks));
  if (!orphan) return items;
  throw new UsageError(
    `The crontab names "${orphan.task}", which is not a task. In a checkout, add tasks/${orphan.task}.ts and build.`,
  );
}

/** Binds the tasks to their context, as a graphile-worker task list. */
export function bindTasks(context: Context, tasks: Tasks): TaskList {
  const { db, jira, log, settings, policyFile, clock } = context;
  const ours = {
    ...context,
    subscribers: subscribersIn(tasks, 'onRunEnded'),
    burstSubscribers: subscribersIn(tasks, 'onBurst'),
  };
  // Custom tasks get no query timeout, since their queries may take any time.
  const theirs: Omit<TaskContext, 'policy' | 'helpers'> = { db: db.withoutTimeout(), jira, log, settings, clock };

  const taskList: TaskList = {};
  for (const [name, given] of Object.entries(tasks)) {
    const task = ours.subscribers.includes(name) ? withRunFindings(name, given) : given;
    taskList[name] = async (payload: unknown, helpers: JobHelpers) => {
      try {
        await task(payload, { ...(OUR_TASKS.includes(name) ? ours : theirs), policy: policyFile.current(), helpers });
      } catch (error) {
        // The queue stores the message, and Postgres refuses a NUL.
        const message = clean(messageOf(error));
        throw message === messageOf(error) ? error : new Error(message);
      }
    };
  }
  return taskList;
}
