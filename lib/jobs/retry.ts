import type { Context } from '../app/context.js';
import { sql } from '../db/database.js';
import { readWatchedTicket } from '../jira/watched.js';
import { type JobRequest, requestJobs } from './request.js';
import { STILL_FAILED } from './store.js';

type JobTicket = JobRequest['tickets'][number];

function retry({ db, settings }: Context, tickets: JobTicket[]): Promise<number> {
  const triggerVersion = settings.AUTO_ONCALL_TRIGGER_VERSION;
  return db.transaction((tx) => requestJobs(tx, { cause: 'retry', triggerVersion, tickets }));
}

/** Queues a fresh run for a ticket, whatever was decided about it. */
export async function retryTicket(context: Context, key: string): Promise<void> {
  const [known] = await context.db.query<JobTicket>(sql`
    select issue_id as id, issue_key as key from auto_oncall_ticket_jobs
    where issue_key = ${key} and trigger_version = ${context.settings.AUTO_ONCALL_TRIGGER_VERSION}`);
  // With no job under this key, it may have none at all, or have moved.
  await retry(context, [known ?? (await readWatchedTicket(context, key))]);
}

/** Jobs of other trigger versions are left alone, since a run of one could add a note beside the current version's. */
export async function retryFailed(context: Context): Promise<{ queued: number; older: string[] }> {
  const failed = await context.db.query<JobTicket & { isCurrent: boolean }>(sql`
    select issue_id as id, issue_key as key, trigger_version = ${context.settings.AUTO_ONCALL_TRIGGER_VERSION} as "isCurrent"
    from auto_oncall_ticket_jobs as job where ${STILL_FAILED} order by job.id`);
  const current = failed.filter(({ isCurrent }) => isCurrent);
  return {
    queued: await retry(context, current),
    older: failed.filter(({ isCurrent }) => !isCurrent).map(({ key }) => key),
  };
}
