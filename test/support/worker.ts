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
