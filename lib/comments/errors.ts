import { Failure } from '../support/errors.js';

/** The write did not happen. The first four codes are final; the others pass with time, or with a change of mode. */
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
    message: string,
    /** For `write_in_progress`: how long until the claim may be taken over. */
    readonly settlesInMs?: number,
  ) {
    super(message);
  }
}

export function notLive(mode: 'paused' | 'shadow'): NotWritten {
  return new NotWritten(mode, `The write mode is ${mode}. To write, run \`auto-oncall mode live\`.`);
}
