// Resolves a PagerDuty alert when its ticket is done, or when all the tickets of its burst are.

import { type Database, interval, sql } from '../db/database.js';
import { MESSAGE_MODE } from '../db/installation.js';
import type { Jira } from '../jira/client.js';
import { areAllDone, statesOf } from '../jira/states.js';
import type { Policy } from '../policy/schema.js';
import { DAY } from '../support/clock.js';
import { actLater, type StoredAction } from './store.js';

/** How long an alert is watched. By then a person has dealt with it, and its ticket may never be done. */
export const WATCHED_FOR = 30 * DAY;

interface Alert {
  actionId: string;
  /** The ids of the tickets that the alert covers, newest first. */
  tickets: [string, ...string[]];
  burstId: string | null;
}

interface AlertDeps {
  db: Database;
  jira: Jira;
  policy: Policy;
}

/** Returns a project's open alerts, except those whose trigger event is still being retried. */
function readOpenAlerts(db: Database, projectKey: string): Promise<Alert[]> {
  return db.query<Alert>(sql`
    select id::text as "actionId", burst_id::text as "burstId", coalesce(
      (select array_agg(issue_id::text order by issue_id desc) from auto_oncall_burst_tickets
       where first_issue_id = case when kind = 'burst_message' then action.issue_id::bigint else burst_id end),
      array[issue_id]) as tickets
    from auto_oncall_actions as action
    where kind in ('message', 'burst_message') and updated_at > now() - ${interval(WATCHED_FOR)}
      and starts_with(issue_key, ${`${projectKey}-`}) and ${MESSAGE_MODE} = 'live'
      and alert = 'open' and status <> 'pending'`);
}

/** Queues the alert's resolution. Does nothing if the alert has since been extended to a burst. */
function resolveLater(db: Database, { actionId, burstId }: Alert): Promise<void> {
  return db.transaction(async (tx) => {
    const resolving = await tx.query<Pick<StoredAction, 'actionId' | 'kind'>>(sql`
      update auto_oncall_actions set alert = 'resolving', status = 'pending', tries = 0, detail = null, updated_at = now()
      where id = ${actionId} and alert = 'open' and status <> 'pending'
        and burst_id is not distinct from ${burstId}
      returning id::text as "actionId", kind`);
    await actLater(tx, resolving);
  });
}

/** Queues the resolution of alerts whose tickets are done. Costs one Jira request for every 50 open alerts. */
export async function resolveAlerts({ db, jira, policy }: AlertDeps, projectKey: string): Promise<void> {
  if (![...policy.channels.values()].some(({ kind }) => kind === 'pagerduty')) return;
  const alerts = await readOpenAlerts(db, projectKey);
  const newest = new Set(alerts.map(({ tickets }) => tickets[0]));
  for await (const { idOrKey, isDone, isGone } of statesOf(jira, [...newest])) {
    if (!isDone && !isGone) continue;
    for (const alert of alerts.filter(({ tickets }) => tickets[0] === idOrKey)) {
      if (alert.tickets.length === 1 ? isDone : await areAllDone(jira, alert.tickets)) await resolveLater(db, alert);
    }
  }
}
