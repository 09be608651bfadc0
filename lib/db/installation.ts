// The SQL of the one row that holds for every worker: the write mode, and the Jira site.
import { type Queryable, sql } from './database.js';

export const WRITE_MODES = ['live', 'shadow', 'paused'] as const;
export type WriteMode = (typeof WRITE_MODES)[number];

export interface Mode {
  mode: WriteMode;
  since: Date;
  /** Why writing paused by itself, if it has not been live since. */
  reason: string | null;
}

export async function readMode(db: Queryable): Promise<Mode> {
  const [mode] = await db.query<Mode>(sql`
    select write_mode as mode, write_mode_since as since, pause_reason as reason from auto_oncall_installation`);
  return mode as Mode;
}

export async function saveMode(db: Queryable, mode: WriteMode): Promise<void> {
  await db.query(sql`
    update auto_oncall_installation set write_mode = ${mode}, write_mode_since = now(),
      pause_reason = case when ${mode} <> 'live' then pause_reason end
    where write_mode <> ${mode}`);
  if (mode === 'live') await db.query(sql`update auto_oncall_installation set was_set_live = true`);
}

/** Only for a database that has never been polled for, and whose mode nobody has chosen. */
export async function saveInitialMode(db: Queryable, mode: WriteMode): Promise<void> {
  await db.query(sql`
    update auto_oncall_installation set write_mode = ${mode}
    where write_mode = 'live' and not was_set_live and not exists (select from auto_oncall_poll_state)`);
}

export async function pauseWriting(db: Queryable, reason: string): Promise<void> {
  await db.query(sql`
    update auto_oncall_installation set write_mode = 'paused', write_mode_since = now(), pause_reason = ${reason}`);
}

/** The other site that this database serves, if any. Until a site has answered, a mistyped address ties it to none. */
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

export async function isRemasked(db: Queryable): Promise<boolean> {
  return (await db.query(sql`select from auto_oncall_installation where is_remasked`)).length > 0;
}

export async function saveRemasked(db: Queryable): Promise<void> {
  await db.query(sql`update auto_oncall_installation set is_remasked = true`);
}
