// `refresh`: finds the tickets that their reporters have added to, or that were reopened, and has their notes made again.
import { dateLiteral, projectQuery } from '../jira/jql.js';
import { requestJobs } from '../jobs/request.js';
import { isUrgent } from '../policy/gates.js';
import { subjectOf } from '../policy/match.js';
import { DAY, MINUTE, SECOND } from '../support/clock.js';
import { Failure } from '../support/errors.js';
import { readTicket } from '../ticket/read.js';
import { isReadable, type Ticket } from '../ticket/ticket.js';
import type { PollDeps } from './deps.js';
import { type ProjectState, recordFollowed } from './projects.js';
import { readSeen, type Seen, saveSeen, seenOf } from './seen.js';

/** A reply and its attachment come a moment apart. Each change puts the job off by this long, so they make one edit. */
export const QUIET_FOR = 5 * SECOND;

interface FollowOptions {
  wide: boolean;
  timeZone?: string;
  /** By Jira's clock. */
  now: number;
  delayMs: number;
}

/** Nothing if there is no news of it, or no telling yet. */
async function withAllReplies({ jira }: PollDeps, ticket: Ticket, seen: Seen): Promise<Ticket | undefined> {
  if (ticket.updated < (seen.updated ?? 0)) return undefined;
  if (!ticket.partial && ticket.comments && ticket.comments.comments.length >= ticket.comments.total) return ticket;
  // Search gives only a long thread's first comments, and may drop a field.
  const whole = ticket.updated === seen.updated ? undefined : await jira.ticket(ticket.id);
  return whole && isReadable(whole) && !whole.partial ? whole : undefined;
}

function hasNews(ticket: Ticket, seen: Seen, now: Seen): boolean {
  if (ticket.done) return false;
  // What version 0.1.0 decided has no fingerprint.
  return seen.done || (seen.fingerprint ? seen.fingerprint !== now.fingerprint : ticket.replies.length > 0);
}

/** False if a ticket could not be read. It holds up no other. */
async function followPage(deps: PollDeps, page: Ticket[], delayMs: number): Promise<boolean> {
  const { db, log, policy, settings } = deps;
  const triggerVersion = settings.AUTO_ONCALL_TRIGGER_VERSION;
  const known = await readSeen(db, page, triggerVersion);
  let isWhole = true;
  for (const found of page) {
    const seen = known.get(found.id);
    const ticket =
      seen &&
      (await withAllReplies(deps, found, seen).catch((error: unknown) => {
        if (!(error instanceof Failure)) throw error;
        log.warn({ issueKey: found.key }, `Its replies will be read by a later poll. ${error.message}`);
        isWhole = false;
      }));
    if (!seen || !ticket) continue;
    const now = seenOf(ticket);
    if (now.fingerprint === seen.fingerprint && now.done === seen.done && ticket === found) continue;

    const isQueued = await db.transaction(async (tx) => {
      // Another poll may have been first.
      if (!(await saveSeen(tx, ticket.id, seen, now)) || !hasNews(ticket, seen, now)) return false;
      const tickets = [{ ...ticket, isUrgent: isUrgent(policy, subjectOf(readTicket(ticket))) }];
      return (await requestJobs(tx, { cause: 'reply', triggerVersion, tickets, delayMs })) > 0;
    });
    if (isQueued)
      log.info(
        { issueKey: ticket.key },
        `It ${seen.done ? 'was reopened' : 'has changed'}, so its note is made again.`,
      );
  }
  return isWhole;
}

/** One search. The extra JQL is left out: a ticket that has a job is followed wherever its status goes. */
export async function followUpdates(deps: PollDeps, project: ProjectState, options: FollowOptions): Promise<void> {
  const { db, jira, policy, settings } = deps;
  if (!policy.refresh) return;
  const { wide, timeZone, now, delayMs } = options;
  const literal = (time: number): string => dateLiteral(time, settings.AUTO_ONCALL_JIRA_JQL_TIMEZONE, timeZone);
  const oldest = now - policy.refresh.days * DAY;
  const overlap = Math.max(settings.AUTO_ONCALL_POLL_OVERLAP_MINUTES * MINUTE, wide ? DAY : 0);
  const since = Math.max(oldest, (project.followedAt?.getTime() ?? oldest) - overlap);

  const jql = projectQuery(project.key, '', `created >= ${literal(oldest)}`, `updated >= ${literal(since)}`);
  let isWhole = true;
  for await (const page of jira.search(jql, { tolerant: project.isFailing })) {
    const tickets = page.filter(isReadable).filter(({ created }) => created >= oldest);
    isWhole = (await followPage(deps, tickets, delayMs)) && isWhole;
  }
  if (isWhole) await recordFollowed(db, project.key, now);
}
