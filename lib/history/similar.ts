import { JiraRefused, JiraUnavailable } from '../jira/errors.js';
import type { Findings } from '../note/findings.js';
import type { MaskedTicket } from '../ticket/read.js';
import { readTicket } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import { BURST_WINDOW } from './corpus-cache.js';
import type { HistoryDeps } from './deps.js';
import { checkLater } from './forgotten.js';
import { type Hit, present, type Rechecked, recheck } from './present.js';
import { hasExtras } from './remember.js';
import { findCandidates, type Probe, readProbe } from './store.js';
import { termsOf } from './terms.js';

/** docs/performance.md has what this shows and what it misses. */
export const DEFAULT_THRESHOLD = 0.41;

export function probeOf(ticket: Ticket, masked = readTicket(ticket)): Probe {
  const { id, projectKey, created, updated } = ticket;
  return { id, projectKey, created, updated, terms: termsOf(masked) };
}

/** Earlier tickets that are at least `threshold` alike, likest first. Nothing here may be shown before its recheck. */
export async function lookUp(deps: HistoryDeps, probe: Probe, threshold: number): Promise<Hit[]> {
  const corpus = await deps.corpora.get(probe.projectKey);
  // The overlap counts key terms only, and so runs below the score.
  const candidates = await findCandidates(deps, probe, corpus, threshold / 2);
  return candidates
    .map(({ id, created, isResolved, terms }) => ({
      id,
      isResolved,
      created: created.getTime(),
      score: corpus.similarity(probe.terms, terms),
    }))
    .filter((hit) => hit.score >= threshold)
    .sort((a, b) => b.score - a.score || b.created - a.created);
}

/** Once one ticket of the last hour is similar, others of that hour need be only this share as alike to join the burst. */
const BURST_LENIENCE = 0.7;

async function search(deps: HistoryDeps, probe: Probe, mayGoWithout = false): Promise<Rechecked> {
  const { policy, db, log } = deps;
  const threshold = policy.similar?.threshold ?? DEFAULT_THRESHOLD;
  const near = (await lookUp(deps, probe, threshold * BURST_LENIENCE)).map((hit) => ({
    ...hit,
    isWeak: hit.score < threshold,
  }));
  const isRecent = ({ created }: Hit): boolean => created >= probe.created - BURST_WINDOW;
  const mayBeBurst = near.some((hit) => !hit.isWeak && isRecent(hit));
  const hits = near.filter((hit) => !hit.isWeak || (mayBeBurst && isRecent(hit)));
  try {
    const rechecked = await recheck(deps.jira, probe, hits);
    await checkLater(db, rechecked.unfit);
    return rechecked;
  } catch (error) {
    const isFailing = error instanceof JiraUnavailable && error.code === 'jira_unavailable';
    if (!(error instanceof JiraRefused || (isFailing && mayGoWithout))) throw error;
    // Jira may refuse a whole query for one deleted ticket, which it then names.
    const named = new Set(error instanceof JiraRefused ? error.message.match(/\d+/g) : []);
    await checkLater(
      db,
      hits.map(({ id }) => id).filter((id) => named.has(id)),
    );
    log.warn(`The note has no similar tickets, because they could not be rechecked. ${error.message}`);
    return { hits: [], isCut: false, unfit: [] };
  }
}

type Prefetched = Promise<{ probe: Probe; found: Rechecked } | undefined>;

/**
 * Searches with the copy that the poll has just stored, so that the search runs while the ticket is being reread and
 * not after it. It never rejects: if it fails, the search is simply made again.
 */
export async function prefetchSimilar(deps: HistoryDeps, issueId: string): Prefetched {
  try {
    const probe = deps.settings.AUTO_ONCALL_HISTORY_DAYS > 0 ? await readProbe(deps.db, issueId) : undefined;
    return probe && { probe, found: await search(deps, probe) };
  } catch {
    return undefined;
  }
}

export interface SearchOptions {
  prefetched?: Prefetched;
  /** If Jira cannot recheck the hits now, give none rather than wait. */
  mayGoWithout?: boolean;
}

export async function findSimilar(
  deps: HistoryDeps,
  ticket: Ticket,
  masked: MaskedTicket,
  { prefetched, mayGoWithout }: SearchOptions = {},
): Promise<Pick<Findings, 'similar' | 'burst'>> {
  if (deps.settings.AUTO_ONCALL_HISTORY_DAYS === 0) return { similar: [] };
  const early = await prefetched;
  const isUnchanged = early?.probe.updated === ticket.updated && early.probe.projectKey === ticket.projectKey;
  const found =
    isUnchanged && !hasExtras(ticket) ? early.found : await search(deps, probeOf(ticket, masked), mayGoWithout);
  return present(deps.jira, ticket, found);
}
