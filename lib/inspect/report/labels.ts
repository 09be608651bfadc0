// Reads the marks that agents give to notes by labelling tickets in Jira.
import type { Context } from '../../app/context.js';
import { assertProjectIsVisible } from '../../comments/project.js';
import { dateLiteral, projectQuery, quote } from '../../jira/jql.js';
import type { Marks } from '../../jobs/marks.js';
import { LABELS, markIn } from '../../note/feedback.js';
import { isReadable } from '../../ticket/ticket.js';

/** Labels are fetched afresh each time, so one that was removed no longer counts. */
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
    // A search of a hidden project would find nothing, with no error.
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
