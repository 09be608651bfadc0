// Makes one ticket's note: load, gate, read, gather, advise, compose, deliver, finish. Every job comes from
// `requestJobs` in lib/jobs/request.ts. Safe to run twice at once, and after a crash at any point.

import { z } from 'zod';
import { analyzeTicket, noteSiteOf } from '../lib/analysis/pipeline.js';
import { gatherEvidence } from '../lib/analysis/sources/evidence.js';
import type { JobContext } from '../lib/app/context.js';
import { notLive } from '../lib/comments/errors.js';
import { retryThroughOutage } from '../lib/db/errors.js';
import { withoutUsualAnswers } from '../lib/history/past.js';
import { hasExtras, rememberTickets } from '../lib/history/remember.js';
import { withExtras } from '../lib/jira/extras.js';
import { withPictures } from '../lib/jira/pictures.js';
import { maySendMessage, requestJobActions, requestTeam } from '../lib/jobs/actions.js';
import { deliver } from '../lib/jobs/deliver.js';
import { finish } from '../lib/jobs/finish.js';
import { eraseIfForgotten } from '../lib/jobs/forget.js';
import { gate, rereadTicket, skipGone, skipIfEmpty, skipUnreadable, withWholeThread } from '../lib/jobs/gate.js';
import { type Outcome, outcomeOf } from '../lib/jobs/outcome.js';
import { picturesFor, requestPictures, WAIT_FOR_PICTURES } from '../lib/jobs/pictures.js';
import { type Job, loadJob } from '../lib/jobs/store.js';
import { adviceDueIn, adviseOnce, startOver } from '../lib/jobs/stored-advice.js';
import { linkedTickets, quotedKeys } from '../lib/note/findings.js';
import { isUrgent } from '../lib/policy/gates.js';
import { subjectOf } from '../lib/policy/match.js';
import { readingOf } from '../lib/ticket/read.js';
import { isReadable } from '../lib/ticket/ticket.js';

const payloadSchema = z.object({ jobId: z.string() });

/** After this many waits, a note without similar tickets is better than a later one. */
const WAITS_FOR_SIMILAR = 3;

export default async function analyze(payload: unknown, given: JobContext): Promise<void> {
  const { jobId } = payloadSchema.parse(payload);
  const signal = given.helpers.abortSignal;
  const job = await retryThroughOutage(() => loadJob(given.db, jobId), { signal });
  if (!job) return;

  const context = { ...given, log: given.log.child({ issueKey: job.issueKey }) };
  const outcome = await makeNote(context, job).catch((error: unknown) => outcomeOf(error, job, context.log));
  await finish(context, job, outcome, signal);
}

async function makeNote(context: JobContext, job: Job): Promise<Outcome> {
  const { db, jira, log, policy, helpers } = context;
  // While paused, call Jira only to send a message or to settle an open claim, whose comment may be public.
  if (job.mode === 'paused' && !job.hasOpenClaim && !maySendMessage(policy, job)) throw notLive(job.mode);

  // Load the ticket as it is now.
  const found = await rereadTicket(jira, job);
  if (!found) return skipGone(context, job);
  if (!isReadable(found)) return skipUnreadable(job, found);

  // Gate: the ticket may be done by now, or be somebody else's.
  const skip = await gate(context, job, found);
  if (skip) return skip;

  // Read the ticket once, with its forms and files. Search returns neither, so the history can only get them here.
  const bare = await withWholeThread(context, job, found);
  const { pictures, hasUnread } = await picturesFor(context, job, bare);
  const ticket = withPictures(await withExtras(context, bare), pictures);
  const whole = readingOf(ticket);
  if (hasExtras(ticket)) await rememberTickets(context, ticket.projectKey, [whole]);
  const reading = await withoutUsualAnswers(context.past, whole);

  // Labels and messages do not wait for the note.
  const needsRefresh = !(await requestJobActions(context, job, reading, bare));
  if (job.mode === 'paused') throw notLive(job.mode);

  // Another task reads the pictures. An urgent note does not wait for them, and is edited afterwards.
  if (hasUnread) {
    const mustHurry = isUrgent(policy, subjectOf(reading.masked));
    await requestPictures(db, job, bare, mustHurry);
    if (!mustHurry && !needsRefresh && job.waits === 0) return WAIT_FOR_PICTURES;
  }

  // Gather, advise and compose. If a part fails now, it is taken from the earlier note, or the job waits.
  const analysis = await analyzeTicket(context, reading, {
    site: await noteSiteOf(jira),
    // A person may retry because they have removed something from the ticket, which must then not come back.
    earlier: job.cause === 'retry' ? null : job.earlier,
    isPolled: true,
    mayGoWithout: job.waits >= WAITS_FOR_SIMILAR && !(job.earlier && linkedTickets(job.earlier).length > 0),
    askSources: (pool) => gatherEvidence(context, reading, { pool, countsFailures: true }),
    askAnalyzer: (question) => adviseOnce(context, job, question, helpers.abortSignal),
  });
  const { findings, advice, note } = analysis;

  // A ticket that the note names, or that the analyser was shown, may have been forgotten meanwhile.
  const quoted = [...new Set([...quotedKeys(findings, ticket.key), ...(job.advice?.quoted ?? [])])];
  if (await eraseIfForgotten(db, quoted)) return startOver(db, job);

  await requestTeam(context, job, ticket, findings);

  // Deliver. If that fails, subscribers still get the findings.
  const outcome =
    (await skipIfEmpty(context, job, reading, analysis)) ??
    (await deliver(context, job, ticket, note).catch((error: unknown) => outcomeOf(error, job, log)));
  if (outcome.status === 'waiting') return outcome;
  // A rewrite for `forget` that was held back must keep its cause, or it would be requested again and again.
  const isLast =
    outcome.status === 'failed' || outcome.code === 'edited_by_person' || (job.cause === 'forget' && !outcome.comment);
  const adviceInMs = isLast ? undefined : adviceDueIn(job, advice);
  return { ...outcome, findings, quoted, isRestricted: ticket.restricted, needsRefresh, adviceInMs };
}
