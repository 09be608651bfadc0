// What becomes of each ticket that a poll finds.

import { hashRules } from '../channels/flagged.js';
import { isDatabaseOutage } from '../db/errors.js';
import { withoutUsualAnswers } from '../history/past.js';
import { readEach, rememberTickets } from '../history/remember.js';
import { withForms } from '../jira/extras.js';
import { ticketsWithJobs } from '../jobs/store.js';
import { coverageGate, hasUrgent, ignoreGate, isUrgent, qaGate } from '../policy/gates.js';
import { subjectOf } from '../policy/match.js';
import type { Policy } from '../policy/schema.js';
import { MINUTE } from '../support/clock.js';
import { nextTurn } from '../support/event-loop.js';
import { type Reading, readingOf } from '../ticket/read.js';
import { isReadable, type Ticket, type UnreadableTicket } from '../ticket/ticket.js';
import { noticeBursts } from './bursts.js';
import type { PollDeps } from './deps.js';
import { actionsAtPoll, firstMatches } from './events.js';
import { decidedAmong, type LedgerEntry, unreadableTickets, type Verdict } from './ledger.js';
import type { ProjectState } from './projects.js';
import { seenOf } from './seen.js';

/** The most unreadable tickets that one wide poll reads again. Each costs a request. */
const MAX_REREADS = 100;

interface DecidedPage {
  entries: LedgerEntry[];
  /** How many already decided tickets with a job the search's overlap returned again. */
  duplicates: number;
  /** How long until the next ticket reaches the minimum age, if the page stopped at one that is too young. */
  tooYoungForMs?: number;
  /**
   * The creation time of the newest already decided ticket that has reached the minimum age. An urgent ticket that was
   * decided early has not moved the cursor yet.
   */
  decidedUntil: number;
}

/** Applies every gate in order, except the minimum age. */
export function applyGates(policy: Policy, { ticket, masked }: Reading, hasJob: boolean): Verdict {
  if (ticket.done) return { decision: 'done', reason: `already done (status "${ticket.status}")` };
  const subject = subjectOf(masked);
  const ignored = ignoreGate(policy, subject);
  if (ignored) return { decision: 'ignored', reason: ignored };
  const question = qaGate(policy, subject);
  if (question && !isUrgent(policy, subject)) return { decision: 'qa', reason: question };
  if (hasJob) return { decision: 'duplicate', reason: 'it already has a job' };
  if (!isUrgent(policy, subject)) return coverageGate(policy, subject);
  const covered = coverageGate({ ...policy, coverage: undefined }, subject);
  return { ...covered, reason: `${covered.reason}; urgent`, isUrgent: true };
}

function minAgeOf({ settings }: Pick<PollDeps, 'settings'>): number {
  return settings.AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES * MINUTE;
}

/**
 * An undecided ticket from before the cursor was either indexed late by search, or brought into scope by an edit. Only
 * the first kind is new work. It is recognised by having no edit since it reached the minimum age.
 */
function staleGate(ticket: Ticket, project: ProjectState, minAgeMs: number): Verdict | undefined {
  if (project.staleBefore && ticket.created < project.staleBefore.getTime()) {
    return { decision: 'stale', reason: 'it is older than the last change of AUTO_ONCALL_JQL' };
  }
  const editedAfterMs = ticket.updated - ticket.created;
  if (ticket.created < project.cursor.getTime() && editedAfterMs > Math.max(minAgeMs, MINUTE)) {
    const minutes = Math.round(editedAfterMs / MINUTE);
    return { decision: 'stale', reason: `first seen behind the cursor, and edited ${minutes} min after its creation` };
  }
  return undefined;
}

async function decide(deps: PollDeps, project: ProjectState, reading: Reading, hasJob: boolean): Promise<Verdict> {
  const { policy, jira } = deps;
  const { ticket } = reading;
  const verdict = staleGate(ticket, project, minAgeOf(deps)) ?? applyGates(policy, reading, hasJob);
  if (!['ignored', 'qa', 'not_covered'].includes(verdict.decision)) return verdict;

  // The ticket is about to be skipped permanently, perhaps only because search left out a form or a field.
  const whole = ticket.partial ? await jira.ticket(ticket.id, { whole: true }).catch(() => undefined) : ticket;
  if (whole && isReadable(whole)) {
    const full = await withForms(deps, whole);
    return full === ticket
      ? verdict
      : applyGates(policy, await withoutUsualAnswers(deps.past, readingOf(full)), hasJob);
  }
  // The wide poll tries again, and then uses whichever fields load.
  return { decision: 'error', reason: 'search gave only some of its fields, and it could not be read whole' };
}

/** Adds tickets to the history and to bursts. Only a database outage throws, so the tickets are still decided. */
async function addToHistory(deps: PollDeps, projectKey: string, readings: Reading[]): Promise<void> {
  try {
    await rememberTickets(deps, projectKey, readings);
    await noticeBursts(
      deps,
      projectKey,
      readings.map(({ ticket }) => ticket),
    );
  } catch (error) {
    if (isDatabaseOutage(error)) throw error;
    deps.log.error({ err: error }, 'Some new tickets could not be added to the history, or to their burst.');
  }
}

/** Returns what is committed with a decision: the ticket's seen state, and its labels and messages if it gets a job. */
function besideDecision(
  deps: PollDeps,
  reading: Reading,
  { decision }: Verdict,
): Pick<LedgerEntry, 'seen' | 'actions'> {
  if (!['enqueued', 'qa', 'not_covered'].includes(decision)) return {};
  const matches = firstMatches(deps, reading);
  // A null `updated` means that the ticket's whole changelog has yet to be read.
  const seen = matches
    ? seenOf(reading, matches, hashRules(deps.policy))
    : { ...seenOf(reading, null, null), updated: null };
  return { seen, actions: decision === 'enqueued' ? actionsAtPoll(deps, reading, matches ?? []) : [] };
}

/**
 * Decides the page's undecided tickets, up to the first that is too young at `now`, by Jira's clock. After that one,
 * only urgent tickets are decided. `isHeld` means that an earlier page had a ticket that was too young.
 */
export async function decidePage(
  deps: PollDeps,
  project: ProjectState,
  page: (Ticket | UnreadableTicket)[],
  { now, isHeld }: { now: number; isHeld: boolean },
): Promise<DecidedPage> {
  const decided = await decidedAmong(deps.db, page);
  const withJobs = await ticketsWithJobs(deps.db, page, deps.settings.AUTO_ONCALL_TRIGGER_VERSION);
  const duplicates = page.filter(({ id }) => decided.has(id) && withJobs.has(id)).length;
  // A page may hold a ticket twice.
  const undecided = [
    ...new Map(page.filter(({ id }) => !decided.has(id)).map((ticket) => [ticket.id, ticket])).values(),
  ];

  // Store the tickets before queuing any, so that each analysis finds the tickets that came just before its own.
  const readings = await readEach(undecided.filter(isReadable));
  await addToHistory(deps, project.key, readings);

  const waitOf = ({ created }: Ticket | UnreadableTicket): number =>
    created === undefined ? 0 : created + minAgeOf(deps) - now;
  const entries: LedgerEntry[] = [];
  let tooYoungForMs: number | undefined;
  for (const ticket of undecided) {
    await nextTurn();
    const { id, key, created } = ticket;
    const isEarly = isHeld || tooYoungForMs !== undefined || waitOf(ticket) > 0;
    const whole = readings.find((one) => one.ticket === ticket);
    const reading = whole && (await withoutUsualAnswers(deps.past, whole));
    if (isEarly && !(reading && hasUrgent(deps.policy) && applyGates(deps.policy, reading, false).isUrgent)) {
      tooYoungForMs ??= waitOf(ticket);
      continue;
    }
    if (reading) {
      const verdict = await decide(deps, project, reading, withJobs.has(id));
      entries.push({ id, key, created, isEarly, ...verdict, ...besideDecision(deps, reading, verdict) });
    } else if (!isReadable(ticket)) {
      entries.push({ id, key, created, decision: 'error', reason: `it cannot be read (${ticket.problem})` });
    }
  }
  const ofAge = page.filter((ticket) => decided.has(ticket.id) && waitOf(ticket) <= 0);
  return { entries, duplicates, tooYoungForMs, decidedUntil: Math.max(0, ...ofAge.map(({ created = 0 }) => created)) };
}

/** Puts the tickets that could not be read through the gates again, however old they are by now. */
export async function decideUnreadable(deps: PollDeps, project: ProjectState, now: number): Promise<LedgerEntry[]> {
  const { db, jira, policy, settings } = deps;
  const entries: LedgerEntry[] = [];
  for (const id of await unreadableTickets(db, project.key, MAX_REREADS)) {
    const ticket = await jira.ticket(id).catch(() => undefined);
    if (!ticket || !isReadable(ticket) || ticket.created + minAgeOf(deps) > now) continue;
    const withJob = await ticketsWithJobs(db, [ticket], settings.AUTO_ONCALL_TRIGGER_VERSION);
    const verdict: Verdict =
      ticket.created > project.floor.getTime()
        ? applyGates(policy, await withoutUsualAnswers(deps.past, readingOf(ticket)), withJob.size > 0)
        : { decision: 'stale', reason: 'once readable, it proved older than the floor' };
    // `created` is left out, because the cursor may only pass tickets that search has returned.
    entries.push({ id, key: ticket.key, ...verdict });
  }
  return entries;
}
