// What the dashboard shows of the ledger.
import { interval, type Queryable, sql } from '../db/database.js';
import type { Decision } from '../poll/ledger.js';

export interface RecentTicket {
  key: string;
  /** Kept only while the ticket is in the history. */
  summary: string | null;
  createdAt: Date;
  decision: Decision;
  reason: string;
  scenario: string | null;
  jobStatus: string | null;
  errorCode: string | null;
}

export function recentTickets(db: Queryable, limit: number): Promise<RecentTicket[]> {
  return db.query<RecentTicket>(sql`
    select issue_key as key, created_at as "createdAt", decision, reason, scenario, status as "jobStatus", error_code as "errorCode",
      -- An unreadable ticket's id may be no number.
      (select summary from auto_oncall_history where issue_id = substring(ticket.issue_id from '^[0-9]{1,18}$')::bigint) as summary
    from (select * from auto_oncall_tickets order by created_at desc limit ${limit}) as ticket
    left join lateral (
      select status, error_code from auto_oncall_ticket_jobs where issue_id = ticket.issue_id order by updated_at desc limit 1
    ) as job on true
    order by created_at desc`);
}

export interface Bar {
  start: number;
  counts: Partial<Record<Decision, number>>;
}

/** Decisions by when their tickets were created, in `count` steps that end with the one that `now` is in. */
export async function decisionsOverTime(db: Queryable, now: number, step: number, count: number): Promise<Bar[]> {
  const first = (Math.floor(now / step) - count + 1) * step;
  const rows = await db.query<{ start: Date; counts: Bar['counts'] }>(sql`
    select start, (
      select coalesce(jsonb_object_agg(decision, count), '{}')
      from (
        select decision, count(*) from auto_oncall_tickets
        where created_at >= start and created_at < start + ${interval(step)} group by decision
      ) as counted
    ) as counts
    from generate_series(${new Date(first)}::timestamptz, ${new Date(now)}, ${interval(step)}) as start`);
  return rows.map(({ start, counts }) => ({ start: start.getTime(), counts }));
}
