// The SQL of bursts. Detection reads its tickets from the history table.
import { json, type Queryable, sql } from '../../db/database.js';
import { DAY } from '../../support/clock.js';
import { BURST_WINDOW, type CountedBurst } from '../past.js';
import { MAX_RECENT } from './detector.js';
import type { Arrival, Burst } from './kinds.js';
import { DAYS_BACK, STEP, UsualRate } from './usual-rate.js';

const inMs = (column: string): ReturnType<typeof sql> => sql`(extract(epoch from ${sql.ident(column)}) * 1000)::float8`;

const BURST = sql`
  json_build_object(
    'kind', kind, 'openUntil', ${inMs('open_until')}, 'usualPerHour', usual_per_hour, 'tickets', tickets, 'reporters', reporters,
    'first', json_build_object('id', first_issue_id::text, 'key', first_issue_key, 'created', ${inMs('started_at')}))`;

/** Locks a project's bursts until the transaction ends. Two polls would otherwise open the same burst twice. */
export async function lockBursts(tx: Queryable, projectKey: string): Promise<void> {
  await tx.query(sql`select pg_advisory_xact_lock(hashtext('auto_oncall_bursts'), hashtext(${projectKey}))`);
}

/**
 * Returns a period's tickets, oldest first, with up to MAX_RECENT from the hour before and from the hour after. Tickets
 * of one burst share the same Burst object.
 */
export async function readArrivals(db: Queryable, projectKey: string, from: number, to: number): Promise<Arrival[]> {
  const ofProject = sql`select * from auto_oncall_history where project_key = ${projectKey}`;
  const rows = await db.query<Arrival>(sql`
    select issue_id as id, issue_key as key, ${inMs('created_at')} as created, terms_json as digest,
      (select json_strip_nulls(${BURST}) from auto_oncall_burst_tickets join auto_oncall_bursts using (first_issue_id)
       where issue_id = past.issue_id) as burst
    from (
      (${ofProject} and created_at between ${new Date(from)} and ${new Date(to)})
      union all
      (${ofProject} and created_at >= ${new Date(from - BURST_WINDOW)} and created_at < ${new Date(from)}
       order by created_at desc limit ${MAX_RECENT})
      union all
      (${ofProject} and created_at > ${new Date(to)} and created_at <= ${new Date(to + BURST_WINDOW)}
       order by created_at limit ${MAX_RECENT})
    ) as past
    order by created_at, issue_id`);
  const bursts = new Map(rows.flatMap(({ burst }) => (burst ? [[burst.first.id, burst]] : [])));
  return rows.map((row) => ({ ...row, burst: bursts.get(row.burst?.first.id ?? '') }));
}

/** Loads the ticket counts that give the usual rate at any time from `from` to `to`. */
export async function readUsualRate(db: Queryable, projectKey: string, from: number, to: number): Promise<UsualRate> {
  const rows = await db.query<{ step: number; tickets: number }>(sql`
    select floor(${inMs('created_at')} / ${STEP}) as step, count(*)::int as tickets from auto_oncall_history
    where project_key = ${projectKey}
      and created_at between ${new Date(from - (DAYS_BACK + 1) * DAY)} and ${new Date(to)}
    group by 1`);
  return new UsualRate(new Map(rows.map(({ step, tickets }) => [step, tickets])));
}

/** Saves the tickets that have joined bursts, and the current state of those bursts. Returns the new bursts. */
export async function saveJoined(tx: Queryable, projectKey: string, joined: Arrival[]): Promise<Burst[]> {
  const bursts = [...new Set(joined.flatMap(({ burst }) => burst ?? []))];
  const tickets = joined.map(({ id, burst, digest }) => ({ id, first: burst?.first.id, reporter: digest.reporter }));
  await tx.query(sql`
    insert into auto_oncall_burst_tickets (issue_id, first_issue_id, reporter)
    select * from jsonb_to_recordset(${json(tickets)}) as ticket (id bigint, first bigint, reporter int)`);
  const rows = bursts.map(({ first, kind, openUntil, usualPerHour }) => ({
    ...first,
    kind,
    until: openUntil,
    usual: usualPerHour,
  }));
  await tx.query(sql`
    insert into auto_oncall_bursts
      (first_issue_id, first_issue_key, project_key, kind, started_at, open_until, usual_per_hour, tickets, reporters)
    select id, key, ${projectKey}, kind, to_timestamp(created / 1000), to_timestamp(until / 1000), usual, tickets, reporters
    from jsonb_to_recordset(${json(rows)}) as burst (id bigint, key text, kind text, created float8, until float8, usual real),
      lateral (
        select count(*) as tickets, greatest(count(distinct reporter), 1) as reporters
        from auto_oncall_burst_tickets where first_issue_id = burst.id
      ) as counted
    on conflict (first_issue_id) do update set (kind, open_until, usual_per_hour, tickets, reporters) =
      (excluded.kind, excluded.open_until, excluded.usual_per_hour, excluded.tickets, excluded.reporters)`);
  return bursts.filter(({ first }) => joined.some(({ id }) => id === first.id));
}

/** The burst that a ticket is in. */
export async function readBurst(db: Queryable, issueId: string): Promise<CountedBurst | undefined> {
  const [row] = await db.query<{ burst: CountedBurst }>(sql`
    select json_strip_nulls(${BURST})::jsonb || jsonb_build_object(
      'isFirstKept', exists (select from auto_oncall_history where issue_id = first_issue_id)) as burst
    from auto_oncall_burst_tickets join auto_oncall_bursts using (first_issue_id) where issue_id = ${issueId}`);
  return row?.burst;
}

export async function readOpenBursts(db: Queryable, projects: string[], now: number): Promise<CountedBurst[]> {
  const rows = await db.query<{ burst: CountedBurst }>(sql`
    select json_strip_nulls(${BURST}) as burst from auto_oncall_bursts
    where open_until >= ${new Date(now)} and project_key = any (${projects}) order by started_at`);
  return rows.map(({ burst }) => burst);
}
