// The SQL of the feedback marks that people give to notes on the dashboard.
import { type Queryable, sql } from '../db/database.js';
import type { Mark } from '../note/feedback.js';

/** Marks by ticket id. */
export type Marks = Map<string, Mark>;

/** Saves a ticket's mark, or deletes it if `mark` is undefined. */
export async function saveMark(db: Queryable, issueId: string, mark?: Mark): Promise<void> {
  await db.query(
    mark
      ? sql`
        insert into auto_oncall_feedback (issue_id, mark) values (${issueId}, ${mark})
        on conflict (issue_id) do update set mark = excluded.mark, marked_at = now()`
      : sql`delete from auto_oncall_feedback where issue_id = ${issueId}`,
  );
}

export async function readMarks(db: Queryable, issueId?: string): Promise<Marks> {
  const rows = await db.query<{ id: string; mark: Mark }>(sql`
    select issue_id as id, mark from auto_oncall_feedback where ${issueId ? sql`issue_id = ${issueId}` : sql`true`}`);
  return new Map(rows.map(({ id, mark }) => [id, mark]));
}
