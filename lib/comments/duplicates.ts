// Removes duplicate notes. If a claim is lost, as in a failover to a lagging replica, two writers may both POST. The
// mapped comment is the one that is kept.

import { unlessMissing } from '../jira/errors.js';
import { SECOND } from '../support/clock.js';
import type { Comment } from '../ticket/ticket.js';
import type { CommentDeps } from './deps.js';
import type { Target } from './key.js';
import { isEditedByPerson, isOurs } from './ours.js';
import { settleLater } from './schedule.js';
import { readWriteState } from './store.js';
import { removeComment } from './withdraw.js';

/** Queues the `settle` task to look for a duplicate comment for as long as a POST may still arrive. */
export function watchForSecondComment(
  { db, clock, settings }: Pick<CommentDeps, 'db' | 'clock' | 'settings'>,
  target: Target,
): Promise<void> {
  return settleLater(db, target, { tries: 1, watchUntil: clock() + settings.AUTO_ONCALL_SETTLE_SECONDS * SECOND });
}

export async function removeSecondComment(
  deps: CommentDeps,
  target: Target,
  commentId: string,
  mappedId: string,
): Promise<void> {
  const outcome = await removeComment(deps, target, commentId, 'to_delete');
  deps.log.error(
    { code: 'second_comment' },
    `Comment ${commentId} was a second note beside ${mappedId}, and is ${outcome}.`,
  );
}

/** Removes every copy of our note in `comments`, except the mapped one and any that a person has edited. */
export async function removeSecondComments(
  deps: CommentDeps,
  target: Target,
  comments: Comment[],
  mappedId: string,
): Promise<void> {
  for (const comment of comments) {
    if (comment.id === mappedId || !(await isOurs(deps, target, comment))) continue;
    if (!(await isEditedByPerson(deps, comment))) await removeSecondComment(deps, target, comment.id, mappedId);
  }
}

export async function lookForSecondComments(deps: CommentDeps, target: Target): Promise<void> {
  const mappedId = (await readWriteState(deps.db, target)).mapping?.commentId;
  if (!mappedId) return;
  const comments = (await unlessMissing(deps.jira.comments.list(target.issueId))) ?? [];
  // If the mapped comment is gone, the duplicate is the only note left, so it stays.
  if (comments.some(({ id }) => id === mappedId)) await removeSecondComments(deps, target, comments, mappedId);
}
