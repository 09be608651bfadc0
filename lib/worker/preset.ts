import { Logger as QueueLogger, type WorkerPool } from 'graphile-worker';
import type pg from 'pg';
import { MINUTE, SECOND } from '../support/clock.js';
import { messageOf } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { Heartbeat, type HeartbeatConfig } from './heartbeat.js';
import { cronJobsAreDueNow, ignoreOtherQueues, retryingPool } from './workarounds.js';

/** How often to poll for jobs. A delayed job sends no notification when due, and none arrives behind PgBouncer. */
const NUDGE_INTERVAL = SECOND / 4;

export interface QueueConfig extends HeartbeatConfig {
  /** Called a few seconds into a shutdown, to end the waits of the jobs that are still running. */
  interrupt(): void;
}

/** graphile-worker's log, without its line per job, and without repeats while Postgres is away. */
function queueLogger(log: Logger): QueueLogger {
  let last = { message: '', at: 0 };
  return new QueueLogger(() => (level, message) => {
    // Its advice to have a connection per job only applies to tasks that hold one.
    if (level === 'info' || level === 'debug' || message.includes('maxPoolSize')) return log.debug(message);
    if (message === last.message && performance.now() - last.at < MINUTE) return;
    last = { message, at: performance.now() };
    log[level === 'error' ? 'error' : 'warn'](message);
  });
}

/** The pool and preset that graphile-worker needs to run our tasks. The runners of one process share them. */
export class QueueSetup {
  readonly pgPool: pg.Pool;
  readonly preset: GraphileConfig.Preset;
  /** The latest failure of the queue's own statements, and its time by `performance.now()`. */
  lastFailure?: { error: unknown; at: number };
  private readonly heartbeat: Heartbeat;
  /** The worker pools that have not finished shutting down. */
  private readonly pools = new Set<WorkerPool>();
  /** The pools that still take jobs, each with the timer that makes it poll. */
  private readonly polling = new Map<WorkerPool, NodeJS.Timeout>();

  constructor(
    private readonly config: QueueConfig,
    concurrency: number,
  ) {
    const logger = queueLogger(config.log);
    this.heartbeat = new Heartbeat(config);
    this.pgPool = retryingPool(config.db.pool, (error) => {
      this.lastFailure = { error, at: performance.now() };
      if (this.polling.size > 0) logger.warn(`The queue is waiting for the database: ${messageOf(error)}`);
      return this.polling.size > 0;
    });
    this.preset = {
      plugins: [ignoreOtherQueues, cronJobsAreDueNow, this.plugin()],
      worker: {
        schema: config.db.queueSchema,
        logger,
        concurrentJobs: concurrency,
        // A timer nudges one idle worker far more often. A short interval here would make all of them poll at once.
        pollInterval: 10 * SECOND,
        // PgBouncer in transaction mode does not support prepared statements.
        preparedStatements: false,
        // Without these, shutdown does not wait for a job's end to be recorded.
        completeJobBatchDelay: 0,
        failJobBatchDelay: 0,
      },
    };
  }

  /** Releases what the pools hold, even if they never manage to shut down. */
  async abandonPools(): Promise<void> {
    await Promise.all([...this.pools].map((pool) => this.forget(pool)));
  }

  private watch(pool: WorkerPool): void {
    this.pools.add(pool);
    this.heartbeat.add(pool.id);
    const timer = setInterval(() => pool.nudge(1), NUDGE_INTERVAL);
    this.polling.set(pool, timer);
    pool.abortSignal.addEventListener('abort', () => this.pools.has(pool) && this.config.interrupt());
  }

  private stopPolling(pool: WorkerPool): void {
    clearInterval(this.polling.get(pool));
    this.polling.delete(pool);
  }

  private forget(pool: WorkerPool): Promise<void> {
    this.stopPolling(pool);
    this.pools.delete(pool);
    return this.heartbeat.remove(pool.id);
  }

  private plugin(): GraphileConfig.Plugin {
    const { running } = this.heartbeat;
    return {
      name: 'AutoOncall',
      worker: {
        middleware: {
          init: (next, { ctx: { events } }) => {
            events.on('pool:create', ({ workerPool }) => this.watch(workerPool));
            events.on('job:start', ({ job }) => running.add(job.id));
            events.on('job:complete', ({ job }) => running.delete(job.id));
            // Only one pool listens for notifications, so it wakes the others.
            events.on('pool:listen:notification', ({ workerPool }) => {
              for (const pool of this.polling.keys()) if (pool !== workerPool) pool.nudge(1);
            });
            return next();
          },
          poolGracefulShutdown: async (next, { workerPool }) => {
            this.stopPolling(workerPool);
            try {
              await next();
            } finally {
              await this.forget(workerPool);
            }
          },
        },
      },
    };
  }
}
