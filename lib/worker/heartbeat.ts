// graphile-worker leaves a dead process's jobs locked for four hours. Heartbeats free them within the worker time-out.

import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Database, interval, sql } from '../db/database.js';
import { messageOf } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { plural } from '../support/text.js';
import { inQueue } from './enqueue.js';

/** Enough beats that a few slow ones do no harm, and that a death is seen within a minute by default. */
export const BEATS_PER_TIMEOUT = 9;

export interface HeartbeatConfig {
  db: Database;
  log: Logger;
  /** The silence after which a worker counts as dead. */
  timeoutMs: number;
  taskNames: string[];
  /** Repairs what a crash can leave behind. Called once per time-out, and after an outage. */
  tidy(): Promise<void>;
  /** Stored with each beat, for `status`. */
  policyProblem(): string | undefined;
}

async function release(db: Database, poolIds: string[]): Promise<void> {
  await db.query(sql`
    with forgotten as (delete from auto_oncall_workers where pool_id = any (${poolIds}))
    select ${inQueue(db, 'force_unlock_workers')}(${poolIds})`);
}

/** Frees the jobs of every worker that has been silent past its time-out. */
export async function releaseDeadWorkers(
  config: Omit<HeartbeatConfig, 'tidy' | 'policyProblem'>,
  ownPools: string[] = [],
): Promise<void> {
  const { db, log, timeoutMs, taskNames } = config;
  const ownedSince = db.ownedSince ?? null;
  const dead = await db.query<{ pool_id: string }>(sql`
    select pool_id from auto_oncall_workers
    where pool_id <> all (${ownPools}) and (expires_at < now() or seen_at < ${ownedSince})
    union
    -- A worker can take a job and die before its first beat. Only our workers take our tasks.
    select locked_by from ${inQueue(db, 'jobs')}
    where locked_by <> all (${ownPools}) and (locked_at < now() - ${interval(timeoutMs)} or locked_at < ${ownedSince})
      and task_identifier = any (${taskNames})
      and locked_by not in (select pool_id from auto_oncall_workers)`);
  if (dead.length === 0) return;
  const poolIds = dead.map((row) => row.pool_id);
  await release(db, poolIds);
  log.warn(`Released the jobs of ${plural(dead.length, 'silent worker pool')}.`);
}

/** Sends heartbeats for this process's worker pools, and frees the jobs of dead ones. */
export class Heartbeat {
  /** The ids of the queue jobs that the pools are running. */
  readonly running = new Set<string>();
  private readonly poolIds = new Set<string>();
  /** Jobs that were locked and not running at the last beat. */
  private suspects = new Set<string>();
  private loop?: { stopping: AbortController; stopped: Promise<void> };

  constructor(private readonly config: HeartbeatConfig) {}

  add(poolId: string): void {
    this.poolIds.add(poolId);
    if (this.loop) return;
    const stopping = new AbortController();
    this.loop = { stopping, stopped: this.beatUntil(stopping.signal) };
  }

  /** Call for a pool that has shut down or been abandoned. Any jobs that it still holds are unlocked at once. */
  async remove(poolId: string): Promise<void> {
    if (!this.poolIds.delete(poolId)) return;
    if (this.poolIds.size === 0) {
      const { loop } = this;
      this.loop = undefined;
      loop?.stopping.abort();
      await loop?.stopped;
    }
    // If this fails, the jobs are released after the time-out anyway.
    await release(this.config.db, [poolId]).catch(() => {});
  }

  private async beatUntil(signal: AbortSignal): Promise<void> {
    const { log, timeoutMs, tidy } = this.config;
    for (let goodBeats = 0; !signal.aborted; goodBeats++) {
      try {
        await this.beat();
        await releaseDeadWorkers(this.config, [...this.poolIds]);
        await this.releaseLostJobs();
        if (goodBeats % BEATS_PER_TIMEOUT === 0) await tidy();
      } catch (error) {
        log.warn(`The heartbeat failed, and will be tried again: ${messageOf(error)}`);
        goodBeats = -1;
      }
      await sleep(timeoutMs / BEATS_PER_TIMEOUT, undefined, { signal }).catch(() => {});
    }
  }

  private async beat(): Promise<void> {
    const { db, timeoutMs, policyProblem } = this.config;
    await db.query(sql`
      insert into auto_oncall_workers (pool_id, host, pid, expires_at, policy_problem)
      select unnest(${[...this.poolIds]}::text[]), ${hostname()}, ${process.pid}, now() + ${interval(timeoutMs)},
        ${policyProblem() ?? null}
      on conflict (pool_id) do update
        set seen_at = now(), expires_at = excluded.expires_at, policy_problem = excluded.policy_problem`);
  }

  /**
   * If the connection drops just as a job is fetched, the job is locked for a pool that never receives it. The queue
   * can only unlock a whole pool, so jobs that are running may then run twice; they are built for that.
   */
  private async releaseLostJobs(): Promise<void> {
    const { db, log } = this.config;
    const locked = await db.query<{ id: string; locked_by: string }>(sql`
      select id, locked_by from ${inQueue(db, 'jobs')}
      -- A job that was fetched ahead is started or handed back sooner than this.
      where locked_by = any (${[...this.poolIds]}) and locked_at < now() - interval '2 s'`);
    const idle = locked.filter(({ id }) => !this.running.has(id));
    // Every job is locked and not running for a moment, as it starts and as it ends.
    const pools = idle.filter(({ id }) => this.suspects.has(id)).map((job) => job.locked_by);
    this.suspects = new Set(idle.map(({ id }) => id));
    if (pools.length === 0) return;
    await db.query(sql`select ${inQueue(db, 'force_unlock_workers')}(${pools})`);
    log.warn('Released jobs that were locked for this worker but never started.');
  }
}
