import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ParsedCronItem, type Runner, run, runOnce, type TaskList, type WorkerEvents } from 'graphile-worker';
import { SECOND } from '../support/clock.js';
import { messageOf } from '../support/errors.js';
import { BEATS_PER_TIMEOUT, releaseDeadWorkers } from './heartbeat.js';
import type { Lane } from './lane.js';
import { type QueueConfig, QueueSetup } from './preset.js';
import { Watchdog } from './watchdog.js';
import { withoutListener } from './workarounds.js';

/** Jobs are interrupted after five seconds, and then need a moment to be handed back. */
const STOP_WITHIN = 12 * SECOND;

/** How often one job may come due again in a single pass over the queue. */
const MAX_TRIES_IN_ONE_PASS = 3;

export interface RunnerConfig extends QueueConfig {
  /** The first lane also runs the crontab. */
  lanes: Lane[];
  cronItems: ParsedCronItem[];
  /** Called before each start of the runners. */
  prepare(): Promise<void>;
}

/** Runs the lanes and the crontab, and replaces their runners if they end or stop working. */
export class QueueRunner {
  private readonly watchdog: Watchdog;
  private readonly checkEveryMs: number;
  /** The runners' setup, and when they were started. Absent while the runners are being replaced. */
  private current?: { setup: QueueSetup; since: number; replace: AbortController };

  constructor(private readonly config: RunnerConfig) {
    this.checkEveryMs = Math.max(config.timeoutMs / BEATS_PER_TIMEOUT, SECOND);
    this.watchdog = new Watchdog(config.db, this.checkEveryMs);
  }

  /** The queue has stopped while the database answers, and replacing it has not helped. */
  get isStalled(): boolean {
    return this.watchdog.stoppedForMs > 2 * this.config.timeoutMs;
  }

  async runUntil(signal: AbortSignal): Promise<void> {
    void this.watchUntil(signal);
    let lastWhy = '';
    while (!signal.aborted) {
      const why = await this.runLanes(signal).catch(messageOf);
      if (signal.aborted) return;
      this.config.log[why === lastWhy ? 'debug' : 'error'](`The queue's runner ended (${why}). Starting another.`);
      lastWhy = why;
      await sleep(2 * SECOND, undefined, { signal }).catch(() => {});
    }
  }

  private async watchUntil(signal: AbortSignal): Promise<void> {
    while (await sleep(this.checkEveryMs, true, { signal }).catch(() => false)) {
      const { current } = this;
      const failedAt = current?.setup.lastFailure?.at ?? -Infinity;
      await this.watchdog.check(!current || performance.now() - failedAt < 2 * this.checkEveryMs);
      const stoppedForMs = Math.min(this.watchdog.stoppedForMs, performance.now() - (current?.since ?? 0));
      if (stoppedForMs > this.config.timeoutMs) current?.replace.abort();
    }
  }

  /** Runs one runner per lane until any of them ends or is to be replaced. Returns the reason. */
  private async runLanes(signal: AbortSignal): Promise<string> {
    const { lanes, cronItems, prepare } = this.config;
    await prepare();
    if (signal.aborted) return 'stopped';
    const setup = new QueueSetup(this.config, 1);
    const replace = new AbortController();
    const stop = (): void => replace.abort();
    signal.addEventListener('abort', stop);
    this.current = { setup, since: performance.now(), replace };

    const runners = lanes.map((lane, index) => {
      const events = new EventEmitter() as WorkerEvents;
      this.watchdog.follow(lane, events);
      return run({
        preset: setup.preset,
        pgPool: index === 0 ? setup.pgPool : withoutListener(setup.pgPool),
        parsedCronItems: index === 0 ? cronItems : [],
        taskList: lane.taskList,
        concurrency: lane.slots,
        events,
        noHandleSignals: true,
      });
    });
    try {
      return await Promise.race([
        once(replace.signal, 'abort').then(() => 'it took no jobs, though the database answers'),
        ...runners.map(whenShuttingDown),
      ]);
    } finally {
      this.current = undefined;
      signal.removeEventListener('abort', stop);
      await stopRunners(runners, setup);
    }
  }
}

async function whenShuttingDown(starting: Promise<Runner>): Promise<string> {
  const { events, promise } = await starting;
  await Promise.race([promise, once(events, 'pool:gracefulShutdown')]);
  return 'it shut itself down';
}

/** A runner may never finish starting or stopping, so the wait has a time limit. */
async function stopRunners(runners: Promise<Runner>[], setup: QueueSetup): Promise<void> {
  const stopping = runners.map(async (starting) => {
    const runner = await starting;
    // It rejects if the runner is stopping already.
    await runner.stop().catch(() => runner.promise);
  });
  const limit = new AbortController();
  await Promise.race([Promise.allSettled(stopping), sleep(STOP_WITHIN, undefined, limit).catch(() => {})]);
  limit.abort();
  await setup.abandonPools();
}

/** Runs the jobs that are due, and returns. */
export async function runDueJobs(
  config: QueueConfig,
  taskList: TaskList,
  concurrency: number,
  signal?: AbortSignal,
): Promise<void> {
  await releaseDeadWorkers(config);
  await config.tidy();
  if (signal?.aborted) return;

  const setup = new QueueSetup(config, concurrency);
  const events = new EventEmitter() as WorkerEvents;
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  signal?.addEventListener('abort', stop);
  events.once('pool:create', ({ workerPool }) => {
    stopping.signal.addEventListener('abort', () => void workerPool.gracefulShutdown());
  });
  // In an outage, a long backlog's retries come due before the pass ends, so the queue would never be empty.
  const tries = new Map<string, number>();
  events.on('job:start', ({ job }) => {
    const key = job.key ?? job.id;
    tries.set(key, (tries.get(key) ?? 0) + 1);
    if (job.task_identifier !== 'history' && tries.get(key) === MAX_TRIES_IN_ONE_PASS) stop();
  });
  // A single pass stops on a database failure instead of waiting for it to clear.
  const watching = setInterval(() => setup.lastFailure && stop(), SECOND);
  try {
    await runOnce({ preset: setup.preset, pgPool: setup.pgPool, taskList, events, noHandleSignals: true });
  } finally {
    clearInterval(watching);
    signal?.removeEventListener('abort', stop);
  }
  if (setup.lastFailure) throw setup.lastFailure.error;
}
