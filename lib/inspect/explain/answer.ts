// Says whether a recorded ticket has its note, and what to do if it does not.
import type { Mode } from '../../db/installation.js';
import { Failure } from '../../support/errors.js';
import { isReadable, type Ticket, type UnreadableTicket } from '../../ticket/ticket.js';
import type { Attention } from '../status/attention.js';
import { type Step, stepFor } from '../status/steps.js';
import { describeCode, describeDecision } from '../wording.js';
import type { Trail } from './trail.js';

export interface Conclusion extends Step {
  answer: string;
}

/** `unknown` means that a note was written, but Jira could not be asked about it. */
export type NoteState = 'there' | 'edited' | 'public' | 'emptied' | 'deleted' | 'unknown' | 'none';

export interface Situation {
  trail: Trail;
  /** Undefined if Jira no longer shows the ticket. */
  ticket: Ticket | UnreadableTicket | Failure | undefined;
  noteState: NoteState;
  /** The ticket's item in `status`, if it has one. */
  item?: Attention;
  mode: Mode;
  watched: string[];
}

const STATES: Record<NoteState, string> = {
  there: 'It has its note.',
  edited: 'It has its note, which a person has edited, and which is no longer updated.',
  public: 'Its note is not internal: customers can see it.',
  emptied: 'Its note became public, and was emptied.',
  deleted: 'Its note was deleted in Jira.',
  unknown: 'A note was written.',
  none: 'It has no note.',
};

/** Why there is no note, or why it is not the latest. */
function whyNot({
  trail: { job, decision, reason, writtenByHandAt, claim },
  noteState,
}: Situation): string | undefined {
  if (claim === 'to_delete' || claim === 'to_blank') return 'Jira made the note public, and it is being withdrawn.';
  if (!job) return noteState === 'none' && decision ? describeDecision(decision, reason ?? '') : undefined;
  const why = describeCode(job.errorCode, job.detail);
  if (job.status === 'queued') return 'A new analysis is in line, or under way.';
  if (job.status === 'waiting') return `Its analysis is waiting. ${why}`;
  const needsNoReason = [null, 'unchanged', 'edited_by_person', 'stale_comment'].includes(job.errorCode);
  if (needsNoReason || noteState === 'emptied' || Number(writtenByHandAt) > Date.parse(job.updatedAt)) return undefined;
  if (noteState !== 'none') return `Its latest analysis was not written. ${why}`;
  return job.status === 'failed' ? `Writing it failed. ${why}` : why;
}

function wasDone({ job, decision }: Trail): boolean {
  return job ? job.errorCode === 'done' : decision === 'done';
}

/** Chooses the next step. A command is suggested only if it can change something. */
function stepOf({ trail, ticket, noteState, item, mode, watched }: Situation): Step {
  const { job } = trail;
  if (item) return { advice: ticket ? item.advice : 'The command takes it off the list.', next: item.next };
  if (noteState === 'public') return { advice: 'Unless somebody meant to share it, delete it in Jira.' };
  if (!ticket || ticket instanceof Failure || !isReadable(ticket)) return {};
  if (ticket.done || !watched.includes(ticket.projectKey) || job?.status === 'queued' || job?.status === 'waiting')
    return {};

  if (noteState === 'deleted' && trail.comment)
    return stepFor({ kind: 'failed', name: 'stale_comment', issueKeys: [ticket.key] });
  const wouldBeTheSame =
    ['nothing_to_say', 'not_l1', 'l1_unknown'].includes(job?.errorCode ?? '') ||
    (job?.errorCode === 'shadow' && mode.mode !== 'live');
  return ['none', 'deleted'].includes(noteState) && !wouldBeTheSame ? { next: `auto-oncall retry ${ticket.key}` } : {};
}

export function answerFor(situation: Situation): Conclusion {
  const { trail, ticket, noteState } = situation;
  const isUnasked = ticket instanceof Failure;
  const isReopened = ticket && !isUnasked && isReadable(ticket) && !ticket.done && wasDone(trail);
  const why = whyNot(situation);
  const sentences = ticket
    ? [
        STATES[noteState],
        why,
        isReopened && 'It has been reopened since.',
        isUnasked && 'Jira could not be asked how things stand now.',
        isUnasked && !why?.includes(ticket.message) && ticket.message,
      ]
    : [
        'Jira no longer shows this ticket: it was deleted, or hidden from the account.',
        trail.comment && 'It had a note.',
      ];
  return { answer: sentences.filter(Boolean).join(' '), ...stepOf(situation) };
}
