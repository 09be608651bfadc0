// Takes one action beside a note: adds a label, sends a message, or tells `onBurst`'s subscribers. If the answer is lost,
// or the worker is killed while it waits for one, the action is taken again.
import { z } from 'zod';
import type { JobContext } from '../lib/app/context.js';
import { readBurst } from '../lib/bursts/store.js';
import { post } from '../lib/channels/formats.js';
import { messageFor } from '../lib/channels/message.js';
import { notifyLater, type StoredAction, saveTry, takeAction } from '../lib/channels/store.js';
import { NotWritten } from '../lib/comments/errors.js';
import { addLabel } from '../lib/comments/label.js';
import { retryThroughOutage } from '../lib/db/errors.js';
import type { WriteMode } from '../lib/db/installation.js';
import { JiraUnavailable } from '../lib/jira/errors.js';
import { withSecrets } from '../lib/policy/services.js';
import { backoff, HOUR, MINUTE, SECOND } from '../lib/support/clock.js';
import { Failure } from '../lib/support/errors.js';
import { ServiceError } from '../lib/support/http.js';
import { enqueue } from '../lib/worker/enqueue.js';
import type { BurstOpened } from '../lib/worker/task.js';

const payloadSchema = z.object({ actionId: z.string() });

/** A later message would wake somebody for what is long over. */
const STALE_AFTER = 3 * HOUR;
const LOOK_AGAIN_IN = 5 * SECOND;
const LONGEST_WAIT = 15 * MINUTE;

interface Try {
  status: StoredAction['status'];
  detail?: string;
  delayMs?: number;
}

export default async function notify(payload: unknown, context: JobContext): Promise<void> {
  const { db, log, settings } = context;
  const { actionId } = payloadSchema.parse(payload);
  const action = await takeAction(db, actionId, settings.AUTO_ONCALL_WORKER_TIMEOUT_SECONDS * SECOND + MINUTE / 2);
  if (!action) return;
  if (!action.isOurs) return notifyLater(db, [action], LOOK_AGAIN_IN);
  if (action.kind === 'burst_event') return announce(context, action);

  const { status, detail, delayMs } = await attempt(context, action).catch((error) => tryOf(error, action));
  await retryThroughOutage(() =>
    db.transaction(async (tx) => {
      if ((await saveTry(tx, actionId, status, detail)) && status === 'pending')
        await notifyLater(tx, [action], delayMs);
    }),
  );
  const about = { issueKey: action.key, [action.kind === 'label' ? 'label' : 'channel']: action.name };
  if (status === 'done') log.info(about, action.kind === 'label' ? 'Label added.' : 'Message sent.');
  else if (status === 'failed')
    log.warn(about, `Dropped the ${action.kind === 'label' ? 'label' : 'message'} for "${action.name}": ${detail}`);
  else if (detail && detail !== action.detail) log.warn(about, `Waiting for "${action.name}": ${detail}`);
}

async function attempt(context: JobContext, action: StoredAction & { mode: WriteMode }): Promise<Try> {
  const { clock, http, policy, settings } = context;
  if (action.mode === 'shadow') return { status: 'shadow' };
  if (action.kind !== 'label' && clock() - action.causedAt > STALE_AFTER) {
    return {
      status: 'failed',
      detail: `it is stale, at over ${STALE_AFTER / HOUR} hours old${action.detail ? `; ${action.detail}` : ''}`,
    };
  }
  if (action.mode === 'paused') return { status: 'pending', delayMs: LOOK_AGAIN_IN };

  if (action.kind === 'label') {
    await addLabel(context, action.id, action.name);
  } else {
    const channel = policy.channels.get(action.name);
    if (!channel) return { status: 'failed', detail: 'the policy no longer has that channel' };
    const message = await messageFor({ ...context, jira: context.jira.for('urgent') }, action);
    await post(http, withSecrets(channel, settings.lookUp), message, clock());
  }
  return { status: 'done' };
}

/** Waits if time may cure it, and gives up on a refusal. */
function tryOf(error: unknown, { tries }: StoredAction): Try {
  if (!(error instanceof Failure)) throw error;
  const mayPass =
    error instanceof JiraUnavailable || error instanceof NotWritten || (error instanceof ServiceError && error.mayPass);
  const asked = error instanceof ServiceError ? Math.min(error.retryInMs, LONGEST_WAIT) : 0;
  return { status: mayPass ? 'pending' : 'failed', detail: error.message, delayMs: Math.max(asked, backoff(tries)) };
}

async function announce(
  { db, jira, burstSubscribers }: JobContext,
  { actionId, id, key }: StoredAction,
): Promise<void> {
  const burst = await readBurst(db, id);
  const payload: BurstOpened | undefined = burst && {
    kind: burst.kind,
    tickets: burst.tickets,
    reporters: burst.reporters,
    usualPerHour: burst.usualPerHour,
    first: { key, url: jira.link(key), createdAt: new Date(burst.first.created).toISOString() },
  };
  await db.transaction(async (tx) => {
    if (!(await saveTry(tx, actionId, 'done')) || !payload) return;
    await enqueue(
      tx,
      burstSubscribers.map((task) => ({ task, payload })),
    );
  });
}
