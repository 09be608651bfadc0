// The dashboard's queries: ticket lists, notes to review and the chart's counts.

import { interval, type Queryable, type SQLQuery, sql } from '../db/database.js';
import type { Jira } from '../jira/client.js';
import type { Document } from '../note/document.js';
import type { Decision } from '../poll/ledger.js';
import { hasKeyAmong } from './explain/trail.js';
import { hiddenAmong } from './in-jira.js';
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
  createdAt: Date | null;
  scenario: string | null;
  outcome: TicketOutcome;
}

export interface TicketFilter {
  project?: string;
  scenario?: string;
  outcome?: string;
  keys?: string[];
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

/** The ticket's summary from the history. The pattern guards the cast: an unreadable ticket's id may not be numeric. */
const SUMMARY = sql`
  (select summary from auto_oncall_history where issue_id = substring(ticket.issue_id from '^[0-9]{1,18}$')::bigint)`;

function conditionOf({ project, scenario, outcome, keys }: TicketFilter): SQLQuery {
  const conditions = [
    // Leaving out the few that were never polled lets the index give the order.
    keys ? hasKeyAmong(keys) : sql`created_at is not null`,
    project && sql`starts_with(issue_key, ${`${project}-`})`,
    scenario && sql`scenario = ${scenario}`,
    outcome && sql`${OUTCOME} = ${outcome}`,
  ];
  return sql.join(
    conditions.flatMap((condition) => condition || []),
    sql` and `,
  );
}

/** Newest first. */
export async function listTickets(
  { db, jira }: Deps,
  filter: TicketFilter,
  limit: number,
  offset = 0,
): Promise<ListedTicket[]> {
  const tickets = await db.query<ListedTicket>(sql`
    select issue_id as id, issue_key as key, created_at as "createdAt", scenario, ${OUTCOME} as outcome, ${SUMMARY} as summary
    from auto_oncall_ticket_status as ticket
    where ${conditionOf(filter)}
    order by created_at desc, issue_id desc
    limit ${limit} offset ${offset}`);
  const hidden = await hiddenAmong(
    jira,
    tickets.flatMap(({ id, summary }) => (id && summary ? id : [])),
  );
  return tickets.map((ticket) => (hidden.has(ticket.id ?? '') ? { ...ticket, summary: null } : ticket));
}

/** The most hidden notes to skip, at one Jira request each. The next load of the history erases them all. */
const MAX_HIDDEN_SKIPPED = 20;

export interface UnmarkedNote {
  issueId: string;
  key: string;
  summary: string | null;
  document: Document;
  quotedKeys: string[] | null;
  /** The total number of unmarked notes. */
  count: number;
}

/** The newest stored note that has no mark from the dashboard, after skipping `offset` of them. */
async function readUnmarkedNote(db: Queryable, offset: number): Promise<UnmarkedNote | undefined> {
  const [note] = await db.query<UnmarkedNote>(sql`
    select issue_id as "issueId", issue_key as key, quoted_keys as "quotedKeys", count, ${SUMMARY} as summary,
      (select document_json from auto_oncall_notes where job_id = ticket.id) as document
    from (
      select job.*, count(*) over ()::int
      from auto_oncall_ticket_jobs as job join auto_oncall_notes as note on job_id = job.id
      where issue_id is not null and not exists (select from auto_oncall_feedback where issue_id = job.issue_id)
        and not exists (select from auto_oncall_ticket_jobs as later where issue_id = job.issue_id and later.id > job.id)
        -- A dry-run write has replaced it.
        and not exists (select from auto_oncall_comment_claims where issue_id = job.issue_id and written_by_hand_at > note.created_at)
      order by job.id desc limit 1 offset ${offset}
    ) as ticket`);
  return note;
}

/** Like `readUnmarkedNote`, but skips notes that are on a hidden ticket or quote one. */
export async function nextUnmarkedNote({ db, jira }: Deps, offset: number): Promise<UnmarkedNote | undefined> {
  for (let passed = 0; passed < MAX_HIDDEN_SKIPPED; passed++) {
    const note = await readUnmarkedNote(db, offset + passed);
    if (!note || (await hiddenAmong(jira, [note.issueId, ...(note.quotedKeys ?? [])])).size === 0) return note;
  }
  return undefined;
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
