// A project's history, as an analysis queries it. The worker keeps it in Postgres, and a backtest in memory.

import { DAY, HOUR } from '../support/clock.js';
import type { Reading } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import type { Burst } from './bursts/kinds.js';
import type { Calibration } from './calibration/calibrate.js';
import { Corpus } from './corpus.js';
import type { Digest } from './digest.js';
import { Staff } from './staff.js';
import { UsualAnswers } from './usual-answers.js';
import type { Vector } from './vector.js';

/** Tickets this close together may be one incident. */
export const BURST_WINDOW = HOUR;

/** The limits on one search of the index. */
export const LIMITS = {
  /** Tickets read per key term, newest first. */
  perTerm: 300,
  /** How many of the tickets read are kept, by highest overlap. */
  overlapping: 400,
  /** Candidates returned. Open and resolved tickets are counted apart, so that neither crowds out the other. */
  resolved: 30,
  open: 16,
  /** When candidates are ranked, overlaps are rounded to this many steps, and the newer ticket wins a tie. */
  overlapSteps: 50,
};

export interface PastTicket {
  id: string;
  created: number;
  isResolved: boolean;
  digest: Digest;
}

/** Where a search looks: among the tickets of `projectKey` that are older than this one. */
export type Scope = Pick<Ticket, 'id' | 'projectKey' | 'created'>;

/** The ticket whose similar tickets are searched for. */
export interface Query extends Scope {
  digest: Digest;
  /** The hashes of the keys that its reporter calls the same problem. */
  sameAs?: number[];
}

/** What is usual in a project. */
export interface ProjectStats {
  corpus: Corpus;
  staff: Staff;
  answers: UsualAnswers;
  /** How many tickets came in the last 30 days, up to the sample's size. */
  lastMonth: number;
}

export interface CountedBurst extends Burst {
  tickets: number;
  reporters: number;
  /** Whether the burst's first ticket is still in the history, and has not been forgotten. */
  isFirstKept: boolean;
}

export interface Past {
  stats(projectKey: string): Promise<ProjectStats>;
  calibration(projectKey: string, teamFields: string[]): Promise<Calibration>;
  /** The tickets whose postings overlap `terms` most, within LIMITS. */
  overlapping(scope: Scope, terms: Vector): Promise<PastTicket[]>;
  /** The newest `limit` tickets with each of the tags. Tags are hashes, so check what comes back. */
  tagged(scope: Scope, tags: number[], limit: number): Promise<PastTicket[]>;
  /** The newest tickets, whatever they are about. */
  newest(scope: Scope, limit: number): Promise<PastTicket[]>;
  /** The masked titles of the project's newest tickets. They are not rechecked, so they must not be shown. */
  titles(projectKey: string, limit: number): Promise<string[]>;
  /** How many tickets have each of the tags, up to LIMITS.perTerm. */
  countTagged(scope: Scope, tags: number[]): Promise<number[]>;
  /** Returns the ticket's burst. If `isPolled` is false, predicts the burst that a poll would put it in. */
  burstOf(
    query: Query & Pick<Ticket, 'key'>,
    options: { threshold: number; isPolled: boolean },
  ): Promise<CountedBurst | undefined>;
  /** Queues a check of tickets that Jira did not return, or showed to be restricted. */
  checkLater(ids: string[]): Promise<void>;
}

export function byAge(a: { id: string; created: number }, b: { id: string; created: number }): number {
  return a.created - b.created || Number(a.id) - Number(b.id);
}

/** Computes a project's stats from its newest tickets. */
export function statsOf(tickets: PastTicket[], now: number): ProjectStats {
  const lastMonth = tickets.filter(({ created }) => created > now - 30 * DAY).length;
  const stats = { corpus: new Corpus(), staff: new Staff(), answers: new UsualAnswers(), lastMonth };
  for (const { id, created, isResolved, digest } of tickets) {
    stats.corpus.add(id, digest, created > now - BURST_WINDOW);
    stats.staff.add(isResolved ? digest : { ...digest, closing: [] });
    if (digest.answers) stats.answers.add(digest.answers);
  }
  return stats;
}

/** Removes the answers that nearly all of the project's tickets share. The history counts those, so it gets them all. */
export async function withoutUsualAnswers(past: Past | undefined, reading: Reading): Promise<Reading> {
  if (!past || reading.masked.fields.length === 0) return reading;
  return (await past.stats(reading.ticket.projectKey)).answers.leaveOutOf(reading);
}
