import type { Settings } from '../config/settings.js';
import type { Database } from '../db/database.js';
import { sql } from '../db/database.js';
import type { Jira } from '../jira/client.js';
import { readWatchedTicket } from '../jira/watched.js';
import { type JobRequest, requestJobs } from './request.js';
import { STILL_FAILED } from './store.js';

interface RetryDeps {
  db: Database;
  jira: Jira;
  settings: Pick<Settings, 'AUTO_ONCALL_PROJECTS' | 'AUTO_ONCALL_TRIGGER_VERSION'>;
}

type JobTicket = JobRequest['tickets'][number];

function retry({ db, settings }: RetryDeps, tickets: JobTicket[]): Promise<number> {
  const triggerVersion = settings.AUTO_ONCALL_TRIGGER_VERSION;
  return db.transaction((tx) => requestJobs(tx, { cause: 'retry', triggerVersion, tickets }));
}

/** Queues a fresh run for a ticket, whatever was decided about it. */
export async function retryTicket(deps: RetryDeps, key: string): Promise<void> {
  const [known] = await deps.db.query<JobTicket>(sql`
    select issue_id as id, issue_key as key from auto_oncall_ticket_jobs
    where issue_key = ${key} and trigger_version = ${deps.settings.AUTO_ONCALL_TRIGGER_VERSION}`);
  // With no job under this key, it may have none at all, or have moved.
  await retry(deps, [known ?? (await readWatchedTicket(deps, key))]);
}

/** Jobs of other trigger versions are left alone, since a run of one could add a note beside the current version's. */
export async function retryFailed(deps: RetryDeps): Promise<{ queued: number; older: string[] }> {
  const failed = await deps.db.query<JobTicket & { isCurrent: boolean }>(sql`
    select issue_id as id, issue_key as key, trigger_version = ${deps.settings.AUTO_ONCALL_TRIGGER_VERSION} as "isCurrent"
    from auto_oncall_ticket_jobs as job where ${STILL_FAILED} order by job.id`);
  const current = failed.filter(({ isCurrent }) => isCurrent);
  return {
    queued: await retry(deps, current),
    older: failed.filter(({ isCurrent }) => !isCurrent).map(({ key }) => key),
  };
}
