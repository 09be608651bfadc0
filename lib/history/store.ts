// The SQL of the history: the searchable copy of past tickets.

import { type Database, json, type Queryable, type SQLQuery, sql } from '../db/database.js';
import type { Clock } from '../support/clock.js';
import type { Ticket } from '../ticket/ticket.js';
import { TRIALS, type Trial, type Tried } from './calibration/trial.js';
import type { Digest } from './digest.js';
import { PAST_TICKET, salted } from './index-queries.js';
import { BURST_WINDOW, type Past, type PastTicket } from './past.js';
import { postingsOf } from './postings.js';
import { MAX_TICKETS } from './retention.js';
import { hash, type Terms } from './terms.js';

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
export async function expireTickets(db: Queryable, before: Date, projectKey?: string): Promise<void> {
  const inProject = projectKey ? sql`and project_key = ${projectKey}` : sql``;
  const expired = sql`array(select issue_id from auto_oncall_history where created_at < ${before} ${inProject} limit 1000)`;
  while ((await remove(db, expired)) > 0);
}

/** If the project has MAX_TICKETS tickets or more, returns the creation time of the oldest that is to be kept. */
export async function oldestKept(db: Queryable, projectKey: string): Promise<Date | undefined> {
  const [row] = await db.query<{ created_at: Date }>(sql`
    select created_at from auto_oncall_history where project_key = ${projectKey}
    order by created_at desc offset ${MAX_TICKETS - 1} limit 1`);
  return row?.created_at;
}

/** Increase this when text is read or masked differently, so that stored tickets and articles are loaded again. */
export const READ_VERSION = 7;

interface Stored {
  id: string;
  updated: Date;
  version: number;
  extra: Terms['extra'] | null;
  names: Terms['names'] | null;
  teams: Digest['teams'] | null;
}

export async function readStored(db: Queryable, ids: string[]): Promise<Map<string, Stored>> {
  const rows = await db.query<Stored>(sql`
    select issue_id as id, updated_at as updated, read_version as version, terms_json -> 'extra' as extra,
      terms_json -> 'names' as names, terms_json -> 'teams' as teams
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
    ...salted(postingsOf(corpus, content), projectKey),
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

export function readNewest(db: Queryable, projectKey: string, limit: number): Promise<PastTicket[]> {
  return db.query<PastTicket>(sql`
    select ${PAST_TICKET} from auto_oncall_history where project_key = ${projectKey} order by created_at desc limit ${limit}`);
}

export type TitledTicket = PastTicket & { key: string; summary: string };

/** The newest `limit` tickets since a time. Their titles are not rechecked. */
export function readSince(db: Queryable, projectKey: string, since: Date, limit: number): Promise<TitledTicket[]> {
  return db.query<TitledTicket>(sql`
    select ${PAST_TICKET}, issue_key as key, summary from auto_oncall_history
    where project_key = ${projectKey} and created_at >= ${since} order by created_at desc, issue_id desc limit ${limit}`);
}

/** The resolved tickets that are tried. It looks only so far back that a project with few of them is not read whole. */
function toTry(projectKey: string): SQLQuery {
  return sql`(
    select * from (
      select * from auto_oncall_history where project_key = ${projectKey} order by created_at desc limit ${20 * TRIALS}
    ) as newest
    where is_resolved order by created_at desc, issue_id desc limit ${TRIALS}
  ) as resolved`;
}

export function readTried(db: Queryable, projectKey: string): Promise<Tried[]> {
  return db.query<Tried>(
    sql`select terms_json -> 'teams' as teams, trial_json as trial from ${toTry(projectKey)} order by created_at desc`,
  );
}

/** The ids of the newest resolved tickets that a team had. */
export async function readTakenBy(db: Queryable, projectKey: string, field: string, team: string): Promise<string[]> {
  const rows = await db.query<{ id: string }>(sql`
    select issue_id as id from auto_oncall_history
    where project_key = ${projectKey} and is_resolved and terms_json -> 'teams' ->> ${field} = ${team}
    order by created_at desc limit 5`);
  return rows.map(({ id }) => id);
}

export function readUntried(db: Queryable, projectKey: string, limit: number): Promise<PastTicket[]> {
  return db.query<PastTicket>(
    sql`select ${PAST_TICKET} from ${toTry(projectKey)} where trial_json is null or trial_json ->> 'isStale' = 'true' limit ${limit}`,
  );
}

export async function saveTrials(db: Queryable, trials: { id: string; trial: Trial }[]): Promise<void> {
  await db.query(sql`
    update auto_oncall_history set trial_json = tried.trial
    from jsonb_to_recordset(${json(trials)}) as tried (id bigint, trial json) where issue_id = tried.id`);
}

/** Has the project's trials run again. Until then, they stay in use. */
export async function markTrialsStale(db: Queryable, projectKey: string): Promise<void> {
  await db.query(sql`
    update auto_oncall_history set trial_json = (trial_json::jsonb || '{"isStale": true}')::json
    where project_key = ${projectKey} and trial_json is not null`);
}
