// The SQL of marks and corrections.
import { type Queryable, type SQLQuery, sql } from '../db/database.js';
import type { Mark } from '../note/feedback.js';
import type { Findings } from '../note/findings.js';
import type { Line } from './lines.js';

export interface Correction extends Omit<Line, 'kind'> {
  kind: 'struck' | 'named';
  line: Line['kind'];
  /** The id of a named ticket. */
  targetId?: string;
}

/** All that people have said of one ticket's note. */
export interface Feedback {
  issueId: string;
  issueKey: string;
  /** Given on the dashboard. */
  mark: Mark | null;
  /** Given in Jira. */
  label: Mark | null;
  corrections: Correction[];
  /** The findings of its stored note. Read only if the note was marked wrong. */
  findings: Findings | null;
}

export const verdictOf = (feedback?: Feedback): Mark | undefined => feedback?.mark ?? feedback?.label ?? undefined;

/** The keys and addresses of what a lead named as missing. */
export function namedIn(feedback?: Feedback): string[] {
  return feedback?.corrections.flatMap(({ kind, target }) => (kind === 'named' ? target : [])) ?? [];
}

/** The findings of the stored note of the ticket whose id `issueId` gives. */
export function storedFindings(issueId: SQLQuery): SQLQuery {
  return sql`(
    select findings_json from auto_oncall_notes
    where job_id = (select max(id + 0) from auto_oncall_ticket_jobs where issue_id = ${issueId}))`;
}

/** Reads the feedback on these tickets, or on all. A named ticket that has been forgotten is left out. */
export function readFeedback(db: Queryable, issueIds?: string[]): Promise<Feedback[]> {
  const isWanted = issueIds ? sql`issue_id = any (${issueIds})` : sql`true`;
  return db.query<Feedback>(sql`
    with corrected as (
      select issue_id, json_agg(json_strip_nulls(json_build_object(
        'kind', kind, 'line', line, 'target', target, 'targetId', target_id, 'title', title)) order by corrected_at) as corrections
      from auto_oncall_corrections
      where ${isWanted} and not exists (select from auto_oncall_forgotten as forgotten where forgotten.issue_id = target_id)
      group by issue_id
    ),
    given as (
      select * from (select * from auto_oncall_feedback where ${isWanted}) as marked
      full join (select * from auto_oncall_labels where ${isWanted}) as labelled using (issue_id)
      full join corrected using (issue_id)
    )
    select issue_id as "issueId", mark, label, coalesce(corrections, '[]') as corrections,
      coalesce(
        (select issue_key from auto_oncall_tickets where issue_id = given.issue_id),
        (select min(issue_key) from auto_oncall_ticket_jobs where issue_id = given.issue_id),
        issue_id) as "issueKey",
      case when coalesce(mark, label) = 'wrong' then ${storedFindings(sql`given.issue_id`)} end as findings
    from given`);
}

/** Saves a ticket's mark, or takes it back if `mark` is undefined. */
export async function saveMark(db: Queryable, issueId: string, mark?: Mark): Promise<void> {
  await db.query(
    mark
      ? sql`
        insert into auto_oncall_feedback (issue_id, mark) values (${issueId}, ${mark})
        on conflict (issue_id) do update set mark = excluded.mark, marked_at = now()`
      : sql`delete from auto_oncall_feedback where issue_id = ${issueId}`,
  );
}

export async function saveCorrection(db: Queryable, issueId: string, correction: Correction): Promise<void> {
  const { kind, line, target, targetId = null, title = null } = correction;
  await db.query(sql`
    insert into auto_oncall_corrections (issue_id, target, kind, line, target_id, title)
    values (${issueId}, ${target}, ${kind}, ${line}, ${targetId}, ${title})
    on conflict (issue_id, target) do update set (kind, line, target_id, title, corrected_at) =
      (excluded.kind, excluded.line, excluded.target_id, excluded.title, now())`);
}

export async function deleteCorrection(db: Queryable, issueId: string, target: string): Promise<void> {
  await db.query(sql`delete from auto_oncall_corrections where (issue_id, target) = (${issueId}, ${target})`);
}

export async function readFindings(db: Queryable, issueId: string): Promise<Findings | null> {
  const [note] = await db.query<{ findings: Findings | null }>(
    sql`select ${storedFindings(sql`${issueId}`)} as findings`,
  );
  return note?.findings ?? null;
}
