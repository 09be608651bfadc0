// `doctor --write`: one harmless comment, written, edited and deleted, to see whether this Jira behaves as we assume.
import type { Draft } from '../jira/comments.js';
import { JiraUnavailable } from '../jira/errors.js';
import { paragraph } from '../note/document.js';
import { type Comment, isReadable, isSamePerson, type Ticket } from '../ticket/ticket.js';
import type { CommentDeps } from './deps.js';
import { type Target, targetOf } from './key.js';
import { draftOf, findOurs, isEditedByPerson, isInternal, isOurs } from './ours.js';

/** No real trigger version has a space, so a worker never mistakes the test comment for a note. */
const VERSION = 'doctor write';

/** Records and returns whether an assumption holds. A `test` that throws counts as failed. */
export type Assume = (assumption: string, test: () => Promise<unknown> | unknown) => Promise<boolean>;

type TrialDeps = Pick<CommentDeps, 'jira'>;

function draftSaying(target: Target, what: string): Draft {
  // The brackets would be a mention in wiki markup, if they were not kept as text.
  return draftOf(target, [paragraph({ strong: 'auto-oncall:' }, ` ${what} [~test] 测试. It is deleted in a moment.`)]);
}

async function tryComment(
  deps: TrialDeps,
  target: Target,
  comment: Comment,
  first: Draft,
  assume: Assume,
): Promise<void> {
  const { jira } = deps;
  const { issueId } = target;
  if (!(await assume('A new comment is internal.', () => isInternal(deps, comment)))) return;
  const readBack = async (draft: Draft): Promise<boolean> => {
    const stored = await jira.comments.get(issueId, comment.id);
    return Boolean(stored && (await isInternal(deps, stored)) && (await jira.comments.hasSameText(stored, draft)));
  };
  await assume('Read back, it is internal and says what was sent.', () => readBack(first));
  await assume('Its author is the account.', async () => isSamePerson(comment.author, (await jira.site()).account));
  await assume(
    'It is listed at once, with its property.',
    async () => (await findOurs(deps, target))?.id === comment.id,
  );
  await assume('The ticket shows it among its comments, or counts it.', async () => {
    const ticket = await jira.ticket(issueId);
    const { comments = [], total = 0 } = (ticket && isReadable(ticket) && ticket.comments) || {};
    return comments.some(({ id }) => id === comment.id) || total > comments.length;
  });

  const second = draftSaying(target, 'an edited test');
  let edited: Comment | undefined;
  const isEdited = await assume('An edit keeps the comment and its id.', async () => {
    edited = await jira.comments.update(issueId, comment.id, second);
    return edited?.id === comment.id;
  });
  if (!isEdited || !edited) return;
  const after = edited;
  if (!(await assume('After the edit, it is internal and has the new text.', () => readBack(second)))) return;
  await assume('The edit keeps its property.', () => isOurs(deps, target, after));
  await assume(
    'Jira names the account as its editor.',
    async () => after.updateAuthor && !(await isEditedByPerson(deps, after)),
  );
}

/** Runs the trial. Returns false if the test comment may remain in Jira. Stops writing once it is not internal. */
export async function tryWriting(deps: TrialDeps, ticket: Ticket, assume: Assume): Promise<boolean> {
  const { jira } = deps;
  const target = targetOf(ticket, ticket.key, VERSION);
  const draft = draftSaying(target, 'a test');
  let comment: Comment | undefined;
  let isUnclear = false;
  await assume('A comment can be added, with properties.', async () => {
    const left = await findOurs(deps, target);
    // Delete a comment left behind by an interrupted trial.
    if (left) await jira.comments.delete(ticket.id, left.id);
    comment = await jira.comments
      .create(ticket.id, draft, async () => {})
      .catch((error: unknown) => {
        isUnclear = error instanceof JiraUnavailable && Boolean(error.hints.unclear);
        throw error;
      });
    return true;
  });
  if (comment) await tryComment(deps, target, comment, draft, assume);
  else if (isUnclear) comment = await findOurs(deps, target).catch(() => undefined);
  if (!comment) return !isUnclear;

  const { id } = comment;
  const isDeleted = await assume('The account can delete it.', () =>
    jira.comments.delete(ticket.id, id).then(() => true),
  );
  return (
    isDeleted &&
    assume('A deleted comment is answered with 404.', async () => !(await jira.comments.get(ticket.id, id)))
  );
}
