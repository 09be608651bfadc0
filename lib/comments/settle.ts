// Finding out what became of a write that got no clear answer.

import type { Context } from '../app/context.js';
import { unlessMissing } from '../jira/errors.js';
import type { Comment } from '../jira/shapes.js';
import { SECOND } from '../support/clock.js';
import { NotWritten } from './errors.js';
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
  type Target,
  type WriteState,
} from './store.js';
import { pauseAndWithdraw, resumeWithdrawal } from './withdraw.js';

export function mappingOf({ jira }: Context, target: Target, state: WriteState, commentId: string): Mapping {
  return {
    idempotencyKey: idempotencyKey(target, state),
    commentId,
    commentUrl: jira.link(target.issueKey, commentId),
  };
}

/** Whether it is public, and not because a person chose to share it. */
async function isExposed(context: Context, comment: Comment): Promise<boolean> {
  return !(await isEditedByPerson(context, comment)) && !(await isInternal(context, comment));
}

/** Maps a comment of ours that was found in Jira. Nobody has checked yet that it is internal. */
export async function adopt(context: Context, target: Target, state: WriteState, comment: Comment): Promise<void> {
  const mapping = mappingOf(context, target, state, comment.id);
  if (await isExposed(context, comment))
    throw await pauseAndWithdraw(context, target, mapping, state.claim?.state === 'open');
  await saveMapping(context.db, mapping);
  await addMappedClaim(context.db, target, mapping.idempotencyKey);
  context.log.info(`Found our comment ${comment.id} in Jira, and mapped it.`);
}

/** The claim must have been read *before* the comments were listed, or a POST could land between the two. */
export function assertSettled({ settings }: Context, claim: Claim): void {
  const left = settings.AUTO_ONCALL_SETTLE_SECONDS * SECOND - claim.ageMs;
  if (left <= 0) return;
  const message = `An earlier POST may still arrive in Jira. It is looked for, and given up in ${Math.ceil(left / SECOND)} s.`;
  throw new NotWritten('write_in_progress', message, left);
}

/** Brings a claim to rest without posting: maps its comment, withdraws a public one, or releases it once settled. */
export async function settleClaim(context: Context, target: Target): Promise<void> {
  const state = await readWriteState(context.db, target);
  const { claim, mapping } = state;
  if (claim?.publicCommentId && (claim.state === 'to_delete' || claim.state === 'to_blank')) {
    return resumeWithdrawal(context, target, mappingOf(context, target, state, claim.publicCommentId), claim.state);
  }
  if (claim?.state !== 'open' && claim?.state !== 'editing') return;
  if (mapping) {
    const comment = await context.jira.comments.get(target.issueId, mapping.commentId);
    if (comment && (await isExposed(context, comment))) throw await pauseAndWithdraw(context, target, mapping, false);
    return markEditing(context.db, mapping.idempotencyKey, false);
  }
  const ours = await unlessMissing(findOurs(context, target));
  if (ours) return adopt(context, target, state, ours);
  assertSettled(context, claim);
  await releaseClaim(context.db, claim.idempotencyKey, claim.attempt);
}
