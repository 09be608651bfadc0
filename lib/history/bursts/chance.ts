// Whether tickets have come too fast to be chance.
import type { BurstKind } from '../../note/findings.js';
import { HOUR, MINUTE } from '../../support/clock.js';
import { KINDS } from './kinds.js';
import type { Usual } from './usual-rate.js';

/** A safety factor on the usual rate, which is only an estimate; real tickets also come in clumps. */
const MARGIN = 1.2;
/** Shorter spans count as this long: tickets within a second are hardly more surprising than within a few minutes. */
const SHORTEST_SPAN = 2 * MINUTE;

/** The probability that a ticket follows `count` or more others within `ms`: the tail of the Poisson distribution. */
export function chanceOf(count: number, ms: number, perHour: number): number {
  const expected = (MARGIN * perHour * Math.max(ms, SHORTEST_SPAN)) / HOUR;
  if (count <= expected) return 1;
  let term = Math.exp(-expected);
  for (let n = 1; n <= count; n++) term *= expected / n;
  // The terms after this one fall at least as fast as a geometric series.
  return Math.min(1, term / (1 - expected / (count + 1)));
}

/**
 * The probability below which a burst opens. It is lower on a busier desk, where more tickets could set off a false
 * alarm. The numbers were tuned on the desks of docs/performance.md.
 */
export function rarityNeeded(kind: BurstKind, usual?: Usual): number {
  return Math.min(7e-3, KINDS[kind].alarmShare * 1e-4 * (400 / (usual?.perDay ?? 1)) ** 2.5);
}
