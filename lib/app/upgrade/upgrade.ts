// Data upgrades that sql/ cannot make, because they need the masking code or the policy. Each is safe to repeat.
import { addressNamed, type ChannelDeps } from '../../channels/address.js';
import { WATCHED_FOR } from '../../channels/alerts.js';
import { type Database, interval, type Queryable, sql } from '../../db/database.js';
import { readMasking, saveMasking } from '../../db/installation.js';
import { READ_VERSION } from '../../history/store.js';
import { mask } from '../../ticket/secrets/mask.js';
import { dropAdvice, remaskNotes } from './notes.js';

/** Re-masks the stored summaries. Their hashed words are left for the next history sync to replace. */
async function remaskSummaries(db: Queryable): Promise<void> {
  for (let after: string | undefined = '-1'; after; ) {
    const rows: { id: string; summary: string }[] = await db.query(sql`
      select issue_id as id, summary from auto_oncall_history where issue_id > ${after} order by issue_id limit 2000`);
    await db.query(sql`
      update auto_oncall_history as past set summary = masked.summary
      from unnest(${rows.map(({ id }) => id)}::bigint[], ${rows.map(({ summary }) => mask(summary))}::text[]) as masked (id, summary)
      where issue_id = masked.id and read_version < ${READ_VERSION} and past.summary <> masked.summary`);
    after = rows.at(-1)?.id;
  }
}

/** Masks stored notes and summaries again, if the version that stored them masked less. */
export async function remaskStoredText(db: Queryable): Promise<void> {
  const { version, isFromFirstVersion } = await readMasking(db);
  if (version >= READ_VERSION && !isFromFirstVersion) return;
  if (isFromFirstVersion) await dropAdvice(db);
  await remaskSummaries(db);
  await remaskNotes(db);
  await saveMasking(db, READ_VERSION);
}

/** Fills in each message's address and alert state from its channel's name. Version 0.2.0 recorded neither. */
export async function adoptOldMessages(deps: ChannelDeps & { db: Database }): Promise<void> {
  for (const [name, { kind }] of deps.policy.channels) {
    await deps.db.query(sql`
      update auto_oncall_actions
      set address = ${addressNamed(deps, name)}, alert = case when status = 'done' and ${kind === 'pagerduty'} then 'open' end
      where kind in ('message', 'burst_message') and updated_at > now() - ${interval(WATCHED_FOR)}
        and name = ${name} and address is null`);
  }
}
