import { z } from 'zod';
import type { JobContext } from '../lib/app/context.js';
import { lookForSecondComments } from '../lib/comments/duplicates.js';
import { NotWritten } from '../lib/comments/errors.js';
import { settleLater } from '../lib/comments/schedule.js';
import { settleClaim } from '../lib/comments/settle.js';
import { retryThroughOutage } from '../lib/db/errors.js';
import { messageOf } from '../lib/support/errors.js';

const payloadSchema = z.object({
  target: z.object({
    issueId: z.string(),
    issueKey: z.string(),
    formerKeys: z.array(z.string()),
    triggerVersion: z.string(),
  }),
  tries: z.int(),
  watchUntil: z.number().optional(),
});

/**
 * Follows up a write when no job will: withdraws a public comment, finds the comment of a dry-run write, or removes a
 * duplicate comment. Retries until it succeeds.
 */
export default async function settle(payload: unknown, given: JobContext): Promise<void> {
  const { target, tries, watchUntil } = payloadSchema.parse(payload);
  const context = { ...given, log: given.log.child({ issueKey: target.issueKey }) };
  try {
    if (watchUntil === undefined) return await settleClaim(context, target);
    const isLastLook = context.clock() > watchUntil;
    await lookForSecondComments(context, target);
    if (isLastLook) return;
  } catch (error) {
    if (!(error instanceof NotWritten)) {
      context.log.error(`The claim is not settled yet, and will be tried again. ${messageOf(error)}`);
    }
  }
  await retryThroughOutage(() => settleLater(context.db, target, { tries: tries + 1, watchUntil }));
}
