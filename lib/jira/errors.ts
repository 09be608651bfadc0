import { Failure } from '../support/errors.js';

/** Wait, then try again. It says nothing about the ticket, and never fails a job. */
export class JiraUnavailable extends Failure {
  constructor(
    readonly code: 'jira_unavailable' | 'rate_limited' | 'login_rejected',
    message: string,
    /** `unclear`: Jira may have acted on the request. `status` is that of its answer, if it gave one. */
    readonly hints: {
      unclear?: boolean;
      status?: number;
      timedOut?: boolean;
      isTooLarge?: boolean;
      retryInMs?: number;
    } = {},
  ) {
    super(message);
  }
}

/** Jira said no, and the login was good afterwards, so it meant it. Trying again will not help. */
export class JiraRefused extends Failure {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** An answer that reported success and made no sense. */
export function garbled(what: string): JiraUnavailable {
  return new JiraUnavailable('jira_unavailable', `Jira's answer with ${what} could not be read.`, { unclear: true });
}

/** Undefined where Jira says that there is no such thing, or none that this account may see. */
export async function unlessMissing<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof JiraRefused && error.status === 404) return undefined;
    throw error;
  }
}
