import { Failure } from '../support/errors.js';

/** A temporary failure: wait, then try again. It says nothing about the ticket, and never fails a job. */
export class JiraUnavailable extends Failure {
  constructor(
    readonly code: 'jira_unavailable' | 'rate_limited' | 'login_rejected',
    message: string,
    /** `unclear`: Jira may have acted on the request. `status`: the response's HTTP status, if there was one. */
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

/** Jira refused the request, and the login was then verified to be good. Trying again will not help. */
export class JiraRefused extends Failure {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The error for a successful response whose body cannot be understood. */
export function garbled(what: string): JiraUnavailable {
  return new JiraUnavailable('jira_unavailable', `Jira's answer with ${what} could not be read.`, { unclear: true });
}

/** Returns undefined on a 404: the thing does not exist, or this account may not see it. */
export async function unlessMissing<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof JiraRefused && error.status === 404) return undefined;
    throw error;
  }
}
