import { JiraRefused, JiraUnavailable } from '../jira/errors.js';
import type { Findings } from '../note/findings.js';
import { teamFieldsOf } from '../policy/schema.js';
import type { MaskedTicket } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import { burstOf } from './burst.js';
import type { HistoryDeps, SearchDeps } from './deps.js';
import { digestOf } from './digest.js';
import { BURST_WINDOW, type Probe } from './past.js';
import { present } from './present.js';
import { type Hit, type Rechecked, recheck } from './recheck.js';
import { hasExtras } from './remember.js';
import { DEFAULT_THRESHOLD, leastLikeness, scoreOf } from './score.js';
import { readProbe } from './store.js';

/** The likeness, as a share of the threshold, that one ticket of the last hour needs for a burst, and then the others. */
const BURST = { opens: 0.9, joins: 0.62 };
/** Of tickets that are about as alike, one that tells its fix comes first. */
const FIX_BONUS = 0.1;
/** The overlap counts key terms only, and so runs below the likeness. */
const OVERLAP_SHARE = 0.6;

export function probeOf({ policy }: Pick<SearchDeps, 'policy'>, ticket: Ticket, masked: MaskedTicket): Probe {
  const { id, projectKey, created, updated } = ticket;
  return { id, projectKey, created, updated, digest: digestOf(ticket, masked, teamFieldsOf(policy)) };
}

/** The earlier tickets that are similar, or in one burst with it, best first. None may be shown before its recheck. */
export async function lookUp({ past }: Pick<SearchDeps, 'past'>, probe: Probe, threshold: number): Promise<Hit[]> {
  const { corpus } = await past.habits(probe.projectKey);
  const least = Math.min(leastLikeness(threshold), threshold * BURST.joins);
  const scored = (await past.candidates(probe, least * OVERLAP_SHARE)).map((ticket) => {
    const likeness = corpus.likeness(probe.digest, ticket.digest);
    const inLastHour = ticket.created >= probe.created - BURST_WINDOW ? likeness : 0;
    return { ticket, inLastHour, score: scoreOf(likeness, probe, ticket) };
  });
  const worth = ({ ticket, score }: (typeof scored)[number]): number =>
    Number(score.toFixed(3)) + (ticket.isResolved && ticket.digest.hasFix ? FIX_BONUS : 0);
  const mayBeBurst = scored.some(({ inLastHour }) => inLastHour >= BURST.opens * threshold);
  return scored
    .sort((a, b) => worth(b) - worth(a) || b.ticket.created - a.ticket.created)
    .map(({ ticket: { id, created, isResolved }, inLastHour, score }) => ({
      ...{ id, created, isResolved, score },
      isSimilar: score >= threshold,
      isInBurst: mayBeBurst && inLastHour >= BURST.joins * threshold,
    }))
    .filter(({ isSimilar, isInBurst }) => isSimilar || isInBurst);
}

async function search(deps: SearchDeps, probe: Probe, mayGoWithout = false): Promise<Rechecked> {
  const { policy, past, log } = deps;
  const hits = await lookUp(deps, probe, policy.similar?.threshold ?? DEFAULT_THRESHOLD);
  try {
    const rechecked = await recheck(deps.jira, probe, hits);
    await past.checkLater(rechecked.unfit);
    return rechecked;
  } catch (error) {
    const isFailing = error instanceof JiraUnavailable && error.code === 'jira_unavailable';
    if (!(error instanceof JiraRefused || (isFailing && mayGoWithout))) throw error;
    // Jira may refuse a whole query for one deleted ticket, which it then names.
    const named = new Set(error instanceof JiraRefused ? error.message.match(/\d+/g) : []);
    await past.checkLater(hits.map(({ id }) => id).filter((id) => named.has(id)));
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
  deps: SearchDeps,
  ticket: Ticket,
  masked: MaskedTicket,
  { prefetched, mayGoWithout }: SearchOptions = {},
): Promise<Pick<Findings, 'similar' | 'burst'>> {
  const early = await prefetched;
  const isUnchanged = early?.probe.updated === ticket.updated && early.probe.projectKey === ticket.projectKey;
  const found =
    isUnchanged && !hasExtras(ticket) ? early.found : await search(deps, probeOf(deps, ticket, masked), mayGoWithout);
  return { similar: await present(deps, ticket, found), burst: burstOf(deps.jira, ticket, found) };
}
