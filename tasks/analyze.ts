import { z } from 'zod';
import { retryThroughOutage } from '../lib/db/errors.js';
import { runJob } from '../lib/jobs/run.js';
import { loadJob } from '../lib/jobs/store.js';
import type { TaskContext } from '../lib/worker/task.js';

const payloadSchema = z.object({ jobId: z.string() });

/** Rereads one ticket, analyses it, and writes its note. */
export default async function analyze(payload: unknown, context: TaskContext): Promise<void> {
  const { jobId } = payloadSchema.parse(payload);
  const signal = context.helpers.abortSignal;
  const job = await retryThroughOutage(() => loadJob(context.db, jobId), { signal });
  if (job) await runJob(context, job, signal);
}
