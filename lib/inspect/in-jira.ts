// A ticket and its note as they are in Jira now. The database only knows how they were.

import { isEditedByPerson, isInternal } from '../comments/ours.js';
import { assertProjectIsVisible } from '../comments/project.js';
import type { Jira } from '../jira/client.js';
import { statesOf } from '../jira/states.js';
import { SECOND } from '../support/clock.js';
import { Failure } from '../support/errors.js';
import { TimedOut, withTimeLimit } from '../support/time-limit.js';
import { projectOf } from '../ticket/key.js';
import type { Comment, Ticket, UnreadableTicket } from '../ticket/ticket.js';

/** A person is waiting, and most of all when Jira hangs. */
const PATIENCE = 8 * SECOND;

/** Gives the failure, in place of throwing it. */
export function askJira<T>(question: Promise<T>, limitMs = PATIENCE): Promise<T | Failure> {
  return withTimeLimit(limitMs, () => question).catch((error: unknown) => {
    if (error instanceof TimedOut) return new Failure(`It gave no answer in ${limitMs / SECOND} s.`);
    if (error instanceof Failure) return error;
    throw error;
  });
}

/** Nothing if it is deleted or hidden. For a ticket that we know, a project out of sight is a failure. */
export async function ticketInJira(
  jira: Jira,
  key: string,
  known?: { issueId: string | null },
): Promise<Ticket | UnreadableTicket | undefined> {
  const ticket = await jira.ticket(known?.issueId ?? key);
  if (!ticket && known) await assertProjectIsVisible(jira, projectOf(key));
  return ticket;
}

export type NoteInJira = Comment & { isEdited: boolean; isPublic: boolean };

/** Nothing if it is deleted. */
export async function noteInJira(jira: Jira, issueId: string, commentId: string): Promise<NoteInJira | undefined> {
  const comment = await jira.comments.get(issueId, commentId);
  if (!comment) return undefined;
  return {
    ...comment,
    isEdited: await isEditedByPerson({ jira }, comment),
    isPublic: !(await isInternal({ jira }, comment)),
  };
}

/**
 * Those of these tickets whose stored text no page may show: all that Jira does not confirm to be there and unrestricted.
 * While Jira does not answer at all, the tables are as good as the last load of the history left them.
 */
export async function hiddenAmong(jira: Jira, idsOrKeys: string[]): Promise<Set<string>> {
  const hidden = new Set(idsOrKeys);
  let hasAnswered = false;
  const confirm = async (): Promise<void> => {
    for await (const { idOrKey, isGone, isRestricted } of statesOf(jira.for('urgent'), [...hidden])) {
      hasAnswered = true;
      if (!isGone && !isRestricted) hidden.delete(idOrKey);
    }
  };
  await jira.unlessSlow(confirm());
  return new Set(hasAnswered ? hidden : []);
}
