import { setTimeout as sleep } from 'node:timers/promises';
import { describeDatabaseError, isDatabaseOutage } from '../db/errors.js';
import { JiraUnavailable } from '../jira/errors.js';
import { openProjects, startAtWarning } from '../poll/projects.js';
import { checkScope } from '../poll/scope.js';
import { backoff } from '../support/clock.js';
import type { QueueRunner } from '../worker/runner.js';
import type { Context } from './context.js';
import { prepareDatabase } from './database.js';
import { adoptOldMessages } from './upgrade/upgrade.js';

/** Retries `work` through an outage of Jira or Postgres, until it succeeds or `signal` fires. */
async function retryUntilAvailable(
  { log }: Pick<Context, 'log'>,
  signal: AbortSignal,
  work: () => Promise<unknown>,
): Promise<void> {
  for (let tries = 0; !signal.aborted; tries++) {
    try {
      return void (await work());
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof JiraUnavailable) log.warn(`Waiting for Jira. ${error.message}`);
      else if (isDatabaseOutage(error)) log.warn(`Waiting for the database. ${describeDatabaseError(error)}`);
      else throw error;
      await sleep(backoff(tries), undefined, { signal }).catch(() => {});
    }
  }
}

/** Migrates, and gives each project its floor: the creation time before which tickets are not watched. */
export async function prepareProjects(context: Context): Promise<void> {
  await prepareDatabase(context);
  await adoptOldMessages(context);
  for (const { key, floor } of await openProjects(context)) {
    const ignored = startAtWarning(context.settings, key, floor);
    if (ignored) context.log.warn(ignored);
  }
}

/** Like `prepareProjects`, but waits out an outage of Postgres, and calls `onOutage` if there is one. */
export function prepareThroughOutage(context: Context, signal: AbortSignal, onOutage = (): void => {}): Promise<void> {
  return retryUntilAvailable(context, signal, async () => {
    try {
      await prepareProjects(context);
    } catch (error) {
      if (isDatabaseOutage(error)) onOutage();
      throw error;
    }
  });
}

/** Polls at once, then works until `signal` fires. Rejects if Jira does not know a new project, or the filter. */
export async function work(context: Context, runner: QueueRunner, signal: AbortSignal): Promise<void> {
  const { log, settings } = context;
  const refused = new AbortController();
  const stopped = AbortSignal.any([signal, refused.signal]);
  if (stopped.aborted) return;

  // The queue does not wait for Jira: a poll that fails is how an outage or a dead token gets noticed.
  const checking = retryUntilAvailable(context, stopped, () => checkScope(context));
  void checking.catch((error: unknown) => refused.abort(error));
  log.info(`Watching ${settings.AUTO_ONCALL_PROJECTS.join(', ')} on ${settings.JIRA_BASE_URL}.`);
  await runner.runUntil(stopped);
  refused.signal.throwIfAborted();
}
