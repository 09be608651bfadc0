// Forgetting a ticket: its text leaves the tables, and the notes that name it are written again.
import { sql } from '../db/database.js';
import type { HistoryDeps } from '../history/deps.js';
import { type ForgetReason, markForgotten, removeForgotten, type TicketName } from '../history/forgotten.js';
import { NoSuchTicket } from '../jira/watched.js';
import { projectOf } from '../ticket/key.js';
import { isReadable } from '../ticket/ticket.js';
import { PRIORITY } from '../worker/enqueue.js';
import { requestJobs } from './request.js';

type ForgetDeps = Pick<HistoryDeps, 'db' | 'jira' | 'log'>;

interface QuotingJob extends TicketName {
  jobId: string;
  triggerVersion: string;
  hasComment: boolean;
}

/**
 * Brings everything in line with the list of forgotten tickets, and gives how many notes it queued for a rewrite. It is
 * repeated at every round of `history`, which catches an analysis that was under way.
 */
export function eraseForgotten({ db }: Pick<ForgetDeps, 'db'>): Promise<number> {
  return db.transaction(async (tx) => {
    await removeForgotten(tx);
    // A rewrite that has been asked for is not asked for again, unless shadow mode kept it from Jira.
    const quoting = await tx.query<QuotingJob>(sql`
      select distinct job.id as "jobId", job.issue_id as id, job.issue_key as key, trigger_version as "triggerVersion",
        exists (
          select from auto_oncall_comment_claims where (issue_id, trigger_version) = (job.issue_id, job.trigger_version)
        ) or exists (
          select from auto_oncall_jira_internal_comments where idempotency_key = job.idempotency_key
        ) as "hasComment"
      from auto_oncall_forgotten as forgotten
      join auto_oncall_ticket_jobs as job on quoted_keys is not null and quoted_keys @> array[forgotten.issue_key]
      where cause <> 'forget' or updated_at < forgotten_at
        or (error_code = 'shadow' and (select write_mode from auto_oncall_installation) = 'live')`);
    const unsent = quoting.filter(({ hasComment }) => !hasComment).map(({ jobId }) => jobId);
    await tx.query(sql`
      with erased as (
        select unnest(${quoting.map(({ jobId }) => jobId)}::bigint[]) as id
        union
        select job.id from auto_oncall_forgotten as forgotten
        join auto_oncall_ticket_jobs as job on job.issue_id = forgotten.issue_id or job.issue_key = forgotten.issue_key
      ),
      notes as (delete from auto_oncall_notes where job_id in (select id from erased))
      update auto_oncall_ticket_jobs
      set advice_json = null, quoted_keys = case when id <> all (${unsent}::bigint[]) then quoted_keys end
      where id in (select id from erased) and (advice_json is not null or id = any (${unsent}::bigint[]))`);

    const sent = quoting.filter(({ hasComment }) => hasComment);
    for (const triggerVersion of new Set(sent.map((job) => job.triggerVersion))) {
      const tickets = sent.filter((job) => job.triggerVersion === triggerVersion);
      await requestJobs(tx, { cause: 'forget', triggerVersion, tickets, priority: PRIORITY.firstAnalysis });
    }
    return sent.length;
  });
}

/** Every key and id under which a ticket is stored. */
function storedNames({ db }: Pick<ForgetDeps, 'db'>, column: 'id' | 'key', value: string): Promise<TicketName[]> {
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

async function forget(deps: ForgetDeps, names: TicketName[], reason: ForgetReason): Promise<number> {
  await markForgotten(deps.db, names, reason);
  return eraseForgotten(deps);
}

/** For good. Jira is asked only about a key that nothing here knows. Gives how many notes it queued for a rewrite. */
export async function forgetTicket(deps: ForgetDeps, key: string): Promise<number> {
  const stored = await storedNames(deps, 'key', key);
  if (stored.length > 0) return forget(deps, stored, 'asked');

  const ticket = await deps.jira.ticket(key);
  if (ticket) {
    const names = [...new Set([key, ticket.key])].map((name) => ({ id: ticket.id, key: name }));
    return forget(deps, [...names, ...(await storedNames(deps, 'id', ticket.id))], 'asked');
  }
  const [isQuoted] = await deps.db.query(
    sql`select from auto_oncall_ticket_jobs where quoted_keys @> ${[key]}::text[] limit 1`,
  );
  if (!isQuoted) throw new NoSuchTicket(`Nothing is stored of ${key}, and the account sees no such ticket.`);
  return forget(deps, [{ id: null, key }], 'asked');
}

/** Asks Jira about a ticket, and forgets it if it is deleted or restricted. A search's silence would prove neither. */
export async function forgetIfHidden(deps: ForgetDeps, id: string): Promise<void> {
  const ticket = await deps.jira.ticket(id);
  if (ticket && !(isReadable(ticket) && ticket.restricted)) return;
  const names = [...(await storedNames(deps, 'id', id)), ...(ticket ? [{ id, key: ticket.key }] : [])];
  const [name] = names;
  // If the whole project is out of sight, it is the account that has changed.
  if (!name || (!ticket && !(await deps.jira.project(projectOf(name.key))))) return;
  await forget(deps, names, ticket ? 'restricted' : 'gone');
  deps.log.info({ issueKey: name.key }, `Forgotten, because it is ${ticket ? 'restricted' : 'deleted or hidden'}.`);
}
