// Answers "Why did SUP-123 get no note?" from the database and from the ticket's current state in Jira.

import type { Context } from '../../app/context.js';
import { actionsOf, describeAction } from '../../channels/store.js';
import { targetOf } from '../../comments/key.js';
import { readWriteState } from '../../comments/store.js';
import { sql } from '../../db/database.js';
import { describeLesson } from '../../feedback/lessons.js';
import { type Line, linesOf } from '../../feedback/lines.js';
import { type Correction, readFeedback, readFindings } from '../../feedback/store.js';
import { paragraph } from '../../note/document.js';
import { type Mark, markIn } from '../../note/feedback.js';
import type { Evidence } from '../../note/findings.js';
import { Failure } from '../../support/errors.js';
import { projectOf } from '../../ticket/key.js';
import { readTicket } from '../../ticket/read.js';
import { richText } from '../../ticket/rich-text.js';
import {
  type Comment,
  isReadable,
  type Ticket,
  type TicketContent,
  type UnreadableTicket,
} from '../../ticket/ticket.js';
import { askJira, hiddenAmong, type NoteInJira, noteInJira, ticketInJira } from '../in-jira.js';
import type { Attention } from '../status/attention.js';
import { readStatus, type Status } from '../status/status.js';
import { stepFor } from '../status/steps.js';
import { answerFor, type Conclusion, type NoteState } from './answer.js';
import { whyNotPolled } from './not-polled.js';
import {
  eventsOf,
  hasKeyAmong,
  NO_TRAIL,
  type Run,
  readQuotedKeys,
  readSearch,
  readStoredText,
  readTrail,
  readWriteByHand,
  type Search,
  type Trail,
  type TrailEvent,
} from './trail.js';

type ExplainDeps = Pick<Context, 'db' | 'jira' | 'settings' | 'clock'>;
type Found = Ticket | UnreadableTicket | Failure | undefined;

export interface Explanation extends Trail, Conclusion {
  issueKey: string;
  /** The ticket's current key, which differs from `issueKey` if the ticket has moved. */
  currentKey: string;
  /** Masked. Absent for a ticket that is restricted, gone or forgotten. */
  summary?: string;
  noteState: NoteState;
  /** True if `note` was stored in shadow mode, and so is not the one in Jira. */
  isShadow: boolean;
  /** The mark given by a label in Jira. */
  mark?: Mark;
  dashboardMark?: Mark;
  corrections: Correction[];
  /** The lines of the stored note, and what feedback did to it. */
  lines: Line[];
  lessons: string[];
  /** The masked ticket, as Jira has it now. Absent where `summary` is. */
  ticket?: Pick<TicketContent, 'description' | 'fields' | 'replies'>;
  events: TrailEvent[];
  evidence: Evidence[];
  search?: Search;
  /** The ticket's labels and messages, and the outcome of each. */
  actions: string[];
}

/** Explains a ticket with no decision and no job. Reveals nothing about a project that is not watched. */
async function answerForUnknown(deps: ExplainDeps, key: string, ticket: Found): Promise<Conclusion> {
  const watched = deps.settings.AUTO_ONCALL_PROJECTS;
  const unasked = ({ message }: Failure): Conclusion => ({
    answer: `Nothing is recorded under this key, and Jira could not be asked why. ${message}`,
  });
  if (ticket instanceof Failure) return unasked(ticket);
  const project = projectOf(ticket?.key ?? key);
  if (!watched.includes(project))
    return { answer: `It was never polled: ${project} is not in AUTO_ONCALL_PROJECTS (${watched.join(', ')}).` };
  if (!ticket) return { answer: 'It was never polled: Jira has no such ticket, or none that the account may see.' };
  if (!isReadable(ticket))
    return { answer: `It has not been polled, and Jira's answer for it cannot be read (${ticket.problem}).` };
  const why = await askJira(whyNotPolled(deps, ticket));
  return why instanceof Failure ? unasked(why) : { ...why, answer: `It has not been polled. ${why.answer}` };
}

/** Looks a ticket up by any of its keys, past or present, in Jira and in the database. */
async function find(deps: ExplainDeps, key: string): Promise<{ ticket: Found; recorded?: Trail }> {
  const { db, jira, settings } = deps;
  const byKey = await readTrail(db, hasKeyAmong([key]));
  const ticket = await askJira(ticketInJira(jira, key, byKey));
  if (byKey || !ticket || ticket instanceof Failure) return { ticket, recorded: byKey };
  const recorded = await readTrail(db, sql`issue_id = ${ticket.id}`);
  const isWatched = [key, ticket.key].some((name) => settings.AUTO_ONCALL_PROJECTS.includes(projectOf(name)));
  return { recorded, ticket: recorded || isWatched ? ticket : undefined };
}

/** Adds a comment that no job knows of, from a dry-run write or the backfill. */
async function withAnyComment({ db, settings }: ExplainDeps, trail: Trail, key: string, id: string): Promise<Trail> {
  const { mapping } = await readWriteState(db, targetOf({ id, key }, key, settings.AUTO_ONCALL_TRIGGER_VERSION));
  const comment = mapping ? { id: mapping.commentId, url: mapping.commentUrl } : trail.comment;
  return { ...trail, issueId: id, comment, ...(await readWriteByHand(db, id)) };
}

/** Falls back on the runs, which alone record a comment that was unlinked or is of an earlier trigger version. */
function lastCommentId({ comment, runs }: Trail): string | undefined {
  return comment?.id ?? runs.findLast((run) => run.comment?.commentId)?.comment?.commentId;
}

function noteStateOf(trail: Trail, inJira: NoteInJira | Failure | undefined): NoteState {
  if (!lastCommentId(trail)) return 'none';
  if (inJira instanceof Failure) return 'unknown';
  if (!inJira) return 'deleted';
  if (trail.claim === 'blanked') return 'emptied';
  if (inJira.isPublic) return 'public';
  return inJira.isEdited ? 'edited' : 'there';
}

/** Returns the `status` item that lists the ticket, with any retry command narrowed to this ticket. */
function itemFor({ attention }: Status, keys: string[]): Attention | undefined {
  const item = attention.find(
    ({ kind, issueKeys }) => kind !== 'notify' && issueKeys.some((key) => keys.includes(key)),
  );
  if (!item || (item.kind !== 'failed' && item.kind !== 'stale' && item.kind !== 'error')) return item;
  const issueKeys = item.issueKeys.filter((key) => keys.includes(key));
  return { ...item, ...stepFor({ kind: item.kind, name: item.names[0] ?? '', issueKeys }) };
}

function lastNoteRun({ runs }: Trail): Run | undefined {
  return runs.findLast(({ code, status }) => code === 'shadow' || status === 'succeeded');
}

/** Whether the latest note is a dry-run write's. */
function isLatestNoteByHand(trail: Trail): boolean {
  return Number(trail.writtenByHandAt) > Number(new Date(lastNoteRun(trail)?.createdAt ?? 0));
}

/** Returns the latest note. A dry-run write stores none, so its note is read back from Jira. */
function latestNote(trail: Trail, inJira?: Comment): Pick<Explanation, 'note' | 'document' | 'isShadow'> {
  if (!isLatestNoteByHand(trail))
    return { note: trail.note, document: trail.document, isShadow: lastNoteRun(trail)?.code === 'shadow' };
  const note = inJira ? richText(inJira.body) : null;
  const lines = note?.split('\n').filter((line) => line.trim());
  return { note, document: lines?.map((line) => paragraph(line)) ?? null, isShadow: false };
}

/** Adds a warning if the ticket is waiting for a poll or a job, and no worker is running. */
function warnIfNoWorker({ attention }: Status, { job }: Trail, answer: Conclusion): Conclusion {
  const item = attention.find(({ kind }) => kind === 'no_worker');
  const waits = job?.status === 'queued' || answer.next?.startsWith('auto-oncall poll');
  return item && waits ? { answer: `${answer.answer} But no worker is running.`, next: item.next } : answer;
}

export async function explain(given: ExplainDeps, issueKey: string): Promise<Explanation> {
  const deps = { ...given, jira: given.jira.for('urgent') };
  const { db, jira, settings } = deps;
  const { ticket: found, recorded } = await find(deps, issueKey);
  const shown = found instanceof Failure ? undefined : found;
  const readable = shown && isReadable(shown) ? shown : undefined;
  const id = recorded?.issueId ?? shown?.id;
  const trail = id ? await withAnyComment(deps, recorded ?? NO_TRAIL, issueKey, id) : (recorded ?? NO_TRAIL);

  const commentId = lastCommentId(trail);
  const inJira = shown && commentId ? await askJira(noteInJira(jira, shown.id, commentId)) : undefined;
  const ticket = inJira instanceof Failure ? inJira : found;
  const noteState = noteStateOf(trail, ticket instanceof Failure ? ticket : inJira);
  const keys = [...new Set([trail.firstKey ?? issueKey, issueKey, readable?.key ?? issueKey])];
  const currentKey = readable?.key ?? issueKey;
  const formerKeys = keys.filter((key) => key !== currentKey);
  const move = formerKeys.length > 0 ? `It has moved from ${formerKeys.join(' and ')} to ${currentKey}.` : '';

  const status = await readStatus(deps);
  const watched = settings.AUTO_ONCALL_PROJECTS;
  const { answer, ...step } = warnIfNoWorker(
    status,
    trail,
    recorded || trail.comment
      ? answerFor({ trail, ticket, noteState, item: itemFor(status, keys), mode: status.mode, watched })
      : await answerForUnknown(deps, issueKey, ticket),
  );

  const stored = id ? await readStoredText(db, id) : undefined;
  const mayShow = found !== undefined && !readable?.restricted && !stored?.isForgotten;
  const quoted = id && shown && mayShow ? await readQuotedKeys(db, id) : [];
  const mayShowNote = mayShow && (await hiddenAmong(jira, quoted)).size === 0;
  const masked = mayShow && readable && watched.includes(readable.projectKey) ? readTicket(readable) : undefined;
  const [feedback] = id ? await readFeedback(db, [id]) : [];
  const findings = id && mayShow && !isLatestNoteByHand(trail) ? await readFindings(db, id) : null;
  const ours = inJira instanceof Failure || inJira?.isEdited ? undefined : inJira;
  return {
    issueKey,
    currentKey,
    summary: mayShow ? (masked ?? stored)?.summary : undefined,
    ticket: masked && { description: masked.description, fields: masked.fields, replies: masked.replies },
    answer: `${answer} ${move}`.trim(),
    ...step,
    ...trail,
    ...latestNote(trail, ours),
    ...(!mayShowNote && { note: null, document: null }),
    noteState,
    mark: readable && markIn(readable.labels),
    dashboardMark: feedback?.mark ?? undefined,
    corrections: feedback?.corrections ?? [],
    lines: findings && mayShowNote ? linesOf(findings) : [],
    lessons: (mayShowNote && findings?.lessons?.map(describeLesson)) || [],
    events: [...eventsOf(trail), ...(move ? [{ title: 'Moved', detail: move }] : [])],
    evidence: findings?.evidence ?? [],
    search: id && mayShowNote && !isLatestNoteByHand(trail) ? await readSearch(db, id) : undefined,
    actions: id ? (await actionsOf(db, id)).map(describeAction) : [],
  };
}
