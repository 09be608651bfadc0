import { clearRemovedSources } from '../analysis/sources/evidence.js';
import { sql } from '../db/database.js';
import { noteHorizon, ticketHorizon } from '../history/retention.js';
import { expireTickets } from '../history/store.js';
import { dropOtherProjects } from '../history/sync.js';
import { eraseForgotten } from '../jobs/forget.js';
import { expirePictures } from '../jobs/pictures.js';
import { expireRunFindings } from '../jobs/run-findings.js';
import { expireNotes } from '../jobs/runs.js';
import { DAY } from '../support/clock.js';
import type { Context } from './context.js';

/** Deletes all stored ticket text that has expired or belongs to a forgotten ticket. */
export async function cleanUp(context: Context): Promise<void> {
  const { db } = context;
  await expireTickets(db, ticketHorizon(context));
  await dropOtherProjects(context);
  await expireNotes(db, noteHorizon(context));
  await expireRunFindings(db, noteHorizon(context));
  // With no history, a picture is still kept until its note is made.
  await expirePictures(db, new Date(Math.min(noteHorizon(context).getTime(), context.clock() - DAY)));
  await eraseForgotten(context);
  await clearRemovedSources(context);
  if (!db.embedded) return;
  // A Postgres server vacuums and checkpoints by itself; the embedded database does not.
  await db.withoutTimeout().query(sql`vacuum (analyze)`);
  await db.query(sql`checkpoint`);
}
