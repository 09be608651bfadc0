// One ticket's way to its note: load, gate, read, gather, advise, compose, deliver, finish.
// Its job comes from `requestJobs` in lib/jobs/request.ts, which has every cause for one. Safe to run twice
// at once, and after a crash at any point.

import { z } from 'zod';
import { gatherWithEvidence, noteSiteOf } from '../lib/analysis/gather.js';
import type { JobContext } from '../lib/app/context.js';
import { flaggedActions } from '../lib/channels/flagged.js';
import { requestActions } from '../lib/channels/store.js';
import { notLive } from '../lib/comments/errors.js';
import { retryThroughOutage } from '../lib/db/errors.js';
import { hasExtras, rememberTickets } from '../lib/history/remember.js';
import { prefetchSimilar } from '../lib/history/similar.js';
import { withExtras } from '../lib/jira/extras.js';
import { deliver } from '../lib/jobs/deliver.js';
import { finish } from '../lib/jobs/finish.js';
import { gate, rereadTicket, skipGone, skipIfEmpty, skipUnreadable } from '../lib/jobs/gate.js';
import { type Outcome, outcomeOf } from '../lib/jobs/outcome.js';
import { type Job, loadJob } from '../lib/jobs/store.js';
import { adviseOnce } from '../lib/jobs/stored-advice.js';
import { composeNote } from '../lib/note/compose.js';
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
  const { jira, log, helpers } = context;
  // While paused, Jira is asked only about an open claim: its comment may be there, and public.
  if (job.mode === 'paused' && !job.hasOpenClaim) throw notLive(job.mode);

  // Load the ticket as it is now. On a first try, the search for similar ones runs meanwhile.
  const isFirstTry = job.generation === 1 && job.waits === 0;
  const prefetched = isFirstTry && job.issueId ? prefetchSimilar(context, job.issueId) : undefined;
  const bare = await rereadTicket(jira, job);
  if (!bare) return skipGone(context, job);
  if (!isReadable(bare)) return skipUnreadable(job, bare);

  // Gate: it may be done by now, or somebody else's.
  const skip = await gate(context, job, bare);
  if (skip) return skip;

  // Add its forms and files. Search shows neither, so this is the history's only chance to learn of them.
  const ticket = await withExtras(context, bare);
  if (hasExtras(ticket)) await rememberTickets(context, ticket.projectKey, [ticket]);

  // Labels and messages do not wait for the note.
  const actions = job.cause === 'forget' ? [] : flaggedActions(context.policy, ticket);
  if (actions.length > 0)
    await context.db.transaction((tx) => requestActions(tx, actions, { againIfFailed: job.generation > 1 }));

  // Read it once, gather what is known, ask the analyser if there is one, and compose the note.
  const masked = readTicket(ticket);
  const findings = await gatherWithEvidence(context, ticket, masked, {
    db: context.db,
    prefetched,
    isPolled: true,
    mayGoWithout: job.waits >= WAITS_FOR_SIMILAR,
  });
  const advice = await adviseOnce(context, job, { key: ticket.key, ticket: masked, findings }, helpers.abortSignal);
  const empty = await skipIfEmpty(context, job, ticket, { findings, advice });
  if (empty) return empty;
  const note = composeNote(findings, advice, await noteSiteOf(jira));

  // Deliver. If that fails, subscribers still get the findings.
  const outcome = await deliver(context, job, ticket, note).catch((error: unknown) => outcomeOf(error, job, log));
  return outcome.status === 'waiting' ? outcome : { ...outcome, findings };
}
