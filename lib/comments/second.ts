// A claim can be lost, as in a failover to a replica that lags, and then two writers POST. The mapped comment stays.

import type { Context } from '../app/context.js';
import { unlessMissing } from '../jira/errors.js';
import type { Comment } from '../jira/shapes.js';
import { SECOND } from '../support/clock.js';
import { isEditedByPerson, isOurs } from './ours.js';
import { settleLater } from './schedule.js';
import { readWriteState, type Target } from './store.js';
import { removeComment } from './withdraw.js';

/** Has the `settle` task look for a second comment for as long as a POST may still arrive. */
export function watchForSecondComment({ db, clock, settings }: Context, target: Target): Promise<void> {
  return settleLater(db, target, { tries: 1, watchUntil: clock() + settings.AUTO_ONCALL_SETTLE_SECONDS * SECOND });
}

export async function removeSecondComment(
  context: Context,
  target: Target,
  commentId: string,
  mappedId: string,
): Promise<void> {
  const outcome = await removeComment(context, target, commentId, 'to_delete');
  context.log.error(
    { code: 'second_comment' },
    `Comment ${commentId} was a second note beside ${mappedId}, and is ${outcome}.`,
  );
}

/** Removes those of `comments` that are our note, and are not the mapped one. */
export async function removeSecondComments(
  context: Context,
  target: Target,
  comments: Comment[],
  mappedId: string,
): Promise<void> {
  for (const comment of comments) {
    if (comment.id === mappedId || !(await isOurs(context, target, comment))) continue;
    if (!(await isEditedByPerson(context, comment))) await removeSecondComment(context, target, comment.id, mappedId);
  }
}

export async function lookForSecondComments(context: Context, target: Target): Promise<void> {
  const mappedId = (await readWriteState(context.db, target)).mapping?.commentId;
  if (!mappedId) return;
  const comments = (await unlessMissing(context.jira.comments.list(target.issueId))) ?? [];
  // If the mapped one is gone, the other is all that is left.
  if (comments.some(({ id }) => id === mappedId)) await removeSecondComments(context, target, comments, mappedId);
}
