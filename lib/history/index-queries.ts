// The SQL that searches the index. Each query reads a bounded stretch of each term's postings.
import { type Queryable, type SQLQuery, sql } from '../db/database.js';
import { LIMITS, type PastTicket, type Scope } from './past.js';
import { hash } from './terms.js';
import type { Vector } from './vector.js';

export const PAST_TICKET = sql`
  issue_id as id, (extract(epoch from created_at) * 1000)::float8 as created, is_resolved as "isResolved",
  terms_json as digest`;

/** Returns terms as the index stores them. The salt is a project's key or a source's name, and keeps those apart. */
export function salted(vector: Vector, salt: string): { terms: number[]; weights: number[] } {
  return {
    terms: saltedTags([...vector.keys()], salt),
    weights: [...vector.values()].map((weight) => Number(weight.toFixed(3))),
  };
}

export function saltedTags(tags: number[], salt: string): number[] {
  const hashed = hash(salt);
  return tags.map((tag) => tag ^ hashed);
}

/** A scope, and the time before which no ticket is shown. */
export interface Window extends Scope {
  since: Date;
}

/** The newest `limit` postings of `wanted.term` within the window. */
function postings({ id, created, since }: Window, limit: number): SQLQuery {
  const until = new Date(created);
  return sql`
    select issue_id, weight from auto_oncall_history_terms
    where term = wanted.term and created_at between ${since} and ${until} and (created_at < ${until} or issue_id < ${id})
    order by created_at desc
    limit ${limit}`;
}

export function readOverlapping(db: Queryable, window: Window, vector: Vector): Promise<PastTicket[]> {
  const { terms, weights } = salted(vector, window.projectKey);
  return db.query<PastTicket>(sql`
    with scored as (
      select issue_id, sum(mine * weight) as overlap
      from unnest(${terms}::integer[], ${weights}::real[]) as wanted (term, mine),
        lateral (${postings(window, LIMITS.perTerm)}) as theirs
      group by issue_id
      order by overlap desc, issue_id desc
      limit ${LIMITS.overlapping}
    ),
    -- Weights drift as the corpus grows, so of tickets that overlap about as much, the newest come first.
    ranked as (
      select issue_id, is_resolved, row_number() over (
          partition by is_resolved order by round(overlap * ${LIMITS.overlapSteps}::int) desc, created_at desc
        ) as place
      from scored,
        -- The limit keeps the planner to one index lookup for each ticket.
        lateral (
          select created_at, is_resolved from auto_oncall_history
          where issue_id = scored.issue_id and project_key = ${window.projectKey}
          limit 1
        ) as past
    )
    select past.* from ranked,
      lateral (select ${PAST_TICKET} from auto_oncall_history where issue_id = ranked.issue_id limit 1) as past
    where place <= case when is_resolved then ${LIMITS.resolved}::int else ${LIMITS.open}::int end
    order by place`);
}

export async function readTagged(db: Queryable, window: Window, tags: number[], limit: number): Promise<PastTicket[]> {
  if (tags.length === 0) return [];
  return db.query<PastTicket>(sql`
    with tagged as (
      select distinct issue_id
      from unnest(${saltedTags(tags, window.projectKey)}::integer[]) as wanted (term),
        lateral (${postings(window, limit)}) as theirs
    )
    select past.* from tagged,
      -- Without the limit, a planner that has no statistics yet reads the whole project.
      lateral (
        select ${PAST_TICKET} from auto_oncall_history
        where issue_id = tagged.issue_id and project_key = ${window.projectKey}
        limit 1
      ) as past
    order by created desc, id`);
}

export async function countTagged(db: Queryable, window: Window, tags: number[]): Promise<number[]> {
  if (tags.length === 0) return [];
  const rows = await db.query<{ count: number }>(sql`
    select (select count(*)::int from (${postings(window, LIMITS.perTerm)}) as theirs) as count
    from unnest(${saltedTags(tags, window.projectKey)}::integer[]) with ordinality as wanted (term, place)
    order by place`);
  return rows.map(({ count }) => count);
}

export function readNewestIn(
  db: Queryable,
  { id, projectKey, created, since }: Window,
  limit: number,
): Promise<PastTicket[]> {
  return db.query<PastTicket>(sql`
    select ${PAST_TICKET} from auto_oncall_history
    where project_key = ${projectKey} and created_at between ${since} and ${new Date(created)}
      and (created_at < ${new Date(created)} or issue_id < ${id})
    order by created_at desc limit ${limit}`);
}

export async function readTitles(db: Queryable, projectKey: string, limit: number): Promise<string[]> {
  const rows = await db.query<{ summary: string }>(sql`
    select summary from auto_oncall_history where project_key = ${projectKey} order by created_at desc limit ${limit}`);
  return rows.map(({ summary }) => summary);
}
