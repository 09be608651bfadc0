// What the demo shows, step by step.
import { setTimeout as sleep } from 'node:timers/promises';
import { pollNow } from '../../../tasks/poll.js';
import type { Context } from '../../app/context.js';
import { sql } from '../../db/database.js';
import type { Services } from '../../simulator/services.js';
import type { Issue, Site } from '../../simulator/site.js';
import { addIncident, SHOWN } from '../../simulator/tickets.js';
import { plural } from '../../support/text.js';
import { indent, wrap } from '../output.js';

export interface Stage {
  context: Context;
  site: Site;
  services: Services;
  signal: AbortSignal;
}

const WIDTH = 96;

interface Row {
  key: string;
  note: string | null;
}

/** Waits until all of `tickets` are decided and no job or message is pending, then returns the ledger by key. */
async function whenDone({ context: { db }, signal }: Stage, tickets: Issue[]): Promise<Map<string, Row>> {
  for (;;) {
    const rows = await db.query<Row & { isBusy: boolean }>(sql`
      select issue_key as key, note,
        job_status in ('queued', 'waiting') or exists (select from auto_oncall_actions where status = 'pending') as "isBusy"
      from auto_oncall_ticket_status`);
    const byKey = new Map(rows.map((row) => [row.key, row]));
    if (tickets.every(({ key }) => byKey.has(key)) && !rows.some(({ isBusy }) => isBusy)) return byKey;
    await sleep(100, undefined, { signal });
  }
}

const linesOf = (rows: Map<string, Row>, { key }: Issue): string[] => rows.get(key)?.note?.split('\n') ?? [];

function show(heading: string, lines: string[]): void {
  console.log(`\n${heading}\n${indent(wrap(lines.join('\n'), WIDTH).join('\n'), '  │ ')}`);
}

/** Every note ends with the same line, which is left out. */
function showNote(heading: string, rows: Map<string, Row>, issue: Issue): void {
  show(`${heading} ${issue.key}, "${issue.summary}":`, linesOf(rows, issue).slice(0, -1));
}

async function showReply(stage: Stage, issue: Issue, before: string[]): Promise<void> {
  stage.site.addComment(issue, { author: issue.reporter, body: 'One failed call has the request id req_5d1x7c4b.' });
  await pollNow(stage.context);
  const added = linesOf(await whenDone(stage, [issue]), issue).filter((line) => !before.includes(line));
  const notes = plural(issue.comments.filter(({ internal }) => internal).length, 'note');
  show(
    `4. A reply on ${issue.key} gave a request id, which was looked up. It still has ${notes}, edited:`,
    added.slice(0, 1),
  );
}

async function showIncident(stage: Stage): Promise<void> {
  const tickets = addIncident(stage.site);
  await pollNow(stage.context);
  const [burst = ''] = linesOf(await whenDone(stage, tickets), tickets.at(-1) as Issue);
  const messages = plural(stage.services.messages.length, 'message');
  show(`5. Five tickets came in four languages. The chat got ${messages}, and each note begins:`, [burst]);
}

export async function tellStory(stage: Stage, tickets: Issue[]): Promise<void> {
  const rows = await whenDone(stage, tickets);
  const ticket = (summary: string): Issue => tickets.find((issue) => issue.summary === summary) as Issue;
  showNote('1. A fix, found in other words.', rows, ticket(SHOWN.otherWords));
  showNote('2. An error, read from a screenshot.', rows, ticket(SHOWN.screenshot));
  showNote('3. A repeat, named.', rows, ticket(SHOWN.repeat));
  await showReply(stage, ticket(SHOWN.reply), linesOf(rows, ticket(SHOWN.reply)));
  await showIncident(stage);

  const notes = stage.site.issues
    .flatMap(({ comments }) => comments)
    .filter(({ properties }) => 'auto-oncall' in properties);
  const decided = plural((await whenDone(stage, [])).size, 'ticket');
  const seen = notes.filter((note) => !note.internal).length;
  console.log(
    `\n${decided} got a decision. Jira holds ${plural(notes.length, 'note')}, of which customers can see ${seen}.`,
  );
}
