// The one way to ask for a ticket's analysis.

import { TRIGGER_KIND } from '../comments/key.js';
import { json, type Queryable, sql } from '../db/database.js';
import { projectOf } from '../ticket/key.js';
import { PRIORITY } from '../worker/enqueue.js';
import type { Cause } from './store.js';
import { queueJobs, UNFINISHED } from './store.js';

export interface JobRequest {
  cause: Cause;
  triggerVersion: string;
  /** Lower runs first. If omitted, projects take turns. */
  priority?: number;
  /** The id is null for a job that was inserted by hand. */
  tickets: { id: string | null; key: string; isUrgent?: boolean }[];
  delayMs?: number;
}

/**
 * Assigns priorities so that projects take turns. Each ticket goes behind its own project's backlog or, if there is
 * none, level with the head of the queue.
 */
async function withPriorities(tx: Queryable, tickets: JobRequest['tickets']): Promise<object[]> {
  const backlogs = await tx.query<{ project: string; first: number; last: number }>(sql`
    select split_part(issue_key, '-', 1) as project, min(priority) as first, max(priority) as last
    from auto_oncall_ticket_jobs where ${UNFINISHED} and priority <> ${PRIORITY.urgent} group by 1`);
  const head = backlogs.length > 0 ? Math.min(...backlogs.map(({ first }) => first)) : PRIORITY.firstAnalysis;
  const next = new Map(backlogs.map(({ project, last }) => [project, last + 1]));
  return tickets.map(({ id, key, isUrgent }) => {
    if (isUrgent) return { id, key, priority: PRIORITY.urgent };
    const priority = Math.min(next.get(projectOf(key)) ?? head, PRIORITY.lastAnalysis);
    next.set(projectOf(key), priority + 1);
    return { id, key, priority };
  });
}

/** Creates or restarts the jobs, and queues them, in the caller's transaction. Returns how many it queued. */
export async function requestJobs(
  tx: Queryable,
  { cause, triggerVersion, priority, tickets, delayMs }: JobRequest,
): Promise<number> {
  if (tickets.length === 0) return 0;
  const wanted =
    priority === undefined ? await withPriorities(tx, tickets) : tickets.map(({ id, key }) => ({ id, key, priority }));
  return queueJobs(
    tx,
    sql`
    with wanted as (select * from jsonb_to_recordset(${json(wanted)}) as wanted (id text, key text, priority smallint)),
    restarted as (
      update auto_oncall_ticket_jobs as job
      set status = 'queued', generation = generation + 1,
        -- A job that has yet to run keeps its place. A rewrite for forget is not lost, and any run applies a correction.
        cause = case
          when job.${UNFINISHED} and ((cause = 'forget' and ${cause} <> 'retry') or ${cause} = 'correction') then cause
          else ${cause}
        end,
        priority = case when job.${UNFINISHED} then least(job.priority, wanted.priority) else wanted.priority end,
        advice_rounds = case when ${cause} = 'advice' then advice_rounds + 1 else 0 end,
        error_code = null, detail = null, waits = 0, errors = 0, updated_at = now(),
        -- The last answer may still be good. A failed run has counted its tokens already.
        advice_json = case
          -- A generation that asks a busy server again takes up the last try's search words.
          when ${cause} = 'advice' then advice_json
          -- A failed call that cost tokens is repeated only on a manual retry.
          when advice_json ? 'problem' and (${cause} = 'retry' or not advice_json @> '{"isPaid": true}') then null
          when status = 'failed' then advice_json - 'tokens'
          else advice_json
        end
      from wanted
      where (${cause} <> 'new' or error_code = 'unreadable')
        and trigger_kind = ${TRIGGER_KIND} and trigger_version = ${triggerVersion}
        -- A ticket that has moved has its job under the old key.
        and (issue_id = wanted.id or issue_key = wanted.key)
      returning job.*
    ),
    added as (
      insert into auto_oncall_ticket_jobs (issue_id, issue_key, trigger_kind, trigger_version, cause, priority)
      select id, key, ${TRIGGER_KIND}, ${triggerVersion}, ${cause}, priority from wanted
      on conflict do nothing
      returning *
    )
    select id, idempotency_key, priority from restarted union all select id, idempotency_key, priority from added`,
    delayMs,
  );
}
