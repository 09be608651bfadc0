// Tells when a problem keeps coming back.

import { DAY, HOUR } from '../support/clock.js';
import type { ProjectStats } from './past.js';
import type { Candidate } from './search/judge.js';
import type { Pool } from './search/pool.js';
import { type Hit, hitOf } from './search/shortlist.js';

const DAYS = 30;
const MIN_TIMES = 3;
/** What is reported this often is routine, and every engineer knows it. It is news only if one reporter keeps having it. */
const ROUTINE_FROM = 12;
/** On a busy desk most problems come a few times a month, so other people's reports need this share of all tickets. */
const MIN_SHARE = 0.01;
/** Tickets with less time than this between them report one occurrence. */
const SAME_OCCURRENCE = 4 * HOUR;

export interface Repeats {
  /** This occurrence included. */
  times: number;
  days: number;
  /** The newest of the earlier tickets that is resolved. */
  last: Hit & { isSameReporter: boolean; tellsFix: boolean };
}

export function repeatsOf(
  { query, candidates }: Pool,
  { lastMonth }: Pick<ProjectStats, 'lastMonth'>,
  isSure: (candidate: Candidate) => boolean,
): Repeats | undefined {
  // To ask for a thing again is no problem that comes back.
  if (query.digest.tone === 'request') return undefined;
  const earlier = candidates
    .filter((one) => one.projectKey === query.projectKey && one.created >= query.created - DAYS * DAY && isSure(one))
    .sort((a, b) => b.created - a.created);
  const timesWith = (some: Candidate[]): number =>
    1 + some.filter(({ created }, index) => (some[index - 1] ?? query).created - created >= SAME_OCCURRENCE).length;
  const times = timesWith(earlier);
  const isSameReporter = ({ digest }: Candidate): boolean =>
    digest.reporter !== undefined && digest.reporter === query.digest.reporter;
  const isUsual = times >= ROUTINE_FROM || times < MIN_SHARE * lastMonth;
  const isRoutine = isUsual && timesWith(earlier.filter(isSameReporter)) < MIN_TIMES;
  // Tickets that were all still open report a problem that has never gone away.
  const last = earlier.find(({ isResolved, digest }) => isResolved && (digest.resolvedAt ?? 0) <= query.created);
  if (times < MIN_TIMES || isRoutine || !last) return undefined;
  return {
    times,
    days: DAYS,
    last: { ...hitOf(last, true), isSameReporter: isSameReporter(last), tellsFix: last.tellsFix },
  };
}
