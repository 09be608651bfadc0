// Sends a message to a channel, resolves the alert that a message opened, or announces a burst to `onBurst` tasks.
import { z } from 'zod';
import type { JobContext } from '../lib/app/context.js';
import { addressOf, findChannel } from '../lib/channels/address.js';
import { attemptAction, LOOK_AGAIN } from '../lib/channels/attempt.js';
import { post, postResolution } from '../lib/channels/formats.js';
import { messageFor, messageId, STALE_AFTER } from '../lib/channels/message.js';
import { extendToBurst, findDuplicate } from '../lib/channels/repeats.js';
import { openAlert, type StoredAction, saveTry, type TakenAction, type Try } from '../lib/channels/store.js';
import { readBurst } from '../lib/history/bursts/store.js';
import { backoff, HOUR, SECOND } from '../lib/support/clock.js';
import { enqueue } from '../lib/worker/enqueue.js';
import type { BurstOpened } from '../lib/worker/task.js';

const payloadSchema = z.object({ actionId: z.string() });

/** For this many tries, a worker whose policy lacks the channel requeues the message with no backoff. */
const QUICK_TRIES = 60;
/** About three hours of tries. */
const MAX_RESOLUTION_TRIES = 400;

export default function notify(payload: unknown, given: JobContext): Promise<void> {
  const context = { ...given, jira: given.jira.for('urgent') };
  return attemptAction(context, payloadSchema.parse(payload).actionId, async (action) => {
    // Version 0.2.0 queued labels here too. Requeuing sends a label to its own task.
    if (action.kind === 'label') return { status: 'pending' };
    if (action.kind === 'burst_event') return announce(context, action);
    return action.alert === 'resolving' ? resolve(context, action) : sendMessage(context, action);
  });
}

/** Retries a message whose channel is unknown: in a rolling deploy, another worker's policy may have it. */
function waitForChannel({ tries }: StoredAction): Try {
  const delayMs = tries < QUICK_TRIES ? SECOND / 2 : backoff(tries);
  return { status: 'pending', detail: 'the policy has no such channel, or its secret is not set', delayMs };
}

async function sendMessage(context: JobContext, action: TakenAction): Promise<Try> {
  const { db, jira, http, clock } = context;
  if (action.mode === 'shadow') return { status: 'shadow' };
  if (jira.now() - action.causedAt > STALE_AFTER) {
    const stale = `it is stale, at over ${STALE_AFTER / HOUR} hours old`;
    return action.detail
      ? { status: 'failed', detail: `${stale}; ${action.detail}` }
      : { status: 'skipped', detail: stale };
  }
  if (action.mode === 'paused') return LOOK_AGAIN;

  const channel = findChannel(context, action);
  if (!channel) return waitForChannel(action);
  // The channel's address may have been corrected since. Save the attempt with the address actually used.
  action.address = addressOf(channel);
  const isPager = channel.kind === 'pagerduty';

  const duplicate = await findDuplicate(db, action, isPager);
  if (duplicate) {
    if (!duplicate.isSent || !(await extendToBurst(db, duplicate))) return LOOK_AGAIN;
    return {
      status: 'skipped',
      detail: `that address has been told${duplicate.burstId ? ` of its burst, under ${duplicate.key}` : ''}`,
    };
  }

  const burst = action.kind === 'burst_message' ? await readBurst(db, action.id) : undefined;
  const message = await messageFor(
    context,
    action,
    burst && { ...burst, since: new Date(burst.first.created).toISOString() },
  );
  if (!message) return { status: 'skipped', detail: 'its tickets were already done' };
  const maySend = isPager ? await openAlert(db, action) : await http.waitForRoom(channel.url ?? '');
  if (!maySend) return LOOK_AGAIN;
  await post(http, channel, message, clock());
  return { status: 'done' };
}

async function resolve(context: JobContext, action: TakenAction): Promise<Try> {
  if (action.tries > MAX_RESOLUTION_TRIES) return { status: 'failed', detail: action.detail ?? undefined };
  if (action.mode !== 'live') return LOOK_AGAIN;
  const channel = findChannel(context, action);
  if (channel?.kind !== 'pagerduty') return waitForChannel(action);
  await postResolution(context.http, channel, messageId(action));
  return { status: 'done' };
}

/** Queues the `onBurst` subscribers, in the same transaction that ends the action. */
async function announce({ db, jira, burstSubscribers }: JobContext, action: TakenAction): Promise<Try> {
  const { id, key } = action;
  const burst = await readBurst(db, id);
  const payload: BurstOpened | undefined = burst && {
    kind: burst.kind,
    tickets: burst.tickets,
    reporters: burst.reporters,
    usualPerHour: burst.usualPerHour,
    first: { key, url: jira.link(key), createdAt: new Date(burst.first.created).toISOString() },
  };
  await db.transaction(async (tx) => {
    if (!(await saveTry(tx, action, { status: 'done' })) || !payload) return;
    await enqueue(
      tx,
      burstSubscribers.map((task) => ({ task, payload })),
    );
  });
  return { status: 'done' };
}
