import type { Digest } from '../digest.js';
import type { Past, Query } from '../past.js';
import { type Pool, poolFor, resolvedIn } from '../search/pool.js';
import { voteOf } from '../team.js';
import { dot } from '../vector.js';
import type { Trial } from './trial.js';

/** The candidates from this place on stand for unrelated tickets. */
const UNRELATED_FROM = 10;

/** Compares a search with the `outcome`, which is the digest of the searched ticket once it was resolved. */
export function trialOf(pool: Pool, outcome: Digest): Trial {
  const { corpus } = pool;
  const resolved = resolvedIn(pool);
  const [best] = resolved.toSorted((a, b) => b.chance - a.chance);
  const agreement = ({ digest }: { digest: Digest }): number =>
    dot(corpus.repliesVector(outcome), corpus.repliesVector(digest));
  const byChance = Math.max(0, ...resolved.slice(UNRELATED_FROM).map(agreement));
  const isBorneOut = best && (outcome.cites?.includes(best.digest.key ?? 0) || agreement(best) > byChance);
  const votes = Object.keys(outcome.teams ?? {}).flatMap((field) => {
    const vote = voteOf(pool, field);
    return vote ? [[field, { team: vote.team, share: vote.share }]] : [];
  });
  return {
    chance: best?.chance ?? 0,
    score: best?.score ?? 0,
    isBorneOut: outcome.hasFix ? isBorneOut : undefined,
    votes: Object.fromEntries(votes),
  };
}

/** Searches by the ticket's first words only: answers and replies may have been added later, and would flatter it. */
export async function runTrial(past: Past, resolved: Query): Promise<Trial> {
  const { title, body, described, names, reporter, language } = resolved.digest;
  const digest = { title, body: body.slice(0, described), names, reporter, language };
  const pool = await poolFor(past, { ...resolved, digest });
  // A ticket that was still open then had no answer and no vote.
  const candidates = pool.candidates.filter(({ digest: { resolvedAt = 0 } }) => resolvedAt <= resolved.created);
  return trialOf({ ...pool, candidates }, resolved.digest);
}
