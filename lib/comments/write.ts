// Creates and edits the note. Jira has no idempotency key, so a claim is committed before each POST, and a POST whose
// outcome is unknown is never repeated until Jira has had the settle time to apply it. docs/promises.md has the limits.
import { randomUUID } from 'node:crypto';
import { retryThroughOutage } from '../db/errors.js';
import type { Draft } from '../jira/comments.js';
import { JiraUnavailable } from '../jira/errors.js';
import type { Document } from '../note/document.js';
import { SECOND } from '../support/clock.js';
import type { Ticket } from '../ticket/ticket.js';
import { type Comment, isSamePerson } from '../ticket/ticket.js';
import type { CommentDeps } from './deps.js';
import { removeSecondComment, removeSecondComments, watchForSecondComment } from './duplicates.js';
import { NotWritten, notLive } from './errors.js';
import type { Target } from './key.js';
import { draftOf, findOurs, hasOurText, isEditedByPerson, isInternal, isWhole } from './ours.js';
import { assertInternalIsPossible } from './project.js';
import { adopt, assertSettled, mappingOf, settleClaim } from './settle.js';
import {
  addMappedClaim,
  idempotencyKey,
  keepClaim,
  type Mapping,
  markEditedByPerson,
  markEditing,
  readWriteState,
  releaseClaim,
  saveMapping,
  takeNewClaim,
  takeOverClaim,
  type WriteState,
} from './store.js';
import { assertNoPauseIsPending, pauseAndWithdraw } from './withdraw.js';

/** The result of a write, stored as a run's `jira_internal_comment_json`. */
export interface Written extends Mapping {
  action: 'created' | 'updated';
}

/** A ticket read longer ago than this, as before a slow analysis, may miss a person's edit of the note. */
const FRESH_FOR = SECOND;

/** Another writer was first, or the mode has changed. */
class ClaimNotTaken extends Error {}

/** Takes the claim and sends a single POST. Returns undefined if the claim could not be taken. */
async function claimAndPost(
  deps: CommentDeps,
  target: Target,
  state: WriteState,
  draft: Draft,
): Promise<Comment | undefined> {
  const { db, jira } = deps;
  const key = idempotencyKey(target, state);
  // The id is generated here, so that a claim which commits just as the database goes down can still be released.
  const attempt = randomUUID();
  let mayHoldClaim = false;
  try {
    return await jira.comments.create(target.issueId, draft, async () => {
      assertNoPauseIsPending();
      mayHoldClaim = true;
      const { claim } = state;
      const isTaken = await (claim ? takeOverClaim(db, target, claim, attempt) : takeNewClaim(db, target, attempt));
      if (!isTaken) throw new ClaimNotTaken();
    });
  } catch (error) {
    if (error instanceof ClaimNotTaken) return undefined;
    if (error instanceof JiraUnavailable && error.hints.unclear && mayHoldClaim) {
      await retryThroughOutage(async () => {
        if (!(await keepClaim(db, target, key, attempt))) await watchForSecondComment(deps, target);
      });
    } else if (mayHoldClaim) {
      await retryThroughOutage(() => releaseClaim(db, key, attempt));
    }
    throw error;
  }
}

async function create(
  deps: CommentDeps,
  target: Target,
  state: WriteState,
  draft: Draft,
): Promise<Written | undefined> {
  const comment = await claimAndPost(deps, target, state, draft);
  if (!comment) return undefined;
  const mapping = mappingOf(deps, target, state, comment.id);
  if (!(await isInternal(deps, comment))) throw await pauseAndWithdraw(deps, target, mapping, true);

  const mappedId = await retryThroughOutage(() => saveMapping(deps.db, mapping));
  if (mappedId === comment.id) return { ...mapping, action: 'created' };
  await removeSecondComment(deps, target, comment.id, mappedId).catch(() => watchForSecondComment(deps, target));
  return undefined;
}

/** Returns the current comment: from the ticket if that was read just now, otherwise from Jira. */
async function currentComment(
  { jira }: Pick<CommentDeps, 'jira'>,
  ticket: Ticket,
  commentId: string,
): Promise<Comment | undefined> {
  const seen = ticket.comments?.comments.find(({ id }) => id === commentId);
  const isFresh = performance.now() - ticket.readAt < FRESH_FOR;
  return seen?.updateAuthor && isFresh ? seen : jira.comments.get(ticket.id, commentId);
}

/** Whether a person has edited the note. An app's edit hides the previous editor, so then the text is compared. */
async function wasTakenOverByPerson(
  deps: Pick<CommentDeps, 'jira'>,
  { claim }: WriteState,
  comment: Comment,
): Promise<boolean> {
  if (claim?.isEditedByPerson || (await isEditedByPerson(deps, comment))) return true;
  const { updateAuthor } = comment;
  const isByOtherApp =
    updateAuthor?.accountType === 'app' && !isSamePerson(updateAuthor, (await deps.jira.site()).account);
  return isByOtherApp && !(await hasOurText(deps, comment));
}

/** Whether a person has edited the ticket's note. Such a note is never overwritten. */
export async function hasEditedNote(deps: CommentDeps, ticket: Ticket, target: Target): Promise<boolean> {
  const state = await readWriteState(deps.db, target);
  const comment = state.mapping && (await currentComment(deps, ticket, state.mapping.commentId));
  return comment ? wasTakenOverByPerson(deps, state, comment) : false;
}

async function edit(
  deps: CommentDeps,
  ticket: Ticket,
  target: Target,
  state: WriteState,
  mapping: Mapping,
  draft: Draft,
): Promise<Written> {
  const { db, jira } = deps;
  const { idempotencyKey: key, commentId } = mapping;
  const gone = (): NotWritten =>
    new NotWritten('stale_comment', `Comment ${commentId} is gone from Jira, and no other was posted.`, {
      remedy: `To allow a new one, run \`auto-oncall unlink ${target.issueKey}\`.`,
    });
  if (!state.claim) await addMappedClaim(db, target, key);

  // Runs right before the PUT, since Jira has no optimistic locking.
  const checkAndMark = async (): Promise<void> => {
    const before = await currentComment(deps, ticket, commentId);
    if (!before) {
      await markEditing(db, target, key, false);
      throw gone();
    }
    if (await wasTakenOverByPerson(deps, state, before)) {
      await markEditedByPerson(db, key);
      throw new NotWritten('edited_by_person', `A person has edited comment ${commentId}, so it is theirs now.`);
    }
    if (before.jsdPublic) throw await pauseAndWithdraw(deps, target, mapping, false);
    // If the last edit's response was lost, its visibility is unchecked, so it is sent again even if unchanged.
    if (draft.onlyIfChanged && state.claim?.state !== 'editing' && (await jira.comments.hasSameText(before, draft))) {
      throw new NotWritten('unchanged', 'The note would say the same, so it was not sent.');
    }
    await markEditing(db, target, key, true);
    assertNoPauseIsPending();
  };
  const after = await jira.comments.update(target.issueId, commentId, draft, checkAndMark);
  if (after && !(await isInternal(deps, after))) throw await pauseAndWithdraw(deps, target, mapping, false);
  await markEditing(db, target, key, false);
  if (!after) throw gone();

  await removeSecondComments(deps, target, ticket.comments?.comments ?? [], commentId);
  return { ...mapping, commentUrl: mapping.commentUrl ?? jira.link(target.issueKey, commentId), action: 'updated' };
}

/** Makes one attempt to write, based on `state`. Returns undefined if the state has to be read again. */
async function attemptWrite(
  deps: CommentDeps,
  ticket: Ticket,
  target: Target,
  state: WriteState,
  draft: Draft,
): Promise<Written | undefined> {
  const { claim, mapping } = state;
  if (state.mode !== 'live') throw notLive(state.mode);
  if (claim?.publicCommentId) {
    throw new NotWritten(
      'not_internal',
      `Comment ${claim.publicCommentId} was public, so the note is never written to it again.`,
      {
        remedy: `Delete it in Jira, then run \`auto-oncall unlink ${target.issueKey}\`.`,
      },
    );
  }
  const assertPossible = (afresh: boolean): Promise<void> =>
    assertInternalIsPossible(deps.jira, ticket, { afresh }).catch(async (error: unknown) => {
      // Whatever blocks this write may have made the previous one public, so check that one.
      if (error instanceof NotWritten) await settleClaim(deps, target);
      throw error;
    });
  const inTurn = (write: () => Promise<Written | undefined>): Promise<Written | undefined> =>
    deps.writeTurns.run(
      deps.db,
      { issueId: ticket.id, kind: `${mapping ? 'edit' : 'post'} ${ticket.projectKey}` },
      write,
    );
  // A note that an edit makes public is lost for good, so the agent licence is rechecked before every edit.
  if (mapping) return inTurn(() => assertPossible(true).then(() => edit(deps, ticket, target, state, mapping, draft)));
  await assertPossible(false);

  // If a claim exists, a POST may have landed since the ticket was read, so the comments are fetched again.
  const ours = await findOurs(deps, target, claim ? undefined : ticket.comments);
  if (ours) return void (await adopt(deps, target, state, ours));
  if (claim) assertSettled(deps, claim);
  return inTurn(() => create(deps, target, state, draft));
}

/** Creates or edits the ticket's note. */
export async function writeComment(
  deps: CommentDeps,
  ticket: Ticket,
  target: Target,
  document: Document,
  { onlyIfChanged = false } = {},
): Promise<Written> {
  const draft = { ...draftOf(target, document), onlyIfChanged };
  const { account } = await deps.jira.site();
  // Most tickets have no note yet. Assuming so saves a query, and is safe because taking the claim verifies it.
  const looksNew =
    isWhole(ticket.comments) && !ticket.comments.comments.some(({ author }) => isSamePerson(author, account));
  let written = looksNew ? await attemptWrite(deps, ticket, target, { mode: 'live' }, draft) : undefined;
  while (!written) written = await attemptWrite(deps, ticket, target, await readWriteState(deps.db, target), draft);
  return written;
}
