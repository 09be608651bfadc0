// A project's past, as an analysis asks about it. The worker's is in Postgres, and a backtest's in memory.

import { HOUR } from '../support/clock.js';
import type { Ticket } from '../ticket/ticket.js';
import type { Burst } from './bursts/kinds.js';
import { Corpus } from './corpus.js';
import type { Digest } from './digest.js';
import type { Routing } from './router.js';
import { Staff } from './staff.js';

/** Tickets this close together may be one incident. */
export const BURST_WINDOW = HOUR;

/** What bounds a lookup. */
export const LIMITS = {
  /** Tickets read per key term, newest first. */
  perTerm: 200,
  /** Of those, the ones that overlap most. */
  overlapping: 400,
  /** Open and resolved tickets have places of their own, so that neither crowds out the other. */
  perKind: 16,
  /** For those places, overlaps are compared in this many steps. */
  overlapSteps: 20,
};

export interface PastTicket {
  id: string;
  created: number;
  isResolved: boolean;
  digest: Digest;
}

/** What a search needs of the ticket that it is for. */
export interface Query extends Pick<Ticket, 'id' | 'key' | 'projectKey' | 'created' | 'updated'> {
  digest: Digest;
}

/** What is usual in a project. */
export interface ProjectStats {
  corpus: Corpus;
  staff: Staff;
}

export interface CountedBurst extends Burst {
  tickets: number;
  reporters: number;
  /** Its first ticket has not been forgotten. */
  isFirstKept: boolean;
}

export interface Past {
  stats(projectKey: string): Promise<ProjectStats>;
  /** Nothing if the project uses none of the fields. */
  routing(projectKey: string, teamFields: string[]): Promise<Routing | undefined>;
  /** Earlier tickets of the same project whose key terms overlap the query's by at least `overlap`, within LIMITS. */
  candidates(query: Query, overlap: number): Promise<PastTicket[]>;
  /** The burst that a ticket is in. Unless it `isPolled`, the one that a poll would put it in. */
  burstOf(query: Query, options: { threshold: number; isPolled: boolean }): Promise<CountedBurst | undefined>;
  /** Jira did not show these, or showed them to be restricted. */
  checkLater(ids: string[]): Promise<void>;
}

export function byAge(a: { id: string; created: number }, b: { id: string; created: number }): number {
  return a.created - b.created || Number(a.id) - Number(b.id);
}

/** From a project's newest tickets. */
export function statsOf(tickets: PastTicket[], now: number): ProjectStats {
  const stats = { corpus: new Corpus(), staff: new Staff() };
  for (const { id, created, isResolved, digest } of tickets) {
    stats.corpus.add(id, digest, created > now - BURST_WINDOW);
    stats.staff.add(isResolved ? digest : { ...digest, closing: [] });
  }
  return stats;
}
