import { json, type Queryable, sql } from '../db/database.js';
import { markIn } from '../note/feedback.js';
import type { Ticket } from '../ticket/ticket.js';

/** Stores the labels with which agents rated these tickets' notes, and drops those that they took off. */
export async function saveLabels(db: Queryable, tickets: Ticket[]): Promise<void> {
  if (tickets.length === 0) return;
  const seen = tickets.map(({ id, labels }) => ({ id, label: markIn(labels) }));
  await db.query(sql`
    with seen as (select distinct on (id) * from jsonb_to_recordset(${json(seen)}) as seen (id text, label text)),
    dropped as (delete from auto_oncall_labels where issue_id in (select id from seen where label is null))
    insert into auto_oncall_labels (issue_id, label) select id, label from seen where label is not null order by id
    on conflict (issue_id) do update set label = excluded.label`);
}
