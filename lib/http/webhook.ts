import { createHmac } from 'node:crypto';
import type { Handler } from 'hono';
import { timingSafeEqual } from 'hono/utils/buffer';
import { z } from 'zod';
import type { Context } from '../app/context.js';
import { pollLater } from '../poll/schedule.js';
import { SECOND } from '../support/clock.js';
import { projectOf } from '../ticket/key.js';
import { problem } from './problem.js';

/** The least time between polls in a flood of webhooks. It still leaves time for a note within a second. */
const SPACING = SECOND / 2;
/** Search may not show a ticket yet when its webhook arrives, so there is one more poll after the last webhook. */
const SEARCH_LAG = 10 * SECOND;

const payloadSchema = z.object({ issue: z.object({ key: z.string() }) });

/** Returns the watched project that the payload names, or else undefined, which means all projects. */
function projectIn(body: Buffer, watched: string[]): string | undefined {
  try {
    const project = projectOf(payloadSchema.parse(JSON.parse(body.toString())).issue.key);
    return watched.includes(project) ? project : undefined;
  } catch {
    return undefined;
  }
}

/** A webhook only triggers a poll of its project. Nothing else in its payload is read. */
export function webhook({ db, settings }: Pick<Context, 'db' | 'settings'>): Handler {
  const secret = settings.AUTO_ONCALL_WEBHOOK_SECRET;
  const nextPolls = new Map<string | undefined, { at: number; queued: Promise<void> }>();

  async function queuePolls(project: string | undefined, delayMs: number): Promise<void> {
    await pollLater(db, 'webhook', { project, delayMs });
    await pollLater(db, 'webhook:again', { project, delayMs: SEARCH_LAG });
  }

  function schedulePoll(project: string | undefined): Promise<void> {
    const now = performance.now();
    const next = nextPolls.get(project);
    // A poll that has yet to start will see this ticket too.
    if (next && now < next.at) return next.queued;
    const at = Math.max(now, (next?.at ?? -Infinity) + SPACING);
    const queued = queuePolls(project, at - now);
    nextPolls.set(project, { at, queued });
    return queued;
  }

  return async (c) => {
    if (!secret) return problem(401, 'unauthorized', 'The webhook is closed: AUTO_ONCALL_WEBHOOK_SECRET is not set.');
    const body = Buffer.from(await c.req.arrayBuffer());
    const signature = createHmac('sha256', secret).update(body).digest('hex');
    if (!(await timingSafeEqual(`sha256=${signature}`, c.req.header('x-hub-signature')?.toLowerCase() ?? ''))) {
      return problem(
        401,
        'unauthorized',
        "X-Hub-Signature is missing or wrong. Give Jira's webhook the secret in AUTO_ONCALL_WEBHOOK_SECRET.",
      );
    }
    await schedulePoll(projectIn(body, settings.AUTO_ONCALL_PROJECTS));
    return c.json({ status: 'scheduled' }, 202);
  };
}
