import { noteSiteOf } from '../analysis/pipeline.js';
import type { BaseContext } from '../app/context.js';
import { cleanFilter, dateLiteral, projectQuery } from '../jira/jql.js';
import { scopeProblem } from '../poll/scope.js';
import { DAY } from '../support/clock.js';
import { UsageError } from '../support/errors.js';
import { isReadable, type Ticket, type UnreadableTicket } from '../ticket/ticket.js';
import type { TicketSet } from './ticket-set.js';

/** Reads the last `days` of tickets that match the extra JQL, plus all that the worker's history would have held. */
export async function readFromJira(
  base: Pick<BaseContext, 'jira' | 'settings' | 'clock'>,
  days: number,
  onProgress: (tickets: number) => void,
): Promise<TicketSet> {
  const { jira, settings, clock } = base;
  const { timeZone } = await jira.myself();
  const since = clock() - days * DAY;
  const filter = cleanFilter(settings.AUTO_ONCALL_JQL);
  const all = new Map<string, Ticket | UnreadableTicket>();

  const search = async (project: string, extra: string, from: number): Promise<string[]> => {
    const literal = dateLiteral(from, settings.AUTO_ONCALL_JIRA_JQL_TIMEZONE, timeZone);
    const ids: string[] = [];
    for await (const page of jira.search(projectQuery(project, extra, `created >= ${literal}`), { tolerant: true })) {
      for (const ticket of page) {
        if (!all.has(ticket.id)) all.set(ticket.id, ticket);
        if ((ticket.created ?? since) >= since) ids.push(ticket.id);
      }
      onProgress(all.size);
    }
    return ids;
  };

  const judged = new Set<string>();
  for (const project of settings.AUTO_ONCALL_PROJECTS) {
    const problem = await scopeProblem(base, project);
    if (problem) throw new UsageError(problem);
    const recent = await search(project, '', since - settings.AUTO_ONCALL_HISTORY_DAYS * DAY);
    for (const id of filter ? await search(project, filter, since) : recent) judged.add(id);
  }
  const tickets = [...all.values()].filter(isReadable);
  const isJudged = ({ id }: Ticket): boolean => judged.has(id);
  const unreadable = judged.size - tickets.filter(isJudged).length;
  return { tickets, isJudged, unreadable, days, site: await noteSiteOf(jira), jira };
}
