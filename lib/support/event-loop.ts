import { setImmediate } from 'node:timers/promises';

let lastInLine = Promise.resolve();

/**
 * Call before a piece of work that may be slow, such as reading a huge ticket. One caller resumes in each turn of the
 * event loop, so that health checks, heartbeats and pages wait for one such piece at most.
 */
export function nextTurn(): Promise<void> {
  lastInLine = lastInLine.then(() => setImmediate());
  return lastInLine;
}
