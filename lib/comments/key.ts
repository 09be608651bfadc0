// The idempotency key, which identifies a ticket's one comment. No code parses the key. A job's row has the same value
// as its queue key, in a generated column.
import type { Ticket } from '../ticket/ticket.js';

/** The only trigger kind. A rerun for any cause is a new generation of the same job, and edits the same comment. */
export const TRIGGER_KIND = 'initial';

/** Identifies the one comment that a ticket gets for a trigger version. */
export interface Target {
  issueId: string;
  issueKey: string;
  /** Other keys that the ticket is known under, oldest first. */
  formerKeys: string[];
  triggerVersion: string;
}

/** `askedFor` is the key that the caller knows the ticket by. It differs if the ticket has moved. */
export function targetOf(ticket: Pick<Ticket, 'id' | 'key'>, askedFor: string, triggerVersion: string): Target {
  const formerKeys = askedFor === ticket.key ? [] : [askedFor];
  return { issueId: ticket.id, issueKey: ticket.key, formerKeys, triggerVersion };
}

/** Every key that the comment could be mapped under, oldest first. */
export function idempotencyKeys({ issueKey, formerKeys, triggerVersion }: Target): [string, ...string[]] {
  const keyFor = (name: string): string => `auto-live:${triggerVersion}:${name}:${TRIGGER_KIND}`;
  const [first = issueKey, ...rest] = [...formerKeys, issueKey];
  return [keyFor(first), ...rest.map(keyFor)];
}
