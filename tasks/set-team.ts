// Sets the team that the vote chose, under the policy's `routing.assign`.

import { z } from 'zod';
import type { JobContext } from '../lib/app/context.js';
import { attemptAction, LOOK_AGAIN } from '../lib/channels/attempt.js';
import { setTeam } from '../lib/comments/team.js';
import { readFeedback } from '../lib/feedback/store.js';
import { readTakenBy } from '../lib/history/store.js';
import { teamFieldsOf } from '../lib/policy/schema.js';
import { projectOf } from '../lib/ticket/key.js';

const payloadSchema = z.object({ actionId: z.string() });

export default function setOneTeam(payload: unknown, context: JobContext): Promise<void> {
  const { db, past, policy } = context;
  return attemptAction(context, payloadSchema.parse(payload).actionId, async ({ id, key, name: team, mode, tries }) => {
    if (mode === 'shadow') return { status: 'shadow' };
    if (mode === 'paused') return LOOK_AGAIN;
    const { routing } = await past.calibration(projectOf(key), teamFieldsOf(policy));
    if (!routing || !policy.routing?.assign) return { status: 'skipped', detail: 'the policy no longer asks for it' };
    const [feedback] = await readFeedback(db, [id]);
    if (feedback?.corrections.some(({ line }) => line === 'team'))
      return { status: 'skipped', detail: 'a lead struck it' };

    const { field } = routing;
    const examples = await readTakenBy(db, projectOf(key), field, team);
    const whyNot = await setTeam(context, id, { field, team, examples }, tries > 0);
    return whyNot ? { status: 'skipped', detail: whyNot } : { status: 'done' };
  });
}
