// Withdraws our comment if Jira has made it public despite our checks. The removal works even while Postgres is down.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../db/database.js';
import { retryThroughOutage } from '../db/errors.js';
import { pauseWriting } from '../db/installation.js';
import { JiraRefused } from '../jira/errors.js';
import { backoff, SECOND } from '../support/clock.js';
import { messageOf } from '../support/errors.js';
import { projectOf } from '../ticket/key.js';
import type { CommentDeps } from './deps.js';
import { NotWritten } from './errors.js';
import type { Target } from './key.js';
import { draftOf, isEditedByPerson } from './ours.js';
import { assertProjectIsVisible } from './project.js';
import { settleLater } from './schedule.js';
import { forgetComment, type Mapping, recordWithdrawal, saveMapping } from './store.js';

type Method = 'to_delete' | 'to_blank';
/** `kept`: a person has edited the comment since, so it is left alone. */
type Result = 'deleted' | 'blanked' | 'kept';

/** How long a withdrawal waits for the pause to be recorded first. */
const WAIT_FOR_PAUSE = SECOND / 2;

/** The number of pauses that this process has not yet saved to the database. */
let pendingPauses = 0;

export function assertNoPauseIsPending(): void {
  if (pendingPauses > 0) throw new NotWritten('write_in_progress', 'Jira made a note public, and writing is pausing.');
}

async function tryToDelete({ jira }: Pick<CommentDeps, 'jira'>, target: Target, commentId: string): Promise<boolean> {
  try {
    await jira.for('withdrawal').comments.delete(target.issueId, commentId);
    return true;
  } catch (error) {
    if (error instanceof JiraRefused) return false;
    throw error;
  }
}

/** Deletes or blanks a comment, whatever the write mode. It needs no database, and is safe to repeat. */
export async function removeComment(
  deps: CommentDeps,
  target: Target,
  commentId: string,
  method: Method,
): Promise<Result> {
  if (method === 'to_delete' && (await tryToDelete(deps, target, commentId))) return 'deleted';
  const blank = draftOf(target, [{ type: 'paragraph', spans: ['(removed)'] }]);
  if (await deps.jira.for('withdrawal').comments.update(target.issueId, commentId, blank)) return 'blanked';
  await assertProjectIsVisible(deps.jira, projectOf(target.issueKey));
  return 'deleted';
}

/** Like `removeComment`, for a retry: it keeps a comment that a person has edited in the meantime. */
async function removeUnlessEdited(
  deps: CommentDeps,
  target: Target,
  commentId: string,
  method: Method,
): Promise<Result> {
  const comment = await deps.jira.for('withdrawal').comments.get(target.issueId, commentId);
  if (comment && (await isEditedByPerson(deps, comment))) return 'kept';
  return removeComment(deps, target, commentId, method);
}

function recordOutcome(db: Database, target: Target, comment: Mapping, outcome: Result): Promise<void> {
  const { idempotencyKey, commentId } = comment;
  if (outcome === 'deleted') return forgetComment(db, idempotencyKey, commentId);
  return db.transaction(async (tx) => {
    await saveMapping(tx, comment);
    const claim =
      outcome === 'kept'
        ? { state: 'mapped' as const, publicCommentId: null }
        : { state: outcome, publicCommentId: commentId };
    await recordWithdrawal(tx, target, { idempotencyKey, ...claim });
  });
}

function logOutcome({ log }: Pick<CommentDeps, 'log'>, commentId: string, outcome: Result): void {
  log.warn(`The public comment ${commentId} is ${outcome === 'kept' ? 'left to the person who edited it' : outcome}.`);
}

/** Resumes a withdrawal that is recorded in the database. */
export async function resumeWithdrawal(
  deps: CommentDeps,
  target: Target,
  comment: Mapping,
  method: Method,
): Promise<void> {
  const outcome = await removeUnlessEdited(deps, target, comment.commentId, method);
  await recordOutcome(deps.db, target, comment, outcome);
  logOutcome(deps, comment.commentId, outcome);
}

/** Retries the removal in memory. The `settle` task retries too, and records the outcome, but needs the database. */
async function retryRemoval(deps: CommentDeps, target: Target, commentId: string, method: Method): Promise<void> {
  for (let tries = 0; ; tries++) {
    await sleep(backoff(tries), undefined, { ref: false });
    if (deps.jira.isClosed) return;
    const outcome = await removeUnlessEdited(deps, target, commentId, method).catch(() => undefined);
    if (outcome) return logOutcome(deps, commentId, outcome);
  }
}

async function recordPause(
  db: Database,
  target: Target,
  comment: Mapping,
  method: Method,
  reason: string,
): Promise<void> {
  const claim = { idempotencyKey: comment.idempotencyKey, state: method, publicCommentId: comment.commentId };
  const record = (): Promise<void> =>
    db.transaction(async (tx) => {
      await pauseWriting(tx, reason);
      await recordWithdrawal(tx, target, claim);
      await settleLater(tx, target, { tries: 1 });
    });
  pendingPauses++;
  await retryThroughOutage(record, { limitMs: Infinity }).finally(() => pendingPauses--);
}

/** Pauses all writing, and withdraws the comment. Returns the error for the caller to throw. */
export async function pauseAndWithdraw(
  deps: CommentDeps,
  target: Target,
  comment: Mapping,
  isNew: boolean,
): Promise<NotWritten> {
  const { db, log } = deps;
  const { commentId } = comment;
  const method = isNew ? 'to_delete' : 'to_blank';
  const reason = `Jira made the note on ${target.issueKey} public (comment ${commentId}).`;
  const remedy =
    'Writing is paused. Start with `auto-oncall doctor`. `auto-oncall mode live` works again once a `doctor --write` has passed.';
  log.error(`${reason} ${remedy}`);

  const pausing = recordPause(db, target, comment, method, reason);
  await Promise.race([pausing.catch(() => {}), sleep(WAIT_FOR_PAUSE)]);
  const outcome = await removeComment(deps, target, commentId, method).catch((error: unknown) => {
    log.error(`The comment is still public, and withdrawing it will be tried again: ${messageOf(error)}`);
    void retryRemoval(deps, target, commentId, method);
  });
  if (outcome) logOutcome(deps, commentId, outcome);

  await pausing;
  if (outcome) await retryThroughOutage(() => recordOutcome(db, target, comment, outcome));
  const result = outcome
    ? 'It was withdrawn.'
    : 'It could not be withdrawn at once; `auto-oncall status` lists it until it is.';
  return new NotWritten('not_internal', `${reason} ${result}`, { remedy });
}
