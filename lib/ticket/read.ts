// The one place where a ticket is read. The policy, the facts, the history and the models all take the result.
import { maskTicket, type PastedSecret } from './secrets.js';
import { type TicketContent, ticketText } from './ticket.js';

declare const isMasked: unique symbol;

/** What a ticket says, without its secrets. Only `readTicket` makes one, so the type is the proof. */
export interface MaskedTicket extends TicketContent {
  readonly [isMasked]: true;
  /** Where secrets were, and of what kind. */
  secrets: PastedSecret[];
  /** Whether a pattern matches the text as it was before masking. A policy may look for a pasted key. */
  matchesUnmasked(pattern: { test(text: string): boolean }): boolean;
}

export function readTicket(ticket: TicketContent): MaskedTicket {
  const { masked, secrets } = maskTicket(ticket);
  const matchesUnmasked: MaskedTicket['matchesUnmasked'] = (pattern) =>
    secrets.length > 0 && pattern.test(ticketText(ticket));
  return { ...masked, secrets, matchesUnmasked } as MaskedTicket;
}

/** As plain data, for an analyser. */
export function contentOf({ secrets: _, matchesUnmasked: __, ...content }: MaskedTicket): TicketContent {
  return content;
}
