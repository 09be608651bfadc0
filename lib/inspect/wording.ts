// Turns internal codes into wording for service desk staff.

import type { Evidence } from '../note/findings.js';
import type { Decision } from '../poll/ledger.js';

/** The result of a ticket's job or note if it has one, and otherwise the poll's decision. */
export type TicketOutcome =
  'written' | 'shadow' | 'working' | 'failed' | 'deleted' | 'skipped' | Exclude<Decision, 'enqueued' | 'duplicate'>;

export const DECISION_NAMES: Record<Decision, string> = {
  enqueued: 'Picked up',
  done: 'Resolved first',
  ignored: 'Ignored',
  qa: 'Question filter',
  duplicate: 'Run by hand',
  not_covered: 'Not covered',
  stale: 'Seen too late',
  error: 'Unreadable',
};

/** These names describe what the worker did, not what has happened in Jira since. */
export const OUTCOME_NAMES: Record<TicketOutcome, string> = {
  written: 'Note written',
  shadow: 'Note not sent',
  working: 'In progress',
  failed: 'Failed',
  deleted: 'Note deleted',
  skipped: 'Skipped',
  done: DECISION_NAMES.done,
  ignored: DECISION_NAMES.ignored,
  qa: DECISION_NAMES.qa,
  not_covered: DECISION_NAMES.not_covered,
  stale: DECISION_NAMES.stale,
  error: DECISION_NAMES.error,
};

/** Explains the poll's decision as of when it was made. The ticket may have changed since. */
export function describeDecision(decision: Decision, reason: string): string {
  const sentences: Record<Decision, string> = {
    enqueued: `Its scenario was ${reason}.`,
    done: 'It had been resolved before the worker came to it.',
    ignored: `The policy leaves it out, ${reason}.`,
    qa: `The policy leaves it out: ${reason}.`,
    duplicate: 'Somebody had asked for its note already.',
    not_covered: `The policy leaves it out. Its scenario was ${reason}.`,
    stale: 'An edit, or a change of the filter, made it visible when it was no longer new.',
    error: 'Jira sent it in a form that the worker cannot read.',
  };
  return sentences[decision];
}

const CODES: Record<string, string> = {
  shadow: 'The worker was in shadow mode, so the note was stored and not sent.',
  paused: 'Writing is paused.',
  done: 'It had been resolved by the time of its analysis.',
  gone: 'It had been deleted, or hidden from the account.',
  unwatched: 'By then it was in a project that is not watched.',
  nothing_to_say: 'There was nothing to add to the ticket.',
  unchanged: 'The note would have said the same, so it was left as it was.',
  edited_by_person: 'A person had edited the note, so it was left to them.',
  stale_comment: 'The note had been deleted in Jira, so there was none to update.',
  write_in_progress: 'Jira did not say whether it stored the note, so the worker is looking for it.',
};

/** Explains why a job waits, was skipped or failed. A code that is not in CODES uses the stored `detail`. */
export function describeCode(code: string | null | undefined, detail?: string | null): string {
  return CODES[code ?? ''] ?? detail ?? code ?? '';
}

/** Describes a source's result as lines of text. */
export function describeEvidence({ lines, articles = [], problem, skipped }: Evidence): string[] {
  if (problem) return [`Failed: ${problem}.`];
  if (skipped) return [`Not asked: ${skipped}.`];
  const found = [...lines, ...articles.map(({ title }) => title)];
  return found.length > 0 ? found : ['Found nothing.'];
}
