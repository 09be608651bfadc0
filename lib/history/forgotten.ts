// The list of tickets whose text is not to be kept or quoted.
import { json, type Queryable, sql } from '../db/database.js';
import type { Ticket } from '../ticket/ticket.js';
import { enqueue } from '../worker/enqueue.js';
import { removeTickets } from './store.js';

export type ForgetReason = 'asked' | 'gone' | 'restricted';

/** A ticket's id and key. A moved ticket has several keys. A ticket known only from a note's mention has no id. */
export interface TicketName {
  id: string | null;
  key: string;
}

/** Queues `history` jobs that ask Jira whether these tickets are deleted or restricted, and forget them if so. */
export function checkLater(db: Queryable, ids: string[]): Promise<void> {
  return enqueue(
    db,
    ids.map((id) => ({ task: 'history', key: `history:check:${id}`, payload: { check: id } })),
  );
}

export async function markForgotten(db: Queryable, names: TicketName[], reason: ForgetReason): Promise<void> {
  await db.query(sql`
    insert into auto_oncall_forgotten as old (issue_key, issue_id, reason)
    select distinct on (key) key, id, ${reason} from jsonb_to_recordset(${json(names)}) as ticket (id text, key text)
    order by key, id
    on conflict (issue_key) do update set reason = excluded.reason, forgotten_at = now() where excluded.reason = 'asked'`);
}

export async function removeForgotten(db: Queryable): Promise<void> {
  const rows = await db.query<{ issue_id: string }>(sql`
    select past.issue_id from auto_oncall_forgotten as forgotten
    join auto_oncall_history as past on past.issue_id = substring(forgotten.issue_id from '^[0-9]{1,18}$')::bigint
    union
    select past.issue_id from auto_oncall_forgotten as forgotten join auto_oncall_history as past using (issue_key)
    where forgotten.issue_id is null`);
  await removeTickets(
    db,
    rows.map((row) => row.issue_id),
  );
}

/**
 * Returns the ids of the given tickets that are forgotten. A ticket that was forgotten automatically is taken off the
 * list if a later edit shows it to be unrestricted.
 */
export async function stillForgotten(db: Queryable, tickets: Ticket[]): Promise<Set<string>> {
  const seen = tickets.map(({ id, updated, mayBeRestricted }) => ({
    id,
    open_at: mayBeRestricted ? null : new Date(updated),
  }));
  const rows = await db.query<{ issue_id: string }>(sql`
    with lifted as (
      delete from auto_oncall_forgotten using jsonb_to_recordset(${json(seen)}) as seen (id text, open_at timestamptz)
      where issue_id = seen.id and reason <> 'asked' and open_at > forgotten_at
      returning issue_key
    )
    select issue_id from auto_oncall_forgotten
    where issue_id = any (${tickets.map(({ id }) => id)}) and issue_key not in (select issue_key from lifted)`);
  return new Set(rows.map((row) => row.issue_id));
}
