// Whether tickets have come too fast to be chance.
import type { BurstKind } from '../../note/findings.js';
import { HOUR, MINUTE } from '../../support/clock.js';
import { KINDS } from './kinds.js';
import type { Usual } from './usual-rate.js';

/** The usual rate is only an estimate, and real tickets come in clumps. */
const MARGIN = 1.2;
/** Tickets of one second are not that much more surprising than tickets of a few minutes. */
const SHORTEST_SPAN = 2 * MINUTE;

/** The chance that one ticket follows `count` others or more within `ms`: the tail of Poisson's distribution. */
export function chanceOf(count: number, ms: number, perHour: number): number {
  const expected = (MARGIN * perHour * Math.max(ms, SHORTEST_SPAN)) / HOUR;
  if (count <= expected) return 1;
  let term = Math.exp(-expected);
  for (let n = 1; n <= count; n++) term *= expected / n;
  // The terms after this one fall at least as fast as a geometric series.
  return Math.min(1, term / (1 - expected / (count + 1)));
}

/**
 * The chance below which a burst opens. A busier desk has more tickets that could set off a false one. The numbers were
 * chosen on the desks of docs/performance.md.
 */
export function rarityNeeded(kind: BurstKind, usual?: Usual): number {
  return Math.min(7e-3, KINDS[kind].alarmShare * 1e-4 * (400 / (usual?.perDay ?? 1)) ** 2.5);
}
