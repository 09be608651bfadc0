// The list of tickets whose text is not to be kept or quoted.
import { json, type Queryable, sql } from '../db/database.js';
import type { Ticket } from '../ticket/ticket.js';
import { enqueue } from '../worker/enqueue.js';
import { removeTickets } from './store.js';

export type ForgetReason = 'asked' | 'gone' | 'restricted';

/** A moved ticket has several keys. One that only a note still names has no id. */
export interface TicketName {
  id: string | null;
  key: string;
}

/** Has the `history` task ask Jira about tickets that seem to be deleted or restricted, and forget those that are. */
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

/** The ids of those that are forgotten. One that nobody asked to forget comes back if a later edit shows it to be open. */
export async function keptOut(db: Queryable, tickets: Ticket[]): Promise<Set<string>> {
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
