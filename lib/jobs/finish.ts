import type { Settings } from '../config/settings.js';
import type { Database } from '../db/database.js';
import { retryThroughOutage } from '../db/errors.js';
import type { Logger } from '../support/log.js';
import type { Metrics } from '../support/metrics.js';
import { PRIORITY } from '../worker/enqueue.js';
import { eraseIfForgotten } from './forget.js';
import type { Outcome } from './outcome.js';
import { dropPictures, WAIT_FOR_PICTURES } from './pictures.js';
import { type JobRequest, requestJobs } from './request.js';
import { endJob, type JobEnd } from './runs.js';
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

function requestFor({ issueId, issueKey, triggerVersion }: Job, cause: Cause): JobRequest {
  return { cause, triggerVersion, tickets: [{ id: issueId, key: issueKey }] };
}

async function requestAgain(db: Database, job: Job, cause: Cause): Promise<void> {
  await db.transaction((tx) => requestJobs(tx, requestFor(job, cause)));
}

/** Ends the job and, in the same transaction, requests the generation that is to ask the analyser. */
function end(db: Database, ending: JobEnd): Promise<boolean> {
  const { job, adviceInMs: delayMs } = ending;
  if (delayMs === undefined) return endJob(db, ending);
  return db.transaction(async (tx) => {
    const isEnded = await endJob(tx, ending);
    if (isEnded) await requestJobs(tx, { ...requestFor(job, 'advice'), priority: PRIORITY.firstAnalysis, delayMs });
    return isEnded;
  });
}

/** Records how one try came out: queues the job again, or ends it with a run. */
export async function finish(deps: FinishDeps, job: Job, outcome: Outcome, signal?: AbortSignal): Promise<void> {
  const { db, log, metrics, settings } = deps;
  const { status, code = '' } = outcome;
  // Asking a busy analyser again is no news to subscribers.
  const willAskAgain = outcome.status === 'skipped' && outcome.adviceInMs !== undefined;
  const subscribers = job.cause === 'advice' && (code === 'unchanged' || willAskAgain) ? [] : (deps.subscribers ?? []);
  const detail = [outcome.detail, outcome.remedy].filter(Boolean).join(' ');

  if (outcome.status === 'waiting') {
    await retryThroughOutage(() => makeWait(db, job, outcome), { signal });
    // Warn once, and not at every try of a long outage.
    log[code === job.waitingFor || code === WAIT_FOR_PICTURES.code ? 'debug' : 'warn']({ code }, `Waiting. ${detail}`);
  } else {
    const note = settings.AUTO_ONCALL_HISTORY_DAYS === 0 ? undefined : outcome.note;
    const isEnded = await retryThroughOutage(() => end(db, { ...outcome, note, job, subscribers }), { signal });
    if (!isEnded) return outcome.comment && retryThroughOutage(() => writeAgainIfOvertaken(db, job), { signal });
    const mayStore = settings.AUTO_ONCALL_HISTORY_DAYS !== 0 && !outcome.isRestricted;
    const { issueId } = job;
    if (issueId && !mayStore && outcome.adviceInMs === undefined)
      await retryThroughOutage(() => dropPictures(db, issueId), { signal });
    // `forget` may have run between the analysis and its end.
    const named = outcome.findings ? [job.issueKey, ...(outcome.quoted ?? [])] : [];
    await retryThroughOutage(() => eraseIfForgotten(db, named), { signal });
    // This comes after the erasing, which would take the new generation for one that is due another rewrite.
    if (outcome.needsRefresh) await retryThroughOutage(() => requestAgain(db, job, 'flag'), { signal });
    if (outcome.comment) log.info({ commentId: outcome.comment.commentId }, `Note ${outcome.comment.action}.`);
    else if (status === 'skipped') log.info({ code }, `Skipped. ${detail}`);
    else log.error({ code }, `Failed. ${detail}`);
  }
  metrics.jobs.inc({ status, code });
}
