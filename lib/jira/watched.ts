import type { Settings } from '../config/settings.js';
import { Failure } from '../support/errors.js';
import { projectOf } from '../ticket/key.js';
import { isReadable, type Ticket } from '../ticket/ticket.js';
import type { Jira } from './client.js';

export class NoSuchTicket extends Failure {}

/** Reads the ticket that a person asked for by key. Throws unless it is in a watched project. */
export async function readWatchedTicket(
  { jira, settings }: { jira: Jira; settings: Pick<Settings, 'AUTO_ONCALL_PROJECTS'> },
  key: string,
): Promise<Ticket> {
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
