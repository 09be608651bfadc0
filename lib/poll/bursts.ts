import { addressNamed } from '../channels/address.js';
import { type Action, requestActions } from '../channels/store.js';
import { findJoining } from '../history/bursts/find.js';
import type { Burst } from '../history/bursts/kinds.js';
import { lockBursts, saveJoined } from '../history/bursts/store.js';
import { thresholdOf } from '../history/threshold.js';
import { requestJobs } from '../jobs/request.js';
import { ticketsWithJobs } from '../jobs/store.js';
import { groupBy } from '../support/lists.js';
import type { Ticket } from '../ticket/ticket.js';
import type { PollDeps } from './deps.js';

/** Assigns new tickets to bursts, and queues the resulting actions and refreshes in the same transaction. */
export async function noticeBursts(deps: PollDeps, projectKey: string, tickets: Ticket[]): Promise<void> {
  const { db, log, past, policy, settings } = deps;
  if (tickets.length === 0 || settings.AUTO_ONCALL_HISTORY_DAYS === 0) return;
  const { notify = [], labels = [] } = policy.bursts ?? {};
  const triggerVersion = settings.AUTO_ONCALL_TRIGGER_VERSION;
  const measure = { corpus: (await past.stats(projectKey)).corpus, threshold: thresholdOf(policy) };

  const opened = await db.transaction(async (tx) => {
    await lockBursts(tx, projectKey);
    const joined = await findJoining(tx, measure, projectKey, tickets);
    if (joined.length === 0) return [];
    const bursts = await saveJoined(tx, projectKey, joined);

    const actionOn = ({ id, key, created }: Burst['first'], kind: Action['kind'], name: string): Action => {
      return { id, key, kind, name, reason: 'a burst', causedAt: created };
    };
    await requestActions(tx, [
      ...bursts.map(({ first }) => actionOn(first, 'burst_event', 'onBurst')),
      // A burst's message is dated by its newest ticket, so a burst that began long ago is announced if it continues.
      ...groupBy(joined, ({ burst }) => burst?.first.id ?? '').flatMap((members) => {
        const { first } = members[0].burst as Burst;
        const created = Math.max(...members.map((member) => member.created));
        return notify.map((name) => ({
          ...actionOn({ ...first, created }, 'burst_message', name),
          address: addressNamed(deps, name),
        }));
      }),
      ...joined.flatMap((ticket) => labels.map((name) => actionOn(ticket, 'label', name))),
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
