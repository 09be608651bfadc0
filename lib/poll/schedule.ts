import type { Queryable } from '../db/database.js';
import type { Account } from '../jira/site.js';
import { enqueue, PRIORITY } from '../worker/enqueue.js';

/** Jira's time zone and clock skew. Fetching them also verifies the token. */
export type JiraTime = Pick<Account, 'timeZone' | 'clockSkewMs'>;

export interface PollRequest {
  /** If omitted, all projects are polled. */
  project?: string;
  wide?: boolean;
  delayMs?: number;
}

type Reason = 'start' | 'overdue' | 'webhook' | 'webhook:again' | 'age' | 'retry';

/** Queues a poll. Each reason has its own job key, so that one request never postpones another. */
export function pollLater(db: Queryable, reason: Reason, { project, wide, delayMs }: PollRequest = {}): Promise<void> {
  const key = ['poll', reason, wide && 'wide', project].filter(Boolean).join(':');
  const priority = reason === 'retry' && project ? PRIORITY.pollInTurn : PRIORITY.poll;
  return enqueue(db, [{ task: 'poll', key, payload: { project, wide }, delayMs, priority }]);
}

/** Queues a poll for each project. A poll that is already queued keeps its place, so that every project gets a turn. */
export function pollEach(db: Queryable, projects: string[], wide: boolean, time: JiraTime): Promise<void> {
  const { timeZone, clockSkewMs } = time;
  const jobs = projects.map((project) => ({
    task: 'poll',
    key: `poll:${wide ? 'wide' : 'turn'}:${project}`,
    payload: { project, wide, time: { timeZone, clockSkewMs } },
    priority: PRIORITY.pollInTurn,
  }));
  return enqueue(db, jobs, { keepPlace: true });
}
