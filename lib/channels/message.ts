// What a message says. It is put together when it is sent, so no ticket's text waits in a table.
import { readBurst } from '../bursts/store.js';
import { type Queryable, sql } from '../db/database.js';
import type { Jira } from '../jira/client.js';
import { withExtras } from '../jira/extras.js';
import { describeBurst } from '../note/history-lines.js';
import { mayQuote } from '../policy/gates.js';
import type { Policy } from '../policy/schema.js';
import { Failure } from '../support/errors.js';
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

/** Nothing unless Jira has just shown the ticket to be unrestricted. The message does not wait for Jira to be back. */
async function titleOf(deps: MessageDeps, id: string): Promise<string | undefined> {
  const { db, jira, policy } = deps;
  const [isForgotten] = await db.query(sql`select from auto_oncall_forgotten where issue_id = ${id}`);
  const ticket = await jira.ticket(id).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
  });
  if (isForgotten || !ticket || !isReadable(ticket) || ticket.mayBeRestricted) return undefined;
  // A form or a file may show a word of the title to be a password, or the ticket to be one that is not quoted.
  const masked = readTicket(await withExtras(deps, ticket));
  return mayQuote(policy, masked) ? cut(masked.summary, 150) : undefined;
}

async function headlineOf({ db, policy }: MessageDeps, { id, key, kind, reason }: Action): Promise<string> {
  const burst = kind === 'burst_message' ? await readBurst(db, id) : undefined;
  if (burst)
    return `Burst: ${describeBurst({ ...burst, since: new Date(burst.first.created).toISOString() })} First: ${key}`;
  const says = policy.flags.flatMap(({ name, say }) =>
    say && ` and ${reason} and `.includes(` and ${name} and `) ? say : [],
  );
  return [`${key}: ${reason}.`, ...says].join(' ');
}

export async function messageFor(deps: MessageDeps, action: Action): Promise<Message> {
  const event = action.kind === 'burst_message' ? 'burst' : 'ticket';
  return {
    id: `auto-oncall:${event}:${action.key}`,
    event,
    issueKey: action.key,
    url: deps.jira.link(action.key),
    headline: await headlineOf(deps, action),
    summary: await titleOf(deps, action.id),
  };
}
