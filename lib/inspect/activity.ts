// The dashboard's queries: ticket lists, the tickets to review and the chart's counts.

import { interval, type Queryable, type SQLQuery, sql } from '../db/database.js';
import type { Jira } from '../jira/client.js';
import type { Decision } from '../poll/ledger.js';
import { hasKeyAmong } from './explain/trail.js';
import { hiddenAmong, shownAmong } from './in-jira.js';
import type { TicketOutcome } from './wording.js';

interface Deps {
  db: Queryable;
  jira: Jira;
}

export interface ListedTicket {
  id: string | null;
  key: string;
  /** Kept only while the ticket is in the history, and shown only while Jira shows the ticket. */
  summary: string | null;
  /** Its place in a list. */
  at: Date;
  createdAt: Date | null;
  scenario: string | null;
  outcome: TicketOutcome;
}

export interface TicketFilter {
  project?: string;
  scenario?: string;
  outcome?: string;
  keys?: string[];
  /** A mark, or "corrected". */
  mark?: string;
  /** The id of a burst's first ticket. */
  burst?: string;
  since?: Date;
}

/** Computes the TicketOutcome of a row of auto_oncall_ticket_status, which must be aliased `ticket`. */
const OUTCOME = sql`
  case
    when job_status in ('queued', 'waiting') then 'working'
    when job_status = 'failed' and not exists (
      select from auto_oncall_comment_claims as claim where issue_id = ticket.issue_id and claim.written_by_hand_at > job_updated_at
    ) then 'failed'
    when comment_id is not null then 'written'
    when error_code = 'shadow' then 'shadow'
    -- It had a comment, and that has been unlinked.
    when job_status = 'succeeded' or error_code in ('unchanged', 'edited_by_person') then 'deleted'
    when job_status is not null or decision in ('enqueued', 'duplicate') then 'skipped'
    else decision
  end`;

/** The pattern guards the cast: an unreadable ticket's id may not be numeric. */
const NUMERIC_ID = sql`substring(ticket.issue_id from '^[0-9]{1,18}$')::bigint`;

/** A moved ticket's newer key is known from the history, or from the latest write. */
const CURRENT_KEY = sql`coalesce(
  nullif((select issue_key from auto_oncall_history where issue_id = ${NUMERIC_ID}), ticket.issue_key),
  (select issue_key from auto_oncall_comment_claims where issue_id = ticket.issue_id order by claimed_at desc limit 1),
  ticket.issue_key)`;

const IS_CORRECTED = sql`exists (select from auto_oncall_corrections where issue_id = ticket.issue_id)`;

/** A ticket that only `retry` brought in is looked for among this many of the newest jobs. */
const RECENT_JOBS = 5000;

function conditionOf({ project, scenario, outcome, keys, mark, burst, since }: TicketFilter): SQLQuery {
  const isMarked = sql`issue_id in (select issue_id from auto_oncall_feedback full join auto_oncall_labels using (issue_id) where coalesce(mark, label) = ${mark})`;
  const conditions = [
    sql`true`,
    keys && hasKeyAmong(keys),
    project && sql`starts_with(${CURRENT_KEY}, ${`${project}-`})`,
    scenario && sql`scenario = ${scenario}`,
    outcome && sql`${OUTCOME} = ${outcome}`,
    mark && (mark === 'corrected' ? IS_CORRECTED : isMarked),
    burst &&
      sql`issue_id = any (array(select issue_id::text from auto_oncall_burst_tickets where first_issue_id = ${burst}))`,
    since && sql`at >= ${since}`,
  ];
  return sql.join(
    conditions.flatMap((condition) => condition || []),
    sql` and `,
  );
}

/**
 * Newest first. `condition` may use `at`: when the ticket was created or, if it was never polled, when its job last
 * ran. The two kinds are read apart, so that an index gives the order of the many.
 */
function readTickets(db: Queryable, condition: SQLQuery, limit: number, offset = 0): Promise<ListedTicket[]> {
  const newest = (tickets: SQLQuery): SQLQuery => sql`(
    select issue_id as id, ${CURRENT_KEY} as key, at, created_at as "createdAt", scenario, ${OUTCOME} as outcome,
      (select summary from auto_oncall_history where issue_id = ${NUMERIC_ID}) as summary
    from (${tickets}) as ticket where ${condition} order by at desc, issue_id desc limit ${offset + limit})`;
  const unpolled = sql`array(
    select issue_key from (select issue_id, issue_key from auto_oncall_ticket_jobs order by id desc limit ${RECENT_JOBS}) as job
    where (select true from auto_oncall_tickets where issue_id = job.issue_id) is null)`;
  return db.query<ListedTicket>(sql`
    ${newest(sql`select *, created_at as at from auto_oncall_ticket_status where created_at is not null`)}
    union all
    ${newest(sql`select *, job_updated_at as at from auto_oncall_ticket_status where decision is null and issue_key = any (${unpolled})`)}
    order by at desc, id desc limit ${limit} offset ${offset}`);
}

/** Drops the summaries of hidden tickets, and gives a ticket that has just moved its new key. */
async function asJiraShows(jira: Jira, tickets: ListedTicket[]): Promise<ListedTicket[]> {
  const shown = await shownAmong(
    jira,
    tickets.flatMap(({ id, summary }) => (id && summary ? id : [])),
  );
  return tickets.map((ticket) => {
    const key = shown?.get(ticket.id ?? '');
    return shown && !key ? { ...ticket, summary: null } : { ...ticket, key: key ?? ticket.key };
  });
}

/** Newest first. */
export async function listTickets(
  { db, jira }: Deps,
  filter: TicketFilter,
  limit: number,
  offset = 0,
): Promise<ListedTicket[]> {
  return asJiraShows(jira, await readTickets(db, conditionOf(filter), limit, offset));
}

/** The most hidden tickets to pass over. The next load of the history forgets them all. */
const MAX_HIDDEN_SKIPPED = 20;

/** The key of the newest ticket that nobody has reviewed on the dashboard, and that is older than the ticket `afterId`. */
export async function nextToReview({ db, jira }: Deps, afterId?: string): Promise<string | undefined> {
  const [after] = afterId ? await readTickets(db, sql`issue_id = ${afterId}`, 1) : [];
  const condition = sql`
    ${OUTCOME} not in ('working', 'ignored', 'error') and not ${IS_CORRECTED}
    and not exists (select from auto_oncall_feedback where issue_id = ticket.issue_id)
    and not exists (select from auto_oncall_forgotten where issue_id = ticket.issue_id)
    and ${after ? sql`(at, issue_id) < (${after.at}, ${after.id})` : sql`true`}`;
  const tickets = (await readTickets(db, condition, MAX_HIDDEN_SKIPPED)).flatMap(({ id, key }) =>
    id ? { id, key } : [],
  );
  const hidden = await hiddenAmong(
    jira,
    tickets.map(({ id }) => id),
  );
  return tickets.find(({ id }) => !hidden.has(id))?.key;
}

export interface Bar {
  start: number;
  end: number;
  counts: Partial<Record<Decision, number>>;
}

/** Counts decisions by ticket creation time. Bars are aligned to `step`, so the first and last are partial. */
export async function decisionsOverTime(db: Queryable, since: number, now: number, step: number): Promise<Bar[]> {
  const first = Math.floor(since / step) * step;
  const rows = await db.query<{ start: Date; decision: Decision; count: number }>(sql`
    -- Jira's clock may be ahead of ours.
    select date_bin(${interval(step)}, least(created_at, ${new Date(now)}), ${new Date(first)}) as start, decision, count(*)::int
    from auto_oncall_tickets where created_at >= ${new Date(since)} group by 1, 2`);
  return Array.from({ length: Math.floor((now - first) / step) + 1 }, (_, index) => {
    const start = first + index * step;
    const counts = rows.filter((row) => row.start.getTime() === start).map(({ decision, count }) => [decision, count]);
    return { start: Math.max(start, since), end: Math.min(start + step, now), counts: Object.fromEntries(counts) };
  });
}
