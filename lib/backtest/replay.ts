// Puts past tickets through the worker's gates and analysis, each as the desk stood when it came in.

import { type Analysis, type AnalysisOptions, analyzeTicket } from '../analysis/pipeline.js';
import type { Settings } from '../config/settings.js';
import { type Judged, judge } from '../feedback/hindsight.js';
import { linesBeforeFeedback } from '../feedback/lines.js';
import { type Feedback, namedIn } from '../feedback/store.js';
import { trialOf } from '../history/calibration/run-trial.js';
import { fieldInUse } from '../history/calibration/teams.js';
import { TRIALS, type Trial } from '../history/calibration/trial.js';
import type { SearchDeps, TicketSource } from '../history/deps.js';
import { type Digest, digestOf, whileOpen } from '../history/digest.js';
import { MemoryPast } from '../history/memory-past.js';
import { byAge } from '../history/past.js';
import { historyDays } from '../history/retention.js';
import { findPool } from '../history/search/pool.js';
import { type Choice, choose, show } from '../history/similar.js';
import { thresholdOf } from '../history/threshold.js';
import { hashAnswers, UsualAnswers } from '../history/usual-answers.js';
import { withExtras } from '../jira/extras.js';
import { toText } from '../note/document.js';
import type { Findings } from '../note/findings.js';
import { ignoreGate } from '../policy/gates.js';
import { subjectOf } from '../policy/match.js';
import { teamFieldsOf } from '../policy/schema.js';
import { applyGates } from '../poll/decide.js';
import type { Verdict } from '../poll/ledger.js';
import { MINUTE } from '../support/clock.js';
import { groupBy } from '../support/lists.js';
import { fold } from '../support/text.js';
import { type Reading, readingOf } from '../ticket/read.js';
import { richText } from '../ticket/rich-text.js';
import { type Ticket, valuesOf } from '../ticket/ticket.js';
import type { TicketSet } from './ticket-set.js';

export interface ReplayDeps extends Pick<SearchDeps, 'policy' | 'log'> {
  settings: Pick<Settings, 'AUTO_ONCALL_HISTORY_DAYS' | 'AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES'>;
  /** What people said of the notes, by ticket id. */
  feedback?: Map<string, Feedback>;
}

/** The result of replaying one ticket, as it was when it reached the minimum age for analysis. */
export interface Replayed extends Verdict, Reading {
  /** Set only if the ticket would get a job. */
  findings?: Findings;
  /** The ticket's current team, and the field that holds it. */
  team?: { name: string; field: string };
  /** Set if the ticket has been resolved since. */
  hindsight?: Judged;
  /** Analyses the ticket again, with an analyser. Call it before the replay goes on, while the past is as it was. */
  withAnalyzer?(ask: AnalysisOptions['askAnalyzer']): Promise<Analysis>;
  /** Renders the ticket's full note. This may make requests to Jira, if the tickets came from there. */
  note(): Promise<string>;
}

const resolvedAt = (ticket: Ticket): number => Math.max(ticket.created, ticket.resolvedAt ?? ticket.updated);

/** Rewinds a ticket to its arrival: open, with no team, and without later replies. */
function asItCameIn({ settings, policy }: ReplayDeps, { ticket: now, masked }: Reading): Reading {
  const oldEnoughAt = now.created + settings.AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES * MINUTE;
  const later = now.remarks.filter(({ by, created = 0 }) => by === 'customer' && created > oldEnoughAt);
  const laterTexts = later.map(({ body }) => richText(body));
  const fields = now.fields.filter(({ name }) => !teamFieldsOf(policy).includes(fold(name)));
  const replies = now.replies.filter((reply) => !laterTexts.includes(reply));
  const ticket = { ...now, done: false, fields, replies };
  const isSameText = fields.length === now.fields.length && replies.length === now.replies.length;
  return isSameText ? { ticket, masked } : readingOf(ticket);
}

/**
 * A TicketSource that returns each ticket as it was at `time`. Unless `live`, it uses search results and never asks
 * Jira.
 */
function sourceAt(time: number, byId: Map<string, Reading>, source: TicketSet, live: boolean): TicketSource {
  const jira = live ? source.jira : undefined;
  const asItWas = (ticket: Ticket): Ticket => {
    const isOpen = ticket.done && resolvedAt(ticket) > time;
    const then = isOpen ? { ...ticket, done: false, resolution: undefined, resolvedAt: undefined } : ticket;
    return jira || !ticket.mayBeRestricted ? then : { ...then, mayBeRestricted: false };
  };
  return {
    link: source.site.link,
    ticketsByIds: async (ids) => ids.flatMap((id) => byId.get(id)?.ticket ?? []).map(asItWas),
    ticket: async (id) => {
      const ticket = await jira?.ticket(id);
      return ticket && 'done' in ticket ? asItWas(ticket) : undefined;
    },
    withAllComments: async (ticket, hasUnknownAuthor) => jira?.withAllComments(ticket, hasUnknownAuthor) ?? ticket,
  };
}

/** Analyses the ticket with its forms and files, and with its similar tickets rechecked in Jira. */
async function analyzeInFull(
  deps: SearchDeps,
  { jira, site }: TicketSet,
  bare: Reading,
  choice: Choice,
  { askAnalyzer, pool, feedback }: Pick<AnalysisOptions, 'askAnalyzer' | 'pool' | 'feedback'>,
): Promise<Analysis> {
  const reading = jira ? readingOf(await withExtras({ jira, log: deps.log }, bare.ticket)) : bare;
  // The history may hold later tickets by now, so the first choice is reused instead of choosing again.
  const fromHistory = await show(deps, reading, choice);
  return analyzeTicket(deps, reading, {
    site,
    fromHistory,
    askAnalyzer,
    feedback,
    pool: askAnalyzer ? await findPool(deps, reading) : pool,
  });
}

/** Returns a function that yields, once each, the tickets that had been resolved by the time that `now` came in. */
function resolutionsOf(tickets: Ticket[]): (now: Ticket) => Generator<Ticket> {
  const left = tickets.filter(({ done }) => done).sort((a, b) => resolvedAt(b) - resolvedAt(a) || byAge(b, a));
  return function* (now) {
    // A ticket that was resolved in the minute of its creation is still open for its own analysis.
    for (let next = left.at(-1); next && resolvedAt(next) <= now.created && byAge(next, now) < 0; next = left.at(-1))
      yield left.pop() as Ticket;
  };
}

/** The field that holds each project's teams, going by all of its resolved tickets. */
function teamFieldsByProject(tickets: Ticket[], teamFields: string[]): Map<string, string | undefined> {
  const teamsOf = (ticket: Ticket): Pick<Digest, 'teams'> => ({
    teams: Object.fromEntries(teamFields.map((field) => [field, valuesOf(ticket, field)[0] ?? null])),
  });
  const resolved = groupBy(
    tickets.filter(({ done }) => done),
    ({ projectKey }) => projectKey,
  );
  return new Map(resolved.map((some) => [some[0].projectKey, fieldInUse(some.map(teamsOf), teamFields)]));
}

/** Leaves out the usual answers. They are learnt from all of a project's tickets, as a worker with its history knows them. */
function withoutDefaults(tickets: Ticket[]): Ticket[] {
  return groupBy(tickets, ({ projectKey }) => projectKey).flatMap((some) => {
    const usual = new UsualAnswers();
    for (const { fields } of some) usual.add(hashAnswers(fields));
    return some.map((ticket) => ({ ...ticket, fields: ticket.fields.filter((answer) => !usual.has(answer)) }));
  });
}

/** The tickets whose trials a judged one may depend on: those of its project, from well before the first such. */
function ticketsToTry(oldestFirst: Ticket[], isJudged: TicketSet['isJudged']): Set<Ticket> {
  return new Set(
    groupBy(oldestFirst, ({ projectKey }) => projectKey).flatMap((tickets) => {
      const first = tickets.findIndex(isJudged);
      return first < 0 ? [] : tickets.slice(Math.max(0, first - 2 * TRIALS));
    }),
  );
}

/** Yields the judged tickets, oldest first. `onProgress` gets the share of all tickets that has been replayed. */
export async function* replay(
  given: ReplayDeps,
  source: TicketSet,
  onProgress?: (share: number) => void,
): AsyncGenerator<Replayed> {
  const { policy, settings } = given;
  const teamFields = teamFieldsOf(policy);
  const tickets = withoutDefaults(source.tickets).sort(byAge);
  const judged = new Set(source.tickets.filter(source.isJudged).map(({ id }) => id));
  const fields = teamFieldsByProject(tickets, teamFields);
  const resolvedBefore = resolutionsOf(tickets);
  const past = new MemoryPast({ historyDays: historyDays(settings), threshold: thresholdOf(policy) });
  const kept = new Map<string, Reading>();
  /** What each open ticket will be stored as, once it is resolved. */
  const outcomes = new Map<string, { digest: Digest; trial?: Trial }>();
  const endings = new Map<string, Digest>();
  const feedback = async (ids: string[]): Promise<Feedback[]> => ids.flatMap((id) => given.feedback?.get(id) ?? []);
  const tried = ticketsToTry(tickets, ({ id }) => judged.has(id));

  for (const [index, now] of tickets.entries()) {
    onProgress?.(index / tickets.length);
    for (const { id, projectKey } of resolvedBefore(now)) {
      const outcome = outcomes.get(id);
      if (outcome) past.project(projectKey).resolve(id, outcome.digest, outcome.trial);
      outcomes.delete(id);
    }

    const whole = readingOf(now);
    const isKept = !now.restricted && !ignoreGate(policy, subjectOf(whole.masked));
    const digest = isKept ? digestOf(now, whole.masked, teamFields) : undefined;
    const open = digest && whileOpen(digest);
    if (digest && open) {
      kept.set(now.id, whole);
      endings.set(now.key, digest);
      outcomes.set(now.id, { digest });
      past.project(now.projectKey).add({ ...now, digest: open }, whole.masked.summary);
    }
    const field = fields.get(now.projectKey);
    const team = field ? digest?.teams?.[field] : undefined;
    const isTried = tried.has(now) && now.done && Boolean(team || digest?.replies?.length);
    const isJudged = judged.has(now.id);
    if (!isJudged && !isTried) continue;

    const reading = asItCameIn(given, whole);
    const isUnchanged = open && reading.masked === whole.masked;
    const query = isUnchanged
      ? { id: now.id, projectKey: now.projectKey, created: now.created, digest: open }
      : undefined;
    const pool = await findPool({ past, policy }, reading, query);
    if (digest && now.done) outcomes.set(now.id, { digest, trial: trialOf(pool, digest) });
    if (!isJudged) continue;

    const verdict = applyGates(policy, reading, false);
    const replayed = { ...verdict, ...reading, team: field && team ? { name: team, field } : undefined };
    const inHindsight = (findings?: Findings): Judged | undefined => {
      if (!digest || !now.done) return undefined;
      const noted = { lines: findings ? linesBeforeFeedback(findings) : [], suggestedTeam: findings?.suggestedTeam };
      const resolved = { ...digest, ...noted, created: now.created, team, named: namedIn(given.feedback?.get(now.id)) };
      return judge(pool.corpus, resolved, (key) => endings.get(key));
    };
    if (verdict.decision !== 'enqueued') {
      yield { ...replayed, hindsight: inHindsight(), note: async () => '' };
      continue;
    }
    const depsWith = (live: boolean): SearchDeps => ({
      ...given,
      past,
      jira: sourceAt(now.created, kept, source, live),
      maskedOf: (id) => (live ? undefined : kept.get(id)?.masked),
    });
    // No team is suggested if the ticket already has it, as this one does by now. So clear the fields that name a team.
    const unrouted = { ...reading, ticket: { ...reading.ticket, components: [], labels: [], values: new Map() } };
    const choice = await choose(depsWith(false), unrouted, pool);
    const fromHistory = await show(depsWith(false), reading, choice);
    const { findings } = await analyzeTicket(depsWith(false), reading, {
      site: source.site,
      fromHistory,
      pool,
      feedback,
    });
    const inFull = (askAnalyzer?: AnalysisOptions['askAnalyzer']): Promise<Analysis> =>
      analyzeInFull(depsWith(true), source, reading, choice, { askAnalyzer, pool, feedback });
    const note = async (): Promise<string> => toText((await inFull()).note);
    yield { ...replayed, findings, hindsight: inHindsight(findings), note, withAnalyzer: inFull };
  }
}
