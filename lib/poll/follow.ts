// The policy's `refresh`: finds the tickets that a reporter added to, that were reopened, or that now match a flag, and
// queues their notes to be made again.

import { isDeepStrictEqual } from 'node:util';
import { type DatedMatch, hashRules } from '../channels/flagged.js';
import { requestActions } from '../channels/store.js';
import { isWhole as isWholePage } from '../comments/ours.js';
import { withoutUsualAnswers } from '../history/past.js';
import { dateLiteral, projectQuery } from '../jira/jql.js';
import { requestJobs } from '../jobs/request.js';
import type { Cause } from '../jobs/store.js';
import { hasUrgent, isUrgent } from '../policy/gates.js';
import { subjectOf } from '../policy/match.js';
import { DAY, MINUTE, SECOND } from '../support/clock.js';
import { Failure } from '../support/errors.js';
import { nextTurn } from '../support/event-loop.js';
import { type Reading, readingOf } from '../ticket/read.js';
import { isReadable, type Ticket } from '../ticket/ticket.js';
import { applyGates } from './decide.js';
import type { PollDeps } from './deps.js';
import { actionsAtPoll, dateMatches } from './events.js';
import { type ProjectState, recordFollowed } from './projects.js';
import { readSeen, type Seen, saveSeen, seenOf } from './seen.js';

/** Each change delays the job by this long, so that a reply and its attachment, a moment apart, make one edit. */
export const QUIET_FOR = 5 * SECOND;

interface FollowOptions {
  wide: boolean;
  timeZone?: string;
  /** By Jira's clock. */
  now: number;
  delayMs: number;
}

const isComplete = ({ partial, comments }: Ticket): boolean => !partial && isWholePage(comments);

/** Returns the ticket with all its comments, or undefined if it has no new update or cannot be read whole yet. */
async function withAllReplies({ jira }: PollDeps, ticket: Ticket, seen: Seen): Promise<Ticket | undefined> {
  if (ticket.updated < (seen.updated ?? 0)) return undefined;
  if (isComplete(ticket)) return ticket;
  // Search returns only a long thread's first comments, and may drop a field.
  const whole = ticket.updated === seen.updated ? undefined : await jira.ticket(ticket.id);
  return whole && isReadable(whole) && !whole.partial ? jira.withAllComments(whole) : undefined;
}

/**
 * Returns the cause for refreshing the note, if any. A ticket that a gate stopped gets a note only if it is now urgent.
 */
function causeOf(
  { policy }: PollDeps,
  reading: Reading,
  seen: Seen & { hasJob: boolean },
  now: Seen,
): Cause | undefined {
  const { ticket } = reading;
  if (ticket.done) return undefined;
  // A match that began while the ticket was done gave it no job, and so still counts as new.
  const handled = seen.done && !seen.hasJob ? [] : seen.matches;
  const isNew = ({ name, since }: DatedMatch): boolean =>
    since > ticket.created && !handled?.some((old) => old.name === name);
  if (now.matches?.some(isNew) && (seen.hasJob || applyGates(policy, reading, false).isUrgent)) return 'flag';
  // A ticket that version 0.1.0 decided has no fingerprint.
  const hasChanged = seen.fingerprint ? seen.fingerprint !== now.fingerprint : ticket.replies.length > 0;
  return seen.hasJob && (seen.done || hasChanged) ? 'reply' : undefined;
}

async function followTicket(
  deps: PollDeps,
  project: ProjectState,
  found: Ticket,
  seen: Seen & { hasJob: boolean },
  delayMs: number,
): Promise<void> {
  const { db, log, policy, settings } = deps;
  const ticket = await withAllReplies(deps, found, seen);
  if (!ticket) return;
  await nextTurn();
  const reading = await withoutUsualAnswers(deps.past, readingOf(ticket));
  const rules = hashRules(policy);
  const updated = seen.updated ?? ticket.created;
  const heldUntil = seen.rules === rules ? Math.max(updated, project.followedAt?.getTime() ?? 0) : undefined;
  const now = seenOf(
    reading,
    await dateMatches(deps, reading, { matches: seen.matches ?? [], updated, heldUntil }),
    rules,
  );
  const isSame = (['fingerprint', 'done', 'matches', 'rules'] as const).every((key) =>
    isDeepStrictEqual(now[key], seen[key]),
  );
  if (isSame && ticket === found) return;

  const cause = causeOf(deps, reading, seen, now);
  const isQueued = await db.transaction(async (tx) => {
    // Another poll may have saved this change first.
    if (!(await saveSeen(tx, ticket.id, seen, now)) || !cause) return false;
    if (cause === 'flag') await requestActions(tx, actionsAtPoll(deps, reading, now.matches ?? []));
    const tickets = [{ ...ticket, isUrgent: isUrgent(policy, subjectOf(reading.masked)) }];
    const triggerVersion = settings.AUTO_ONCALL_TRIGGER_VERSION;
    return (await requestJobs(tx, { cause, triggerVersion, tickets, delayMs: cause === 'flag' ? 0 : delayMs })) > 0;
  });
  if (isQueued)
    log.info({ issueKey: ticket.key }, `It ${seen.done ? 'was reopened' : 'has changed'}, so its note is made again.`);
}

/** Finds updated tickets with one search. It omits AUTO_ONCALL_JQL, so a decided ticket is followed in any status. */
export async function followUpdates(deps: PollDeps, project: ProjectState, options: FollowOptions): Promise<void> {
  const { db, jira, log, policy, settings } = deps;
  if (!policy.refresh) return;
  const { wide, timeZone, now, delayMs } = options;
  const literal = (time: number): string => dateLiteral(time, settings.AUTO_ONCALL_JIRA_JQL_TIMEZONE, timeZone);
  const oldest = now - policy.refresh.days * DAY;
  const overlap = Math.max(settings.AUTO_ONCALL_POLL_OVERLAP_MINUTES * MINUTE, wide ? DAY : 0);
  // After a change of rules every ticket is checked, so that later changes can be told from what it already matches.
  const rules = hashRules(policy);
  const followedAt = project.followedRules === rules ? project.followedAt?.getTime() : undefined;
  const since = Math.max(oldest, (followedAt ?? oldest) - overlap);

  const jql = projectQuery(project.key, '', `created >= ${literal(oldest)}`, `updated >= ${literal(since)}`);
  let isWhole = true;
  for await (const page of jira.search(jql, { tolerant: project.isFailing })) {
    const tickets = page.filter(isReadable).filter(({ created }) => created >= oldest);
    const known = await readSeen(db, tickets, settings.AUTO_ONCALL_TRIGGER_VERSION);
    // Tickets that must be fetched again come last, so that a slow Jira does not delay alerts for the others.
    for (const ticket of tickets.toSorted((a, b) => Number(isComplete(b)) - Number(isComplete(a)))) {
      const seen = known.get(ticket.id);
      if (!seen || !(seen.hasJob || hasUrgent(policy))) continue;
      // A ticket that cannot be read holds up no other.
      await followTicket(deps, project, ticket, seen, delayMs).catch((error: unknown) => {
        if (!(error instanceof Failure)) throw error;
        log.warn({ issueKey: ticket.key }, `Its changes will be read by a later poll. ${error.message}`);
        isWhole = false;
      });
    }
  }
  if (isWhole) await recordFollowed(db, project.key, now, rules);
}
