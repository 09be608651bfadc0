import { STATUS_CODES } from 'node:http';
import { NotWritten } from '../comments/errors.js';
import { isDatabaseOutage } from '../db/errors.js';
import { JiraRefused, JiraUnavailable } from '../jira/errors.js';
import { NoSuchTicket } from '../jira/watched.js';
import { Failure, UsageError } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { TooManyTries } from './token.js';

/** An RFC 9457 problem, with a `code` for programs. */
export function problem(status: number, code: string, detail: string, headers: Record<string, string> = {}): Response {
  const body = JSON.stringify({ type: 'about:blank', title: STATUS_CODES[status], status, code, detail });
  return new Response(body, { status, headers: { 'content-type': 'application/problem+json', ...headers } });
}

export function problemFor(error: unknown, log: Logger): Response {
  if (error instanceof TooManyTries)
    return problem(429, 'too_many_tries', error.message, { 'retry-after': String(error.retryAfterSeconds) });
  if (error instanceof UsageError) return problem(400, 'bad_request', error.message);
  if (error instanceof NoSuchTicket) return problem(404, 'not_found', error.message);
  if (error instanceof NotWritten) return problem(409, error.code, error.message);
  if (error instanceof JiraUnavailable) return problem(503, error.code, error.message);
  if (error instanceof JiraRefused) return problem(502, 'jira_refused', error.message);
  if (error instanceof Failure) return problem(502, 'unreadable_ticket', error.message);
  if (isDatabaseOutage(error))
    return problem(503, 'database_unavailable', 'The database is unavailable. Try again soon.');
  log.error({ err: error }, 'A request met an unexpected error.');
  return problem(500, 'internal_error', "An unexpected error. The worker's log has the details.");
}
