// A trial searches for a resolved ticket among those before it, and compares what the search would have said with how
// the ticket ended.
import type { Digest } from '../digest.js';

/** How many of the newest resolved tickets are tried. */
export const TRIALS = 1000;
/** A desk with fewer resolved tickets is small: its trials had little to find. */
export const SMALL_DESK = 300;

export interface Trial {
  /** The likeliest candidate's chance and score. */
  chance: number;
  score: number;
  /** Whether staff went on to cite that candidate, or to answer as it was answered. Absent if they wrote nothing. */
  isBorneOut?: boolean;
  /** The winner of the vote, by each field that may hold a team. */
  votes: Record<string, { team: string; share: number }>;
}

/** A resolved ticket, with its trial if that has been run. */
export interface Tried extends Pick<Digest, 'teams'> {
  trial?: Trial | null;
}
