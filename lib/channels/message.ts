// Builds a message's content at the time of sending, so that no ticket text is stored with the pending message.

import { type Queryable, sql } from '../db/database.js';
import type { Jira } from '../jira/client.js';
import { withExtras } from '../jira/extras.js';
import { areAllDone } from '../jira/states.js';
import type { Burst } from '../note/findings.js';
import { describeBurst } from '../note/history-lines.js';
import { mayQuote } from '../policy/gates.js';
import type { Policy } from '../policy/schema.js';
import { HOUR } from '../support/clock.js';
import type { Logger } from '../support/log.js';
import { cut } from '../support/text.js';
import { readTicket } from '../ticket/read.js';
import { isReadable } from '../ticket/ticket.js';
import type { Message } from './formats.js';
import type { Action } from './store.js';

interface MessageDeps {
  db: Queryable;
  jira: Jira;
  log: Logger;
  policy: Policy;
}

/** A message is dropped after this long, since it would wake somebody for an event that is long over. */
export const STALE_AFTER = 3 * HOUR;

/** Returns the ticket's masked title, or undefined unless Jira has just shown the ticket to be unrestricted. */
async function titleOf(deps: MessageDeps, id: string): Promise<string | undefined> {
  const { db, jira, policy } = deps;
  const [isForgotten] = await db.query(sql`select from auto_oncall_forgotten where issue_id = ${id}`);
  const ticket = isForgotten ? undefined : await jira.ticket(id);
  if (!ticket || !isReadable(ticket) || ticket.mayBeRestricted) return undefined;
  // A form or an attachment may reveal that a word of the title is a password, or that the ticket must not be quoted.
  const masked = readTicket(await withExtras(deps, ticket));
  return mayQuote(policy, masked) ? cut(masked.summary, 150) : undefined;
}

/** Whether the event's tickets are all done. Asks Jira, and falls back on the stored history if Jira is slow. */
async function isOver({ db, jira }: MessageDeps, { id, kind }: Action): Promise<boolean> {
  const tickets = await db.query<{ id: string; wasDone: boolean | null }>(sql`
    select issue_id::text as id, is_resolved as "wasDone"
    from (
      select ${id}::bigint as issue_id
      union select issue_id from auto_oncall_burst_tickets where first_issue_id = ${id} and ${kind === 'burst_message'}
    ) as ticket
    left join auto_oncall_history using (issue_id)
    order by is_resolved, issue_id desc`);
  const ids = tickets.map((ticket) => ticket.id);
  return (await jira.unlessSlow(areAllDone(jira, ids))) ?? tickets.every(({ wasDone }) => wasDone);
}

function headlineOf({ flags }: Policy, { key, reason }: Action, burst?: Omit<Burst, 'first'>): string {
  if (burst) return `Burst: ${describeBurst(burst)} First: ${key}`;
  const says = flags.flatMap(({ name, say }) =>
    say && ` and ${reason} and `.includes(` and ${name} and `) ? say : [],
  );
  return [`${key}: ${reason}.`, ...says].join(' ');
}

const eventOf = ({ kind }: Action): Message['event'] => (kind === 'burst_message' ? 'burst' : 'ticket');

/** Returns the message's id, which PagerDuty uses as the alert's deduplication key. */
export function messageId(action: Action): string {
  return `auto-oncall:${eventOf(action)}:${action.key}`;
}

/** Returns undefined if the event is over. If Jira is slow, the message goes without the title rather than wait. */
export async function messageFor(
  deps: MessageDeps,
  action: Action,
  burst?: Omit<Burst, 'first'>,
): Promise<Message | undefined> {
  const { jira } = deps;
  const [isDone, summary] = await Promise.all([isOver(deps, action), jira.unlessSlow(titleOf(deps, action.id))]);
  if (isDone) return undefined;
  return {
    id: messageId(action),
    event: eventOf(action),
    issueKey: action.key,
    url: jira.link(action.key),
    headline: headlineOf(deps.policy, action, burst),
    summary,
  };
}
