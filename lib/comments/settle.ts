// Finds out what became of a write that got no clear answer.

import { unlessMissing } from '../jira/errors.js';
import { SECOND } from '../support/clock.js';
import type { Comment } from '../ticket/ticket.js';
import type { CommentDeps } from './deps.js';
import { NotWritten } from './errors.js';
import type { Target } from './key.js';
import { findOurs, isEditedByPerson, isInternal } from './ours.js';
import {
  addMappedClaim,
  type Claim,
  idempotencyKey,
  type Mapping,
  markEditing,
  readWriteState,
  releaseClaim,
  saveMapping,
  type WriteState,
} from './store.js';
import { pauseAndWithdraw, resumeWithdrawal } from './withdraw.js';

export function mappingOf(
  { jira }: Pick<CommentDeps, 'jira'>,
  target: Target,
  state: WriteState,
  commentId: string,
): Mapping {
  return {
    idempotencyKey: idempotencyKey(target, state),
    commentId,
    commentUrl: jira.link(target.issueKey, commentId),
  };
}

/** Whether the comment is public, and not because a person chose to share it. */
async function isExposed(deps: CommentDeps, comment: Comment): Promise<boolean> {
  return !(await isEditedByPerson(deps, comment)) && !(await isInternal(deps, comment));
}

/** Maps a comment of ours that was found in Jira, or withdraws it if it turns out to be public. */
export async function adopt(deps: CommentDeps, target: Target, state: WriteState, comment: Comment): Promise<void> {
  const mapping = mappingOf(deps, target, state, comment.id);
  if (await isExposed(deps, comment))
    throw await pauseAndWithdraw(deps, target, mapping, state.claim?.state === 'open');
  await saveMapping(deps.db, mapping);
  await addMappedClaim(deps.db, target, mapping.idempotencyKey);
  deps.log.info(`Found our comment ${comment.id} in Jira, and mapped it.`);
}

/**
 * Throws while the claim's POST may still arrive. Read the claim *before* listing the comments, or a POST could land
 * between the two.
 */
export function assertSettled({ settings }: Pick<CommentDeps, 'settings'>, claim: Claim): void {
  const left = settings.AUTO_ONCALL_SETTLE_SECONDS * SECOND - claim.ageMs;
  if (left <= 0) return;
  const message = `An earlier POST may still arrive in Jira. Waiting up to ${Math.ceil(left / SECOND)} s more for its comment to appear.`;
  throw new NotWritten('write_in_progress', message, { settlesInMs: left });
}

/** Resolves a claim without posting: maps its comment, withdraws a public one, or releases the claim once settled. */
export async function settleClaim(deps: CommentDeps, target: Target): Promise<void> {
  const state = await readWriteState(deps.db, target);
  const { claim, mapping } = state;
  if (claim?.publicCommentId && (claim.state === 'to_delete' || claim.state === 'to_blank')) {
    return resumeWithdrawal(deps, target, mappingOf(deps, target, state, claim.publicCommentId), claim.state);
  }
  if (claim?.state !== 'open' && claim?.state !== 'editing') return;
  if (mapping) {
    const comment = await deps.jira.comments.get(target.issueId, mapping.commentId);
    if (comment && (await isExposed(deps, comment))) throw await pauseAndWithdraw(deps, target, mapping, false);
    return markEditing(deps.db, target, mapping.idempotencyKey, false);
  }
  const ours = await unlessMissing(findOurs(deps, target));
  if (ours) return adopt(deps, target, state, ours);
  assertSettled(deps, claim);
  await releaseClaim(deps.db, claim.idempotencyKey, claim.attempt);
}
