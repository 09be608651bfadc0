// The SQL of what is done beside a note: labels, messages and events. Each is a row, and so is done once.
import { interval, json, type Queryable, sql } from '../db/database.js';
import { unlessUnmigrated } from '../db/errors.js';
import type { WriteMode } from '../db/installation.js';
import { enqueue, PRIORITY } from '../worker/enqueue.js';

export interface Action {
  /** The ticket's. A burst's are on its first ticket. */
  id: string;
  key: string;
  kind: 'label' | 'message' | 'burst_message' | 'burst_event';
  /** The label, or the channel. */
  name: string;
  /** In the policy's own words. */
  reason: string;
  causedAt: number;
}

export interface StoredAction extends Action {
  actionId: string;
  status: 'pending' | 'done' | 'shadow' | 'failed';
  detail: string | null;
  tries: number;
}

const STORED = sql`
  id::text as "actionId", issue_id as id, issue_key as key, kind, name, reason, status, detail, tries,
  (extract(epoch from caused_at) * 1000)::float8 as "causedAt"`;

/** A storm's many labels must not hold its message back. */
export function notifyLater(
  db: Queryable,
  actions: Pick<StoredAction, 'actionId' | 'kind'>[],
  delayMs = 0,
): Promise<void> {
  const jobs = actions.map(({ actionId, kind }) => ({
    task: 'notify',
    key: `notify:${actionId}`,
    payload: { actionId },
    priority: kind === 'label' ? PRIORITY.firstAnalysis : PRIORITY.urgent,
    delayMs,
  }));
  return enqueue(db, jobs);
}

/**
 * Records and queues those that are new, in the caller's transaction. One that shadow mode kept back counts as new once
 * live, and with `againIfFailed` so does one that was refused or dropped.
 */
export async function requestActions(tx: Queryable, actions: Action[], { againIfFailed = false } = {}): Promise<void> {
  if (actions.length === 0) return;
  const added = await tx.query<StoredAction>(sql`
    insert into auto_oncall_actions as old (issue_id, issue_key, kind, name, reason, caused_at, status)
    select distinct on (id, kind, name) id, key, kind, name, reason, to_timestamp("causedAt" / 1000),
      case when (select write_mode from auto_oncall_installation) = 'shadow' and kind <> 'burst_event' then 'shadow' else 'pending' end
    from jsonb_to_recordset(${json(actions)}) as action (id text, key text, kind text, name text, reason text, "causedAt" float8)
    on conflict (issue_id, kind, name) do update set status = excluded.status, caused_at = excluded.caused_at, detail = null,
        tries = 0, updated_at = now()
      where excluded.status = 'pending' and (old.status = 'shadow' or (old.status = 'failed' and ${againIfFailed}))
    returning ${STORED}`);
  await notifyLater(
    tx,
    added.filter(({ status }) => status === 'pending'),
  );
}

/** Nothing if it has ended. `isOurs` is false while another worker is sending it. */
export async function takeAction(
  db: Queryable,
  actionId: string,
  forMs: number,
): Promise<(StoredAction & { isOurs: boolean; mode: WriteMode }) | undefined> {
  const [action] = await db.query<StoredAction & { isOurs: boolean; mode: WriteMode }>(sql`
    with taken as (
      update auto_oncall_actions set busy_until = now() + ${interval(forMs)}
      where id = ${actionId} and status = 'pending' and (busy_until is null or busy_until < now())
      returning 1
    )
    select ${STORED}, exists (select from taken) as "isOurs", (select write_mode from auto_oncall_installation) as mode
    from auto_oncall_actions where id = ${actionId} and status = 'pending'`);
  return action;
}

/** Ends a try. False if the action had ended already. */
export async function saveTry(
  tx: Queryable,
  actionId: string,
  status: StoredAction['status'],
  detail?: string,
): Promise<boolean> {
  const saved = await tx.query(sql`
    update auto_oncall_actions
    set status = ${status}, detail = ${detail ?? null}, tries = tries + ${detail ? 1 : 0}, busy_until = null, updated_at = now()
    where id = ${actionId} and status = 'pending'
    returning 1`);
  return saved.length > 0;
}

/** A ticket's own, and those of the burst that it is in. */
export async function actionsOf(db: Queryable, issueId: string): Promise<StoredAction[]> {
  const actions = db.query<StoredAction>(sql`
    select ${STORED} from auto_oncall_actions as action
    where kind <> 'burst_event' and (issue_id = ${issueId} or (kind = 'burst_message' and issue_id = (
      select first_issue_id::text from auto_oncall_burst_tickets where issue_id = substring(${issueId} from '^[0-9]{1,18}$')::bigint)))
    order by action.id`);
  return (await unlessUnmigrated(actions)) ?? [];
}

/** For each label and channel that failed, or has been failing, in the last `withinMs`: the newest, and all tickets. */
export async function failingActions(
  db: Queryable,
  withinMs: number,
): Promise<(StoredAction & { issueKeys: string[] })[]> {
  const actions = db.query<StoredAction & { issueKeys: string[] }>(sql`
    with failing as (
      select * from auto_oncall_actions
      where status in ('pending', 'failed') and updated_at > now() - ${interval(withinMs)}
        and (status = 'failed' or (tries > 3 and detail is not null))
    ),
    newest as (select distinct on (kind = 'label', name) * from failing order by kind = 'label', name, updated_at desc)
    select ${STORED},
      array(select distinct issue_key from failing where (kind = 'label', name) = (newest.kind = 'label', newest.name)) as "issueKeys"
    from newest`);
  return (await unlessUnmigrated(actions)) ?? [];
}

export function describeAction({ kind, name, reason, status, detail }: StoredAction): string {
  const [what, done] = kind === 'label' ? [`The label "${name}"`, 'added'] : [`The message to "${name}"`, 'sent'];
  const states = {
    done: `was ${done}`,
    shadow: `would have been ${done}, but the write mode was shadow`,
    pending: `is waiting to be ${done}`,
    failed: `was not ${done}`,
  };
  return `${what}, for ${reason}, ${states[status]}${detail ? `: ${detail}` : ''}.`.replace(/\.\.$/, '.');
}
