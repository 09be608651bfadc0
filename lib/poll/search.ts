import { cleanFilter, dateLiteral, projectQuery } from '../jira/jql.js';
import { DAY, MINUTE } from '../support/clock.js';
import type { Ticket, UnreadableTicket } from '../ticket/ticket.js';
import type { PollDeps } from './deps.js';
import type { ProjectState } from './projects.js';

/** A project's tickets from a little behind its cursor, or a day behind if `wide`. Oldest first, a page at a time. */
export async function* searchFromCursor(
  { jira, settings }: Pick<PollDeps, 'jira' | 'settings'>,
  project: ProjectState,
  { wide, timeZone }: { wide: boolean; timeZone?: string },
): AsyncGenerator<(Ticket | UnreadableTicket)[]> {
  const floor = project.floor.getTime();
  const overlap = Math.max(settings.AUTO_ONCALL_POLL_OVERLAP_MINUTES * MINUTE, wide ? DAY : 0);
  const from = Math.max(project.cursor.getTime() - overlap, floor);
  const literal = dateLiteral(from, settings.AUTO_ONCALL_JIRA_JQL_TIMEZONE, timeZone);
  const jql = projectQuery(project.key, cleanFilter(settings.AUTO_ONCALL_JQL), `created >= ${literal}`);
  for await (const page of jira.search(jql, { tolerant: project.isFailing })) {
    // The JQL date is rounded down, so search may return tickets from before the floor.
    const tickets = page.filter(({ created = Infinity }) => created > floor);
    if (tickets.length > 0) yield tickets;
  }
}
