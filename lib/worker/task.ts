// What a developer needs to write a task. docs/extending.md shows it in use.
import type { JobHelpers } from 'graphile-worker';
import type { Settings } from '../config/settings.js';
import type { Database } from '../db/database.js';
import type { Jira } from '../jira/client.js';
import type { Burst, Findings } from '../note/findings.js';
import type { Policy } from '../policy/schema.js';
import type { Clock } from '../support/clock.js';
import { UsageError } from '../support/errors.js';
import type { Logger } from '../support/log.js';

/**
 * What a task is handed.
 *
 * @example
 * const greet: Task = (_payload, { log }) => log.info('Good morning.');
 */
export interface TaskContext {
  db: Database;
  /** The tickets that it returns are not masked: they hold whatever secrets were pasted into them. */
  jira: Jira;
  log: Logger;
  /** The settings, by their environment variable names. They include the worker's secrets, so don't log them. */
  settings: Settings;
  policy: Policy;
  clock: Clock;
  /** graphile-worker's helpers for this job. */
  helpers: JobHelpers;
}

/** Throw to have the queue try again later. A task may run twice, so make that harmless. */
export type Task = (payload: unknown, context: TaskContext) => Promise<void> | void;

export type Tasks = Record<string, Task>;

/** The payload of an `onRunEnded` task. */
export interface RunEnded {
  /** The run's id in auto_oncall_runs. */
  runId: string;
  issueKey: string;
  status: 'succeeded' | 'skipped' | 'failed';
  /** Why the run was skipped, or failed. */
  code: string | null;
  comment: {
    idempotencyKey: string;
    commentId: string;
    commentUrl: string | null;
    action: 'created' | 'updated';
  } | null;
  /** Null if the job ended before its analysis. They copy no text if a ticket in them is restricted or forgotten. */
  findings: Findings | null;
}

/** The payload of an `onBurst` task. It holds no ticket's text. */
export interface BurstOpened extends Pick<Burst, 'kind' | 'tickets' | 'reporters' | 'usualPerHour'> {
  first: { key: string; url: string; createdAt: string };
}

type EventName = 'onRunEnded' | 'onBurst';
type Handler<Payload> = (payload: Payload, context: TaskContext) => Promise<void> | void;

const subscribers = new WeakMap<Task, EventName>();
/** The subscribers that have not been passed to a worker yet. */
const unclaimed = new Set<Task>();

function subscribe<Payload>(event: EventName, handle: Handler<Payload>): Task {
  const task: Task = (payload, context) => handle(payload as Payload, context);
  subscribers.set(task, event);
  unclaimed.add(task);
  return task;
}

/** A task that is queued whenever a job ends, in the transaction that records its run. */
export function onRunEnded(handle: Handler<RunEnded>): Task {
  return subscribe('onRunEnded', handle);
}

/** A task that is queued once for each burst, when it opens. */
export function onBurst(handle: Handler<BurstOpened>): Task {
  return subscribe('onBurst', handle);
}

export function subscribersIn(tasks: Tasks, event: EventName): string[] {
  return Object.keys(tasks).filter((name) => subscribers.get(tasks[name] as Task) === event);
}

/** A wrapped subscriber would never be queued. The only sign of one is a subscriber that is missing from `tasks`. */
export function assertNoSubscriberIsWrapped(tasks: Tasks): void {
  for (const task of Object.values(tasks)) unclaimed.delete(task);
  const suspects = Object.keys(tasks).filter((name) => !subscribers.has(tasks[name] as Task));
  if (unclaimed.size === 0 || suspects.length === 0) return;
  const event = subscribers.get([...unclaimed][0] as Task);
  unclaimed.clear();
  throw new UsageError(
    `A task made by ${event} is not among the tasks, so it would never be queued. If ${suspects.join(' or ')} wraps it, ` +
      `wrap the handler instead: ${event}(wrap(handler)). If it is unused, do not make it.`,
  );
}
