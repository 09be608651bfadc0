// One attempt to add a label, set a team or send a message. It is retried if the response is lost or the worker dies waiting.
import { NotWritten } from '../comments/errors.js';
import type { Settings } from '../config/settings.js';
import type { Database } from '../db/database.js';
import { retryThroughOutage } from '../db/errors.js';
import { JiraUnavailable } from '../jira/errors.js';
import { backoff, MINUTE, SECOND } from '../support/clock.js';
import { Failure } from '../support/errors.js';
import { ServiceError } from '../support/http.js';
import type { Logger } from '../support/log.js';
import { actLater, type StoredAction, saveTry, type TakenAction, type Try, takeAction } from './store.js';

export const LOOK_AGAIN: Try = { status: 'pending', delayMs: 2 * SECOND };
const LONGEST_WAIT = 15 * MINUTE;

interface AttemptDeps {
  db: Database;
  log: Logger;
  settings: Pick<Settings, 'AUTO_ONCALL_WORKER_TIMEOUT_SECONDS'>;
}

/** Turns an error into the attempt's result: retry later if the error is transient, and fail otherwise. */
function resultOfError(error: unknown, { tries }: StoredAction): Try {
  if (!(error instanceof Failure)) throw error;
  const isTransient =
    error instanceof JiraUnavailable ||
    error instanceof NotWritten ||
    (error instanceof ServiceError && error.isTransient);
  const asked = error instanceof ServiceError ? Math.min(error.retryInMs, LONGEST_WAIT) : 0;
  return {
    status: isTransient ? 'pending' : 'failed',
    detail: error.message,
    delayMs: Math.max(asked, backoff(tries)),
  };
}

function logTry(log: Logger, action: StoredAction, { status, detail }: Try): void {
  const { key, kind, name, alert } = action;
  const about = { issueKey: key, [kind === 'label' || kind === 'team' ? kind : 'channel']: name };
  const message = alert === 'resolving' ? ['resolution', 'Alert resolved.'] : ['message', 'Message sent.'];
  const edits: Record<string, string[]> = { label: ['label', 'Label added.'], team: ['team', 'Team set.'] };
  const [what, done] = edits[kind] ?? message;
  if (status === 'done') log.info(about, done);
  else if (status === 'skipped') log.info(about, `No ${kind === 'team' ? kind : 'message'} for "${name}": ${detail}.`);
  else if (status === 'failed') log.warn(about, `Dropped the ${what} for "${name}": ${detail}`);
  else if (detail && detail !== action.detail) log.warn(about, `Waiting for "${name}": ${detail}`);
}

/** Locks the action against other workers, runs `attempt`, and saves its result unless `attempt` already has. */
export async function attemptAction(
  { db, log, settings }: AttemptDeps,
  actionId: string,
  attempt: (action: TakenAction) => Promise<Try>,
): Promise<void> {
  const action = await takeAction(db, actionId, settings.AUTO_ONCALL_WORKER_TIMEOUT_SECONDS * SECOND + MINUTE / 2);
  if (!action) return;
  if (!action.lockedUntil) return actLater(db, [action], { delayMs: LOOK_AGAIN.delayMs });

  const result = await attempt(action).catch((error: unknown) => resultOfError(error, action));
  const status = await retryThroughOutage(() =>
    db.transaction(async (tx) => {
      const saved = await saveTry(tx, action, result);
      if (saved === 'pending') await actLater(tx, [action], { delayMs: result.delayMs });
      return saved;
    }),
  );
  if (status) logTry(log, action, result);
}
