// Deduplicates messages: an address gets one message per event, and one for all the tickets of a burst.
import { type Queryable, sql } from '../db/database.js';
import type { StoredAction } from './store.js';

interface Duplicate {
  actionId: string;
  key: string;
  isSent: boolean;
  /** Set if the duplicate belongs to another ticket of the burst, or to the burst itself. */
  burstId: string | null;
}

/**
 * Finds another message about the same event to the same address that was sent or is ahead in the queue. A chat still
 * gets a burst's message after a ticket's, since it says more; for a pager it would be a second page.
 */
export async function findDuplicate(
  db: Queryable,
  action: StoredAction,
  isPager: boolean,
): Promise<Duplicate | undefined> {
  const { actionId, id, kind, address } = action;
  const causedAt = new Date(action.causedAt);
  const [duplicate] = await db.query<Duplicate>(sql`
    with burst as (
      select first_issue_id, open_until from auto_oncall_burst_tickets join auto_oncall_bursts using (first_issue_id)
      -- A change to a ticket after its burst has closed is a separate event.
      where issue_id = ${id}::bigint and open_until >= ${causedAt} and ${kind === 'message' || isPager}
    ),
    duplicate as (
      select *, null::bigint as shared_burst from auto_oncall_actions
      where (issue_id, kind) = (${id}, ${kind}) and (caused_at >= ${causedAt} or kind = 'burst_message')
      union all
      select other.*, burst.first_issue_id
      from burst
      join auto_oncall_burst_tickets as member using (first_issue_id)
      join auto_oncall_actions as other on other.issue_id = member.issue_id::text
      -- A resolved alert does not count, since it warns nobody that the incident is back.
      where other.caused_at <= burst.open_until and coalesce(other.alert, 'open') = 'open'
    )
    select id::text as "actionId", issue_key as key, shared_burst::text as "burstId",
      status = 'done' or alert is not distinct from 'resolving' as "isSent"
    from duplicate
    where address = ${address} and id <> ${actionId}
      and (status = 'done' or alert = 'resolving' or (status = 'pending' and id < ${actionId}))
    order by "isSent" desc, shared_burst nulls first, id
    limit 1`);
  return duplicate;
}

/**
 * Keeps the duplicate's alert open until all the burst's tickets are done. Returns false if the alert is already being
 * resolved.
 */
export async function extendToBurst(db: Queryable, { actionId, burstId }: Duplicate): Promise<boolean> {
  if (!burstId) return true;
  const taken = await db.query(sql`
    update auto_oncall_actions set burst_id = ${burstId} where id = ${actionId} and coalesce(alert, 'open') = 'open'
    returning 1`);
  return taken.length > 0;
}
