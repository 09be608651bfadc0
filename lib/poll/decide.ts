import type { Ticket } from '../jira/issue.js';
import { coverageGate, qaGate } from '../policy/gates.js';
import { subjectOf } from '../policy/match.js';
import type { Policy } from '../policy/schema.js';
import { MINUTE } from '../support/clock.js';
import type { Entry, ProjectState } from './projects.js';

export type Verdict = Pick<Entry, 'decision' | 'reason' | 'scenario'>;

/** The gates, in order, for a ticket that is of age. */
export function applyGates(policy: Policy, ticket: Ticket, hasJob: boolean): Verdict {
  if (ticket.done) return { decision: 'done', reason: `already done (status "${ticket.status}")` };
  const subject = subjectOf(ticket);
  const question = qaGate(policy, subject);
  if (question) return { decision: 'qa', reason: question };
  if (hasJob) return { decision: 'duplicate', reason: 'it already has a job' };
  return coverageGate(policy, subject);
}

/**
 * An undecided ticket from before the cursor was either shown late by search, or brought into scope by an edit. Only the
 * first kind is new work, and it can be told by not having been touched since it came of age.
 */
export function staleness(ticket: Ticket, project: ProjectState, minAgeMs: number): Verdict | undefined {
  if (project.staleBefore && ticket.created < project.staleBefore.getTime()) {
    return { decision: 'stale', reason: 'it is older than the last change of AUTO_ONCALL_JQL' };
  }
  if (ticket.created < project.cursor.getTime() && ticket.updated - ticket.created > Math.max(minAgeMs, MINUTE)) {
    const minutes = Math.round((ticket.updated - ticket.created) / MINUTE);
    return { decision: 'stale', reason: `first seen behind the cursor, and edited ${minutes} min after its creation` };
  }
  return undefined;
}
