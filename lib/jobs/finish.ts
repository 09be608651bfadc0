import type { Settings } from '../config/settings.js';
import type { Database } from '../db/database.js';
import { retryThroughOutage } from '../db/errors.js';
import type { Logger } from '../support/log.js';
import type { Metrics } from '../support/metrics.js';
import { eraseIfForgotten } from './forget.js';
import type { Outcome } from './outcome.js';
import { requestJobs } from './request.js';
import { endJob } from './runs.js';
import { type Cause, type Job, laterCause, makeWait } from './store.js';

interface FinishDeps {
  db: Database;
  log: Logger;
  metrics: Metrics;
  settings: Pick<Settings, 'AUTO_ONCALL_HISTORY_DAYS'>;
  /** The tasks to queue when a run ends. */
  subscribers?: string[];
}

/** Requests another run if this generation was superseded: it may have written its older note over the newer one. */
async function writeAgainIfOvertaken(db: Database, job: Job): Promise<void> {
  const cause = await laterCause(db, job);
  if (cause) await requestAgain(db, job, cause);
}

async function requestAgain(db: Database, { issueId, issueKey, triggerVersion }: Job, cause: Cause): Promise<void> {
  await db.transaction((tx) => requestJobs(tx, { cause, triggerVersion, tickets: [{ id: issueId, key: issueKey }] }));
}

/** Records how one try came out: queues the job again, or ends it with a run. */
export async function finish(deps: FinishDeps, job: Job, outcome: Outcome, signal?: AbortSignal): Promise<void> {
  const { db, log, metrics, settings, subscribers = [] } = deps;
  const { status, code = '' } = outcome;
  const detail = [outcome.detail, outcome.remedy].filter(Boolean).join(' ');

  if (outcome.status === 'waiting') {
    await retryThroughOutage(() => makeWait(db, job, outcome), { signal });
    // Warn once, and not at every try of a long outage.
    log[code === job.waitingFor ? 'debug' : 'warn']({ code }, `Waiting. ${detail}`);
  } else {
    const note = settings.AUTO_ONCALL_HISTORY_DAYS === 0 ? undefined : outcome.note;
    const isEnded = await retryThroughOutage(() => endJob(db, { ...outcome, note, job, subscribers }), { signal });
    if (!isEnded) return outcome.comment && retryThroughOutage(() => writeAgainIfOvertaken(db, job), { signal });
    // `forget` may have run between the analysis and its end.
    const named = outcome.findings ? [job.issueKey, ...(outcome.quoted ?? [])] : [];
    await retryThroughOutage(() => eraseIfForgotten(db, named), { signal });
    if (outcome.needsRefresh) await retryThroughOutage(() => requestAgain(db, job, 'flag'), { signal });
    if (outcome.comment) log.info({ commentId: outcome.comment.commentId }, `Note ${outcome.comment.action}.`);
    else if (status === 'skipped') log.info({ code }, `Skipped. ${detail}`);
    else log.error({ code }, `Failed. ${detail}`);
  }
  metrics.jobs.inc({ status, code });
}
