// Reads the data for `status`. Every query here is bounded by an index, except those of `countAll`.

import { readSourceFailures } from '../../analysis/sources/failures.js';
import type { Context } from '../../app/context.js';
import { type Queryable, sql } from '../../db/database.js';
import { readMode, wasShadowBeforePause } from '../../db/installation.js';
import { readOpenBursts } from '../../history/bursts/store.js';
import { STILL_FAILED } from '../../jobs/store.js';
import type { Burst } from '../../note/findings.js';
import { type Attention, attentionOf } from './attention.js';
import { readProblems, UNHANDLED_TICKETS } from './problems.js';
import type { ProjectStatus, State } from './state.js';

export interface Status extends State {
  asOf: Date;
  attention: Attention[];
  /** The open bursts. */
  bursts: (Omit<Burst, 'first'> & { firstKey: string; firstId: string })[];
}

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
      ${UNHANDLED_TICKETS}
    ) as tickets, (
      select count(*) filter (where state = 'open')::int as "openClaims",
        count(*) filter (where state in ('to_delete', 'to_blank'))::int as "publicComments"
      from auto_oncall_comment_claims where state <> 'mapped'
    ) as claims`);
  return counts as Status['pending'];
}

export async function readStatus(
  context: Pick<Context, 'db' | 'settings' | 'clock'>,
  policyPath = context.settings.AUTO_ONCALL_POLICY,
): Promise<Status> {
  const { db, clock } = context;
  const [mode, workers, projects, pending, problems, sourceFailures, open] = await Promise.all([
    readMode(db),
    db.query<Status['workers'][number]>(sql`
      -- A process has a row for each of its pools.
      select host, pid, min(started_at) as "startedAt", max(seen_at) as "seenAt",
        max(policy_problem) as "policyProblem"
      from auto_oncall_workers
      where expires_at > now() and seen_at >= ${db.ownedSince ?? new Date(0)}
      group by host, pid order by 3`),
    readProjects(context),
    countPending(db),
    readProblems(context),
    readSourceFailures(db),
    readOpenBursts(db, context.settings.AUTO_ONCALL_PROJECTS, clock()),
  ]);
  const bursts = open.map(({ kind, tickets, reporters, usualPerHour, first }) => ({
    ...{ kind, tickets, reporters, usualPerHour },
    since: new Date(first.created).toISOString(),
    firstKey: first.key,
    firstId: first.id,
  }));
  const state = { mode, workers, projects, pending };
  const wasShadow = mode.mode === 'paused' && (await wasShadowBeforePause(db));
  const settings = { ...context.settings, AUTO_ONCALL_POLICY: policyPath };
  const attention = attentionOf({ ...state, wasShadow, sourceFailures }, problems, settings, clock());
  return { asOf: new Date(clock()), ...state, bursts, attention };
}

/** Counts all decisions and jobs ever recorded. This scans both tables in full. */
export async function countAll(db: Queryable): Promise<Record<'decisions' | 'jobs', Record<string, number>>> {
  const [counts] = await db.query<Record<'decisions' | 'jobs', Record<string, number>>>(sql`
    select
      (select coalesce(jsonb_object_agg(decision, count), '{}')
        from (select decision, count(*) from auto_oncall_tickets group by 1) as counts) as decisions,
      (select coalesce(jsonb_object_agg(status, count), '{}')
        from (select status, count(*) from auto_oncall_ticket_jobs group by 1) as counts) as jobs`);
  return counts ?? { decisions: {}, jobs: {} };
}
