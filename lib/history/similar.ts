import { JiraRefused, JiraUnavailable } from '../jira/errors.js';
import type { Findings } from '../note/findings.js';
import { teamFieldsOf } from '../policy/schema.js';
import type { Reading } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import type { SearchDeps } from './deps.js';
import { digestOf } from './digest.js';
import type { CountedBurst, PastTicket, Query } from './past.js';
import { present } from './present.js';
import { type Hit, type Rechecked, recheck } from './recheck.js';
import { leastSimilarity, scoreOf, thresholdOf } from './score.js';

/** Among about equally similar tickets, one that states its fix ranks first. */
const FIX_BONUS = 0.1;
/** The overlap counts key terms only, and so runs below the similarity. */
const OVERLAP_SHARE = 0.6;

export function queryOf({ policy }: Pick<SearchDeps, 'policy'>, { ticket, masked }: Reading): Query {
  const { id, key, projectKey, created, updated } = ticket;
  return { id, key, projectKey, created, updated, digest: digestOf(ticket, masked, teamFieldsOf(policy)) };
}

/** Returns the earlier tickets whose score reaches `threshold`, best first. Recheck a hit before showing it. */
export async function lookUp({ past }: Pick<SearchDeps, 'past'>, query: Query, threshold: number): Promise<Hit[]> {
  const { corpus } = await past.stats(query.projectKey);
  const candidates = await past.candidates(query, leastSimilarity(threshold) * OVERLAP_SHARE);
  const worth = ({ score, isResolved, digest }: Hit & PastTicket): number =>
    Number(score.toFixed(3)) + (isResolved && digest.hasFix ? FIX_BONUS : 0);
  return candidates
    .map((ticket) => ({ ...ticket, score: scoreOf(corpus.similarity(query.digest, ticket.digest), query, ticket) }))
    .filter(({ score }) => score >= threshold)
    .sort((a, b) => worth(b) - worth(a) || b.created - a.created);
}

type Found = Rechecked & { burst?: CountedBurst };

async function search(
  deps: SearchDeps,
  query: Query,
  { mayGoWithout, isPolled = false }: SearchOptions,
): Promise<Found> {
  const { past, log } = deps;
  const threshold = thresholdOf(deps.policy);
  const [hits, burst] = await Promise.all([
    lookUp(deps, query, threshold),
    past.burstOf(query, { threshold, isPolled }),
  ]);
  const firstId = burst?.isFirstKept && burst.first.id !== query.id ? burst.first.id : undefined;
  try {
    const rechecked = await recheck(deps.jira, query, hits, firstId);
    await past.checkLater(rechecked.unfit);
    return { ...rechecked, burst };
  } catch (error) {
    const isFailing = error instanceof JiraUnavailable && error.code === 'jira_unavailable';
    if (!(error instanceof JiraRefused || (isFailing && mayGoWithout))) throw error;
    // Jira may refuse a whole query for one deleted ticket, which it then names.
    const named = new Set(error instanceof JiraRefused ? error.message.match(/\d+/g) : []);
    await past.checkLater(hits.map(({ id }) => id).filter((id) => named.has(id)));
    log.warn(`The note has no similar tickets, because they could not be rechecked. ${error.message}`);
    return { hits: [], unfit: [], burst };
  }
}

export interface SearchOptions {
  /** If Jira cannot recheck the hits now, return none rather than wait. */
  mayGoWithout?: boolean;
  /** Whether a poll has seen the ticket, and so has already assigned it to any burst. */
  isPolled?: boolean;
}

function burstFound({ jira }: SearchDeps, ticket: Ticket, { burst, first: other }: Found): Findings['burst'] {
  if (!burst) return undefined;
  const { kind, tickets, reporters, usualPerHour } = burst;
  const since = new Date(burst.first.created).toISOString();
  const first = burst.first.id === ticket.id ? ticket : other;
  const named = first && { key: first.key, url: jira.link(first.key), createdAt: since, resolved: first.done };
  return { kind, tickets, reporters, usualPerHour, since, first: named };
}

export async function findSimilar(
  deps: SearchDeps,
  reading: Reading,
  options: SearchOptions = {},
): Promise<Pick<Findings, 'similar' | 'burst'>> {
  const found = await search(deps, queryOf(deps, reading), options);
  return { similar: await present(deps, reading, found), burst: burstFound(deps, reading.ticket, found) };
}
