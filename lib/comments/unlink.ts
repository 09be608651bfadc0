import { Failure } from '../support/errors.js';
import type { CommentDeps } from './deps.js';
import type { Target } from './key.js';
import { forgetComment, idempotencyKey, readWriteState } from './store.js';

type UnlinkDeps = Pick<CommentDeps, 'db' | 'jira'>;

/**
 * Drops the mapping and claim of a deleted comment. Call it only for a ticket that Jira has just returned: on a hidden
 * ticket, every comment looks deleted. Returns undefined if no comment is mapped.
 */
export async function unlinkIfDeleted(
  { db, jira }: UnlinkDeps,
  target: Target,
): Promise<{ commentId: string; exists: boolean } | undefined> {
  const state = await readWriteState(db, target);
  const commentId = state.claim?.publicCommentId ?? state.mapping?.commentId;
  if (!commentId) return undefined;
  const exists = Boolean(await jira.comments.get(target.issueId, commentId));
  if (!exists) await forgetComment(db, idempotencyKey(target, state), commentId);
  return { commentId, exists };
}

/** Like `unlinkIfDeleted`, but throws if no comment is mapped or it still exists. Returns the comment's id. */
export async function unlink(deps: UnlinkDeps, target: Target): Promise<string> {
  const key = target.issueKey;
  const { commentId, exists } = (await unlinkIfDeleted(deps, target)) ?? {};
  if (!commentId) {
    throw new Failure(
      `${key} has no mapped comment, so there is nothing to unlink. To write one, run \`auto-oncall retry ${key}\`.`,
    );
  }
  if (!exists) return commentId;
  throw new Failure(
    `Comment ${commentId} still exists, so it stays linked. Delete it first: ${deps.jira.link(key, commentId)}`,
  );
}
