// The steps of every analysis: gather, advise, compose. Jobs, dry runs and backtests all use them.

import { type OnCall, ScheduleUnavailable } from '../channels/schedules.js';
import { adviceAfter, type FeedbackSource, withLessons } from '../feedback/lessons.js';
import { readFeedback } from '../feedback/store.js';
import { findPool, type Pool } from '../history/search/pool.js';
import { choose, type FromHistory, type SearchOptions, show } from '../history/similar.js';
import type { Jira } from '../jira/client.js';
import type { AnalyzerResult } from '../note/advice.js';
import { composeNote, type NoteSite } from '../note/compose.js';
import type { Document } from '../note/document.js';
import { examine } from '../note/examine.js';
import type { Evidence, Findings } from '../note/findings.js';
import { withEarlier } from '../note/refresh.js';
import type { Policy } from '../policy/schema.js';
import type { Logger } from '../support/log.js';
import { fold } from '../support/text.js';
import type { Reading } from '../ticket/read.js';
import type { Question } from './advise.js';
import { deskLanguageOf, offerPool, type PoolDeps, withPicks } from './pool.js';

/** A dry run may have no database, and so no history. */
export type AnalysisDeps = { policy: Policy; log: Logger; onCall?: OnCall } & (PoolDeps | { past?: undefined });

export interface AnalysisOptions extends SearchOptions {
  site: NoteSite;
  /** A backtest asks no source and no analyser. */
  askSources?(pool?: Pool): Promise<Evidence[]>;
  askAnalyzer?(question: Question): Promise<AnalyzerResult | undefined>;
  /** The findings of the ticket's last note. They fill in for whatever fails now. */
  earlier?: Findings | null;
  /** These two are used in place of a search, if the history has been searched already. */
  pool?: Pool;
  fromHistory?: FromHistory;
  /** Used in place of the database's feedback. */
  feedback?: FeedbackSource;
}

export interface Analysis {
  findings: Findings;
  advice?: AnalyzerResult;
  note: Document;
}

/** Returns who is on call for the scenario. An unreadable schedule only logs a warning, so the note is not delayed. */
async function namesOnCall({ policy, log, onCall }: AnalysisDeps, scenario: string): Promise<string[] | undefined> {
  const name = policy.scenarios.find((one) => fold(one.name) === fold(scenario))?.escalate?.schedule;
  const schedule = policy.schedules.get(name ?? '');
  if (!name || !schedule || !onCall) return undefined;
  try {
    const people = await onCall.peopleOn(name, schedule);
    const names = people.flatMap(({ displayName }) => displayName ?? []);
    return names.length > 0 || people.length === 0 ? names : undefined;
  } catch (error) {
    if (!(error instanceof ScheduleUnavailable)) throw error;
    log.warn(`The note does not say who is on call. ${error.message}`);
    return undefined;
  }
}

async function searchHistory(
  deps: AnalysisDeps,
  reading: Reading,
  pool: Pool | undefined,
  options: SearchOptions,
): Promise<FromHistory> {
  if (!deps.past || !pool || deps.settings.AUTO_ONCALL_HISTORY_DAYS === 0) return { similar: [] };
  return show(deps, reading, await choose(deps, reading, pool, options), options);
}

/** Gathers all the findings that need no model. */
async function gather(
  deps: AnalysisDeps,
  reading: Reading,
  pool: Pool | undefined,
  options: AnalysisOptions,
): Promise<Findings> {
  const { ticket, masked } = reading;
  const examined = examine(deps.policy, masked);
  const [onCall, fromHistory, evidence = []] = await Promise.all([
    namesOnCall(deps, examined.scenario),
    options.fromHistory ?? searchHistory(deps, reading, pool, options),
    options.askSources?.(pool),
  ]);
  // What seems to be missing may be in a field that failed to load.
  const missing = ticket.partial ? [] : examined.missing;
  const findings = { ...examined, missing, onCall, ...fromHistory, evidence };
  const isPartMissing = ticket.partial || Boolean(ticket.lacksExtras);
  return withEarlier(findings, options.earlier ?? null, { isPartMissing });
}

/** People have the last word, over the search and the analyser alike. */
async function withFeedback(
  deps: AnalysisDeps,
  reading: Reading,
  findings: Findings,
  { pool, feedback }: Pick<AnalysisOptions, 'pool' | 'feedback'>,
): Promise<Findings> {
  if (!deps.past) return findings;
  const { db } = deps;
  const source = feedback ?? (db && ((ids: string[]) => readFeedback(db, ids)));
  return source ? withLessons(deps, reading, findings, { source, pool }) : findings;
}

export async function analyzeTicket(deps: AnalysisDeps, reading: Reading, options: AnalysisOptions): Promise<Analysis> {
  const { ticket, masked } = reading;
  const pool = options.pool ?? (deps.past && !options.fromHistory ? await findPool(deps, reading) : undefined);
  const gathered = await gather(deps, reading, pool, options);
  const advice = await options.askAnalyzer?.({
    key: ticket.key,
    ticket: masked,
    findings: gathered,
    offer: async (words) => (deps.past && pool ? offerPool(deps, reading, pool, gathered, words) : []),
    deskLanguage: async () => (deps.past ? deskLanguageOf(deps, ticket.projectKey) : 'English'),
  });
  const picked = advice && deps.past ? await withPicks(deps, reading, gathered, advice) : gathered;
  const findings = await withFeedback(deps, reading, picked, { ...options, pool });
  const kept = advice && adviceAfter(findings, advice);
  return { findings, advice: kept, note: composeNote(findings, kept, options.site) };
}

export async function noteSiteOf(jira: Jira): Promise<NoteSite> {
  return { timeZone: (await jira.site()).account.timeZone, link: (key) => jira.link(key) };
}
