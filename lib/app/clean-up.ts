import { clearRemovedSources } from '../analysis/sources/evidence.js';
import { sql } from '../db/database.js';
import { expireTickets, horizon } from '../history/store.js';
import { eraseForgotten } from '../jobs/forget.js';
import { expireRunFindings } from '../jobs/run-findings.js';
import { expireNotes } from '../jobs/runs.js';
import type { Context } from './context.js';

/** Deletes all stored ticket text that is older than AUTO_ONCALL_HISTORY_DAYS or belongs to a forgotten ticket. */
export async function cleanUp(context: Context): Promise<void> {
  const { db } = context;
  await expireTickets(db, horizon(context));
  await expireNotes(db, horizon(context));
  await expireRunFindings(db, horizon(context));
  await eraseForgotten(context);
  await clearRemovedSources(context);
  if (!db.embedded) return;
  // A Postgres server vacuums and checkpoints by itself; the embedded database does not.
  await db.withoutTimeout().query(sql`vacuum (analyze)`);
  await db.query(sql`checkpoint`);
}
