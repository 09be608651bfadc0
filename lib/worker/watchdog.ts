// Distinguishes a stalled queue from an idle one, whatever the cause of the stall.
import type { WorkerEvents } from 'graphile-worker';
import { type Database, interval, sql } from '../db/database.js';
import { answersAfresh } from '../db/pool.js';
import { inQueue } from './enqueue.js';
import type { Lane } from './lane.js';

interface Activity {
  running: number;
  /** When a job last started or ended. */
  at: number;
}

/** All times here are by `performance.now()`. */
export class Watchdog {
  private readonly activity = new Map<Lane, Activity>();
  private stoppedSince?: number;

  constructor(
    private readonly db: Database,
    /** The time between checks, which is also how long a due job may wait before it counts as neglected. */
    private readonly intervalMs: number,
  ) {}

  /** How long the queue has been found stopped, while the database answered. */
  get stoppedForMs(): number {
    return this.stoppedSince === undefined ? 0 : performance.now() - this.stoppedSince;
  }

  /** Follows a lane's new runner, in place of any earlier one. */
  follow(lane: Lane, events: WorkerEvents): void {
    const activity = { running: 0, at: -Infinity };
    const count = (change: number): void => {
      activity.running += change;
      activity.at = performance.now();
    };
    events.on('job:start', () => count(1)).on('job:complete', () => count(-1));
    this.activity.set(lane, activity);
  }

  /** `isFailing`: it is known already that the queue cannot do its work. */
  async check(isFailing: boolean): Promise<void> {
    const startedAt = performance.now();
    const seemsStopped = isFailing || (await this.hasNeglectedJobs().catch(() => true));
    // While the database is down, the queue is not at fault, and replacing it would not help.
    if (seemsStopped && (await answersAfresh(this.db.pool))) this.stoppedSince ??= startedAt;
    else this.stoppedSince = undefined;
  }

  private async hasNeglectedJobs(): Promise<boolean> {
    const idleTasks = [...this.activity].flatMap(([lane, { running, at }]) => {
      const excusedForMs = running < lane.slots ? this.intervalMs : (lane.longestJobMs ?? Infinity);
      return performance.now() - at > excusedForMs ? Object.keys(lane.taskList) : [];
    });
    const neglected = await this.db.query(sql`
      select from ${inQueue(this.db, 'jobs')}
      where task_identifier = any (${idleTasks}) and run_at < now() - ${interval(this.intervalMs)}
        and locked_at is null and attempts < max_attempts
        -- A job in a named queue may be waiting for its turn.
        and queue_name is null
      limit 1`);
    return neglected.length > 0;
  }
}
