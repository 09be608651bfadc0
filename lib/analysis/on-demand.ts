// Analyses that a person or a program asks for. They skip the gates, and make no job and no run.

import { setTimeout as sleep } from 'node:timers/promises';
import type { CommentDeps } from '../comments/deps.js';
import { NotWritten, notLive } from '../comments/errors.js';
import type { Target } from '../comments/key.js';
import { targetOf } from '../comments/key.js';
import { settleLater } from '../comments/schedule.js';
import { recordWriteByHand } from '../comments/store.js';
import { type Written, writeComment } from '../comments/write.js';
import type { Settings } from '../config/settings.js';
import { readMode } from '../db/installation.js';
import { withoutUsualAnswers } from '../history/past.js';
import { JiraUnavailable } from '../jira/errors.js';
import { withExtras } from '../jira/extras.js';
import { candidatesOf, readPictures, withPictures } from '../jira/pictures.js';
import { readWatchedTicket } from '../jira/watched.js';
import { type AnalyzerResult, keysMentionableIn } from '../note/advice.js';
import { composeNote } from '../note/compose.js';
import { type Document, toText } from '../note/document.js';
import { examine } from '../note/examine.js';
import { type Findings, quotedKeys } from '../note/findings.js';
import type { Policy } from '../policy/schema.js';
import { SECOND } from '../support/clock.js';
import { UsageError } from '../support/errors.js';
import { unfiledTicket } from '../ticket/inline.js';
import { readingOf, readTicket } from '../ticket/read.js';
import type { FiledContent, Ticket, TicketContent } from '../ticket/ticket.js';
import { type AdviseDeps, advise } from './advise.js';
import { type AnalysisDeps, analyzeTicket, noteSiteOf } from './pipeline.js';
import { type EvidenceDeps, gatherArticles, gatherEvidence } from './sources/evidence.js';

export interface AnalysisResult {
  mode: 'preview' | 'dry-run' | 'dry-run-write';
  issueKey: string | null;
  analysis: Findings & { advice?: AnalyzerResult };
  text: string;
  comment: Written | null;
}

/** How long a write waits for an open claim to settle, and how often it tries again. */
const OPEN_CLAIM_WAIT = 3 * SECOND;
const RETRY_INTERVAL = SECOND / 2;

type DryRunDeps = AnalysisDeps & EvidenceDeps & AdviseDeps & { settings: Pick<Settings, 'AUTO_ONCALL_SCREENSHOTS'> };
type WriteDeps = DryRunDeps & CommentDeps & { settings: Pick<Settings, 'AUTO_ONCALL_TRIGGER_VERSION'> };

/** A preview uses only the ticket's text and the policy: no history, sources or analyser. */
export function preview(policy: Policy, ticket: TicketContent): AnalysisResult {
  const analysis = examine(policy, readTicket(ticket));
  return { mode: 'preview', issueKey: null, analysis, text: toText(composeNote(analysis)), comment: null };
}

async function writeWithRetries(deps: CommentDeps, ticket: Ticket, target: Target, note: Document): Promise<Written> {
  const giveUpAt = performance.now() + OPEN_CLAIM_WAIT;
  for (;;) {
    try {
      return await writeComment(deps, ticket, target, note);
    } catch (error) {
      // No job will retry this write, so queue a task to settle any claim that it leaves open.
      if (error instanceof JiraUnavailable) await settleLater(deps.db, target, { tries: 1 });
      const isOpen =
        error instanceof JiraUnavailable
          ? error.hints.unclear
          : error instanceof NotWritten && error.code === 'write_in_progress';
      if (!isOpen || performance.now() > giveUpAt) throw error;
      await sleep(RETRY_INTERVAL);
    }
  }
}

async function analyzeNow(deps: DryRunDeps, bare: Ticket): Promise<{ answer: AnalysisResult; note: Document }> {
  const whole = await withExtras(deps, await deps.jira.withAllComments(bare));
  const pictures = deps.settings.AUTO_ONCALL_SCREENSHOTS ? await readPictures(deps, candidatesOf(whole)) : undefined;
  const ticket = withPictures(whole, pictures);
  const reading = await withoutUsualAnswers(deps.past, readingOf(ticket));
  const { findings, advice, note } = await analyzeTicket(deps, reading, {
    site: await noteSiteOf(deps.jira),
    askSources: (pool) => gatherEvidence(deps, reading, { pool }),
    askAnalyzer: (question) => advise(deps, question),
  });
  const analysis = { ...findings, advice };
  return { note, answer: { mode: 'dry-run', issueKey: bare.key, analysis, text: toText(note), comment: null } };
}

/** Analyses a ticket without writing to it. Without a database, it finds no similar tickets. */
export async function dryRun(shared: DryRunDeps, key: string): Promise<AnalysisResult> {
  const deps = { ...shared, log: shared.log.child({ issueKey: key }) };
  return (await analyzeNow(deps, await readWatchedTicket(deps, key))).answer;
}

/** Asks a project's past about a ticket that is not in Jira. It stores nothing, and asks no source but the articles. */
export async function askPast(
  deps: DryRunDeps & { settings: Pick<Settings, 'AUTO_ONCALL_PROJECTS'> },
  content: FiledContent,
): Promise<{ answer: AnalysisResult; note: Document }> {
  const watched = deps.settings.AUTO_ONCALL_PROJECTS;
  const project = content.projectKey?.toUpperCase() ?? (watched.length === 1 ? watched[0] : undefined);
  if (!project || !watched.includes(project))
    throw new UsageError(`Give the ticket a "project" to search: ${watched.join(' or ')}.`);
  const reading = readingOf(unfiledTicket(content, project, deps.jira.now()));
  const { findings, advice, note } = await analyzeTicket(deps, reading, {
    site: await noteSiteOf(deps.jira),
    // It is in no burst, and must not seem to open one.
    isPolled: true,
    askSources: (pool) => gatherArticles(deps, reading, pool),
    askAnalyzer: (question) => advise(deps, question),
  });
  const analysis = { ...findings, advice };
  return { note, answer: { mode: 'dry-run', issueKey: null, analysis, text: toText(note), comment: null } };
}

export async function dryRunWrite(shared: WriteDeps, key: string): Promise<AnalysisResult> {
  const deps = { ...shared, log: shared.log.child({ issueKey: key }) };
  const ticket = await readWatchedTicket(deps, key);
  const { mode } = await readMode(deps.db);
  if (mode !== 'live') throw notLive(mode);
  const { answer, note } = await analyzeNow(deps, ticket);
  const target = targetOf(ticket, key, deps.settings.AUTO_ONCALL_TRIGGER_VERSION);
  const comment = await writeWithRetries(deps, ticket, target, note);
  const quoted = new Set([...quotedKeys(answer.analysis, ticket.key), ...keysMentionableIn(answer.analysis.advice)]);
  await recordWriteByHand(deps.db, comment.idempotencyKey, target, [...quoted]);
  deps.log.info({ commentId: comment.commentId }, `Note ${comment.action} by a dry-run write.`);
  return { ...answer, mode: 'dry-run-write', comment };
}
