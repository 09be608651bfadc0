import { consult, Interrupted } from '../analysis/advise.js';
import { analyzeTicket } from '../analysis/gather.js';
import type { Context } from '../app/context.js';
import { NotWritten } from '../comments/errors.js';
import { assertProjectIsVisible } from '../comments/project.js';
import { settleClaim } from '../comments/settle.js';
import { assertLive, targetOf, writeComment } from '../comments/write.js';
import { isDatabaseOutage, retryThroughOutage } from '../db/errors.js';
import { headStart } from '../history/similar.js';
import { JiraRefused, JiraUnavailable } from '../jira/errors.js';
import { isReadable, projectOf, type Ticket } from '../jira/issue.js';
import type { Consultation, Findings } from '../note/findings.js';
import { l1Gate } from '../policy/gates.js';
import { backoff, SECOND } from '../support/clock.js';
import { messageOf } from '../support/errors.js';
import { clean } from '../support/text.js';
import { type Ending, endJob } from './end.js';
import { type Job, makeWait, saveAdvice, type Wait } from './store.js';

/** An error that nothing explains gets this many tries to go away. */
const MOST_ERRORS = 5;
/** After this many, a note without similar tickets is better than a later one. */
const WAITS_FOR_SIMILAR = 3;
/** And after this many, so is one without a field that fails to load. */
const WAITS_FOR_FIELDS = 2;

function skipped(code: string, detail: string): Ending {
  return { status: 'skipped', code, detail };
}

/** Why a ticket, as it is now, gets no note. */
function reasonToSkip({ settings, policy }: Context, ticket: Ticket): Ending | undefined {
  if (!settings.AUTO_ONCALL_PROJECTS.includes(ticket.projectKey)) {
    return skipped('unwatched', `It is now ${ticket.key}, and ${ticket.projectKey} is not in AUTO_ONCALL_PROJECTS.`);
  }
  if (ticket.done) return skipped('done', `It was done (${ticket.status}) by the time of its analysis.`);
  const stop = l1Gate(policy, ticket);
  return stop && skipped(stop.code, `L1 gate: ${stop.reason}.`);
}

async function skipGone(context: Context, { issueId, issueKey, triggerVersion }: Job): Promise<Ending> {
  const project = projectOf(issueKey);
  if (context.settings.AUTO_ONCALL_PROJECTS.includes(project)) await assertProjectIsVisible(context, project);
  await settleClaim(context, { issueId: issueId ?? issueKey, issueKey, formerKeys: [], triggerVersion });
  return skipped('gone', 'It was deleted, or the account may no longer see it.');
}

/** The analyser's answer is stored before anything else can go wrong, so that a second try does not pay for it again. */
async function adviceFor(
  context: Context,
  job: Job,
  ticket: Ticket,
  findings: Findings,
  stopping?: AbortSignal,
): Promise<Consultation | undefined> {
  if (!job.advice) {
    job.advice = await consult(context, ticket, findings, stopping);
    if (job.advice) await saveAdvice(context.db, job);
  }
  return job.advice ?? undefined;
}

function reread({ jira }: Context, job: Job): ReturnType<Context['jira']['ticket']> {
  const id = job.issueId ?? job.issueKey;
  // A refusal would fail the job, so it is not waited out.
  return jira
    .ticket(id, { whole: job.waits < WAITS_FOR_FIELDS })
    .catch((error: unknown) => (error instanceof JiraRefused ? jira.ticket(id) : Promise.reject(error)));
}

async function attempt(context: Context, job: Job, stopping?: AbortSignal): Promise<Ending> {
  // Even while paused, an open claim is followed up: its comment may be there, and public.
  if (job.mode === 'paused' && !job.hasOpenClaim) assertLive(job.mode);

  const isFresh = job.generation === 1 && job.waits === 0;
  const started = isFresh && job.issueId ? headStart(context, job.issueId) : undefined;
  const ticket = await reread(context, job);
  if (!ticket) return skipGone(context, job);
  if (!isReadable(ticket)) throw new Error(`Jira's answer cannot be read as a ticket (${ticket.problem}).`);

  const target = targetOf(ticket, job.issueKey, job.triggerVersion);
  const skip = reasonToSkip(context, ticket);
  if (skip || job.mode !== 'live') await settleClaim(context, target);
  if (skip) return skip;
  if (job.mode === 'paused') assertLive(job.mode);

  const { note } = await analyzeTicket(
    context,
    ticket,
    (findings) => adviceFor(context, job, ticket, findings, stopping),
    { started, mayGoWithout: job.waits >= WAITS_FOR_SIMILAR },
  );
  const kept = context.settings.AUTO_ONCALL_HISTORY_DAYS > 0 ? note : undefined;
  if (job.mode === 'shadow')
    return { ...skipped('shadow', 'The write mode was shadow, so the note was not sent.'), note: kept };

  try {
    const comment = await writeComment(context, ticket, target, note);
    if (comment.action === 'created') context.metrics.timeToNote.observe((context.clock() - ticket.created) / SECOND);
    return { status: 'succeeded', comment, note: kept };
  } catch (error) {
    // The ticket may have been deleted since it was read.
    const isMissing = error instanceof JiraRefused || (error instanceof NotWritten && error.code === 'stale_comment');
    if (isMissing && !(await context.jira.ticket(ticket.id))) return skipGone(context, job);
    throw error;
  }
}

/** What an error means for the job: wait if time may cure it, fail if it cannot. */
function outcomeOf(error: unknown, job: Job, { log }: Context): Wait | Ending {
  const detail = clean(messageOf(error));
  const wait = (code: string, delayMs = backoff(job.waits)): Wait => ({ status: 'waiting', code, detail, delayMs });
  if (error instanceof JiraUnavailable) return wait(error.code, error.hints.retryInMs || undefined);
  if (error instanceof JiraRefused) return { status: 'failed', code: 'jira_refused', detail };
  if (error instanceof NotWritten) {
    if (error.code === 'edited_by_person') return skipped(error.code, detail);
    if (error.code === 'stale_comment' || error.code === 'not_internal')
      return { status: 'failed', code: error.code, detail };
    return wait(error.code, Math.min(backoff(job.waits), error.settlesInMs ?? Infinity));
  }
  if (error instanceof Interrupted) return wait('interrupted', 0);
  if (isDatabaseOutage(error)) return wait('database_unavailable');
  log.error({ err: error }, 'The analysis met an unexpected error.');
  return job.errors + 1 < MOST_ERRORS ? wait('internal_error') : { status: 'failed', code: 'internal_error', detail };
}

/** Takes a job one step: to its end, or to a wait. Safe to call twice at once, and after a crash at any point. */
export async function runJob(shared: Context, job: Job, stopping?: AbortSignal): Promise<void> {
  const context = { ...shared, log: shared.log.child({ issueKey: job.issueKey }) };
  const { db, log, metrics } = context;
  const outcome = await attempt(context, job, stopping).catch((error: unknown) => outcomeOf(error, job, context));
  const { status, code = '', detail } = outcome;

  if (outcome.status === 'waiting') {
    await retryThroughOutage(() => makeWait(db, job, outcome), { signal: stopping });
    // Said once, and not at every try of a long outage.
    log[code === job.waitingFor ? 'debug' : 'warn']({ code }, `Waiting. ${detail}`);
  } else {
    const ending = { job, subscribers: context.subscribers, ...outcome };
    if (!(await retryThroughOutage(() => endJob(db, ending), { signal: stopping }))) return;
    if (outcome.comment) log.info({ commentId: outcome.comment.commentId }, `Note ${outcome.comment.action}.`);
    else if (status === 'skipped') log.info({ code }, `Skipped. ${detail}`);
    else log.error({ code }, `Failed. ${detail}`);
  }
  metrics.jobs.inc({ status, code });
}
