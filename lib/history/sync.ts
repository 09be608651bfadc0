// Loading past tickets, and following their edits.

import { type Queryable, sql } from '../db/database.js';
import { dateLiteral, laterDateLiteral, newestFirstQuery } from '../jira/jql.js';
import { type Policy, teamFieldsOf } from '../policy/schema.js';
import { DAY, HOUR } from '../support/clock.js';
import { nextTurn } from '../support/event-loop.js';
import { isReadable } from '../ticket/ticket.js';
import { enqueue, PRIORITY } from '../worker/enqueue.js';
import { runTrial } from './calibration/run-trial.js';
import type { Trial } from './calibration/trial.js';
import type { HistoryDeps } from './deps.js';
import { saveLabels } from './rating-labels.js';
import { readEach, rememberTickets } from './remember.js';
import { historyDays, ticketHorizon } from './retention.js';
import { expireTickets, markTrialsStale, oldestKept, READ_VERSION, readUntried, saveTrials } from './store.js';

/** Search may show an edit this late. */
const SEARCH_LAG = HOUR;
/** This many trials take about as long as loading a page. */
const TRIALS_PER_STEP = 100;

interface Progress {
  project: string;
  /** Tickets read in this call. */
  read: number;
  /** How far through the period the pass is, from 0 to 1. */
  share: number;
  isFirstLoad: boolean;
}

/** The watched projects, and those that the policy searches too. */
export function storedProjects(watched: string[], policy: Policy): string[] {
  return [...new Set([...watched, ...(policy.similar?.projects ?? [])])];
}

/** Queues a new round over all projects, or the rest of one. The named queue lets one run at a time. */
export function syncLater(db: Queryable, projects?: string[]): Promise<void> {
  const job = { task: 'history', key: 'history', queueName: 'auto_oncall_history', priority: PRIORITY.history };
  return enqueue(db, [{ ...job, payload: { projects } }]);
}

/** Starts a pass over a project, or carries on with the one under way. Each page is saved before it is reported. */
async function* loadTickets(deps: HistoryDeps, project: string): AsyncGenerator<Progress> {
  const { db, jira, settings, clock } = deps;
  const days = historyDays(settings);
  const teamFields = teamFieldsOf(deps.policy);
  await db.query(sql`
    delete from auto_oncall_history_state
    where project_key = ${project} and (days < ${days} or read_version < ${READ_VERSION} or team_fields <> ${teamFields})`);
  const [pass] = await db.query<{ synced_at: Date | null; pass_started_at: Date; pass_reached: Date | null }>(sql`
    insert into auto_oncall_history_state as old (project_key, days, pass_started_at, read_version, team_fields)
    values (${project}, ${days}, ${new Date(clock())}, ${READ_VERSION}, ${teamFields})
    on conflict (project_key) do update
      set days = excluded.days, pass_started_at = coalesce(old.pass_started_at, excluded.pass_started_at)
    returning synced_at, pass_started_at, pass_reached`);
  if (!pass || days === 0) return;
  const isThisPass = sql`project_key = ${project} and pass_started_at = ${pass.pass_started_at}`;

  const { timeZone, clockSkewMs } = await jira.myself();
  const literal = (time: number): string => dateLiteral(time, settings.AUTO_ONCALL_JIRA_JQL_TIMEZONE, timeZone);
  const start = ticketHorizon(deps).getTime();
  let reached = pass.pass_reached?.getTime() ?? Infinity;
  // The extra filter is left out: it says which tickets need a note, and often excludes the resolved ones.
  const margin = SEARCH_LAG + Math.max(clockSkewMs, 0);
  const jql = newestFirstQuery(
    project,
    `created >= ${literal(start)}`,
    ...(pass.pass_reached ? [`created <= ${laterDateLiteral(reached, timeZone)}`] : []),
    ...(pass.synced_at ? [`updated >= ${literal(pass.synced_at.getTime() - margin)}`] : []),
  );
  let read = 0;
  for await (const page of jira.search(jql, { tolerant: true })) {
    const tickets = page.filter(isReadable);
    await saveLabels(db, tickets);
    await rememberTickets(deps, project, await readEach(tickets));
    read += tickets.length;
    const oldest = Math.min(...tickets.map(({ created }) => created));
    // Yield only after progress, or a caller that stops at each yield would reread this page for ever.
    if (oldest >= reached) continue;
    reached = oldest;
    await db.query(sql`update auto_oncall_history_state set pass_reached = ${new Date(reached)} where ${isThisPass}`);
    if (reached < ((await oldestKept(db, project))?.getTime() ?? 0)) break;
    const share = Math.max(0, Math.min(1, (clock() - reached) / (clock() - start)));
    yield { project, read, share, isFirstLoad: !pass.synced_at };
  }
  // A token that died on the way would look like the end of the results.
  await jira.myself();
  const oldest = await oldestKept(db, project);
  if (oldest) await expireTickets(db, oldest, project);
  if (!pass.synced_at) {
    // The trials so far had only a part of the past to search.
    await markTrialsStale(db, project);
    deps.past.relearn(project);
  }
  await db.query(sql`
    update auto_oncall_history_state set synced_at = pass_started_at, pass_started_at = null, pass_reached = null
    where ${isThisPass}`);
}

/** Tries the newest resolved tickets that have no trial yet. Only a watched project needs cut-offs. */
async function* runTrials({ db, past, settings }: HistoryDeps, projectKey: string): AsyncGenerator<undefined> {
  if (!settings.AUTO_ONCALL_PROJECTS.includes(projectKey)) return;
  for (;;) {
    const untried = await readUntried(db, projectKey, TRIALS_PER_STEP);
    if (untried.length === 0) return;
    const trials: { id: string; trial: Trial }[] = [];
    for (const ticket of untried) {
      await nextTurn();
      trials.push({ id: ticket.id, trial: await runTrial(past, { ...ticket, projectKey }) });
    }
    await saveTrials(db, trials);
    past.recalibrate(projectKey);
    if (untried.length < TRIALS_PER_STEP) return;
    yield;
  }
}

async function isPassUnderWay(db: Queryable, project: string): Promise<boolean> {
  const passes = await db.query(sql`
    select from auto_oncall_history_state where project_key = ${project} and pass_reached is not null`);
  return passes.length > 0;
}

/**
 * Brings a project's stored tickets and trials up to date, in steps. A caller may stop after any step, and the next
 * call goes on from there. A step of trials has no progress to report.
 */
export async function* syncProject(deps: HistoryDeps, project: string): AsyncGenerator<Progress | undefined> {
  // A long load takes many calls, and the notes in between need cut-offs too.
  if (await isPassUnderWay(deps.db, project)) yield* runTrials(deps, project);
  yield* loadTickets(deps, project);
  yield* runTrials(deps, project);
}

/** Removes the projects that are no longer searched. It waits a day, in case another worker still loads one. */
export async function dropOtherProjects({ db, clock, settings, policy }: HistoryDeps): Promise<void> {
  const unused = await db.query<{ project_key: string }>(sql`
    select project_key from auto_oncall_history_state
    where project_key <> all (${storedProjects(settings.AUTO_ONCALL_PROJECTS, policy)})
      and greatest(synced_at, pass_started_at, 'epoch') < ${new Date(clock() - DAY)}`);
  for (const { project_key: project } of unused) {
    await expireTickets(db, new Date(clock() + DAY), project);
    await db.query(sql`delete from auto_oncall_history_state where project_key = ${project}`);
  }
}

/** Shorter than a day by more than the time between two syncs, so that the check runs every day. */
const FULL_CHECK_EVERY = 23 * HOUR;

/** Whether it is time to ask Jira about every stored ticket of the project. */
export async function isFullCheckDue({ db, clock }: HistoryDeps, project: string): Promise<boolean> {
  const recent = await db.query(sql`
    select from auto_oncall_history_state where project_key = ${project} and checked_at > ${new Date(clock() - FULL_CHECK_EVERY)}`);
  return recent.length === 0;
}

export async function recordFullCheck({ db, clock }: HistoryDeps, project: string): Promise<void> {
  await db.query(
    sql`update auto_oncall_history_state set checked_at = ${new Date(clock())} where project_key = ${project}`,
  );
}

export async function countTickets(db: Queryable, project: string): Promise<number> {
  const [row] = await db.query<{ count: number }>(
    sql`select count(*)::int from auto_oncall_history where project_key = ${project}`,
  );
  return row?.count ?? 0;
}
