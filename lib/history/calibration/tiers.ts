// The cut-offs for a sure ticket and for "Perhaps related".
import { DEFAULT_THRESHOLD } from '../threshold.js';
import { cutOff } from './cut-off.js';
import { SMALL_DESK, type Trial } from './trial.js';

/**
 * The lowest chances, which a desk's trials can only raise. Once the best ticket has earned a line, the next ones need
 * only `alsoRelated`, or `besideSure` if a fix is sure.
 */
export const FLOORS = { sure: 0.65, related: 0.16, alsoRelated: 0.12, besideSure: 0.3 };
/**
 * The share of the trials above a cut-off that must have come out right. It is low because staff's replies bear out only
 * some of the tickets that did help.
 */
const RIGHT = { sure: 0.5, related: 0.4 };
/** A ticket with this score is nearly the same text, and is sure on any desk. */
const TWIN = 0.75;
/** "Perhaps related" may be shown on this share of a desk's tickets, however seldom its trials bear it out. */
const RELATED_SHARE = 0.58;

export interface Tiers {
  /** A ticket that tells a fix is sure from this chance, or from this score. */
  sure: { chance: number; score: number };
  /** The chance that the best ticket needs for "Perhaps related" to be shown. */
  related: number;
}

/** A small desk keeps the defaults. */
export function tiersOf(trials: Trial[]): Tiers {
  if (trials.length < SMALL_DESK)
    return { sure: { chance: FLOORS.sure, score: DEFAULT_THRESHOLD }, related: FLOORS.related };
  const judged = trials.filter(({ isBorneOut }) => isBorneOut !== undefined);
  const by = (measure: 'chance' | 'score', floor: number, right: number): number =>
    cutOff(
      judged.map((trial) => ({ value: trial[measure], isRight: trial.isBorneOut === true })),
      floor,
      right,
    );
  const chances = trials.map(({ chance }) => chance).sort((a, b) => b - a);
  const byShare = chances[Math.floor(RELATED_SHARE * chances.length)] ?? 0;
  const byOutcome = judged.length < SMALL_DESK ? Infinity : by('chance', FLOORS.related, RIGHT.related);
  return {
    sure: {
      chance: by('chance', FLOORS.sure, RIGHT.sure),
      score: Math.min(TWIN, by('score', DEFAULT_THRESHOLD, RIGHT.sure)),
    },
    related: Math.max(FLOORS.related, Math.min(byShare, byOutcome)),
  };
}
