// Suggests a ticket's team by a vote of the most similar resolved tickets. docs/performance.md gives its accuracy.

import type { Findings } from '../note/findings.js';
import { groupBy } from '../support/lists.js';
import { type Ticket, valuesOf } from '../ticket/ticket.js';
import type { Calibration } from './calibration/calibrate.js';
import { type Pool, resolvedIn } from './search/pool.js';
import { sum } from './vector.js';

/** A voter's relevance must exceed this share of the best. */
const NEAR = 0.4;
/**
 * A vote weighs its ticket's chance. This is the weight of "none of these", so that neither weak matches nor a single
 * ticket make a confident vote.
 */
const DOUBT = { always: 0.3, ofBest: 0.3 };

/** What a ticket needs to decide the vote alone. */
const LONE_VOTER = { chance: 0.25, sharedWords: 2 };

export interface Vote {
  team: string;
  /** `votes` out of the `of` most similar tickets went to this team. */
  votes: number;
  of: number;
  /** The team's share of the voters' weight. */
  share: number;
}

/** Returns undefined unless the heaviest team has half of the votes, and more than one unless that is a likely match. */
export function voteOf(pool: Pool, field: string): Vote | undefined {
  const routed = resolvedIn(pool).flatMap(({ digest, relevance, chance, sharedWords }) => {
    const team = digest.teams?.[field];
    return team ? { team, relevance, chance, sharedWords } : [];
  });
  const voters = routed.filter(({ relevance }) => relevance > NEAR * (routed[0]?.relevance ?? 0));
  const weigh = (some: typeof voters): number => sum(some.map(({ chance }) => chance));
  const [winners] = groupBy(voters, ({ team }) => team).sort((a, b) => weigh(b) - weigh(a));
  if (!winners || winners.length * 2 < voters.length) return undefined;
  const [{ team, chance, sharedWords }] = winners;
  if (winners.length === 1 && (chance < LONE_VOTER.chance || sharedWords < LONE_VOTER.sharedWords)) return undefined;
  const share = weigh(winners) / (weigh(voters) + DOUBT.always + DOUBT.ofBest * weigh(voters.slice(0, 1)));
  return { team, votes: winners.length, of: voters.length, share };
}

/** Suggests no team if the ticket is already assigned to that team. */
export function suggestTeam(
  ticket: Ticket,
  pool: Pool,
  { routing }: Calibration,
): Pick<Findings, 'suggestedTeam' | 'teamVotes' | 'isTeamSure'> {
  const vote = routing && voteOf(pool, routing.field);
  if (!vote || !routing.trusts(vote) || valuesOf(ticket, routing.field).includes(vote.team)) return {};
  const isTeamSure = (valuesOf(ticket, routing.field).length === 0 && routing.isProven(vote)) || undefined;
  return { suggestedTeam: vote.team, teamVotes: { votes: vote.votes, of: vote.of }, isTeamSure };
}
