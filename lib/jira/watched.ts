import type { Parts } from '../app/context.js';
import { Failure, UsageError } from '../support/errors.js';
import { clean, cut } from '../support/text.js';
import { ISSUE_KEY, isReadable, projectOf, type Ticket } from './issue.js';

export class NoSuchTicket extends Failure {}

/** A key as a person gives it: in any letter case, or as the ticket's address. */
export function parseIssueKey(typed: string): string {
  const key = typed
    .normalize('NFKC')
    .trim()
    .toUpperCase()
    .replace(/^HTTPS?:.*\/BROWSE\/([^?#/]*).*$/, '$1');
  if (ISSUE_KEY.test(key) && key.length <= 100) return key;
  throw new UsageError(`"${cut(clean(typed), 60)}" is not a ticket key. One looks like SUP-123.`);
}

/** The ticket that a person asked for by key, if it is in a watched project. */
export async function readWatchedTicket({ jira, settings }: Parts, key: string): Promise<Ticket> {
  const ticket = await jira.ticket(key);
  const watched = settings.AUTO_ONCALL_PROJECTS;
  // The answer is the same whether or not an unwatched ticket exists: a caller learns nothing of other projects.
  if (!ticket || !watched.includes(projectOf(ticket.key))) {
    throw new NoSuchTicket(`The account sees no ticket ${key} in AUTO_ONCALL_PROJECTS (${watched.join(', ')}).`);
  }
  if (!isReadable(ticket))
    throw new Failure(`Jira's answer for ${key} cannot be read as a ticket (${ticket.problem}).`);
  return ticket;
}
