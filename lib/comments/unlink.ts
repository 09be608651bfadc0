import { Failure } from '../support/errors.js';
import type { Ticket } from '../ticket/ticket.js';
import type { CommentDeps } from './deps.js';
import type { Target } from './key.js';
import { forgetComment, idempotencyKey, readWriteState } from './store.js';

/** Drops the mapping and claim of a comment that is gone from `ticket`, which was just read. Gives the comment's id. */
export async function unlink(
  { db, jira }: Pick<CommentDeps, 'db' | 'jira'>,
  ticket: Ticket,
  target: Target,
): Promise<string> {
  const state = await readWriteState(db, target);
  const commentId = state.claim?.publicCommentId ?? state.mapping?.commentId;
  if (!commentId) {
    throw new Failure(
      `${ticket.key} has no mapped comment, so there is nothing to unlink. To write one, run \`auto-oncall retry ${ticket.key}\`.`,
    );
  }
  if (await jira.comments.get(ticket.id, commentId)) {
    throw new Failure(
      `Comment ${commentId} still exists, so it stays linked. Delete it first: ${jira.link(ticket.key, commentId)}`,
    );
  }
  await forgetComment(db, idempotencyKey(target, state), commentId);
  return commentId;
}
