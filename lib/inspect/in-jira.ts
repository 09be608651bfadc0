// Reads the current state of a ticket and its note from Jira, as the database may be out of date.

import { isEditedByPerson, isInternal } from '../comments/ours.js';
import { assertProjectIsVisible } from '../comments/project.js';
import type { Jira } from '../jira/client.js';
import { statesOf } from '../jira/states.js';
import { SECOND } from '../support/clock.js';
import { Failure } from '../support/errors.js';
import { TimedOut, withTimeLimit } from '../support/time-limit.js';
import { projectOf } from '../ticket/key.js';
import type { Comment, Ticket, UnreadableTicket } from '../ticket/ticket.js';

/** Short, because a person is waiting for the answer, often at a time when Jira hangs. */
const JIRA_TIME_LIMIT = 8 * SECOND;

/** Awaits a Jira request with a time limit. Returns a Failure instead of throwing it. */
export function askJira<T>(question: Promise<T>, limitMs = JIRA_TIME_LIMIT): Promise<T | Failure> {
  return withTimeLimit(limitMs, () => question).catch((error: unknown) => {
    if (error instanceof TimedOut) return new Failure(`It gave no answer in ${limitMs / SECOND} s.`);
    if (error instanceof Failure) return error;
    throw error;
  });
}

/** Returns undefined if the ticket is deleted or hidden. Throws if it is `known` and its whole project is hidden. */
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

/** Returns undefined if the comment was deleted. */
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
 * Returns the current key of each ticket whose stored text may be shown: those that Jira confirms as present and
 * unrestricted. If Jira does not answer at all, it returns undefined, and we rely on what the history left in the tables.
 */
export async function shownAmong(jira: Jira, idsOrKeys: string[]): Promise<Map<string, string> | undefined> {
  const keys = new Map<string, string>();
  let hasAnswered = false;
  const confirm = async (): Promise<void> => {
    for await (const { idOrKey, key, isRestricted } of statesOf(jira.for('urgent'), [...new Set(idsOrKeys)])) {
      hasAnswered = true;
      if (key && !isRestricted) keys.set(idOrKey, key);
    }
  };
  await jira.unlessSlow(confirm());
  return hasAnswered ? keys : undefined;
}

export async function hiddenAmong(jira: Jira, idsOrKeys: string[]): Promise<Set<string>> {
  const shown = await shownAmong(jira, idsOrKeys);
  return new Set(idsOrKeys.filter((one) => shown && !shown.has(one)));
}
