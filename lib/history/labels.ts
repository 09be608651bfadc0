import { json, type Queryable, sql } from '../db/database.js';
import { markIn } from '../note/feedback.js';
import type { Ticket } from '../ticket/ticket.js';

/** Stores the labels with which agents rated these tickets' notes, and drops those that they took off. */
export async function saveLabels(db: Queryable, tickets: Ticket[]): Promise<void> {
  if (tickets.length === 0) return;
  const seen = tickets.map(({ id, labels }) => ({ id, label: markIn(labels) }));
  await db.query(sql`
    with seen as (select distinct on (id) * from jsonb_to_recordset(${json(seen)}) as seen (id text, label text)),
    dropped as (
      update auto_oncall_feedback as old set label = null from seen
      where issue_id = seen.id and seen.label is null and old.label is not null
    )
    insert into auto_oncall_feedback (issue_id, label) select id, label from seen where label is not null order by id
    on conflict (issue_id) do update set label = excluded.label`);
}
