import type { Usage } from '../note/advice.js';

interface Details {
  usage?: Usage;
  /** For the log only. */
  detail?: string;
  /** Set if the server was busy or down, and may answer after this long. */
  retryInMs?: number;
  /** Set if the server turned the call down, or was not reached, so that it cost nothing. */
  wasRefused?: boolean;
}

/** An analyser's failure, whose message is safe to show in the note. */
export class AnalyzerFailure extends Error {
  constructor(
    message: string,
    readonly details: Details = {},
  ) {
    super(message);
  }
}
