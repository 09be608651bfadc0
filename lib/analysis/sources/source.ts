import type { Evidence } from '../../note/findings.js';
import { SECOND } from '../../support/clock.js';
import type { Identifiers } from '../../ticket/facts.js';
import type { TicketContent } from '../../ticket/ticket.js';

/** The limit for each source, and so for all of them together, as they run concurrently. */
export const SOURCE_TIME_LIMIT = 5 * SECOND;

export interface SourceInput {
  /** The ticket, with its secrets masked. */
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
 * Returns lines of evidence, the most useful first. They are masked, shortened and rendered as inert text.
 *
 * @example
 * const gatewayLog: Source = ({ facts }) => (facts.requestId ? grepLog(facts.requestId) : []);
 */
export type Source = (input: SourceInput) => string[] | Promise<string[]>;

/** Custom sources, keyed by the name that the note shows. */
export type Sources = Record<string, Source>;

/** A source of any kind, before its answer is masked. */
export interface Lookup {
  /** Returns the reason to skip this source for the ticket, or undefined to ask it. */
  whyNot?(input: Omit<SourceInput, 'signal'>): string | undefined;
  ask(input: SourceInput): Promise<Pick<Evidence, 'lines' | 'articles' | 'skipped'>>;
}
