// The SQL of each project's filter, floor (the time from which tickets are watched) and cursor (how far polls have
// got).

import type { Settings } from '../config/settings.js';
import { interval, type Queryable, sql } from '../db/database.js';
import { cleanFilter } from '../jira/jql.js';
import { CLOCK_TOLERANCE } from '../jira/site.js';
import { MINUTE } from '../support/clock.js';
import type { PollDeps } from './deps.js';

export type ProjectDeps = Pick<PollDeps, 'db' | 'settings' | 'clock' | 'log'>;

export interface ProjectState {
  key: string;
  cursor: Date;
  floor: Date;
  staleBefore: Date | null;
  followedAt: Date | null;
  followedRules: string | null;
  acceptedAt: Date | null;
  /** Whether the last poll succeeded with the current filter. */
  isScopeConfirmed: boolean;
  isFailing: boolean;
  wasPolled: boolean;
  /** The floor was read off this machine's clock, and no poll has compared that with Jira's. */
  isFloorUnchecked: boolean;
}

const PROJECT_STATE = sql`
  project_key as key, cursor_at as cursor, floor_at as floor, stale_before as "staleBefore", followed_at as "followedAt",
  followed_rules as "followedRules",
  accepted_at as "acceptedAt", accepted_jql is not distinct from configured_jql and last_error is null as "isScopeConfirmed",
  last_error is not null as "isFailing", polled_at is not null as "wasPolled",
  polled_at is null and floor_at = configured_at as "isFloorUnchecked"`;

/** Sets each project's floor, and returns their states. Call before any Jira request, so an outage loses nothing. */
export async function openProjects(
  { db, settings, clock }: ProjectDeps,
  keys = settings.AUTO_ONCALL_PROJECTS,
): Promise<ProjectState[]> {
  const now = new Date(clock());
  const startAt = settings.AUTO_ONCALL_START_AT === undefined ? null : new Date(settings.AUTO_ONCALL_START_AT);
  return db.query<ProjectState>(sql`
    insert into auto_oncall_poll_state as old (project_key, floor_at, cursor_at, configured_jql, configured_at)
    select key, floor, floor, ${cleanFilter(settings.AUTO_ONCALL_JQL)}, ${now}
    from unnest(${keys.toSorted()}::text[]) as key,
      -- Only a database's first poll is backdated: a forgotten START_AT must not flood a project that is added later.
      coalesce(
        (select ${startAt}::timestamptz where not exists (select from auto_oncall_poll_state where polled_at is not null)),
        ${now}
      ) as floor
    on conflict (project_key) do update set
      floor_at = greatest(old.floor_at, ${startAt}),
      cursor_at = greatest(old.cursor_at, ${startAt}),
      configured_at = case when old.configured_jql = excluded.configured_jql then old.configured_at else ${now} end,
      configured_jql = excluded.configured_jql
    returning ${PROJECT_STATE}`);
}

export async function readProject(deps: ProjectDeps, key: string): Promise<ProjectState> {
  const [project] = await openProjects(deps, [key]);
  return project as ProjectState;
}

/** Moves a floor that a wrong clock has set to Jira's time. A floor that is too late would silently lose tickets. */
export async function correctFloor(
  deps: ProjectDeps,
  project: ProjectState,
  clockSkewMs: number,
): Promise<ProjectState> {
  const { db, clock, log } = deps;
  const now = clock() - clockSkewMs;
  const shifted = project.floor.getTime() - (project.isFloorUnchecked ? clockSkewMs : 0);
  // The clock may have been corrected since. If no poll has succeeded, watching began no later than this process did.
  const latest = project.isFloorUnchecked ? Math.round(now - performance.now()) : now;
  const floor = new Date(shifted > now + CLOCK_TOLERANCE ? latest : shifted);
  if (floor.getTime() === project.floor.getTime()) return project;

  const [corrected] = await db.query<ProjectState>(sql`
    update auto_oncall_poll_state
    set floor_at = ${floor}, cursor_at = case when cursor_at = floor_at then ${floor} else cursor_at end
    where project_key = ${project.key} and floor_at = ${project.floor}
    returning ${PROJECT_STATE}`);
  log.warn(`This machine's clock is or was wrong. By Jira's, ${project.key} is watched from ${floor.toISOString()}.`);
  return corrected ?? readProject(deps, project.key);
}

/** Whether a project that is not failing has had no poll for `limitMs`. */
export async function isPollOverdue(db: Queryable, keys: string[], limitMs: number): Promise<boolean> {
  const overdue = await db.query(sql`
    select from auto_oncall_poll_state where project_key = any (${keys}) and last_error is null and polled_at < now() - ${interval(limitMs)}`);
  return overdue.length > 0;
}

/** Returns a warning if AUTO_ONCALL_START_AT is earlier than the project's floor, and so has no effect. */
export function startAtWarning(
  { AUTO_ONCALL_START_AT: startAt = Infinity }: Pick<Settings, 'AUTO_ONCALL_START_AT'>,
  projectKey: string,
  floor: Date,
): string | undefined {
  if (startAt >= floor.getTime()) return undefined;
  return `AUTO_ONCALL_START_AT cannot lower the floor of ${projectKey}, which is ${floor.toISOString()}. For older tickets, use \`auto-oncall retry\`.`;
}

/** Call once Jira has accepted the project and the filter. If that filter is a new one, older tickets become stale. */
export async function acceptFilter(
  { db, settings, clock }: ProjectDeps,
  projectKey: string,
  clockSkewMs: number,
): Promise<ProjectState> {
  // A ticket younger than this may be undecided simply because it was under the minimum age, or not yet searchable.
  const grace = (settings.AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES + settings.AUTO_ONCALL_POLL_OVERLAP_MINUTES) * MINUTE;
  const filter = cleanFilter(settings.AUTO_ONCALL_JQL);
  const [project] = await db.query<ProjectState>(sql`
    update auto_oncall_poll_state
    set accepted_jql = ${filter}, accepted_at = ${new Date(clock())},
      stale_before = case when accepted_jql <> ${filter} then configured_at - ${interval(grace + clockSkewMs)} else stale_before end
    where project_key = ${projectKey}
    returning ${PROJECT_STATE}`);
  return project as ProjectState;
}

export async function recordPoll(db: Queryable, keys: string[], error: string | undefined): Promise<void> {
  await db.query(sql`
    update auto_oncall_poll_state
    set last_error = ${error ?? null}, polled_at = ${error === undefined ? sql`now()` : sql`polled_at`}
    where project_key = any (${keys})`);
}

/** The cursor only moves forward. */
export async function advanceCursor(tx: Queryable, projectKey: string, to: number): Promise<void> {
  await tx.query(sql`
    update auto_oncall_poll_state set cursor_at = greatest(cursor_at, ${new Date(to)}) where project_key = ${projectKey}`);
}

export async function recordFollowed(db: Queryable, projectKey: string, at: number, rules: string): Promise<void> {
  await db.query(sql`
    update auto_oncall_poll_state set followed_at = ${new Date(at)}, followed_rules = ${rules} where project_key = ${projectKey}`);
}
