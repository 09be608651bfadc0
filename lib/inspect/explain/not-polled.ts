// Why a ticket of a watched project has no decision.
import type { Context } from '../../app/context.js';
import { sql } from '../../db/database.js';
import { cleanFilter, projectQuery } from '../../jira/jql.js';
import { DAY, MINUTE } from '../../support/clock.js';
import { utc } from '../../support/text.js';
import type { Ticket } from '../../ticket/ticket.js';
import type { Step } from '../status/steps.js';

async function isFound({ jira }: Pick<Context, 'jira'>, ticket: Ticket, filter: string): Promise<boolean> {
  for await (const page of jira.search(projectQuery(ticket.projectKey, filter, `id in (${ticket.id})`)))
    if (page.length > 0) return true;
  return false;
}

export async function whyNotPolled(
  context: Pick<Context, 'db' | 'jira' | 'settings' | 'clock'>,
  ticket: Ticket,
): Promise<Step & { answer: string }> {
  const { db, settings, clock } = context;
  const next = ticket.done ? undefined : `auto-oncall retry ${ticket.key}`;
  const [project] = await db.query<{ floor_at: Date; cursor_at: Date; last_error: string | null }>(sql`
    select floor_at, cursor_at, last_error from auto_oncall_poll_state where project_key = ${ticket.projectKey}`);
  if (!project) return { answer: `${ticket.projectKey} has never been polled.`, next: 'auto-oncall start' };
  if (ticket.created <= project.floor_at.getTime()) {
    return {
      answer: `It was created at ${utc(ticket.created)}, before watching began at ${utc(project.floor_at)}.`,
      next,
    };
  }
  const filter = cleanFilter(settings.AUTO_ONCALL_JQL);
  if (!(await isFound(context, ticket, filter))) {
    if (filter && (await isFound(context, ticket, '')))
      return { answer: `It does not match AUTO_ONCALL_JQL: ${filter}`, next };
    return { answer: "Jira's search does not show it yet. A poll picks it up once it does.", next };
  }
  const oldEnoughAt = ticket.created + settings.AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES * MINUTE;
  if (oldEnoughAt > clock())
    return {
      answer: `It is too young: its reporter may add to it until ${utc(oldEnoughAt)} (AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES).`,
    };
  if (project.last_error) return { answer: `Polls of ${ticket.projectKey} are failing. ${project.last_error}` };
  const behind = project.cursor_at.getTime() - ticket.created;
  if (behind > DAY)
    return { answer: 'It became visible more than a day behind newer tickets, too far back for any poll.', next };
  if (behind > settings.AUTO_ONCALL_POLL_OVERLAP_MINUTES * MINUTE) {
    return {
      answer: 'It became visible after newer tickets. The hourly wide poll will find it.',
      next: 'auto-oncall poll --wide',
    };
  }
  return { answer: 'No poll has reached it yet. The next one will.', next: 'auto-oncall poll' };
}
