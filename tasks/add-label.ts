// Adds one of the policy's labels to a ticket.
import { z } from 'zod';
import type { JobContext } from '../lib/app/context.js';
import { attemptAction, LOOK_AGAIN } from '../lib/channels/attempt.js';
import { addLabel } from '../lib/comments/label.js';

const payloadSchema = z.object({ actionId: z.string() });

export default function addOneLabel(payload: unknown, context: JobContext): Promise<void> {
  return attemptAction(context, payloadSchema.parse(payload).actionId, async ({ id, name, mode }) => {
    if (mode === 'shadow') return { status: 'shadow' };
    if (mode === 'paused') return LOOK_AGAIN;
    await addLabel(context, id, name);
    return { status: 'done' };
  });
}
