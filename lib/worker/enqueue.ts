import { json, type Queryable, type SQLQuery, sql } from '../db/database.js';
import { SECOND } from '../support/clock.js';

export interface QueueJob {
  task: string;
  payload?: object;
  /**
   * Replaces a waiting job with the same key. It is not a lock: if that job is running, a second one starts.
   *
   * If the heartbeat unlocks a running job, a new job with its key overwrites its row, and is deleted when the running
   * job ends. So work that must not be lost needs a row of its own, from which `tidyQueue` queues it again.
   */
  key?: string;
  delayMs?: number;
  /** Lower runs first. */
  priority?: number;
  /** Jobs with the same queue name run one at a time, across all workers. */
  queueName?: string;
}

/** Hiding a public comment comes before everything, and finding tickets before analysing them. See also `crontab`. */
export const PRIORITY = {
  settle: -20,
  poll: -10,
  pollInTurn: -5,
  urgent: -1,
  firstAnalysis: 0,
  lastAnalysis: 30_000,
  history: 32_000,
} as const;

/** The name of one of graphile-worker's public functions, types or views. */
export function inQueue(db: Queryable, name: string): SQLQuery {
  return sql.ident(db.queueSchema, name);
}

/**
 * A condition: a job with this key is running or will run. A job that is due in over 2 hours counts as lost, since only
 * a wrong clock or repeated errors put it there.
 */
export function hasQueueJob(db: Queryable, key: SQLQuery): SQLQuery {
  return sql`exists (
    select from ${inQueue(db, 'jobs')} as queued
    where queued.key = ${key} and (queued.attempts < queued.max_attempts or queued.locked_at is not null)
      and queued.run_at < now() + interval '2 hours')`;
}

/**
 * Adds jobs in the caller's transaction, so that they exist if and only if its other changes do. With `keepPlace`, a
 * job that replaces another keeps the replaced job's run time.
 */
export async function enqueue(db: Queryable, jobs: QueueJob[], { keepPlace = false } = {}): Promise<void> {
  if (jobs.length === 0) return;
  const specs = jobs.map(({ delayMs = 0, ...job }) => ({ ...job, delay: delayMs / SECOND }));
  await db.query(sql`
    select count(*) from ${inQueue(db, 'add_jobs')}(array(
      select (task, payload, "queueName", now() + make_interval(secs => delay), null, key, priority, null)::${inQueue(db, 'job_spec')}
      from jsonb_to_recordset(${json(specs)})
        as spec (task text, payload json, "queueName" text, delay float8, key text, priority smallint)
    ), ${keepPlace})`);
}
