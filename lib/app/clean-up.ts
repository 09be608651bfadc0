import { sql } from '../db/database.js';
import { expireTickets, horizon } from '../history/store.js';
import type { Context } from './context.js';

/** Drops everything that holds or quotes a ticket's text and is older than AUTO_ONCALL_HISTORY_DAYS. */
async function expireText(context: Context): Promise<void> {
  await expireTickets(context);
  await context.db.query(sql`
    with notes as (delete from auto_oncall_notes where created_at < ${horizon(context)})
    update auto_oncall_ticket_jobs set advice_json = null
    where status = 'failed' and advice_json is not null and updated_at < ${horizon(context)}`);
}

/** Drops expired text, and on the embedded database does what Postgres does by itself. */
export async function cleanUp(context: Context): Promise<void> {
  await expireText(context);
  if (!context.db.embedded) return;
  await context.db.withoutTimeout().query(sql`vacuum (analyze)`);
  await context.db.query(sql`checkpoint`);
}
