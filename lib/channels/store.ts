// The SQL of actions: the labels, teams, messages and events that accompany a note. Each has one row, and so is done once.
import { type Database, interval, json, type Queryable, type SQLQuery, sql } from '../db/database.js';
import { MESSAGE_MODE, type WriteMode } from '../db/installation.js';
import { enqueue, hasQueueJob, PRIORITY } from '../worker/enqueue.js';

export interface Action {
  /** The ticket's id. A burst's actions are stored under its first ticket. */
  id: string;
  key: string;
  kind: 'label' | 'team' | 'message' | 'burst_message' | 'burst_event';
  /** The label, the team or the channel. */
  name: string;
  /** A hash of the channel's address. */
  address?: string | null;
  /** Why the action is taken: the names of the matching flags and scenario, or "a burst". */
  reason: string;
  /** The time of its event, by Jira's clock. */
  causedAt: number;
}

export interface StoredAction extends Action {
  actionId: string;
  /** `skipped` means that the message was deliberately not sent. */
  status: 'pending' | 'done' | 'shadow' | 'skipped' | 'failed';
  detail: string | null;
  tries: number;
  alert: 'open' | 'resolving' | 'resolved' | null;
}

export interface TakenAction extends StoredAction {
  /** The write mode that applies to the action. Also `shadow` if its event happened during shadow mode. */
  mode: WriteMode;
  /** When this worker's lock ends. It also identifies the lock. Null while another worker holds one. */
  lockedUntil: string | null;
}

/** How one try ended. */
export interface Try {
  status: StoredAction['status'];
  detail?: string;
  delayMs?: number;
}

const STORED = sql`
  id::text as "actionId", issue_id as id, issue_key as key, kind, name, address, reason, status, detail, tries, alert,
  (extract(epoch from caused_at) * 1000)::float8 as "causedAt"`;

/** A condition on a row: it changes the ticket in Jira, and is no message. */
const IS_EDIT = sql`kind in ('label', 'team')`;

const TASKS: Partial<Record<Action['kind'], string>> = { label: 'add-label', team: 'set-team' };

/** The write mode that applies to a row, by its `kind` column. */
const MODE = sql`case when ${IS_EDIT} then (select write_mode from auto_oncall_installation) else ${MESSAGE_MODE} end`;

/**
 * Matches the action while it has this worker's lock. The id is not enough: the row may since have become a resolution
 * or, after a failover, another ticket's action.
 */
function isStillOurs({ actionId, lockedUntil }: TakenAction): SQLQuery {
  return sql`(id, busy_until) = (${actionId}, ${lockedUntil})`;
}

/** Queues the actions. Edits have their own tasks, so that no message waits behind them for Jira. */
export function actLater(
  db: Queryable,
  actions: Pick<StoredAction, 'actionId' | 'kind'>[],
  { delayMs = 0, keepPlace = false } = {},
): Promise<void> {
  const jobs = actions.map(({ actionId, kind }) => ({
    task: TASKS[kind] ?? 'notify',
    key: `notify:${actionId}`,
    payload: { actionId },
    priority: PRIORITY.urgent,
    delayMs,
  }));
  return enqueue(db, jobs, { keepPlace });
}

/**
 * Records and queues the actions that are new, in the caller's transaction. With `againIfFailed`, a failed action
 * counts as new.
 */
export async function requestActions(tx: Queryable, actions: Action[], { againIfFailed = false } = {}): Promise<void> {
  if (actions.length === 0) return;
  const wasResolved = sql`coalesce(old.alert, 'open') <> 'open'`;
  const added = await tx.query<StoredAction>(sql`
    insert into auto_oncall_actions as old (issue_id, issue_key, kind, name, address, reason, caused_at, status)
    select distinct on (kind, id, name) id, key, kind, name, address, reason, to_timestamp("causedAt" / 1000),
      case when ${MODE} = 'shadow' and kind <> 'burst_event' then 'shadow' else 'pending' end
    from jsonb_to_recordset(${json(actions)})
      as action (id text, key text, kind text, name text, address text, reason text, "causedAt" float8)
    on conflict (issue_id, kind, name) do update
      set (status, address, reason, caused_at, detail, tries, updated_at) =
          (excluded.status, excluded.address, excluded.reason, greatest(old.caused_at, excluded.caused_at), null, 0, now()),
        -- A new event cancels a resolution that has not been sent yet.
        alert = case when old.alert <> 'resolved' then 'open' end,
        burst_id = case when old.alert <> 'resolved' then old.burst_id end
      where (old.status = 'failed' and ${againIfFailed} and excluded.status = 'pending' and not ${wasResolved})
        or case old.kind
          -- A label that shadow mode held back is added when the ticket is next analysed.
          when 'label' then old.status = 'shadow' and excluded.status = 'pending'
          when 'team' then old.status = 'shadow' and excluded.status = 'pending'
          -- A later change of the ticket is another event.
          when 'message' then excluded.caused_at > old.caused_at
          -- A new ticket renews a burst's message if that was not sent yet, or if its alert has been resolved.
          when 'burst_message' then excluded.caused_at > old.caused_at and (old.status <> 'done' or ${wasResolved})
        end
    returning ${STORED}`);
  const pending = added.filter(({ status }) => status === 'pending');
  // A new request does not bring forward an action that is backing off.
  await actLater(tx, pending, { keepPlace: true });
}

/** Requeues the pending actions that have lost their queue job. Returns how many. */
export function requeueOrphanActions(db: Database): Promise<number> {
  return db.transaction(async (tx) => {
    const orphans = await tx.query<Pick<StoredAction, 'actionId' | 'kind'>>(sql`
      select id::text as "actionId", kind from auto_oncall_actions as action
      where status = 'pending' and not ${hasQueueJob(tx, sql`'notify:' || action.id`)}
      for update of action skip locked`);
    await actLater(tx, orphans);
    return orphans.length;
  });
}

/** Tries to lock a pending action for `forMs` (see `lockedUntil`). Returns undefined if the action has ended. */
export async function takeAction(db: Queryable, actionId: string, forMs: number): Promise<TakenAction | undefined> {
  const [action] = await db.query<TakenAction>(sql`
    with taken as (
      update auto_oncall_actions set busy_until = now() + ${interval(forMs)}
      where id = ${actionId} and status = 'pending' and (busy_until is null or busy_until < now())
      returning busy_until
    )
    select ${STORED}, (select busy_until::text from taken) as "lockedUntil",
      case when not ${IS_EDIT} and caused_at <@ (select last_shadow from auto_oncall_installation) then 'shadow' else ${MODE} end as mode
    from auto_oncall_actions where id = ${actionId} and status = 'pending'`);
  return action;
}

/**
 * Marks the alert open, or returns false if the lock is lost. Call before sending the trigger event, which may open the
 * alert even if the response is lost.
 */
export async function openAlert(db: Queryable, action: TakenAction): Promise<boolean> {
  const opened = await db.query(
    sql`update auto_oncall_actions set alert = 'open' where ${isStillOurs(action)} returning 1`,
  );
  return opened.length > 0;
}

/** Saves an attempt's result and unlocks the action. Returns its new status, or undefined if the lock is lost. */
export async function saveTry(
  tx: Queryable,
  action: TakenAction,
  { status, detail }: Try,
): Promise<StoredAction['status'] | undefined> {
  const { causedAt, alert, address } = action;
  // An event that arrived during the attempt still needs a message, unless the attempt just sent one for this ticket.
  const hasNewEvent = sql`caused_at > ${new Date(causedAt)} and ${status !== 'done' || alert === 'resolving'}`;
  const [saved] = await tx.query<Pick<StoredAction, 'status'>>(sql`
    update auto_oncall_actions
    set status = case when ${hasNewEvent} then 'pending' else ${status} end,
      alert = case
        when alert = 'resolving' and ${status === 'done'} then 'resolved'
        -- A refused trigger opened nothing, unless an earlier one did.
        when ${status === 'failed' && !alert} then null
        else alert
      end,
      address = ${address}, detail = ${detail ?? null}, tries = tries + ${detail ? 1 : 0}, busy_until = null, updated_at = now()
    where ${isStillOurs(action)}
    returning status`);
  return saved?.status;
}

/** Returns a ticket's labels and messages, and the messages of its burst. */
export function actionsOf(db: Queryable, issueId: string): Promise<StoredAction[]> {
  return db.query<StoredAction>(sql`
    select ${STORED} from auto_oncall_actions as action
    where kind <> 'burst_event' and (issue_id = ${issueId} or (kind = 'burst_message' and issue_id = (
      select first_issue_id::text from auto_oncall_burst_tickets where issue_id = substring(${issueId} from '^[0-9]{1,18}$')::bigint)))
    order by action.id`);
}

/** The teams that the worker has set on these tickets, or may have, by ticket id. */
export async function teamsSet(db: Queryable, issueIds: string[]): Promise<Map<string, string>> {
  const rows = await db.query<{ id: string; name: string }>(sql`
    select issue_id as id, name from auto_oncall_actions where issue_id = any (${issueIds}) and kind = 'team' and status <> 'shadow'`);
  return new Map(rows.map(({ id, name }) => [id, name]));
}

/**
 * For each label and channel that failed or kept failing in the last `withinMs`, returns the newest action and the keys
 * of all the affected tickets, newest first.
 */
export function failingActions(db: Queryable, withinMs: number): Promise<(StoredAction & { issueKeys: string[] })[]> {
  return db.query<StoredAction & { issueKeys: string[] }>(sql`
    with failing as (
      select * from auto_oncall_actions
      where status in ('pending', 'failed') and updated_at > now() - ${interval(withinMs)}
        and (status = 'failed' or (tries > 3 and detail is not null))
    ),
    newest as (select distinct on (kind = 'label', name) * from failing order by kind = 'label', name, updated_at desc)
    select ${STORED},
      array(
        select issue_key from failing where (kind = 'label', name) = (newest.kind = 'label', newest.name)
        group by issue_key order by max(id) desc
      ) as "issueKeys"
    from newest order by kind = 'label', name`);
}

function wordsFor({ kind, name, alert }: Pick<StoredAction, 'kind' | 'name' | 'alert'>): [what: string, done: string] {
  if (kind === 'label') return [`The label "${name}"`, 'added'];
  if (kind === 'team') return [`The team "${name}"`, 'set'];
  return alert && alert !== 'open' ? [`The alert in "${name}"`, 'resolved'] : [`The message to "${name}"`, 'sent'];
}

export function describeAction({ kind, name, reason, status, detail, alert }: StoredAction): string {
  const [what, done] = wordsFor({ kind, name, alert });
  const states = {
    done: `was ${done}`,
    shadow: `would have been ${done}, but the write mode was shadow`,
    pending: `is waiting to be ${done}`,
    skipped: `was not ${done}`,
    failed: `was not ${done}`,
  };
  return `${what}, for ${reason}, ${states[status]}${detail ? `: ${detail}` : ''}.`.replace(/\.\.$/, '.');
}
