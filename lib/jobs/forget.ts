// Forgetting a ticket: its text leaves the tables, and the notes that name it are written again.

import { takeWritesToForget } from '../comments/store.js';
import { type Database, type Queryable, sql } from '../db/database.js';
import type { HistoryDeps } from '../history/deps.js';
import { markForgotten, removeForgotten, type TicketName } from '../history/forgotten.js';
import { NoSuchTicket } from '../jira/watched.js';
import { groupBy } from '../support/lists.js';
import { PRIORITY } from '../worker/enqueue.js';
import { requestJobs } from './request.js';

export type ForgetDeps = Pick<HistoryDeps, 'db' | 'jira' | 'log'>;

interface QuotingJob extends TicketName {
  jobId: string;
  triggerVersion: string;
  hasComment: boolean;
  isRewriteDue: boolean;
}

/** The jobs whose notes name a forgotten ticket. */
function readQuoting(tx: Queryable): Promise<QuotingJob[]> {
  return tx.query<QuotingJob>(sql`
    select job.id as "jobId", job.issue_id as id, job.issue_key as key, trigger_version as "triggerVersion",
      exists (
        select from auto_oncall_comment_claims where (issue_id, trigger_version) = (job.issue_id, job.trigger_version)
      ) or exists (
        select from auto_oncall_jira_internal_comments where idempotency_key = job.idempotency_key
      ) as "hasComment",
      -- A rewrite is repeated only if it began too early, named the ticket again, or was held back by shadow mode.
      bool_or(cause <> 'forget' or updated_at < forgotten_at or status = 'succeeded'
        or (error_code = 'shadow' and (select write_mode from auto_oncall_installation) = 'live')) as "isRewriteDue"
    from auto_oncall_forgotten as forgotten
    join auto_oncall_ticket_jobs as job on quoted_keys is not null and quoted_keys @> array[forgotten.issue_key]
    group by job.id`);
}

/** Erases the stored text of forgotten tickets, and of the jobs that quote them. */
async function eraseStored(tx: Queryable, quoting: QuotingJob[]): Promise<void> {
  const unsent = quoting.filter(({ hasComment }) => !hasComment).map(({ jobId }) => jobId);
  await tx.query(sql`
    with erased as (
      select unnest(${quoting.map(({ jobId }) => jobId)}::bigint[]) as id
      union
      select job.id from auto_oncall_forgotten as forgotten
      join auto_oncall_ticket_jobs as job on job.issue_id = forgotten.issue_id or job.issue_key = forgotten.issue_key
    ),
    notes as (delete from auto_oncall_notes where job_id in (select id from erased)),
    pictures as (delete from auto_oncall_pictures where issue_id in (select issue_id::text from auto_oncall_forgotten)),
    findings as (
      delete from auto_oncall_run_findings where exists (select from auto_oncall_forgotten where issue_key = any (issue_keys))
    )
    update auto_oncall_ticket_jobs
    set advice_json = null, quoted_keys = case when id <> all (${unsent}::bigint[]) then quoted_keys end
    where id in (select id from erased) and (advice_json is not null or id = any (${unsent}::bigint[]))`);
}

/** Erases the stored text of all forgotten tickets. Returns how many notes it queued for a rewrite. */
export function eraseForgotten({ db }: Pick<ForgetDeps, 'db'>): Promise<number> {
  return db.transaction(async (tx) => {
    await removeForgotten(tx);
    const quoting = await readQuoting(tx);
    await eraseStored(tx, quoting);
    const due = [...quoting.filter((job) => job.hasComment && job.isRewriteDue), ...(await takeWritesToForget(tx))];
    let queued = 0;
    for (const tickets of groupBy(due, (job) => job.triggerVersion)) {
      const { triggerVersion } = tickets[0];
      queued += await requestJobs(tx, { cause: 'forget', triggerVersion, tickets, priority: PRIORITY.firstAnalysis });
    }
    return queued;
  });
}

/**
 * Erases again if one of these tickets is forgotten, and returns whether one is. An analysis may have read a ticket
 * just before it was forgotten.
 */
export async function eraseIfForgotten(db: Database, keys: string[]): Promise<boolean> {
  if (keys.length === 0) return false;
  const forgotten = await db.query(sql`select from auto_oncall_forgotten where issue_key = any (${keys})`);
  if (forgotten.length > 0) await eraseForgotten({ db });
  return forgotten.length > 0;
}

export function readForgotten(db: Queryable): Promise<TicketName[]> {
  return db.query<TicketName>(sql`select issue_id::text as id, issue_key as key from auto_oncall_forgotten`);
}

/** Every key and id under which a ticket is stored. */
export function storedNames(
  { db }: Pick<ForgetDeps, 'db'>,
  column: 'id' | 'key',
  value: string,
): Promise<TicketName[]> {
  return db.query<TicketName>(sql`
    with stored as not materialized (
      select issue_id::text as id, issue_key as key from auto_oncall_history
      union all select issue_id, issue_key from auto_oncall_tickets
      union all select issue_id, issue_key from auto_oncall_ticket_jobs
      union all select issue_id, issue_key from auto_oncall_forgotten
    ),
    found as (select * from stored where ${sql.ident(column)} = ${value})
    select * from found union select * from stored where id = any (array(select id from found))`);
}

async function forget(deps: ForgetDeps, names: TicketName[]): Promise<number> {
  await markForgotten(deps.db, names, 'asked');
  return eraseForgotten(deps);
}

/**
 * Forgets a ticket permanently, and returns how many notes it queued for a rewrite. Jira is asked only if the key is
 * not stored.
 */
export async function forgetTicket(deps: ForgetDeps, key: string): Promise<number> {
  const stored = await storedNames(deps, 'key', key);
  if (stored.length > 0) return forget(deps, stored);

  const ticket = await deps.jira.ticket(key);
  if (ticket) {
    const names = [...new Set([key, ticket.key])].map((name) => ({ id: ticket.id, key: name }));
    return forget(deps, [...names, ...(await storedNames(deps, 'id', ticket.id))]);
  }
  const [isQuoted] = await deps.db.query(
    sql`select from auto_oncall_ticket_jobs where quoted_keys @> ${[key]}::text[] limit 1`,
  );
  if (!isQuoted) throw new NoSuchTicket(`Nothing is stored of ${key}, and the account sees no such ticket.`);
  return forget(deps, [{ id: null, key }]);
}
