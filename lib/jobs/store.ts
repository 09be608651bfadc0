// The SQL of unfinished jobs. Every change that leaves a job unfinished puts it in the queue as it commits.

import type { DatedMatch } from '../channels/flagged.js';
import { TRIGGER_KIND } from '../comments/key.js';
import { type Database, json, type Queryable, type SQLQuery, sql } from '../db/database.js';
import { MESSAGE_MODE, type WriteMode } from '../db/installation.js';
import type { AnalyzerResult } from '../note/advice.js';
import type { Findings } from '../note/findings.js';
import { HOUR } from '../support/clock.js';
import { enqueue, hasQueueJob, PRIORITY } from '../worker/enqueue.js';
import type { Wait } from './outcome.js';

/**
 * Why a job was requested. `new` leaves an existing job alone. Any other cause starts the job's next generation, which
 * edits the same comment.
 */
export type Cause = 'new' | 'retry' | 'reply' | 'flag' | 'burst' | 'forget' | 'advice' | 'pictures' | 'correction';

/** Whether the worker asked for the job by itself, because the ticket or its burst has changed, or something for its note has come. */
export function isRefresh({ cause }: Pick<Job, 'cause'>): boolean {
  return ['reply', 'flag', 'burst', 'advice', 'pictures', 'correction'].includes(cause);
}

/** Whether the job is only to take something out of its note, or put it in. It does that whatever the ticket's state. */
export function isRewrite({ cause }: Pick<Job, 'cause'>): boolean {
  return cause === 'forget' || cause === 'correction';
}

export interface StoredAdvice extends AnalyzerResult {
  /** The fingerprint of the question. */
  input?: string;
  /** The other tickets that the analyser saw. */
  quoted?: string[];
  /** Whether the answer has been used in a note. */
  isUsed?: boolean;
  /** Whether the call cost tokens. */
  isPaid?: boolean;
}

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
  /** How many generations in a row have had the cause `advice`. */
  adviceRounds: number;
  advice?: StoredAdvice | null;
  /** The other tickets that its note names. */
  quotedKeys: string[] | null;
  /** The findings of its stored note. */
  earlier: Findings | null;
  /** The flags that the ticket matched when a poll last saw it, and the hash of the rules then. */
  seen: { matches: DatedMatch[] | null; rules: string | null; decision: string } | null;
  mode: WriteMode;
  messageMode: WriteMode;
  hasOpenClaim: boolean;
}

export const UNFINISHED = sql`status in ('queued', 'waiting')`;

/**
 * A condition on the alias `job`: it failed, and neither a job of a later trigger version nor a dry-run write has made
 * up for it.
 */
export const STILL_FAILED = sql`
  status = 'failed' and not exists (
    select from auto_oncall_ticket_jobs as later
    where (later.issue_id = job.issue_id or later.issue_key = job.issue_key)
      and later.id <> job.id and later.updated_at > job.updated_at)
  and not exists (
    select from auto_oncall_comment_claims as claim
    where claim.issue_id = job.issue_id and claim.written_by_hand_at > job.updated_at)`;

/**
 * Matches this generation of the job while unfinished. The id is not enough: a failover may reuse it for another
 * ticket.
 */
function isStill(job: Job): SQLQuery {
  return sql`(id, issue_key, generation) = (${job.id}, ${job.issueKey}, ${job.generation}) and ${UNFINISHED}`;
}

/** Runs a statement that returns jobs' `id`, `idempotency_key` and `priority`, and puts those jobs in the queue. */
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

/**
 * Returns the ids of the tickets that have a job, under their key or, if they have moved, their id. A job that could
 * not read its ticket does not count.
 */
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

/** Returns undefined if the job has ended. */
export async function loadJob(db: Queryable, id: string): Promise<Job | undefined> {
  const [job] = await db.query<Job & { isUnfinished: boolean }>(sql`
    select id, issue_id as "issueId", issue_key as "issueKey", trigger_version as "triggerVersion", generation, waits,
      errors, cause, advice_json as advice, error_code as "waitingFor", ${UNFINISHED} as "isUnfinished",
      advice_rounds as "adviceRounds",
      quoted_keys as "quotedKeys", (select findings_json from auto_oncall_notes where job_id = job.id) as earlier,
      (select json_build_object('matches', seen_matches, 'rules', seen_rules, 'decision', decision)
       from auto_oncall_tickets where issue_id = job.issue_id) as seen,
      (select write_mode from auto_oncall_installation) as mode, ${MESSAGE_MODE} as "messageMode",
      (select state in ('open', 'editing') from auto_oncall_comment_claims
       where (issue_id, trigger_version) = (job.issue_id, job.trigger_version)) is true as "hasOpenClaim"
    from auto_oncall_ticket_jobs as job
    where id = ${id}`);
  return job?.isUnfinished ? job : undefined;
}

/** Returns the cause of the generation that superseded this one, or undefined if none has. */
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

/** Counts an analyser call for a refresh. Returns false if the job has already made `limit` such calls this UTC day. */
export async function takeRefreshCall(db: Queryable, job: Job, limit: number): Promise<boolean> {
  const today = sql`(now() at time zone 'UTC')::date`;
  const soFar = sql`case when refresh_calls_on = ${today} then refresh_calls else 0 end`;
  const taken = await db.query(sql`
    update auto_oncall_ticket_jobs set refresh_calls = ${soFar} + 1, refresh_calls_on = ${today}
    where id = ${job.id} and ${soFar} < ${limit}
    returning 1`);
  return taken.length > 0;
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

/** Requeues the unfinished jobs that have lost their queue job. Returns how many. */
export function requeueOrphanJobs(db: Database): Promise<number> {
  return db.transaction((tx) =>
    queueJobs(
      tx,
      sql`
      select id, idempotency_key, priority from auto_oncall_ticket_jobs as job
      where ${UNFINISHED} and not ${hasQueueJob(tx, sql`job.idempotency_key`)}
      for update of job skip locked`,
    ),
  );
}
