import type { Evidence } from '../../note/findings.js';
import { SECOND } from '../../support/clock.js';
import type { Identifiers } from '../../ticket/facts.js';
import type { TicketContent } from '../../ticket/ticket.js';

/** For all of a ticket's sources together, as they run side by side. */
export const SOURCE_TIME_LIMIT = 5 * SECOND;

export interface SourceInput {
  /** With its secrets masked. */
  ticket: TicketContent & { key: string };
  facts: Identifiers & {
    scenario: string;
    /** When the ticket was created, and when its reporter last wrote. */
    createdAt: Date;
    lastWrittenAt: Date;
  };
  /** Fires at the time limit. */
  signal: AbortSignal;
}

/**
 * Gives lines of evidence, the most telling first. They are masked, shortened and rendered as inert text.
 *
 * @example
 * const gatewayLog: Source = ({ facts }) => (facts.requestId ? grepLog(facts.requestId) : []);
 */
export type Source = (input: SourceInput) => string[] | Promise<string[]>;

/** By the names that the note gives them. */
export type Sources = Record<string, Source>;

/** A source of any kind, before its answer is masked. */
export interface Lookup {
  /** Why there is nothing to ask it about this ticket, if there is nothing. */
  whyNot?(input: Omit<SourceInput, 'signal'>): string | undefined;
  ask(input: SourceInput): Promise<Pick<Evidence, 'lines' | 'articles' | 'skipped'>>;
}
