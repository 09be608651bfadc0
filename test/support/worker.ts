import { createQueueRunner } from '../../lib/app/queue.js';
import { work } from '../../lib/app/start.js';
import { afterwards } from './suite.js';
import { tasks } from './world.js';

/** Runs a world's queue in this process until the test ends. */
export function workHere(w, taskList = tasks, cronItems = []) {
  const stop = new AbortController();
  const working = work(w.context, createQueueRunner(w.context, taskList, cronItems), stop.signal);
  afterwards(() => stop.abort() ?? working);
}

/** A promise that holds work back until `open` is called. */
export function gate() {
  let open = () => {};
  const opened = new Promise((resolve) => (open = resolve));
  return { opened, open };
}

/** The task as it runs in a worker that was taken for dead, as after an outage: its job is unlocked, and it goes on. */
export const takenForDead = (w, task) => async (payload, context) => {
  await w.rows('select auto_oncall_queue.force_unlock_workers($1)', [[context.helpers.job.locked_by]]);
  await task(payload, context);
};
