// The third step of a search: sorts the pool into what is sure and what is perhaps related.

import type { Policy } from '../../policy/schema.js';
import type { Calibration } from '../calibration/calibrate.js';
import { FLOORS } from '../calibration/tiers.js';
import { byAge } from '../past.js';
import { thresholdOf } from '../threshold.js';
import type { Candidate } from './judge.js';
import { type Pool, resolvedIn } from './pool.js';

/** Among about equally similar tickets, one that states its fix ranks first. */
const FIX_BONUS = 0.1;
/** In a ticket that is only a title, one word can have a high chance. */
const MIN_SHARED_WORDS = 2;
/** More hits are rechecked than shown, since some may fail the recheck. */
const MAX_HITS = 5;

export interface Hit extends Pick<Candidate, 'id' | 'projectKey' | 'created' | 'score'> {
  isSure: boolean;
}

export interface Shortlist {
  /** Each list has the sure tickets first, and then the best first. */
  resolved: Hit[];
  open: Hit[];
  /** From the policy's `similar.projects`. */
  elsewhere: Hit[];
}

/**
 * Whether a ticket is surely the same problem, is called so by the reporter, or has a fix that is likely to help. A
 * threshold that is set decides alone.
 */
export function sureTest(policy: Policy, { sure }: Calibration): (candidate: Candidate) => boolean {
  const isSet = policy.similar?.threshold !== undefined;
  return ({ score, chance, sharedWords, tellsFix, isBroad, isNamed }) => {
    if (isSet || !tellsFix) return score >= thresholdOf(policy);
    if (isNamed) return chance >= sure.chance;
    return (score >= sure.score || (chance >= sure.chance && sharedWords >= MIN_SHARED_WORDS)) && isBroad();
  };
}

export function hitOf({ id, projectKey, created, score }: Omit<Hit, 'isSure'>, isSure: boolean): Hit {
  return { id, projectKey, created, score, isSure };
}

export function shortlistOf(pool: Pool, policy: Policy, calibration: Calibration): Shortlist {
  const { query, candidates } = pool;
  const isSure = sureTest(policy, calibration);
  const showsRelated =
    policy.similar?.threshold === undefined && candidates.some(({ chance }) => chance >= calibration.related);
  const worth = ({ score, tellsFix }: Candidate): number => Number(score.toFixed(3)) + (tellsFix ? FIX_BONUS : 0);

  const hitsAmong = (some: Candidate[]): Hit[] => {
    const sure = some.filter(isSure).sort((a, b) => worth(b) - worth(a) || byAge(b, a));
    const least = sure.some(({ tellsFix }) => tellsFix) ? FLOORS.besideSure : FLOORS.alsoRelated;
    const related = some
      .filter((candidate) => showsRelated && !isSure(candidate) && candidate.chance >= least)
      .sort((a, b) => b.chance - a.chance);
    return [...sure.map((one) => hitOf(one, true)), ...related.map((one) => hitOf(one, false))].slice(0, MAX_HITS);
  };
  return {
    resolved: hitsAmong(resolvedIn(pool)),
    open: hitsAmong(candidates.filter(({ isResolved, projectKey }) => !isResolved && projectKey === query.projectKey)),
    elsewhere: hitsAmong(candidates.filter(({ projectKey }) => projectKey !== query.projectKey)),
  };
}
