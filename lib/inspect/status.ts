// What is happening, and what needs a person. Every query here is bounded by an index, except those of `countAll`.

import type { Context } from '../app/context.js';
import { loadPolicy } from '../app/policy.js';
import { readOpenBursts } from '../bursts/store.js';
import { describeAction, failingActions } from '../channels/store.js';
import { interval, type Queryable, sql } from '../db/database.js';
import { type Mode, readMode } from '../db/installation.js';
import { STILL_FAILED } from '../jobs/store.js';
import type { Burst } from '../note/findings.js';
import { DAY, MINUTE, SECOND } from '../support/clock.js';
import { messageOf } from '../support/errors.js';
import { oneLine, plural } from '../support/text.js';

interface ProjectStatus {
  key: string;
  /** The last poll that succeeded. */
  polledAt: Date | null;
  lastError: string | null;
  cursorAt: Date | null;
  /** The age of the newest decided ticket. It also grows on a quiet day. */
  cursorLagSeconds: number | null;
  historyLoaded: boolean;
}

export interface Attention {
  kind:
    | 'paused'
    | 'no_worker'
    | 'policy'
    | 'notify'
    | 'poll'
    | 'failed'
    | 'waiting'
    | 'stale'
    | 'error'
    | 'open_claim'
    | 'public_comment';
  issueKey?: string;
  problem: string;
  next: string;
}

export interface Status {
  mode: Mode;
  workers: { host: string; pid: number; startedAt: Date; seenAt: Date; policyProblem: string | null }[];
  projects: ProjectStatus[];
  /** In all. `attention` lists only the newest few of each kind. */
  pending: Record<'queued' | 'waiting' | 'failed' | 'stale' | 'error' | 'openClaims' | 'publicComments', number>;
  attention: Attention[];
  /** Those that are open. */
  bursts: (Omit<Burst, 'first'> & { firstKey: string })[];
}

const MAX_LISTED = 20;
/** Nothing marks a stale or unreadable ticket as seen, so it is listed for this long. */
const LISTED_FOR = 7 * DAY;
/** Shorter waits pass by themselves. The number is of tries, which reach half a minute apart. */
const LONG_WAIT = 20;
const POLL_OVERDUE = 5 * MINUTE;

const UNDECIDED = sql`
  from auto_oncall_tickets as ticket
  where decision in ('stale', 'error') and decided_at > now() - ${interval(LISTED_FOR)}
    and not exists (select from auto_oncall_ticket_jobs where issue_id = ticket.issue_id)`;

function readProjects({ db, settings }: Pick<Context, 'db' | 'settings'>): Promise<ProjectStatus[]> {
  return db.query<ProjectStatus>(sql`
    select project_key as key, polled_at as "polledAt", last_error as "lastError", cursor_at as "cursorAt",
      round(extract(epoch from now() - cursor_at))::float8 as "cursorLagSeconds", synced_at is not null as "historyLoaded"
    from unnest(${settings.AUTO_ONCALL_PROJECTS}::text[]) as project_key
    left join auto_oncall_poll_state using (project_key)
    left join auto_oncall_history_state using (project_key)
    order by project_key`);
}

async function countPending(db: Queryable): Promise<Status['pending']> {
  const [counts] = await db.query<Status['pending']>(sql`
    select * from (
      select count(*) filter (where status = 'queued')::int as queued, count(*) filter (where status = 'waiting')::int as waiting,
        count(*) filter (where ${STILL_FAILED})::int as failed
      from auto_oncall_ticket_jobs as job where status in ('queued', 'waiting', 'failed')
    ) as jobs, (
      select count(*) filter (where decision = 'stale')::int as stale, count(*) filter (where decision = 'error')::int as error
      ${UNDECIDED}
    ) as tickets, (
      select count(*) filter (where state = 'open')::int as "openClaims",
        count(*) filter (where state in ('to_delete', 'to_blank'))::int as "publicComments"
      from auto_oncall_comment_claims where state <> 'mapped'
    ) as claims`);
  return counts as Status['pending'];
}

/** The command that moves a failed job on. */
export function nextAfterFailure(issueKey: string, code: string | null): string {
  const retry = `auto-oncall retry ${issueKey}`;
  if (code === 'stale_comment') return `auto-oncall unlink ${issueKey} && ${retry}`;
  return code === 'not_internal' || code === 'jira_refused' ? `auto-oncall doctor && ${retry}` : retry;
}

/** After an automatic pause, going live with the cause unknown would make the next note public too. */
export function nextWhilePaused({ reason }: Mode): string {
  return reason ? 'auto-oncall doctor' : 'auto-oncall mode live';
}

/** How many of the tickets that need a person are not in `attention`. */
export function unlisted({ pending, attention }: Status): number {
  return (
    pending.failed +
    pending.stale +
    pending.error -
    attention.filter(({ kind }) => ['failed', 'stale', 'error'].includes(kind)).length
  );
}

async function ticketsNeedingAPerson({ db, settings }: Pick<Context, 'db' | 'settings'>): Promise<Attention[]> {
  const rows = await db.query<{ kind: Attention['kind']; key: string; code: string | null; problem: string }>(sql`
    (select case when state = 'open' then 'open_claim' else 'public_comment' end as kind,
        -- Read so, it works on a database that has yet to get the column.
        coalesce(to_jsonb(claim) ->> 'issue_key', issue_id) as key, null as code,
        case when state = 'open' then 'A POST got no clear answer. A worker looks for its comment, and posts again only after the settle time.'
          else 'Comment ' || public_comment_id || ' is public, and has not been withdrawn yet. Delete it in Jira.' end as problem
      from auto_oncall_comment_claims as claim
      where state in ('open', 'to_delete', 'to_blank')
        -- Every write has an open claim for a moment.
        and (claimed_at < now() - ${interval(settings.AUTO_ONCALL_JIRA_TIMEOUT_SECONDS * SECOND)}
          or not exists (select from auto_oncall_ticket_jobs where issue_id = claim.issue_id and status = 'queued'))
      order by state = 'open', claimed_at limit ${MAX_LISTED})
    union all
    (select status, issue_key, error_code, concat(error_code, ': ', detail) from auto_oncall_ticket_jobs as job
      where ${STILL_FAILED} order by id desc limit ${MAX_LISTED})
    union all
    (select status, issue_key, error_code, concat(error_code, ': ', detail) from auto_oncall_ticket_jobs
      where status = 'waiting' and waits >= ${LONG_WAIT} and error_code <> 'paused' order by id limit ${MAX_LISTED})
    union all
    (select decision, issue_key, null, concat('No note: ', reason, '.') ${UNDECIDED} order by decided_at desc limit ${MAX_LISTED})`);
  return rows.map(({ kind, key, code, problem }) => ({
    kind,
    issueKey: key,
    problem,
    next: ['failed', 'stale', 'error'].includes(kind) ? nextAfterFailure(key, code) : `auto-oncall explain ${key}`,
  }));
}

function troubles({ mode, workers, projects, pending }: Omit<Status, 'attention'>, now: number): Attention[] {
  const found: Attention[] = [];
  if (mode.mode === 'paused' || mode.reason) {
    const problem =
      `The write mode is ${mode.mode}, with ${plural(pending.waiting, 'job')} waiting. ${mode.reason ?? ''}`.trim();
    found.push({
      kind: 'paused',
      problem,
      next: nextWhilePaused(mode),
    });
  }
  const overdue = projects.filter(({ polledAt }) => now - (polledAt?.getTime() ?? 0) > POLL_OVERDUE);
  // `start --once` from cron leaves no worker behind, and needs none.
  if (workers.length === 0 && (overdue.length > 0 || pending.queued > 0)) {
    found.push({ kind: 'no_worker', problem: 'No worker is running.', next: 'auto-oncall start' });
  }
  for (const project of projects) {
    const isLate = workers.length > 0 && project.polledAt && overdue.includes(project);
    const why = project.lastError ?? (isLate && 'None has ended in the last five minutes.');
    if (why)
      found.push({ kind: 'poll', problem: `Polls of ${project.key} are failing. ${why}`, next: 'auto-oncall doctor' });
  }
  return found;
}

/** What the workers say of their policy files. With none to ask, or before their next beat, the file here tells. */
function brokenPolicies({ workers }: Pick<Status, 'workers'>, path: string | undefined): Attention[] {
  const problems = new Set(workers.flatMap(({ policyProblem }) => policyProblem ?? []));
  try {
    if (path && problems.size === 0) loadPolicy(path);
  } catch (error) {
    problems.add(messageOf(error));
  }
  return [...problems].map((problem) => ({
    kind: 'policy',
    problem: `Running workers keep their earlier policy, and a new one would not start. ${oneLine(problem)}`,
    next: 'auto-oncall doctor',
  }));
}

export async function readStatus(
  context: Pick<Context, 'db' | 'settings' | 'clock'>,
  policyPath = context.settings.AUTO_ONCALL_POLICY,
): Promise<Status> {
  const { db, clock } = context;
  const [mode, workers, projects, pending, tickets, open, actions] = await Promise.all([
    readMode(db),
    db.query<Status['workers'][number]>(sql`
      -- A process has a row for each of its pools.
      select host, pid, min(started_at) as "startedAt", max(seen_at) as "seenAt",
        -- Read so, it works on a database that has yet to get the column.
        max(to_jsonb(worker) ->> 'policy_problem') as "policyProblem"
      from auto_oncall_workers as worker
      where expires_at > now() and seen_at >= ${db.ownedSince ?? new Date(0)}
      group by host, pid order by 3`),
    readProjects(context),
    countPending(db),
    ticketsNeedingAPerson(context),
    readOpenBursts(db, context.settings.AUTO_ONCALL_PROJECTS, clock()),
    failingActions(db, DAY),
  ]);
  const bursts = open.map(({ kind, tickets, reporters, usualPerHour, first }) => ({
    ...{ kind, tickets, reporters, usualPerHour },
    since: new Date(first.created).toISOString(),
    firstKey: first.key,
  }));
  const untold = actions.map(
    (action): Attention => ({
      kind: 'notify',
      issueKey: action.key,
      problem: describeAction(action),
      next:
        action.kind === 'burst_message'
          ? 'auto-oncall doctor'
          : `auto-oncall doctor && auto-oncall retry ${action.key}`,
    }),
  );
  const status = { mode, workers, projects, pending, bursts };
  return {
    ...status,
    attention: [...troubles(status, clock()), ...brokenPolicies(status, policyPath), ...untold, ...tickets],
  };
}

/** Since the beginning. It reads both tables whole. */
export async function countAll(db: Queryable): Promise<Record<'decisions' | 'jobs', Record<string, number>>> {
  const [counts] = await db.query<Record<'decisions' | 'jobs', Record<string, number>>>(sql`
    select
      (select coalesce(jsonb_object_agg(decision, count), '{}')
        from (select decision, count(*) from auto_oncall_tickets group by 1) as counts) as decisions,
      (select coalesce(jsonb_object_agg(status, count), '{}')
        from (select status, count(*) from auto_oncall_ticket_jobs group by 1) as counts) as jobs`);
  return counts ?? { decisions: {}, jobs: {} };
}
