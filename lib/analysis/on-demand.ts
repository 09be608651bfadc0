// Analyses that a person or a program asks for. They skip the gates, and make no job and no run.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Context, MaybeWithDatabase } from '../app/context.js';
import { NotWritten } from '../comments/errors.js';
import { settleLater } from '../comments/schedule.js';
import type { Target } from '../comments/store.js';
import { assertLive, targetOf, type Written, writeComment } from '../comments/write.js';
import { JiraUnavailable } from '../jira/errors.js';
import type { Ticket, TicketContent } from '../jira/issue.js';
import { readWatchedTicket } from '../jira/watched.js';
import { readMode } from '../jobs/mode.js';
import { composeNote } from '../note/compose.js';
import { type Document, toText } from '../note/document.js';
import { examine } from '../note/examine.js';
import type { Consultation, Findings } from '../note/findings.js';
import type { Policy } from '../policy/schema.js';
import { SECOND } from '../support/clock.js';
import { consult } from './advise.js';
import { analyzeTicket } from './gather.js';

export interface Answer {
  mode: 'preview' | 'dry-run' | 'dry-run-write';
  issueKey: string | null;
  analysis: Findings & { advice?: Consultation };
  text: string;
  comment: Written | null;
}

/** How long a caller is kept waiting for an open claim, and how often it is looked at. */
const PATIENCE = 3 * SECOND;
const LOOK_EVERY = SECOND / 2;

export function preview(policy: Policy, ticket: TicketContent): Answer {
  const analysis = examine(policy, ticket);
  return { mode: 'preview', issueKey: null, analysis, text: toText(composeNote(analysis)), comment: null };
}

async function writePatiently(context: Context, ticket: Ticket, target: Target, note: Document): Promise<Written> {
  const giveUpAt = performance.now() + PATIENCE;
  for (;;) {
    try {
      return await writeComment(context, ticket, target, note);
    } catch (error) {
      // No job stands behind this write, so a claim that it leaves open needs a task to see it through.
      if (error instanceof JiraUnavailable) await settleLater(context.db, target, { tries: 1 });
      const isOpen =
        error instanceof JiraUnavailable
          ? error.hints.unclear
          : error instanceof NotWritten && error.code === 'write_in_progress';
      if (!isOpen || performance.now() > giveUpAt) throw error;
      await sleep(LOOK_EVERY);
    }
  }
}

async function analyzeNow(context: MaybeWithDatabase, ticket: Ticket): Promise<{ answer: Answer; note: Document }> {
  const { findings, advice, note } = await analyzeTicket(context, ticket, (found) => consult(context, ticket, found));
  const analysis = { ...findings, advice };
  return { note, answer: { mode: 'dry-run', issueKey: ticket.key, analysis, text: toText(note), comment: null } };
}

/** Without a database, it finds no similar tickets. */
export async function dryRun(shared: MaybeWithDatabase, key: string): Promise<Answer> {
  const context = { ...shared, log: shared.log.child({ issueKey: key }) };
  return (await analyzeNow(context, await readWatchedTicket(context, key))).answer;
}

export async function dryRunWrite(shared: Context, key: string): Promise<Answer> {
  const context = { ...shared, log: shared.log.child({ issueKey: key }) };
  const ticket = await readWatchedTicket(context, key);
  assertLive((await readMode(context.db)).mode);
  const { answer, note } = await analyzeNow(context, ticket);
  const target = targetOf(ticket, key, context.settings.AUTO_ONCALL_TRIGGER_VERSION);
  const comment = await writePatiently(context, ticket, target, note);
  context.log.info({ commentId: comment.commentId }, `Note ${comment.action} by a dry-run write.`);
  return { ...answer, mode: 'dry-run-write', comment };
}
