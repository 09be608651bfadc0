// A project's history, as an analysis queries it. The worker keeps it in Postgres, and a backtest in memory.

import { HOUR } from '../support/clock.js';
import type { Ticket } from '../ticket/ticket.js';
import type { Burst } from './bursts/kinds.js';
import { Corpus } from './corpus.js';
import type { Digest } from './digest.js';
import type { Routing } from './router.js';
import { Staff } from './staff.js';

/** Tickets this close together may be one incident. */
export const BURST_WINDOW = HOUR;

/** The limits on one search for similar tickets. */
export const LIMITS = {
  /** Tickets read per key term, newest first. */
  perTerm: 200,
  /** How many of the tickets read are kept, by highest overlap. */
  overlapping: 400,
  /** Candidates returned, counted separately for open and resolved tickets, so that neither crowds out the other. */
  perKind: 16,
  /** When candidates are ranked, overlaps are rounded to this many steps, and the newer ticket wins a tie. */
  overlapSteps: 20,
};

export interface PastTicket {
  id: string;
  created: number;
  isResolved: boolean;
  digest: Digest;
}

/** The ticket whose similar tickets are searched for. */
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
  /** Whether the burst's first ticket is still in the history, and has not been forgotten. */
  isFirstKept: boolean;
}

export interface Past {
  stats(projectKey: string): Promise<ProjectStats>;
  /** Returns undefined if the project uses none of the team fields. */
  routing(projectKey: string, teamFields: string[]): Promise<Routing | undefined>;
  /** Earlier tickets of the same project whose key terms overlap the query's by at least `overlap`, within LIMITS. */
  candidates(query: Query, overlap: number): Promise<PastTicket[]>;
  /** Returns the ticket's burst. If `isPolled` is false, predicts the burst that a poll would put it in. */
  burstOf(query: Query, options: { threshold: number; isPolled: boolean }): Promise<CountedBurst | undefined>;
  /** Queues a check of tickets that Jira did not return, or showed to be restricted. */
  checkLater(ids: string[]): Promise<void>;
}

export function byAge(a: { id: string; created: number }, b: { id: string; created: number }): number {
  return a.created - b.created || Number(a.id) - Number(b.id);
}

/** Computes a project's stats from its newest tickets. */
export function statsOf(tickets: PastTicket[], now: number): ProjectStats {
  const stats = { corpus: new Corpus(), staff: new Staff() };
  for (const { id, created, isResolved, digest } of tickets) {
    stats.corpus.add(id, digest, created > now - BURST_WINDOW);
    stats.staff.add(isResolved ? digest : { ...digest, closing: [] });
  }
  return stats;
}
