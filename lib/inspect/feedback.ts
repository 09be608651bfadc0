// Which notes were marked helpful or wrong: on the dashboard, or with a label in Jira.

import type { Context } from '../app/context.js';
import { assertProjectIsVisible } from '../comments/project.js';
import { type Queryable, sql } from '../db/database.js';
import { unlessUnmigrated } from '../db/errors.js';
import { dateLiteral, projectQuery, quote } from '../jira/jql.js';
import { LABELS, type Mark, markIn } from '../note/feedback.js';
import { isReadable } from '../ticket/ticket.js';

/** By the ticket's id. */
export type Marks = Map<string, Mark>;

/** With no mark, it takes an earlier one back. */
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
  const rows = db.query<{ id: string; mark: Mark }>(sql`
    select issue_id as id, mark from auto_oncall_feedback where ${issueId ? sql`issue_id = ${issueId}` : sql`true`}`);
  return new Map((await unlessUnmigrated(rows))?.map(({ id, mark }) => [id, mark]));
}

/** They are asked for each time, so a label that was taken off no longer counts. */
export async function readLabels(
  { jira, settings }: Pick<Context, 'jira' | 'settings'>,
  since: number,
): Promise<Marks> {
  const { timeZone } = await jira.myself();
  const clauses = [
    `labels in (${Object.values(LABELS).map(quote).join(', ')})`,
    `updated >= ${dateLiteral(since, settings.AUTO_ONCALL_JIRA_JQL_TIMEZONE, timeZone)}`,
  ];
  const marks: Marks = new Map();
  for (const project of settings.AUTO_ONCALL_PROJECTS) {
    // Search would just find nothing.
    await assertProjectIsVisible(jira, project);
    for await (const page of jira.search(projectQuery(project, '', ...clauses), { tolerant: true })) {
      for (const { id, labels } of page.filter(isReadable)) {
        const mark = markIn(labels);
        if (mark) marks.set(id, mark);
      }
    }
  }
  return marks;
}
