// "Why did SUP-123 get no note?"

import type { Context } from '../app/context.js';
import { actionsOf, describeAction } from '../channels/store.js';
import { readWriteState } from '../comments/store.js';
import type { Written } from '../comments/write.js';
import { type Queryable, type SQLQuery, sql } from '../db/database.js';
import { readMode } from '../db/installation.js';
import { cleanFilter, projectQuery } from '../jira/jql.js';
import type { Document } from '../note/document.js';
import type { Usage } from '../note/findings.js';
import type { Decision } from '../poll/ledger.js';
import { DAY, MINUTE } from '../support/clock.js';
import { Failure } from '../support/errors.js';
import { projectOf } from '../ticket/key.js';
import { isReadable, type Ticket } from '../ticket/ticket.js';
import { nextAfterFailure, nextWhilePaused } from './status.js';

type ExplainDeps = Pick<Context, 'db' | 'jira' | 'settings' | 'clock'>;

export interface Run extends Usage {
  id: number | string;
  status: string;
  createdAt: string;
  comment: Written | null;
  code?: string;
  detail?: string;
  analyzerProblem?: string;
}

/** A row of auto_oncall_ticket_status. */
interface Trail {
  issueId: string | null;
  decision: Decision | null;
  reason: string | null;
  scenario: string | null;
  createdAt: Date | null;
  decidedAt: Date | null;
  job: {
    status: string;
    errorCode: string | null;
    detail: string | null;
    triggerVersion: string;
    updatedAt: string;
  } | null;
  claim: string | null;
  comment: { id: string; url: string | null } | null;
  runs: Run[];
  note: string | null;
  document: Document | null;
}

interface Diagnosis {
  /** The answer, in a sentence or two. */
  answer: string;
  next?: string;
}

export interface Explanation extends Trail, Diagnosis {
  issueKey: string;
  /** Its labels and messages, and what became of each. */
  actions: string[];
}

const NOTHING: Trail = {
  issueId: null,
  decision: null,
  reason: null,
  scenario: null,
  createdAt: null,
  decidedAt: null,
  job: null,
  claim: null,
  comment: null,
  runs: [],
  note: null,
  document: null,
};

async function readTrail(db: Queryable, which: SQLQuery): Promise<Trail | undefined> {
  const [trail] = await db.query<Trail>(sql`
    select issue_id as "issueId", decision, reason, scenario, created_at as "createdAt", decided_at as "decidedAt",
      case when job_status is not null then jsonb_build_object(
        'status', job_status, 'errorCode', error_code, 'detail', detail, 'triggerVersion', trigger_version, 'updatedAt', job_updated_at)
      end as job,
      claim_state as claim,
      case when comment_id is not null then jsonb_build_object('id', comment_id, 'url', comment_url) end as comment,
      runs, note, note_json as document
    from auto_oncall_ticket_status where ${which}`);
  return trail;
}

async function diagnosisOf(db: Queryable, key: string, { job, decision, reason, comment }: Trail): Promise<Diagnosis> {
  const mode = await readMode(db);
  const retry = `auto-oncall retry ${key}`;
  const noNote = comment ? 'Its note was not updated' : 'It has no note';
  if (!job)
    return {
      answer: `${noNote}. The poller decided ${decision}: ${reason}.`,
      next: decision === 'done' ? undefined : retry,
    };
  if (job.status === 'succeeded' || job.errorCode === 'unchanged') return { answer: 'It has its note.' };
  if (job.errorCode === 'edited_by_person')
    return { answer: `It has its note, which is no longer updated. ${job.detail}` };
  if (job.status === 'queued') return { answer: 'Its job is in the queue, or running.', next: 'auto-oncall status' };
  if (job.errorCode === 'paused')
    return {
      answer: `Its job waits, because writing is paused. ${mode.reason ?? ''}`.trim(),
      next: nextWhilePaused(mode),
    };
  if (job.status === 'waiting')
    return { answer: `Its job is waiting (${job.errorCode}). ${job.detail}`, next: 'auto-oncall status' };
  const answer = `${noNote}: its job ${job.status === 'failed' ? 'failed' : 'was skipped'} (${job.errorCode}). ${job.detail}`;
  if (job.status === 'failed') return { answer, next: nextAfterFailure(key, job.errorCode) };
  return { answer, next: job.errorCode === 'shadow' && mode.mode === 'live' ? retry : undefined };
}

async function isFound({ jira }: Pick<Context, 'jira'>, ticket: Ticket, filter: string): Promise<boolean> {
  for await (const page of jira.search(projectQuery(ticket.projectKey, filter, `id in (${ticket.id})`)))
    if (page.length > 0) return true;
  return false;
}

async function whyNotPolled(context: ExplainDeps, ticket: Ticket): Promise<Diagnosis> {
  const { db, settings, clock } = context;
  const iso = (time: number | Date): string => new Date(time).toISOString();
  const next = ticket.done ? undefined : `auto-oncall retry ${ticket.key}`;
  const [project] = await db.query<{ floor_at: Date; cursor_at: Date; last_error: string | null }>(sql`
    select floor_at, cursor_at, last_error from auto_oncall_poll_state where project_key = ${ticket.projectKey}`);
  if (!project) return { answer: `${ticket.projectKey} has never been polled.`, next: 'auto-oncall start' };
  if (ticket.created <= project.floor_at.getTime()) {
    return {
      answer: `It was created at ${iso(ticket.created)}, before the floor: watching began at ${iso(project.floor_at)}.`,
      next,
    };
  }
  const filter = cleanFilter(settings.AUTO_ONCALL_JQL);
  if (!(await isFound(context, ticket, filter))) {
    if (filter && (await isFound(context, ticket, '')))
      return { answer: `It does not match AUTO_ONCALL_JQL: ${filter}`, next };
    return { answer: "Jira's search does not show it yet. A poll picks it up once it does.", next };
  }
  const ofAge = ticket.created + settings.AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES * MINUTE;
  if (ofAge > clock())
    return { answer: `It is too young. It comes of age at ${iso(ofAge)} (AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES).` };
  if (project.last_error)
    return { answer: `Polls of ${ticket.projectKey} are failing. ${project.last_error}`, next: 'auto-oncall doctor' };
  const behind = project.cursor_at.getTime() - ticket.created;
  if (behind > DAY)
    return { answer: 'It came into sight more than a day behind the cursor, where no poll looks.', next };
  if (behind > settings.AUTO_ONCALL_POLL_OVERLAP_MINUTES * MINUTE) {
    return {
      answer: 'It came into sight behind the cursor. The hourly wide poll will find it.',
      next: 'auto-oncall poll --wide',
    };
  }
  return { answer: 'No poll has reached it yet. The next one will.', next: 'auto-oncall poll' };
}

/** The database has nothing under this key, so Jira is asked. */
async function explainUnknown(context: ExplainDeps, key: string): Promise<Diagnosis & Partial<Trail>> {
  const { db, jira, settings } = context;
  const watched = settings.AUTO_ONCALL_PROJECTS;
  const ticket = await jira.ticket(key);
  // It may have moved since it was polled.
  const trail = ticket && (await readTrail(db, sql`issue_id = ${ticket.id}`));
  if (trail) return { ...trail, ...(await diagnosisOf(db, key, trail)) };

  const project = projectOf(watched.includes(projectOf(key)) ? (ticket?.key ?? key) : key);
  if (!watched.includes(project))
    return { answer: `It was never polled: ${project} is not in AUTO_ONCALL_PROJECTS (${watched.join(', ')}).` };
  if (!ticket) return { answer: 'It was never polled: Jira has no such ticket, or none that the account may see.' };
  if (!isReadable(ticket))
    return { answer: `It has not been polled, and Jira's answer for it cannot be read (${ticket.problem}).` };

  const { answer, next } = await whyNotPolled(context, ticket);
  // A dry-run write or the backfill may have given it a comment all the same.
  const { mapping } = await readWriteState(db, {
    issueId: ticket.id,
    issueKey: key,
    formerKeys: [],
    triggerVersion: settings.AUTO_ONCALL_TRIGGER_VERSION,
  });
  return {
    answer: `It has not been polled. ${answer}`,
    next,
    comment: mapping ? { id: mapping.commentId, url: mapping.commentUrl } : null,
  };
}

async function explainNote(context: ExplainDeps, issueKey: string): Promise<Omit<Explanation, 'actions'>> {
  const trail = await readTrail(context.db, sql`issue_key = ${issueKey}`);
  if (trail) return { issueKey, ...(await diagnosisOf(context.db, issueKey, trail)), ...trail };
  const unknown = await explainUnknown(context, issueKey).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    return {
      answer: `Nothing is recorded under this key, and Jira could not be asked why. ${error.message}`,
      next: 'auto-oncall doctor',
    };
  });
  return { issueKey, ...NOTHING, ...unknown };
}

export async function explain(context: ExplainDeps, issueKey: string): Promise<Explanation> {
  const explanation = await explainNote(context, issueKey);
  const actions = explanation.issueId ? await actionsOf(context.db, explanation.issueId) : [];
  return { ...explanation, actions: actions.map(describeAction) };
}

/** What there is to say of a run besides its status. */
export function describeRun({ code, detail, comment, model, tokens, analyzerProblem }: Run): string {
  return [
    code && `${code}:`,
    detail,
    comment?.commentId && `Comment ${comment.commentId} ${comment.action ?? 'written'}.`,
    model && `Model: ${model}${tokens ? `, ${tokens.input} tokens in and ${tokens.output} out` : ''}.`,
    analyzerProblem && `The analyser added nothing: ${analyzerProblem}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
