// Decides which votes for a team are trusted, by how such votes came out in the desk's trials.
import { groupBy } from '../../support/lists.js';
import type { Digest } from '../digest.js';
import { sum } from '../vector.js';
import { cutOff, MIN_TRIALS, type Outcome } from './cut-off.js';
import { SMALL_DESK, type Trial, type Tried } from './trial.js';

/** Never suggest a team below this confidence. */
export const MIN_CONFIDENCE = 0.28;
/** The share of the trusted votes that must have been right. */
const RIGHT = 0.9;
/** Setting a team automatically needs this many trials. */
const MIN_TRIALS_TO_ASSIGN = 20;
/** A small desk's allowed error rate, as a share of the error rate of always naming the largest team. */
const SMALL_DESK_ERRORS = 0.55;
/**
 * Some teams are wrongly voted for more often than others, as when a night shift takes whatever comes. `weight` is how
 * far a team's track record moves the confidence in it, and `halfAt` is how many wins give half of that effect.
 */
const RECORD = { weight: 1.5, halfAt: 10 };
/** A team that takes this share of all tickets is never suggested, since naming it says nothing. */
const NEARLY_ALL = 0.95;
/** A field is in use if this share of the resolved tickets have it set. */
const IN_USE = 0.25;

type Vote = Trial['votes'][string];
type TriedVote = Vote & { isRight: boolean };

export interface Routing {
  /** The field that holds the project's teams. */
  field: string;
  /** Whether votes like this one have been right often enough. */
  trusts(vote: Vote): boolean;
  /** Whether they have been right often enough to set the team unasked. */
  isProven(vote: Vote): boolean;
}

/** Returns the first team field that is in use. Every Cloud site has a Team field, and many desks leave it empty. */
export function fieldInUse(resolved: Pick<Digest, 'teams'>[], teamFields: string[]): string | undefined {
  return teamFields.find((field) => resolved.filter(({ teams }) => teams?.[field]).length > IN_USE * resolved.length);
}

/** The lowest share of the vote from which the trials were right nine times in ten. Infinite if there is none. */
function provenShare(votes: TriedVote[]): number {
  const sorted = votes.toSorted((a, b) => b.share - a.share);
  let [hits, least] = [0, Infinity];
  for (const [index, { share, isRight }] of sorted.entries()) {
    hits += Number(isRight);
    const isEdge = sorted[index + 1]?.share !== share;
    if (isEdge && index + 1 >= MIN_TRIALS_TO_ASSIGN && hits >= RIGHT * (index + 1)) least = share;
  }
  return least;
}

/** What each team's track record adds to the confidence in a vote for it. */
function recordsOf(votes: TriedVote[]): Map<string, number> {
  const clearWins = votes.filter(({ share }) => share > 0.5);
  return new Map(
    groupBy(clearWins, ({ team }) => team).map((wins) => {
      const surplus = sum(wins.map(({ isRight, share }) => Number(isRight) - share));
      return [wins[0].team, (RECORD.weight * surplus) / (wins.length + RECORD.halfAt)];
    }),
  );
}

function largeDeskCutOff(outcomes: Outcome[]): number {
  return outcomes.length < MIN_TRIALS ? Infinity : cutOff(outcomes, MIN_CONFIDENCE, RIGHT);
}

/**
 * A small desk's trials had far less to search than a new ticket has. So only the newer half counts, and it need only do
 * clearly better than always naming the largest team, which has `largestShare` of the tickets.
 */
function smallDeskCutOff(outcomes: Outcome[], largestShare: number): number {
  const confident = outcomes.filter(({ value }) => value >= MIN_CONFIDENCE);
  const newer = confident.slice(0, Math.max(MIN_TRIALS, confident.length / 2));
  if (newer.length >= MIN_TRIALS) return cutOff(newer, MIN_CONFIDENCE, 1 - SMALL_DESK_ERRORS * (1 - largestShare));
  // Too few votes to fit a cut-off, but they may show that most are wrong.
  const hits = outcomes.filter(({ isRight }) => isRight).length;
  return outcomes.length >= MIN_TRIALS / 2 && hits < outcomes.length / 2 ? Infinity : MIN_CONFIDENCE;
}

export function routingOf(tried: Tried[], field: string): Routing {
  const routed = tried.flatMap(({ teams, trial }) => (teams?.[field] ? { team: teams[field], trial } : []));
  const votes = routed.flatMap(({ team, trial }) => {
    const vote = trial?.votes[field];
    return vote ? { ...vote, isRight: vote.team === team } : [];
  });
  const records = recordsOf(votes);
  const confidence = ({ team, share }: Vote): number => share + (records.get(team) ?? 0);
  const outcomes = votes.map((vote) => ({ value: confidence(vote), isRight: vote.isRight }));
  const shares = new Map(
    groupBy(routed, ({ team }) => team).map((some) => [some[0].team, some.length / routed.length]),
  );

  const least =
    routed.length >= SMALL_DESK ? largeDeskCutOff(outcomes) : smallDeskCutOff(outcomes, Math.max(...shares.values()));
  const trusts = (vote: Vote): boolean => confidence(vote) >= least && (shares.get(vote.team) ?? 0) < NEARLY_ALL;
  const proven = provenShare(votes.filter(trusts));
  return { field, trusts, isProven: (vote) => trusts(vote) && vote.share >= proven };
}
