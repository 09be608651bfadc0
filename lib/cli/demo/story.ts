// What the demo shows, step by step.
import { setTimeout as sleep } from 'node:timers/promises';
import { pollNow } from '../../../tasks/poll.js';
import type { Context } from '../../app/context.js';
import { sql } from '../../db/database.js';
import type { Services } from '../../simulator/services.js';
import type { Issue, Site } from '../../simulator/site.js';
import { addIncident } from '../../simulator/tickets.js';
import { cut, plural } from '../../support/text.js';
import { indent, table } from '../output.js';

export interface Stage {
  context: Context;
  site: Site;
  services: Services;
  signal: AbortSignal;
}

interface Row {
  key: string;
  decision: string;
  reason: string;
  note: string | null;
}

/** Waits until all of `tickets` are decided and no job or message is pending, then returns the ledger by key. */
async function whenDone({ context: { db }, signal }: Stage, tickets: Issue[]): Promise<Map<string, Row>> {
  for (;;) {
    const rows = await db.query<Row & { isBusy: boolean }>(sql`
      select issue_key as key, decision, reason, note,
        job_status in ('queued', 'waiting') or exists (select from auto_oncall_actions where status = 'pending') as "isBusy"
      from auto_oncall_ticket_status`);
    const byKey = new Map(rows.map((row) => [row.key, row]));
    if (tickets.every(({ key }) => byKey.has(key)) && !rows.some(({ isBusy }) => isBusy)) return byKey;
    await sleep(100, undefined, { signal });
  }
}

const show = (heading: string, body: string): void => console.log(`\n${heading}\n\n${body}`);
const noteOn = (rows: Map<string, Row>, issue: Issue): string => indent(rows.get(issue.key)?.note ?? '', '  │ ');

async function showReply(stage: Stage, issue: Issue, note: string): Promise<void> {
  const firstId = issue.comments[0]?.id;
  const body = 'One failed call has the request id req_5d1x7c4b.';
  stage.site.addComment(issue, { author: issue.reporter, body });
  await pollNow(stage.context);
  const [before, after] = [note.split('\n'), noteOn(await whenDone(stage, [issue]), issue).split('\n')];
  const changes = [
    ...before.filter((line) => !after.includes(line)).map((line) => line.replace('│', '-')),
    ...after.filter((line) => !before.includes(line)).map((line) => line.replace('│', '+')),
  ];
  show(`3. The customer replied, "${body}" The worker looked that up, and changed the note:`, changes.join('\n'));
  const ids = issue.comments.filter(({ internal }) => internal).map(({ id }) => id);
  console.log(`\n  It is the same comment, edited: ${firstId} before, ${ids.join(' and ')} now.`);
}

async function showIncident(stage: Stage): Promise<void> {
  const tickets = addIncident(stage.site);
  await pollNow(stage.context);
  const rows = await whenDone(stage, tickets);
  const last = tickets.at(-1) as Issue;
  show(
    '4. Five tickets came in a few minutes, with hardly a word in common:',
    table(tickets.map(({ key, summary }) => [key, summary])),
  );
  console.log(`\n  Each of their notes begins so:\n\n${noteOn(rows, last).split('\n')[0]}`);
  const { messages } = stage.services;
  console.log(
    `\n  The chat channel got ${plural(messages.length, 'message')}:\n\n${indent(messages.join('\n'), '  > ')}`,
  );
}

export async function tellStory(stage: Stage, tickets: Issue[]): Promise<void> {
  const rows = await whenDone(stage, tickets);
  const decisions = tickets.map(({ key, summary }) => [
    key,
    cut(summary, 42),
    rows.get(key)?.decision ?? '',
    rows.get(key)?.reason ?? '',
  ]);
  show(
    `1. The worker polled ${plural(tickets.length, 'new ticket')}, and recorded a decision on each.`,
    table([['KEY', 'SUMMARY', 'DECISION', 'REASON'], ...decisions]),
  );
  const issue = tickets.at(-1) as Issue;
  show(`2. Each enqueued ticket got one internal note. This is ${issue.key}, "${issue.summary}":`, noteOn(rows, issue));
  await showReply(stage, issue, noteOn(rows, issue));
  await showIncident(stage);

  const notes = stage.site.issues
    .flatMap(({ comments }) => comments)
    .filter(({ properties }) => 'auto-oncall' in properties);
  console.log(
    `\n  Jira holds ${plural(notes.length, 'note')}, of which customers can see ${notes.filter((note) => !note.internal).length}.`,
  );
}
