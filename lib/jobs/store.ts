// The SQL of unfinished jobs. Every change that leaves a job unfinished puts it in the queue as it commits.

import { TRIGGER_KIND } from '../comments/key.js';
import { WRITTEN_BY_HAND_AT } from '../comments/store.js';
import { batched } from '../db/batch.js';
import { type Database, json, type Queryable, type SQLQuery, sql } from '../db/database.js';
import type { WriteMode } from '../db/installation.js';
import type { Consultation } from '../note/findings.js';
import { HOUR } from '../support/clock.js';
import { enqueue, inQueue, PRIORITY } from '../worker/enqueue.js';
import type { Wait } from './outcome.js';

/** `new` leaves a job that exists alone. Any other cause starts its next generation, which edits the same comment. */
export type Cause = 'new' | 'retry' | 'reply' | 'burst' | 'forget';

export interface Job {
  id: string;
  issueId: string | null;
  issueKey: string;
  triggerVersion: string;
  generation: number;
  waits: number;
  errors: number;
  waitingFor: string | null;
  cause: Cause;
  /** `input` is the fingerprint of the question. `isUsed`: it has been in a note. `isPaid`: it cost tokens. */
  advice?: (Consultation & { input?: string; isUsed?: boolean; isPaid?: boolean }) | null;
  mode: WriteMode;
  hasOpenClaim: boolean;
}

export const UNFINISHED = sql`status in ('queued', 'waiting')`;

/** For `job`: it has failed, and neither a job of a later trigger version nor a dry-run write has made up for it. */
export const STILL_FAILED = sql`
  status = 'failed' and not exists (
    select from auto_oncall_ticket_jobs as later
    where (later.issue_id = job.issue_id or later.issue_key = job.issue_key)
      and later.id <> job.id and later.updated_at > job.updated_at)
  and not exists (
    select from auto_oncall_comment_claims as claim
    where claim.issue_id = job.issue_id and ${WRITTEN_BY_HAND_AT} > job.updated_at)`;

/** This generation of this job, unfinished. The id is not enough: after a failover it may be another ticket's. */
function isStill(job: Job): SQLQuery {
  return sql`(id, issue_key, generation) = (${job.id}, ${job.issueKey}, ${job.generation}) and ${UNFINISHED}`;
}

/** Runs a statement that gives jobs' `id`, `idempotency_key` and `priority`, and puts those jobs in the queue. */
export async function queueJobs(tx: Queryable, statement: SQLQuery, delayMs = 0): Promise<number> {
  const jobs = await tx.query<{ id: string; idempotency_key: string; priority: number }>(statement);
  await enqueue(
    tx,
    jobs.map(({ id, idempotency_key: key, priority }) => ({
      task: priority === PRIORITY.urgent ? 'urgent' : 'analyze',
      key,
      payload: { jobId: id },
      priority,
      delayMs,
    })),
  );
  return jobs.length;
}

/** The ids of those tickets that have a job, under their key or, if they have moved, their id. One that could not read its ticket does not count. */
export async function ticketsWithJobs(
  db: Queryable,
  tickets: { id: string; key: string }[],
  triggerVersion: string,
): Promise<Set<string>> {
  const isInitial = sql`trigger_kind = ${TRIGGER_KIND} and trigger_version = ${triggerVersion}`;
  const rows = await db.query<{ id: string }>(sql`
    select ticket.id
    from unnest(${tickets.map(({ id }) => id)}::text[], ${tickets.map(({ key }) => key)}::text[]) as ticket (id, key),
      lateral (select from auto_oncall_ticket_jobs where (issue_id = ticket.id or issue_key = ticket.key) and ${isInitial} and error_code is distinct from 'unreadable' limit 1) as job`);
  return new Set(rows.map(({ id }) => id));
}

/** Nothing if the job has ended. */
export const loadJob = batched(
  (id: string) => id,
  async (db, ids): Promise<(Job | undefined)[]> => {
    const jobs = await db.query<Job & { isUnfinished: boolean }>(sql`
      select id, issue_id as "issueId", issue_key as "issueKey", trigger_version as "triggerVersion", generation, waits,
        errors, cause, advice_json as advice, error_code as "waitingFor", ${UNFINISHED} as "isUnfinished",
        (select write_mode from auto_oncall_installation) as mode,
        (select state in ('open', 'editing') from auto_oncall_comment_claims
         where (issue_id, trigger_version) = (job.issue_id, job.trigger_version)) is true as "hasOpenClaim"
      from auto_oncall_ticket_jobs as job
      where id = any (${ids})`);
    return ids.map((id) => jobs.find((job) => job.id === id && job.isUnfinished));
  },
);

/** The cause of the generation that has taken this one's place, if one has. */
export async function laterCause(db: Queryable, job: Job): Promise<Cause | undefined> {
  const [later] = await db.query<{ cause: Cause }>(sql`
    select cause from auto_oncall_ticket_jobs
    where (id, issue_key) = (${job.id}, ${job.issueKey}) and generation > ${job.generation}`);
  return later?.cause;
}

export async function saveAdvice(db: Queryable, job: Job): Promise<void> {
  await db.query(sql`
    update auto_oncall_ticket_jobs set advice_json = ${json(job.advice)}
    where ${isStill(job)}`);
}

/** Queues the job again for later. Unlike a throw, this spends none of the queue's attempts. */
export function makeWait(db: Database, job: Job, wait: Wait): Promise<number> {
  return db.transaction(async (tx) => {
    let { delayMs } = wait;
    if (wait.code === 'paused') {
      // The lock makes a change of mode either come first and be seen here, or come later and wake this job.
      const [paused] = await tx.query(sql`select from auto_oncall_installation where write_mode = 'paused' for share`);
      delayMs = paused ? HOUR : 0;
    }
    const update = sql`
      update auto_oncall_ticket_jobs
      set status = 'waiting', error_code = ${wait.code}, detail = ${wait.detail}, updated_at = now(),
        waits = waits + 1, errors = errors + ${wait.code === 'internal_error' ? 1 : 0}
      where ${isStill(job)}
      returning id, idempotency_key, priority`;
    return queueJobs(tx, update, delayMs);
  });
}

export function wakePausedJobs(tx: Queryable): Promise<number> {
  return queueJobs(
    tx,
    sql`
    update auto_oncall_ticket_jobs set status = 'queued', error_code = null, detail = null, waits = 0, updated_at = now()
    where status = 'waiting' and error_code = 'paused'
    returning id, idempotency_key, priority`,
  );
}

/** Queues every unfinished job whose queue job was deleted, has used up its attempts on crashes, or is put off absurdly long. */
export function requeueOrphans(db: Database): Promise<number> {
  return db.transaction((tx) =>
    queueJobs(
      tx,
      sql`
      select id, idempotency_key, priority from auto_oncall_ticket_jobs as job
      where ${UNFINISHED} and not exists (
        select from ${inQueue(tx, 'jobs')} as queued
        where queued.key = job.idempotency_key and (queued.attempts < queued.max_attempts or queued.locked_at is not null)
          and queued.run_at < now() + interval '2 hours')
      for update of job skip locked`,
    ),
  );
}
