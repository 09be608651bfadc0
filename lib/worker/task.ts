import type { JobHelpers, TaskList } from 'graphile-worker';
import type { Context } from '../context.js';
import type { RunEnded } from '../jobs/end.js';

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
      return [name, (payload: unknown, helpers: JobHelpers) => task(payload, { ...context, db, subscribers, helpers })];
    }),
  );
}
