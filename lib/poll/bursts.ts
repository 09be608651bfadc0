import { findJoining } from '../bursts/find.js';
import { lockBursts, saveJoined } from '../bursts/store.js';
import { type Action, requestActions } from '../channels/store.js';
import { thresholdOf } from '../history/score.js';
import { requestJobs } from '../jobs/request.js';
import { ticketsWithJobs } from '../jobs/store.js';
import type { Ticket } from '../ticket/ticket.js';
import type { PollDeps } from './deps.js';

/** Puts new tickets into bursts. What follows from that is queued in the same transaction. */
export async function noticeBursts(deps: PollDeps, projectKey: string, tickets: Ticket[]): Promise<void> {
  const { db, log, past, policy, settings } = deps;
  if (tickets.length === 0 || settings.AUTO_ONCALL_HISTORY_DAYS === 0) return;
  const { notify = [], labels = [] } = policy.bursts ?? {};
  const triggerVersion = settings.AUTO_ONCALL_TRIGGER_VERSION;
  const measure = { corpus: (await past.habits(projectKey)).corpus, threshold: thresholdOf(policy) };

  const opened = await db.transaction(async (tx) => {
    await lockBursts(tx, projectKey);
    const joined = await findJoining(tx, measure, projectKey, tickets);
    if (joined.length === 0) return [];
    const bursts = await saveJoined(tx, projectKey, joined);

    const common = { reason: 'a burst', causedAt: Math.max(...joined.map(({ created }) => created)) };
    await requestActions(tx, [
      ...bursts.flatMap(({ first: { id, key }, openUntil }): Action[] => [
        { ...common, id, key, kind: 'burst_event', name: 'onBurst' },
        ...notify.map(
          (name): Action => ({
            ...common,
            causedAt: Math.min(common.causedAt, openUntil),
            id,
            key,
            kind: 'burst_message',
            name,
          }),
        ),
      ]),
      ...joined.flatMap(({ id, key }) => labels.map((name): Action => ({ ...common, id, key, kind: 'label', name }))),
    ]);
    if (policy.refresh) {
      const noted = await ticketsWithJobs(tx, joined, triggerVersion);
      await requestJobs(tx, { cause: 'burst', triggerVersion, tickets: joined.filter(({ id }) => noted.has(id)) });
    }
    return bursts;
  });
  for (const { first, kind } of opened)
    log.info({ issueKey: first.key, kind }, `A burst has opened, from ${first.key}.`);
}
