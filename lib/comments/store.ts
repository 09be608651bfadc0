// The SQL for claims (the right to POST a note) and mappings (which Jira comment is the note). Each statement commits
// by itself, so no transaction is open during a Jira call.

import { type Queryable, type SQLQuery, sql } from '../db/database.js';
import type { WriteMode } from '../db/installation.js';
import { hasQueueJob } from '../worker/enqueue.js';
import type { Target } from './key.js';
import { idempotencyKeys } from './key.js';

export interface Claim {
  idempotencyKey: string;
  attempt: string;
  /** The time since the claim was taken, by the database's clock. */
  ageMs: number;
  state: 'open' | 'mapped' | 'editing' | 'to_delete' | 'to_blank' | 'blanked';
  publicCommentId: string | null;
  isEditedByPerson?: boolean;
}

export interface Mapping {
  idempotencyKey: string;
  commentId: string;
  commentUrl: string | null;
}

export interface WriteState {
  mode: WriteMode;
  claim?: Claim | null;
  mapping?: Mapping | null;
}

/** The key to write under. A claim remembers it, so a ticket that moves keeps its comment. */
export function idempotencyKey(target: Target, state: WriteState): string {
  return state.mapping?.idempotencyKey ?? state.claim?.idempotencyKey ?? idempotencyKeys(target)[0];
}

export async function readWriteState(db: Queryable, target: Target): Promise<WriteState> {
  const keys = idempotencyKeys(target);
  const [state] = await db.query<WriteState>(sql`
    with claim as (
      select idempotency_key as "idempotencyKey", attempt, state, public_comment_id as "publicCommentId",
        extract(epoch from now() - claimed_at) * 1000 as "ageMs",
        is_edited_by_person as "isEditedByPerson"
      from auto_oncall_comment_claims
      where (issue_id, trigger_version) = (${target.issueId}, ${target.triggerVersion}) or idempotency_key = any (${keys})
      order by issue_id <> ${target.issueId}
      limit 1
    ),
    mapping as (
      select idempotency_key as "idempotencyKey", comment_id as "commentId", comment_url as "commentUrl"
      from auto_oncall_jira_internal_comments
      where idempotency_key = any (${keys}::text[] || (select "idempotencyKey" from claim))
      order by idempotency_key is distinct from (select "idempotencyKey" from claim)
      limit 1
    )
    select write_mode as mode, (select to_json(claim) from claim) as claim, (select to_json(mapping) from mapping) as mapping
    from auto_oncall_installation`);
  return state as WriteState;
}

/** The condition for granting a claim. `keys` are all the keys that the comment could be mapped under. */
function mayPost(keys: string[]): SQLQuery {
  return sql`
    (select write_mode from auto_oncall_installation) = 'live'
    and (select count(*) from auto_oncall_jira_internal_comments where idempotency_key = any (${keys})) = 0`;
}

/** Takes the right to POST. Returns false if another writer was first, or posting is not allowed. */
export async function takeNewClaim(db: Queryable, target: Target, attempt: string): Promise<boolean> {
  const keys = idempotencyKeys(target);
  const taken = await db.query(sql`
    insert into auto_oncall_comment_claims (idempotency_key, issue_id, issue_key, trigger_version, attempt)
    select ${keys[0]}, ${target.issueId}, ${target.issueKey}, ${target.triggerVersion}, ${attempt}
    where ${mayPost(keys)}
    on conflict do nothing
    returning 1`);
  return taken.length > 0;
}

/** Like `takeNewClaim`, for a claim past its settle time. Returns false if the claim changed since it was read. */
export async function takeOverClaim(db: Queryable, target: Target, claim: Claim, attempt: string): Promise<boolean> {
  const taken = await db.query(sql`
    update auto_oncall_comment_claims set attempt = ${attempt}, claimed_at = default, state = 'open', issue_key = ${target.issueKey}
    where (idempotency_key, attempt, state) = (${claim.idempotencyKey}, ${claim.attempt}, ${claim.state})
      and ${mayPost([claim.idempotencyKey, ...idempotencyKeys(target)])}
    returning 1`);
  return taken.length > 0;
}

/** Restores a claim if a failover has lost it. Returns false if another writer has taken it since. */
export async function keepClaim(db: Queryable, target: Target, key: string, attempt: string): Promise<boolean> {
  await db.query(sql`
    insert into auto_oncall_comment_claims (idempotency_key, issue_id, issue_key, trigger_version, attempt)
    values (${key}, ${target.issueId}, ${target.issueKey}, ${target.triggerVersion}, ${attempt})
    on conflict do nothing`);
  const kept = await db.query(sql`
    select from auto_oncall_comment_claims where (idempotency_key, attempt, state) = (${key}, ${attempt}, 'open')`);
  return kept.length > 0;
}

/** Releases a claim that produced no comment, if this attempt still holds it. */
export async function releaseClaim(db: Queryable, key: string, attempt: string): Promise<void> {
  await db.query(sql`
    delete from auto_oncall_comment_claims where idempotency_key = ${key} and attempt = ${attempt}
      and state in ('open', 'editing') and not exists (select from auto_oncall_jira_internal_comments where idempotency_key = ${key})`);
}

/** Adds the claim for a backfilled or adopted comment. The claim ties the comment's key to the issue's id. */
export async function addMappedClaim(db: Queryable, target: Target, key: string): Promise<void> {
  await db.query(sql`
    insert into auto_oncall_comment_claims (idempotency_key, issue_id, trigger_version, state)
    values (${key}, ${target.issueId}, ${target.triggerVersion}, 'mapped')
    on conflict do nothing`);
}

/** Called before and after a PUT, so that the comment's visibility is checked even if the response is lost. */
export async function markEditing(db: Queryable, target: Target, key: string, isEditing: boolean): Promise<void> {
  await db.query(sql`
    update auto_oncall_comment_claims set state = ${isEditing ? 'editing' : 'mapped'}, issue_key = ${target.issueKey}
    where idempotency_key = ${key} and public_comment_id is null`);
}

export async function markEditedByPerson(db: Queryable, key: string): Promise<void> {
  await db.query(sql`
    update auto_oncall_comment_claims set is_edited_by_person = true, state = 'mapped'
    where idempotency_key = ${key} and public_comment_id is null`);
}

/** Records a dry-run write. It leaves no job or run, so this is how `status`, `explain` and `forget` learn of it. */
export async function recordWriteByHand(db: Queryable, key: string, target: Target, quoted: string[]): Promise<void> {
  await db.query(sql`
    update auto_oncall_comment_claims
    set written_by_hand_at = now(), issue_key = ${target.issueKey}, quoted_keys = nullif(${quoted}::text[], '{}')
    where idempotency_key = ${key}`);
}

/** Returns the dry-run writes that name a forgotten ticket: each only once, and only while the mode is live. */
export function takeWritesToForget(tx: Queryable): Promise<{ id: string; key: string; triggerVersion: string }[]> {
  return tx.query(sql`
    update auto_oncall_comment_claims set quoted_keys = null
    where quoted_keys is not null and quoted_keys && array(select issue_key from auto_oncall_forgotten)
      and (select write_mode from auto_oncall_installation) = 'live'
    returning issue_id as id, issue_key as key, trigger_version as "triggerVersion"`);
}

/** Returns the unfinished claims that neither a job nor the `settle` task is going to follow up. */
export function abandonedClaims(db: Queryable): Promise<Target[]> {
  return db.query<Target>(sql`
    select issue_id as "issueId", coalesce(issue_key, issue_id) as "issueKey", '{}'::text[] as "formerKeys",
      trigger_version as "triggerVersion"
    from auto_oncall_comment_claims as claim
    where state not in ('mapped', 'blanked')
      and not exists (
        select from auto_oncall_ticket_jobs
        where (issue_id, trigger_version) = (claim.issue_id, claim.trigger_version) and status in ('queued', 'waiting')
          and error_code is distinct from 'paused')
      and not ${hasQueueJob(db, sql`concat_ws(':', 'settle', claim.trigger_version, claim.issue_id)`)}`);
}

/** Saves the mapping unless one exists already. Returns the id of the comment that ends up mapped. */
export async function saveMapping(
  db: Queryable,
  { idempotencyKey: key, commentId, commentUrl }: Mapping,
): Promise<string> {
  const [saved] = await db.query<{ comment_id: string }>(sql`
    with claim as (
      update auto_oncall_comment_claims set state = 'mapped' where idempotency_key = ${key} and state = 'open'
    )
    insert into auto_oncall_jira_internal_comments as old (idempotency_key, comment_id, comment_url)
    values (${key}, ${commentId}, ${commentUrl})
    on conflict (idempotency_key) do update set comment_id = old.comment_id
    returning comment_id`);
  return saved?.comment_id as string;
}

/** Forgets a deleted comment, which allows a new one. The claim is deleted too, unless another comment is mapped. */
export async function forgetComment(db: Queryable, key: string, commentId: string): Promise<void> {
  await db.query(sql`
    with mapping as (
      delete from auto_oncall_jira_internal_comments where idempotency_key = ${key} and comment_id = ${commentId}
      returning 1
    )
    delete from auto_oncall_comment_claims
    where idempotency_key = ${key} and (public_comment_id = ${commentId} or exists (select from mapping))`);
}

/** Records how far the withdrawal of a public comment has got. */
export async function recordWithdrawal(
  db: Queryable,
  target: Target,
  claim: Pick<Claim, 'idempotencyKey' | 'state' | 'publicCommentId'>,
): Promise<void> {
  await addMappedClaim(db, target, claim.idempotencyKey);
  await db.query(sql`
    update auto_oncall_comment_claims
    set state = ${claim.state}, public_comment_id = ${claim.publicCommentId}, issue_key = ${target.issueKey}
    where idempotency_key = ${claim.idempotencyKey}
      or (issue_id, trigger_version) = (${target.issueId}, ${target.triggerVersion})`);
}
