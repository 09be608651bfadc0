// The SQL of the history: the searchable copy of past tickets.

import type { Settings } from '../config/settings.js';
import { type Database, type Queryable, type SQLQuery, sql } from '../db/database.js';
import { type Clock, DAY } from '../support/clock.js';
import type { Ticket } from '../ticket/ticket.js';
import type { Corpus } from './corpus.js';
import type { Digest } from './digest.js';
import { BURST_WINDOW, LIMITS, type Past, type PastTicket, type Query } from './past.js';
import { hash, type Terms } from './terms.js';

/** Returns a ticket's key terms as the index stores them, salted with the project so that projects stay apart. */
function keyTerms(corpus: Corpus, terms: Terms, projectKey: string): { terms: number[]; weights: number[] } {
  const salt = hash(projectKey);
  const weights = corpus.keyTerms(terms);
  return {
    terms: [...weights.keys()].map((term) => term ^ salt),
    weights: [...weights.values()].map((weight) => Number(weight.toFixed(3))),
  };
}

/** Returns the retention cut-off. No ticket created before it is kept or shown. */
export function horizon({
  settings,
  clock,
}: {
  settings: Pick<Settings, 'AUTO_ONCALL_HISTORY_DAYS'>;
  clock: Clock;
}): Date {
  return new Date(clock() - settings.AUTO_ONCALL_HISTORY_DAYS * DAY);
}

/** Removes the tickets whose ids are in the SQL array `which`, and returns how many. */
async function remove(db: Queryable, which: SQLQuery): Promise<number> {
  const [row] = await db.query<{ count: number }>(sql`
    with gone as (
      delete from auto_oncall_history where issue_id = any (${which}) returning issue_id, created_at, key_terms
    ),
    terms as (
      delete from auto_oncall_history_terms
      where (term, created_at, issue_id) in (select unnest(key_terms), created_at, issue_id from gone)
    )
    select count(*)::int from gone`);
  return row?.count ?? 0;
}

export async function removeTickets(db: Queryable, ids: string[]): Promise<void> {
  if (ids.length > 0) await remove(db, sql`${ids}::bigint[]`);
}

/** Removes the tickets created before `before`, in batches so that no statement runs long. */
export async function expireTickets(db: Queryable, before: Date): Promise<void> {
  const expired = sql`array(select issue_id from auto_oncall_history where created_at < ${before} limit 1000)`;
  while ((await remove(db, expired)) > 0);
}

/** Increase this when tickets are read or masked differently, so that the stored ones are loaded again. */
export const READ_VERSION = 4;

interface Stored {
  id: string;
  updated: Date;
  version: number;
  extra: Terms['extra'] | null;
  teams: Digest['teams'] | null;
}

export async function readStored(db: Queryable, ids: string[]): Promise<Map<string, Stored>> {
  const rows = await db.query<Stored>(sql`
    select issue_id as id, updated_at as updated, read_version as version, terms_json -> 'extra' as extra,
      terms_json -> 'teams' as teams
    from auto_oncall_history where issue_id = any (${ids})`);
  return new Map(rows.map((row) => [row.id, row]));
}

export interface Entry {
  ticket: Ticket;
  summary: string;
  content: Digest;
}

/** Removes the tickets in `outdated` and adds the entries, in one transaction. */
export async function replaceTickets(
  { db, past, clock }: { db: Database; past: Past; clock: Clock },
  projectKey: string,
  outdated: string[],
  entries: Entry[],
): Promise<void> {
  const { corpus } = await past.stats(projectKey);
  for (const { ticket, content } of entries) corpus.add(ticket.id, content, ticket.created > clock() - BURST_WINDOW);
  const rows = entries.map(({ ticket: { id, key, done, created, updated }, summary, content }) => ({
    id,
    key,
    summary,
    done,
    created: new Date(created),
    updated: new Date(updated),
    content,
    ...keyTerms(corpus, content, projectKey),
  }));
  await db.transaction(async (tx) => {
    // The poller and the loader may bring the same tickets at the same time.
    await tx.query(sql`select pg_advisory_xact_lock(hashtext('auto_oncall_history'), ${hash(projectKey)})`);
    await removeTickets(tx, outdated);
    await tx.query(sql`
      with ticket as (
        select * from json_to_recordset(${JSON.stringify(rows)}::json) as ticket (
          id bigint, key text, summary text, done boolean, created timestamptz, updated timestamptz, content json,
          terms integer[], weights real[])
      ),
      added as (
        insert into auto_oncall_history
          (issue_id, issue_key, project_key, summary, is_resolved, created_at, updated_at, terms_json, key_terms,
            read_version)
        select id, key, ${projectKey}, summary, done, created, updated, content, terms, ${READ_VERSION} from ticket
        on conflict do nothing
        returning issue_id as id
      )
      insert into auto_oncall_history_terms (term, created_at, issue_id, weight)
      select term, created, id, weight from ticket join added using (id), unnest(terms, weights) as key_term (term, weight)
      on conflict do nothing`);
  });
}

const CREATED = sql`(extract(epoch from created_at) * 1000)::float8 as created`;
const PAST_TICKET = sql`issue_id as id, ${CREATED}, is_resolved as "isResolved", terms_json as digest`;

export function readNewest(db: Queryable, projectKey: string, limit: number): Promise<PastTicket[]> {
  return db.query<PastTicket>(sql`
    select ${PAST_TICKET} from auto_oncall_history where project_key = ${projectKey} order by created_at desc limit ${limit}`);
}

/** Looks only among the newest 4 × `limit` tickets, so that a project with few resolved tickets is not read whole. */
export function readNewestResolved(db: Queryable, projectKey: string, limit: number): Promise<PastTicket[]> {
  return db.query<PastTicket>(sql`
    select ${PAST_TICKET}
    from (select * from auto_oncall_history where project_key = ${projectKey} order by created_at desc limit ${4 * limit}) as newest
    where is_resolved order by created_at desc, issue_id desc limit ${limit}`);
}

/** Earlier tickets of the same project whose key terms overlap the ticket's by at least `overlap`. */
export function findCandidates(
  db: Queryable,
  ticket: Query,
  corpus: Corpus,
  { overlap, since }: { overlap: number; since: Date },
): Promise<PastTicket[]> {
  const key = keyTerms(corpus, ticket.digest, ticket.projectKey);
  const created = new Date(ticket.created);
  return db.query<PastTicket>(sql`
    with scored as (
      select issue_id, sum(mine * weight) as overlap
      from unnest(${key.terms}::integer[], ${key.weights}::real[]) as wanted (term, mine),
        lateral (
          select issue_id, weight from auto_oncall_history_terms
          where term = wanted.term and created_at between ${since} and ${created}
            and (created_at < ${created} or issue_id < ${ticket.id})
          order by created_at desc
          limit ${LIMITS.perTerm}
        ) as theirs
      group by issue_id
      having sum(mine * weight) >= ${overlap}
      order by overlap desc, issue_id desc
      limit ${LIMITS.overlapping}
    ),
    -- Weights drift as the corpus grows, so of tickets that overlap about as much, the newest come first.
    ranked as (
      select *, row_number() over (
          partition by is_resolved order by round(overlap * ${LIMITS.overlapSteps}::int) desc, created_at desc
        ) as place
      from scored,
        lateral (
          select created_at, is_resolved, terms_json
          from auto_oncall_history where issue_id = scored.issue_id and project_key = ${ticket.projectKey}
          limit 1
        ) as past
    )
    select ${PAST_TICKET} from ranked
    where place <= ${LIMITS.perKind}`);
}
