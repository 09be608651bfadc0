// Puts past tickets through the worker's gates and analysis, each as the desk stood when it came in.

import { type Analysis, type AnalysisOptions, analyzeTicket } from '../analysis/pipeline.js';
import type { Settings } from '../config/settings.js';
import { type Judged, judge } from '../feedback/hindsight.js';
import { linesBeforeFeedback } from '../feedback/lines.js';
import { type Feedback, namedIn } from '../feedback/store.js';
import { trialOf } from '../history/calibration/run-trial.js';
import { fieldInUse } from '../history/calibration/teams.js';
import { TRIALS } from '../history/calibration/trial.js';
import type { SearchDeps, TicketSource } from '../history/deps.js';
import type { Digest } from '../history/digest.js';
import { byAge } from '../history/past.js';
import { historyDays } from '../history/retention.js';
import { findPool, type Pool } from '../history/search/pool.js';
import { type Choice, choose, show } from '../history/similar.js';
import { hashAnswers, UsualAnswers } from '../history/usual-answers.js';
import { withExtras } from '../jira/extras.js';
import { toText } from '../note/document.js';
import type { Findings } from '../note/findings.js';
import { teamFieldsOf } from '../policy/schema.js';
import { applyGates } from '../poll/decide.js';
import type { Verdict } from '../poll/ledger.js';
import { MINUTE } from '../support/clock.js';
import { groupBy } from '../support/lists.js';
import { fold } from '../support/text.js';
import { type Reading, readingOf } from '../ticket/read.js';
import { richText } from '../ticket/rich-text.js';
import { type Ticket, valuesOf } from '../ticket/ticket.js';
import { ReplayHistory, resolvedAt, type Stored } from './replay-history.js';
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

/** Rewinds a ticket to its arrival: open, with no team, and without later replies. */
function asItCameIn({ settings, policy }: ReplayDeps, { ticket: today, masked }: Reading): Reading {
  const oldEnoughAt = today.created + settings.AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES * MINUTE;
  const later = today.remarks.filter(({ by, created = 0 }) => by === 'customer' && created > oldEnoughAt);
  const laterTexts = later.map(({ body }) => richText(body));
  const fields = today.fields.filter(({ name }) => !teamFieldsOf(policy).includes(fold(name)));
  const replies = today.replies.filter((reply) => !laterTexts.includes(reply));
  const ticket = { ...today, done: false, fields, replies };
  const isSameText = fields.length === today.fields.length && replies.length === today.replies.length;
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

/** The tickets that need a trial for the calibration: each project's, from well before its first judged one. */
function ticketsToTry(oldestFirst: Ticket[], isJudged: TicketSet['isJudged']): Set<Ticket> {
  return new Set(
    groupBy(oldestFirst, ({ projectKey }) => projectKey).flatMap((tickets) => {
      const first = tickets.findIndex(isJudged);
      return first < 0 ? [] : tickets.slice(Math.max(0, first - 2 * TRIALS));
    }),
  );
}

interface Scene {
  deps: ReplayDeps;
  source: TicketSet;
  history: ReplayHistory;
}

/** Gates and analyses one ticket, which `reading` has as it came in. */
async function replayOne(
  { deps, source, history }: Scene,
  reading: Reading,
  pool: Pool,
): Promise<Omit<Replayed, 'team' | 'hindsight'>> {
  const verdict = applyGates(deps.policy, reading, false);
  if (verdict.decision !== 'enqueued') return { ...verdict, ...reading, note: async () => '' };

  const depsWith = (live: boolean): SearchDeps => ({
    ...deps,
    past: history.past,
    jira: sourceAt(reading.ticket.created, history.byId, source, live),
    maskedOf: (id) => (live ? undefined : history.byId.get(id)?.masked),
  });
  const offline = depsWith(false);
  const feedback = async (ids: string[]): Promise<Feedback[]> => ids.flatMap((id) => deps.feedback?.get(id) ?? []);
  // No team is suggested if the ticket already has it, as this one does by now. So clear the fields that name a team.
  const unrouted = { ...reading, ticket: { ...reading.ticket, components: [], labels: [], values: new Map() } };
  const choice = await choose(offline, unrouted, pool);
  const fromHistory = await show(offline, reading, choice);
  const { findings } = await analyzeTicket(offline, reading, { site: source.site, fromHistory, pool, feedback });
  const withAnalyzer = (askAnalyzer?: AnalysisOptions['askAnalyzer']): Promise<Analysis> =>
    analyzeInFull(depsWith(true), source, reading, choice, { askAnalyzer, pool, feedback });
  return { ...verdict, ...reading, findings, withAnalyzer, note: async () => toText((await withAnalyzer()).note) };
}

function hindsightOf(
  { deps, history }: Scene,
  { ticket, final }: Stored,
  pool: Pool,
  { findings, team }: Replayed,
): Judged {
  const resolved = {
    ...final,
    created: ticket.created,
    lines: findings ? linesBeforeFeedback(findings) : [],
    suggestedTeam: findings?.suggestedTeam,
    team: team?.name,
    named: namedIn(deps.feedback?.get(ticket.id)),
  };
  return judge(pool.corpus, resolved, (key) => history.byKey.get(key)?.final);
}

/** Yields the judged tickets, oldest first. `onProgress` gets the share of all tickets that has been replayed. */
export async function* replay(
  deps: ReplayDeps,
  source: TicketSet,
  onProgress?: (share: number) => void,
): AsyncGenerator<Replayed> {
  const { policy, settings } = deps;
  const tickets = withoutDefaults(source.tickets).sort(byAge);
  const judged = new Set(source.tickets.filter(source.isJudged).map(({ id }) => id));
  const tried = ticketsToTry(tickets, ({ id }) => judged.has(id));
  const teamFields = teamFieldsByProject(tickets, teamFieldsOf(policy));
  const history = new ReplayHistory(policy, historyDays(settings), tickets);
  const scene = { deps, source, history };

  for (const [index, ticket] of tickets.entries()) {
    onProgress?.(index / tickets.length);
    const { id, projectKey, created, done } = ticket;
    const today = readingOf(ticket);
    const stored = history.add(today);
    const field = teamFields.get(projectKey);
    const team = field && stored?.final.teams?.[field];
    const isTried = tried.has(ticket) && done && Boolean(team || stored?.final.replies?.length);
    if (!judged.has(id) && !isTried) continue;

    const reading = asItCameIn(deps, today);
    const query =
      stored && reading.masked === today.masked ? { id, projectKey, created, digest: stored.open } : undefined;
    const pool = await findPool({ past: history.past, policy }, reading, query);
    if (stored && done) stored.trial = trialOf(pool, stored.final);
    if (!judged.has(id)) continue;

    const replayed = { ...(await replayOne(scene, reading, pool)), team: team ? { name: team, field } : undefined };
    yield { ...replayed, hindsight: stored && done ? hindsightOf(scene, stored, pool, replayed) : undefined };
  }
}
