// The ways in which one try of a job can come out.
import { Interrupted } from '../analysis/advise.js';
import { ScheduleUnavailable } from '../channels/schedules.js';
import { NotWritten } from '../comments/errors.js';
import type { Written } from '../comments/write.js';
import { isDatabaseOutage } from '../db/errors.js';
import { JiraRefused, JiraUnavailable } from '../jira/errors.js';
import type { Document } from '../note/document.js';
import type { Findings } from '../note/findings.js';
import { backoff } from '../support/clock.js';
import { messageOf } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { clean } from '../support/text.js';

export interface Wait {
  status: 'waiting';
  code: string;
  detail: string;
  /** What a person can do about it. It is logged, and not stored. */
  remedy?: string;
  delayMs: number;
}

export interface Ending {
  status: 'succeeded' | 'skipped' | 'failed';
  code?: string;
  detail?: string;
  remedy?: string;
  comment?: Written;
  /** Absent if the job ended before its analysis. */
  findings?: Findings;
  /** The keys of the other tickets that the findings or the analyser's answer may name. */
  quoted?: string[];
  /** Whether the ticket is restricted, in which case none of its text may be stored. */
  isRestricted?: boolean;
  /** Its labels and messages could not be requested, so another generation has to follow. */
  needsRefresh?: boolean;
  /** Set if another generation is to ask the analyser, after this long. */
  adviceInMs?: number;
  /** The note that was sent, or in shadow mode would have been. */
  note?: Document;
}

export type Outcome = Wait | Ending;

/** A job fails after this many unexpected errors. */
const MAX_ERRORS = 5;

export function skipped(code: string, detail: string): Ending {
  return { status: 'skipped', code, detail };
}

/** Turns an error into a job's outcome: wait if the error is transient, and otherwise end the job. */
export function outcomeOf(error: unknown, job: { waits: number; errors: number }, log: Logger): Outcome {
  const detail = clean(error instanceof NotWritten ? error.detail : messageOf(error));
  const remedy = error instanceof NotWritten ? error.hints.remedy : undefined;
  const wait = (code: string, delayMs = backoff(job.waits)): Wait => ({
    status: 'waiting',
    code,
    detail,
    remedy,
    delayMs,
  });
  const fail = (code: string): Ending => ({ status: 'failed', code, detail, remedy });

  if (error instanceof JiraUnavailable) return wait(error.code, error.hints.retryInMs || undefined);
  if (error instanceof JiraRefused) return fail('jira_refused');
  if (error instanceof NotWritten) {
    if (error.code === 'edited_by_person') return skipped('edited_by_person', detail);
    if (error.code === 'unchanged') return skipped('unchanged', detail);
    if (error.code === 'stale_comment' || error.code === 'not_internal') return fail(error.code);
    return wait(error.code, Math.min(backoff(job.waits), error.hints.settlesInMs ?? Infinity));
  }
  if (error instanceof ScheduleUnavailable) return wait('schedule_unavailable');
  if (error instanceof Interrupted) return wait('interrupted', 0);
  if (isDatabaseOutage(error)) return wait('database_unavailable');
  log.error({ err: error }, 'The analysis met an unexpected error.');
  return job.errors + 1 < MAX_ERRORS ? wait('internal_error') : fail('internal_error');
}
