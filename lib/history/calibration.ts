// Sets a desk's cut-offs from trials. A trial searches for a resolved ticket among those before it, and compares what
// the search would have said with how the ticket ended.

import { groupBy } from '../support/lists.js';
import type { Digest } from './digest.js';
import { DEFAULT_THRESHOLD } from './threshold.js';

/** How many of the newest resolved tickets are tried. */
export const TRIALS = 1000;
/** A desk with fewer resolved tickets is small. It keeps the default tiers, since its trials had little to find. */
const SMALL_DESK = 300;
/** Fewer trials than this prove nothing. */
const MIN_TRIALS = 10;

/**
 * The lowest cut-offs, which a desk's trials can only raise. The tiers' are chances, and the team's is a confidence.
 * Once the best ticket has earned a line, the next ones need only `alsoRelated`, or `besideSure` if a fix is sure.
 */
export const FLOORS = { sure: 0.65, related: 0.16, alsoRelated: 0.12, besideSure: 0.3, team: 0.28 };
/**
 * The share of the trials above a cut-off that must have come out right. The tiers' shares are low because staff's
 * replies bear out only some of the tickets that did help.
 */
const RIGHT = { sure: 0.5, related: 0.4, team: 0.9 };
/** A team is set only where this many votes have shown the record, with no allowance for error. */
const MIN_TRIALS_TO_ASSIGN = 20;
/** A ticket with this score is nearly the same text, and is sure on any desk. */
const TWIN = 0.75;
/** A small desk's votes may be wrong this often, as a share of how often a blind guess is. */
const SMALL_DESK_ERRORS = 0.55;
/** "Perhaps related" may be shown on this share of a desk's tickets, however seldom its trials bear it out. */
const RELATED_SHARE = 0.58;

/**
 * Some teams are wrongly voted for more often than others, as when a night shift takes whatever comes. `weight` is how
 * far a team's track record moves the confidence in it, and `halfAt` is how many wins give half of that effect.
 */
const RECORD = { weight: 1.5, halfAt: 10 };
/** A team that takes this share of all tickets is never suggested, since naming it says nothing. */
const NEARLY_ALL = 0.95;
/** A field is in use if this share of the resolved tickets have it set. */
const IN_USE = 0.25;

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

export interface Routing {
  /** The field that holds the project's teams. */
  field: string;
  /** Whether votes like this one have been right often enough. */
  trusts(vote: { team: string; share: number }): boolean;
  /** Whether they have been right often enough to set the team unasked. */
  isProven(vote: { team: string; share: number }): boolean;
}

export interface Calibration {
  /** A ticket that tells a fix is sure from this chance, or from this score. */
  sure: { chance: number; score: number };
  /** The chance that the best ticket needs for "Perhaps related" to be shown. */
  related: number;
  /** Absent if the project uses none of the team fields. */
  routing?: Routing;
}

/** Returns the first team field that is in use. Every Cloud site has a Team field, and many desks leave it empty. */
export function fieldInUse(resolved: Pick<Digest, 'teams'>[], teamFields: string[]): string | undefined {
  return teamFields.find((field) => resolved.filter(({ teams }) => teams?.[field]).length > IN_USE * resolved.length);
}

/**
 * The lowest cut-off above which the share `right` of the outcomes were right, give or take a standard error. It is
 * `floor` if too few outcomes reach that, and infinite if no cut-off will do.
 */
function cutOff(outcomes: { value: number; isRight: boolean }[], floor: number, right: number): number {
  const above = outcomes.filter(({ value }) => value >= floor).sort((a, b) => b.value - a.value);
  if (above.length < MIN_TRIALS) return floor;
  let hits = above.filter(({ isRight }) => isRight).length;
  for (let count = above.length; count >= Math.max(MIN_TRIALS, above.length / 10); count--) {
    const { value = 0, isRight } = above[count - 1] ?? {};
    // Equal values stand or fall together.
    const isEdge = above[count]?.value !== value;
    const isEnough = hits / count + Math.sqrt((right * (1 - right)) / count) >= right;
    if (isEdge && isEnough) return count === above.length ? floor : value;
    hits -= Number(isRight);
  }
  return Infinity;
}

function tiersOf(trials: Trial[]): Pick<Calibration, 'sure' | 'related'> {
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

/** The lowest share of the vote from which the trials were right nine times in ten. Infinite if there is none. */
function provenShare(votes: { share: number; isRight: boolean }[]): number {
  const sorted = votes.toSorted((a, b) => b.share - a.share);
  let [hits, least] = [0, Infinity];
  for (const [index, { share, isRight }] of sorted.entries()) {
    hits += Number(isRight);
    const isEdge = sorted[index + 1]?.share !== share;
    if (isEdge && index + 1 >= MIN_TRIALS_TO_ASSIGN && hits >= RIGHT.team * (index + 1)) least = share;
  }
  return least;
}

function routingOf(tried: Tried[], field: string): Routing {
  const routed = tried.flatMap(({ teams, trial }) => (teams?.[field] ? { team: teams[field], trial } : []));
  const votes = routed.flatMap(({ team, trial }) => {
    const vote = trial?.votes[field];
    return vote ? { ...vote, isRight: vote.team === team } : [];
  });
  const records = new Map(
    groupBy(
      votes.filter(({ share }) => share > 0.5),
      ({ team }) => team,
    ).map((wins) => {
      const surplus = wins.reduce((sum, { isRight, share }) => sum + Number(isRight) - share, 0);
      return [wins[0].team, (RECORD.weight * surplus) / (wins.length + RECORD.halfAt)];
    }),
  );
  const confidence: (vote: Trial['votes'][string]) => number = ({ team, share }) => share + (records.get(team) ?? 0);
  const outcomes = votes.map((vote) => ({ value: confidence(vote), isRight: vote.isRight }));
  const shares = new Map(
    groupBy(routed, ({ team }) => team).map((some) => [some[0].team, some.length / routed.length]),
  );

  const leastConfidence = (): number => {
    if (routed.length >= SMALL_DESK)
      return votes.length < MIN_TRIALS ? Infinity : cutOff(outcomes, FLOORS.team, RIGHT.team);
    // A small desk's trials had far less to search than a new ticket has. So only the newer half counts, and it need only
    // do clearly better than always naming the largest team.
    const wrongByGuessing = 1 - Math.max(...shares.values());
    const right = 1 - SMALL_DESK_ERRORS * wrongByGuessing;
    const confident = outcomes.filter(({ value }) => value >= FLOORS.team);
    const newer = confident.slice(0, Math.max(MIN_TRIALS, confident.length / 2));
    if (newer.length >= MIN_TRIALS) return cutOff(newer, FLOORS.team, right);
    // Too few for a cut-off of their own, they can still show that the votes are of no use.
    const hits = votes.filter(({ isRight }) => isRight).length;
    return votes.length >= MIN_TRIALS / 2 && hits < votes.length / 2 ? Infinity : FLOORS.team;
  };
  const least = leastConfidence();
  const trusts: Routing['trusts'] = (vote) => confidence(vote) >= least && (shares.get(vote.team) ?? 0) < NEARLY_ALL;
  const proven = provenShare(votes.filter(trusts));
  return { field, trusts, isProven: (vote) => trusts(vote) && vote.share >= proven };
}

/** `tried` are the project's resolved tickets, newest first and TRIALS at most. */
export function calibrate(tried: Tried[], teamFields: string[]): Calibration {
  const { sure, related } = tiersOf(tried.flatMap(({ trial }) => trial ?? []));
  const field = fieldInUse(tried, teamFields);
  return { sure, related, routing: field ? routingOf(tried, field) : undefined };
}
