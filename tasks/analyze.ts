// One ticket's way to its note: load, gate, read, gather, advise, compose, deliver, finish.
// Its job comes from `requestJobs` in lib/jobs/request.ts, which has every cause for one. Safe to run twice
// at once, and after a crash at any point.

import { z } from 'zod';
import { gatherWithEvidence, noteSiteOf } from '../lib/analysis/gather.js';
import type { JobContext } from '../lib/app/context.js';
import { notLive } from '../lib/comments/errors.js';
import { retryThroughOutage } from '../lib/db/errors.js';
import { hasExtras, rememberTickets } from '../lib/history/remember.js';
import { withExtras } from '../lib/jira/extras.js';
import { mayTell, requestJobActions } from '../lib/jobs/actions.js';
import { deliver } from '../lib/jobs/deliver.js';
import { finish } from '../lib/jobs/finish.js';
import { eraseIfForgotten } from '../lib/jobs/forget.js';
import { gate, rereadTicket, skipGone, skipIfEmpty, skipUnreadable, withWholeThread } from '../lib/jobs/gate.js';
import { type Outcome, outcomeOf } from '../lib/jobs/outcome.js';
import { type Job, loadJob } from '../lib/jobs/store.js';
import { adviseOnce, startOver } from '../lib/jobs/stored-advice.js';
import { composeNote } from '../lib/note/compose.js';
import { quotedKeys } from '../lib/note/findings.js';
import { withEarlier } from '../lib/note/refresh.js';
import { readTicket } from '../lib/ticket/read.js';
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
  // While paused, Jira is asked only for the sake of a message, or about an open claim: its comment may be public.
  if (job.mode === 'paused' && !job.hasOpenClaim && !mayTell(policy, job)) throw notLive(job.mode);

  // Load the ticket as it is now.
  const found = await rereadTicket(jira, job);
  if (!found) return skipGone(context, job);
  if (!isReadable(found)) return skipUnreadable(job, found);

  // Gate: it may be done by now, or somebody else's.
  const skip = await gate(context, job, found);
  if (skip) return skip;

  // Add its forms and files. Search shows neither, so this is the history's only chance to learn of them.
  const bare = await withWholeThread(context, job, found);
  const ticket = await withExtras(context, bare);
  if (hasExtras(ticket)) await rememberTickets(context, ticket.projectKey, [ticket]);

  // Labels and messages do not wait for the note.
  await requestJobActions(context, job, bare, ticket);
  if (job.mode === 'paused') throw notLive(job.mode);

  // Read it once, and gather what is known. What fails just now is taken from the earlier note, or waited for.
  const masked = readTicket(ticket);
  const mayGoWithout = job.waits >= WAITS_FOR_SIMILAR && !job.earlier?.similar.length;
  const gathered = await gatherWithEvidence(context, ticket, masked, { db, isPolled: true, mayGoWithout });
  const findings = withEarlier(gathered, job.earlier, { isPartMissing: ticket.partial || Boolean(ticket.lacksExtras) });

  // Ask the analyser, if there is one. Meanwhile a ticket that it was shown may have been forgotten.
  const advice = await adviseOnce(context, job, { key: ticket.key, ticket: masked, findings }, helpers.abortSignal);
  const quoted = [...new Set([...quotedKeys(findings, ticket.key), ...(job.advice?.quoted ?? [])])];
  if (await eraseIfForgotten(db, quoted)) return startOver(db, job);

  // Compose and deliver. If that fails, subscribers still get the findings.
  const note = composeNote(findings, advice, await noteSiteOf(jira));
  const outcome =
    (await skipIfEmpty(context, job, ticket, { findings, advice })) ??
    (await deliver(context, job, ticket, note).catch((error: unknown) => outcomeOf(error, job, log)));
  return outcome.status === 'waiting' ? outcome : { ...outcome, findings, quoted, isRestricted: ticket.restricted };
}
