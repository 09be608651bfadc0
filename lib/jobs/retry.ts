import type { CommentDeps } from '../comments/deps.js';
import { targetOf } from '../comments/key.js';
import { unlinkIfDeleted } from '../comments/unlink.js';
import type { Settings } from '../config/settings.js';
import { sql } from '../db/database.js';
import { readWatchedTicket } from '../jira/watched.js';
import { type JobRequest, requestJobs } from './request.js';
import { STILL_FAILED } from './store.js';

type RetryDeps = Pick<CommentDeps, 'db' | 'jira'> & {
  settings: Pick<Settings, 'AUTO_ONCALL_PROJECTS' | 'AUTO_ONCALL_TRIGGER_VERSION'>;
};

type JobTicket = JobRequest['tickets'][number];

export interface RetryOptions {
  /** Allows a new note to be posted if Jira confirms that the old one was deleted. */
  unlink?: boolean;
}

async function retry(deps: RetryDeps, tickets: JobTicket[], { unlink }: RetryOptions): Promise<number> {
  const triggerVersion = deps.settings.AUTO_ONCALL_TRIGGER_VERSION;
  for (const { id, key } of unlink ? tickets : []) {
    const ticket = await deps.jira.ticket(id ?? key);
    if (ticket) await unlinkIfDeleted(deps, targetOf(ticket, key, triggerVersion));
  }
  return deps.db.transaction((tx) => requestJobs(tx, { cause: 'retry', triggerVersion, tickets }));
}

/** Queues a fresh run for a ticket, whatever was decided about it. If it has been deleted, the run records that. */
export async function retryTicket(deps: RetryDeps, key: string, options: RetryOptions = {}): Promise<void> {
  const [known] = await deps.db.query<JobTicket>(sql`
    select issue_id as id, issue_key as key from auto_oncall_ticket_jobs where issue_key = ${key}
    union all
    select issue_id, issue_key from auto_oncall_tickets where issue_key = ${key}`);
  // If nothing is stored under this key, the ticket may never have been polled, or may have moved.
  await retry(deps, [known ?? (await readWatchedTicket(deps, key))], options);
}

/**
 * Retries the failed jobs. Jobs of other trigger versions are only listed, in `older`, since running one could add a
 * note beside the current version's.
 */
export async function retryFailed(
  deps: RetryDeps,
  options: RetryOptions = {},
): Promise<{ queued: number; older: string[] }> {
  const failed = await deps.db.query<JobTicket & { isCurrent: boolean }>(sql`
    select issue_id as id, issue_key as key, trigger_version = ${deps.settings.AUTO_ONCALL_TRIGGER_VERSION} as "isCurrent"
    from auto_oncall_ticket_jobs as job where ${STILL_FAILED} order by job.id`);
  const current = failed.filter(({ isCurrent }) => isCurrent);
  return {
    queued: await retry(deps, current, options),
    older: failed.filter(({ isCurrent }) => !isCurrent).map(({ key }) => key),
  };
}
