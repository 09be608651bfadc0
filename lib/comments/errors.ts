import { Failure } from '../support/errors.js';

/** The write did not happen. The first four codes are final; the others clear with time or a change of mode. */
export class NotWritten extends Failure {
  constructor(
    readonly code:
      | 'stale_comment'
      | 'not_internal'
      | 'edited_by_person'
      | 'unchanged'
      | 'paused'
      | 'shadow'
      | 'write_in_progress',
    /** What happened. A job stores this and the code. */
    readonly detail: string,
    readonly hints: {
      /** What to do now. It is not stored, since the advice may go out of date. */
      remedy?: string;
      /** For `write_in_progress`: how long until the claim may be taken over. */
      settlesInMs?: number;
    } = {},
  ) {
    super(hints.remedy ? `${detail} ${hints.remedy}` : detail);
  }
}

export function notLive(mode: 'paused' | 'shadow'): NotWritten {
  return new NotWritten(mode, `The write mode is ${mode}.`, { remedy: 'To write, run `auto-oncall mode live`.' });
}
