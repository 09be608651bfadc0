import type { Queryable } from '../db/database.js';
import { backoff } from '../support/clock.js';
import { enqueue, PRIORITY } from '../worker/enqueue.js';
import type { Target } from './key.js';

export interface FollowUp {
  tries?: number;
  /** Look for a second comment until this time, and leave the claim alone. */
  watchUntil?: number;
}

/** Queues the `settle` task to follow up on a write, even if this process dies. */
export function settleLater(db: Queryable, target: Target, { tries = 0, watchUntil }: FollowUp = {}): Promise<void> {
  // A job with a key can be lost (see `QueueJob`). The search for a second comment has no row to be requeued from.
  const key = watchUntil === undefined ? `settle:${target.triggerVersion}:${target.issueId}` : undefined;
  const delayMs = tries && backoff(tries - 1);
  return enqueue(db, [
    { task: 'settle', key, payload: { target, tries, watchUntil }, delayMs, priority: PRIORITY.settle },
  ]);
}
