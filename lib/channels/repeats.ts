// An address is told of an event once, and the tickets of one burst tell it once between them.
import { type Queryable, sql } from '../db/database.js';
import type { StoredAction } from './store.js';

interface Rival {
  actionId: string;
  key: string;
  isSent: boolean;
  /** Set if the rival is another ticket's, or the burst's own. */
  burstId: string | null;
}

/**
 * Another message that tells the same address the same thing, and has been sent or is ahead in line. A chat gets a
 * burst's message also after a ticket's, since it says more; for a pager it would be a second page.
 */
export async function findRival(db: Queryable, action: StoredAction, isPager: boolean): Promise<Rival | undefined> {
  const { actionId, id, kind, address } = action;
  const causedAt = new Date(action.causedAt);
  const [rival] = await db.query<Rival>(sql`
    with burst as (
      select first_issue_id, open_until from auto_oncall_burst_tickets join auto_oncall_bursts using (first_issue_id)
      -- What happens to a ticket after its burst has closed is news of its own.
      where issue_id = ${id}::bigint and open_until >= ${causedAt} and ${kind === 'message' || isPager}
    ),
    rival as (
      select *, null::bigint as shared_burst from auto_oncall_actions
      where (issue_id, kind) = (${id}, ${kind}) and (caused_at >= ${causedAt} or kind = 'burst_message')
      union all
      select other.*, burst.first_issue_id
      from burst
      join auto_oncall_burst_tickets as member using (first_issue_id)
      join auto_oncall_actions as other on other.issue_id = member.issue_id::text
      -- An alert that has been resolved tells nobody that the incident is back.
      where other.caused_at <= burst.open_until and coalesce(other.alert, 'open') = 'open'
    )
    select id::text as "actionId", issue_key as key, shared_burst::text as "burstId",
      status = 'done' or alert is not distinct from 'resolving' as "isSent"
    from rival
    where address = ${address} and id <> ${actionId}
      and (status = 'done' or alert = 'resolving' or (status = 'pending' and id < ${actionId}))
    order by "isSent" desc, shared_burst nulls first, id
    limit 1`);
  return rival;
}

/** Has the rival's alert stay open until all of the burst's tickets are done. False if it is being resolved already. */
export async function handOver(db: Queryable, { actionId, burstId }: Rival): Promise<boolean> {
  if (!burstId) return true;
  const taken = await db.query(sql`
    update auto_oncall_actions set burst_id = ${burstId} where id = ${actionId} and coalesce(alert, 'open') = 'open'
    returning 1`);
  return taken.length > 0;
}
