// How surely an earlier ticket is the same problem. docs/performance.md has what this shows and what it misses.
import { DAY } from '../../support/clock.js';
import type { PastTicket, Query } from '../past.js';

/** The score is the similarity to a power. These make up that power: below 1 raises the score, and above 1 lowers it. */
const POWER = {
  /** For a ticket that was resolved today. */
  base: 0.75,
  /** The weight of the ticket's age in days. */
  age: 0.085,
  /** The most for a ticket that tells its fix: an answer does not grow old. */
  withFix: 0.8,
  open: 0.75,
  /** The least for any ticket: on a busy desk, something of the last hours is always a little alike. */
  least: 0.64,
  /** People seldom report a thing twice while it is open, but often write of different things in the same words. */
  sameReporter: 1.35,
};

/** From 0 to 1. A recent or open ticket needs less similarity to be the same problem. */
export function scoreOf(similarity: number, query: Query, { created, isResolved, digest }: PastTicket): number {
  const days = Math.max(0, query.created - created) / DAY;
  const isSameReporter = digest.reporter !== undefined && digest.reporter === query.digest.reporter;
  const byAge = POWER.base * (1 + days) ** POWER.age;
  if (isResolved) return similarity ** (digest.hasFix ? Math.min(byAge, POWER.withFix) : byAge);
  return similarity ** Math.max(POWER.least, byAge * POWER.open * (isSameReporter ? POWER.sameReporter : 1));
}
