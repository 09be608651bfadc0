// The SQL of the claims and the mapping. Each statement commits by itself: none is open during a Jira call.

import { type Queryable, type SQLQuery, sql } from '../db/database.js';
import type { WriteMode } from '../db/installation.js';
import { inQueue } from '../worker/enqueue.js';
import type { Target } from './key.js';
import { idempotencyKeys } from './key.js';

export interface Claim {
  idempotencyKey: string;
  attempt: string;
  /** By the database's clock. */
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

/** A claim is granted only while this holds. `keys` are all that the comment could be mapped under. */
function mayPost(keys: string[]): SQLQuery {
  return sql`
    (select write_mode from auto_oncall_installation) = 'live'
    and (select count(*) from auto_oncall_jira_internal_comments where idempotency_key = any (${keys})) = 0`;
}

/** Takes the right to POST. False if another writer was first, or posting is not allowed. */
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

/** Like `takeNewClaim`, for a claim that has settled, if nobody has changed it since it was read. */
export async function takeOverClaim(db: Queryable, target: Target, claim: Claim, attempt: string): Promise<boolean> {
  const taken = await db.query(sql`
    update auto_oncall_comment_claims set attempt = ${attempt}, claimed_at = default, state = 'open', issue_key = ${target.issueKey}
    where (idempotency_key, attempt, state) = (${claim.idempotencyKey}, ${claim.attempt}, ${claim.state})
      and ${mayPost([claim.idempotencyKey, ...idempotencyKeys(target)])}
    returning 1`);
  return taken.length > 0;
}

/** Puts a claim back if a failover has lost it. False if another writer has had it since. */
export async function keepClaim(db: Queryable, target: Target, key: string, attempt: string): Promise<boolean> {
  await db.query(sql`
    insert into auto_oncall_comment_claims (idempotency_key, issue_id, issue_key, trigger_version, attempt)
    values (${key}, ${target.issueId}, ${target.issueKey}, ${target.triggerVersion}, ${attempt})
    on conflict do nothing`);
  const kept = await db.query(sql`
    select from auto_oncall_comment_claims where (idempotency_key, attempt, state) = (${key}, ${attempt}, 'open')`);
  return kept.length > 0;
}

/** Gives back a claim under which no comment exists, if it is still this attempt's. */
export async function releaseClaim(db: Queryable, key: string, attempt: string): Promise<void> {
  await db.query(sql`
    delete from auto_oncall_comment_claims where idempotency_key = ${key} and attempt = ${attempt}
      and state in ('open', 'editing') and not exists (select from auto_oncall_jira_internal_comments where idempotency_key = ${key})`);
}

/** For a comment that was backfilled or adopted. The claim ties its key to the id. */
export async function addMappedClaim(db: Queryable, target: Target, key: string): Promise<void> {
  await db.query(sql`
    insert into auto_oncall_comment_claims (idempotency_key, issue_id, trigger_version, state)
    values (${key}, ${target.issueId}, ${target.triggerVersion}, 'mapped')
    on conflict do nothing`);
}

/** Called on each side of a PUT, so that one whose answer is lost still gets its comment checked. */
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

/** A dry-run write leaves no job and no run, so this is how `status`, `explain` and `forget` learn of it. */
export async function recordWriteByHand(db: Queryable, key: string, target: Target, quoted: string[]): Promise<void> {
  await db.query(sql`
    update auto_oncall_comment_claims
    set written_by_hand_at = now(), issue_key = ${target.issueKey}, quoted_keys = nullif(${quoted}::text[], '{}')
    where idempotency_key = ${key}`);
}

/** The dry-run writes that name a forgotten ticket. Each is given once, and only when a rewrite would reach Jira. */
export function takeWritesToForget(tx: Queryable): Promise<{ id: string; key: string; triggerVersion: string }[]> {
  return tx.query(sql`
    update auto_oncall_comment_claims set quoted_keys = null
    where quoted_keys is not null and quoted_keys && array(select issue_key from auto_oncall_forgotten)
      and (select write_mode from auto_oncall_installation) = 'live'
    returning issue_id as id, issue_key as key, trigger_version as "triggerVersion"`);
}

/** Claims that need following up, and that neither a job nor the `settle` task has in hand. */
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
      and not exists (
        select from ${inQueue(db, 'jobs')}
        where key = concat_ws(':', 'settle', claim.trigger_version, claim.issue_id) and attempts < max_attempts)`);
}

/** Gives the id of the comment that is mapped afterwards: a mapping that exists is kept. */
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

/** Forgets a comment that no longer exists, and so allows a new one. Its claim goes too, unless another is mapped. */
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
