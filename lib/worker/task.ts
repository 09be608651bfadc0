import type { JobHelpers, TaskList } from 'graphile-worker';
import type { Context } from '../app/context.js';
import type { RunEnded } from '../jobs/end.js';
import { messageOf } from '../support/errors.js';
import { clean } from '../support/text.js';

/** What a task is handed: the worker's own parts, and graphile-worker's helpers for this job. */
export interface TaskContext extends Context {
  helpers: JobHelpers;
}

/** Throw to have the queue try again later. A task may run twice, so make that harmless. */
export type Task = (payload: unknown, context: TaskContext) => Promise<void> | void;

export type Tasks = Record<string, Task>;

export const OUR_TASKS = ['poll', 'analyze', 'settle', 'history'];

const subscribed = new WeakSet<Task>();

/** A task that is queued whenever a job ends, in the transaction that records its run. */
export function onRunEnded(handle: (run: RunEnded, context: TaskContext) => Promise<void> | void): Task {
  const task: Task = (payload, context) => handle(payload as RunEnded, context);
  subscribed.add(task);
  return task;
}

/** Our tasks as graphile-worker wants them. */
export function bindTasks(context: Context, tasks: Tasks): TaskList {
  const named = Object.entries(tasks);
  const subscribers = named.filter(([, task]) => subscribed.has(task)).map(([name]) => name);
  return Object.fromEntries(
    named.map(([name, task]) => {
      // Nothing is known of how long other people's queries take.
      const db = OUR_TASKS.includes(name) ? context.db : context.db.withoutTimeout();
      const run = async (payload: unknown, helpers: JobHelpers): Promise<void> => {
        try {
          await task(payload, { ...context, db, subscribers, helpers });
        } catch (error) {
          // The queue stores the message, and Postgres refuses a NUL.
          const message = clean(messageOf(error));
          throw message === messageOf(error) ? error : new Error(message);
        }
      };
      return [name, run];
    }),
  );
}
