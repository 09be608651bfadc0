// The SQL for the single row that all workers share: the write mode and the Jira site.
import { type Queryable, sql } from './database.js';

export const WRITE_MODES = ['live', 'shadow', 'paused'] as const;
export type WriteMode = (typeof WRITE_MODES)[number];

export interface Mode {
  mode: WriteMode;
  since: Date;
  /** Why writing paused by itself, if it has not been live since. */
  reason: string | null;
  /** Whether the latest `doctor --write` since the last automatic pause passed. */
  isWriteProven: boolean;
}

export async function readMode(db: Queryable): Promise<Mode> {
  const [mode] = await db.query<Mode>(sql`
    select write_mode as mode, write_mode_since as since, pause_reason as reason,
      -- Read through JSON, since the mode command must also work on a database that has yet to get this column.
      to_jsonb(installation) @> '{"is_write_proven": true}' as "isWriteProven"
    from auto_oncall_installation as installation`);
  return mode as Mode;
}

/** Whether the present pause began in shadow mode. */
export async function wasShadowBeforePause(db: Queryable): Promise<boolean> {
  const rows = await db.query(sql`
    select from auto_oncall_installation where mode_before_pause = 'shadow' or upper(last_shadow) = write_mode_since`);
  return rows.length > 0;
}

/** The mode that applies to messages. An automatic pause stops only the writes to Jira. */
export const MESSAGE_MODE = sql`(select coalesce(mode_before_pause, write_mode) from auto_oncall_installation)`;

/** Saves the mode that a person chose. Choosing `paused` during an automatic pause stops the messages too. */
export async function saveMode(db: Queryable, mode: WriteMode): Promise<void> {
  await db.query(sql`
    update auto_oncall_installation set write_mode = ${mode}, write_mode_since = now(), mode_before_pause = null,
      pause_reason = case when ${mode} <> 'live' then pause_reason end,
      last_shadow = case when ${MESSAGE_MODE} = 'shadow' then tstzrange(least(write_mode_since, now()), now()) else last_shadow end
    where write_mode <> ${mode} or mode_before_pause is not null`);
  if (mode === 'live') await db.query(sql`update auto_oncall_installation set was_set_live = true`);
}

/** Like `saveMode`, for a database that has yet to be migrated. It names only columns that every version has. */
export async function pauseUnmigrated(db: Queryable): Promise<void> {
  await db.query(sql`
    update auto_oncall_installation set write_mode = 'paused', write_mode_since = now() where write_mode <> 'paused'`);
}

/** Sets the mode, but only if no poll has ever run on this database and nobody has chosen a mode. */
export async function saveInitialMode(db: Queryable, mode: WriteMode): Promise<void> {
  await db.query(sql`
    update auto_oncall_installation set write_mode = ${mode}
    where write_mode = 'live' and not was_set_live and not exists (select from auto_oncall_poll_state)`);
}

/** Keeps the mode from changing until the transaction ends. */
export async function lockMode(tx: Queryable): Promise<void> {
  await tx.query(sql`select from auto_oncall_installation for update`);
}

export async function pauseWriting(db: Queryable, reason: string): Promise<void> {
  await db.query(sql`
    update auto_oncall_installation set write_mode = 'paused', write_mode_since = now(), pause_reason = ${reason},
      mode_before_pause = ${MESSAGE_MODE}, is_write_proven = false`);
}

export async function saveWriteProven(db: Queryable, isProven: boolean): Promise<void> {
  await db.query(sql`update auto_oncall_installation set is_write_proven = ${isProven}`);
}

/** Returns the database's Jira site if it is not `site`. A site that never answered, such as a typo, is ignored. */
export async function findOtherSite(db: Queryable, site: string): Promise<string | undefined> {
  const [other] = await db.query<{ jira_site: string }>(sql`
    select jira_site from auto_oncall_installation
    where jira_site <> ${site}
      and (exists (select from auto_oncall_poll_state where polled_at is not null)
        or exists (select from auto_oncall_tickets) or exists (select from auto_oncall_comment_claims))`);
  return other?.jira_site;
}

export async function saveSite(db: Queryable, site: string): Promise<void> {
  await db.query(sql`update auto_oncall_installation set jira_site = ${site} where jira_site is distinct from ${site}`);
}

/** `isFromFirstVersion`: the text that version 0.1.0 stored has yet to be masked again. */
export async function readMasking(db: Queryable): Promise<{ version: number; isFromFirstVersion: boolean }> {
  const [masking] = await db.query<{ version: number; isFromFirstVersion: boolean }>(sql`
    select masked_version as version, not is_remasked as "isFromFirstVersion" from auto_oncall_installation`);
  return masking as NonNullable<typeof masking>;
}

export async function saveMasking(db: Queryable, version: number): Promise<void> {
  await db.query(sql`update auto_oncall_installation set is_remasked = true, masked_version = ${version}`);
}
