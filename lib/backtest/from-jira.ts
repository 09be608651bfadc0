import { noteSiteOf } from '../analysis/pipeline.js';
import type { BaseContext } from '../app/context.js';
import { historyDays } from '../history/retention.js';
import { storedProjects } from '../history/sync.js';
import { cleanFilter, dateLiteral, newestFirstQuery, projectQuery } from '../jira/jql.js';
import type { Policy } from '../policy/schema.js';
import { scopeProblem } from '../poll/scope.js';
import { DAY } from '../support/clock.js';
import { UsageError } from '../support/errors.js';
import { isReadable, type Ticket, type UnreadableTicket } from '../ticket/ticket.js';
import type { TicketSet } from './ticket-set.js';

/** A backtest holds its tickets in memory, so it reads no more of a project's earlier ones than this. */
const MAX_EARLIER = 20_000;

/** Reads the last `days` of tickets that match the extra JQL, and the earlier ones that the history would have held. */
export async function readFromJira(
  base: Pick<BaseContext, 'jira' | 'settings' | 'clock' | 'policy'>,
  days: number,
  onProgress: (tickets: number) => void,
  compared?: Policy,
): Promise<TicketSet> {
  const { jira, settings, clock } = base;
  const { timeZone } = await jira.myself();
  const since = clock() - days * DAY;
  const filter = cleanFilter(settings.AUTO_ONCALL_JQL);
  const all = new Map<string, Ticket | UnreadableTicket>();

  const literal = (time: number): string => dateLiteral(time, settings.AUTO_ONCALL_JIRA_JQL_TIMEZONE, timeZone);

  /** Returns the ids of the found tickets that are in the judged period. */
  const search = async (jql: string): Promise<string[]> => {
    const ids: string[] = [];
    let earlier = 0;
    for await (const page of jira.search(jql, { tolerant: true })) {
      for (const ticket of page) {
        if (!all.has(ticket.id)) all.set(ticket.id, ticket);
        if ((ticket.created ?? since) >= since) ids.push(ticket.id);
        else earlier++;
      }
      onProgress(all.size);
      if (earlier >= MAX_EARLIER) break;
    }
    return ids;
  };

  const judged = new Set<string>();
  const projects = storedProjects(settings.AUTO_ONCALL_PROJECTS, base.policy);
  for (const project of compared ? storedProjects(projects, compared) : projects) {
    const isWatched = settings.AUTO_ONCALL_PROJECTS.includes(project);
    const problem = isWatched && (await scopeProblem(base, project));
    if (problem) throw new UsageError(problem);
    const recent = await search(
      newestFirstQuery(project, `created >= ${literal(since - historyDays(settings) * DAY)}`),
    );
    if (!isWatched) continue;
    for (const id of filter ? await search(projectQuery(project, filter, `created >= ${literal(since)}`)) : recent)
      judged.add(id);
  }
  const tickets = [...all.values()].filter(isReadable);
  const isJudged = ({ id }: Ticket): boolean => judged.has(id);
  const unreadable = judged.size - tickets.filter(isJudged).length;
  return { tickets, isJudged, unreadable, days, site: await noteSiteOf(jira), jira };
}
