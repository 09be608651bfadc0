// The pool that an analyser is offered, and what its picks make of the findings.

import type { Queryable } from '../db/database.js';
import { MAX_ARTICLES, rankArticles } from '../history/articles/find.js';
import type { SearchDeps } from '../history/deps.js';
import { describe } from '../history/describe.js';
import { type Offer, offerTickets } from '../history/offer.js';
import { Recheck } from '../history/recheck.js';
import { findPoolByWords, type Pool } from '../history/search/pool.js';
import { MAX_SHOWN } from '../history/similar.js';
import { JiraRefused, JiraUnavailable } from '../jira/errors.js';
import { nameOfLanguage } from '../language/detect.js';
import type { AnalyzerResult, Reference } from '../note/advice.js';
import type { Evidence, Findings, SimilarTicket } from '../note/findings.js';
import { isIndexed } from '../policy/sources.js';
import { interleave } from '../support/lists.js';
import { cut } from '../support/text.js';
import type { Reading } from '../ticket/read.js';
import { AnalyzerFailure } from './failure.js';

const OFFERED_ARTICLES = 8;
/** A third picked fix mostly repeats the first two. */
const MAX_FIXES = 2;
const TITLES_FOR_LANGUAGE = 100;

export type PoolDeps = SearchDeps & { db?: Queryable };

export async function deskLanguageOf({ past }: PoolDeps, projectKey: string): Promise<string> {
  return nameOfLanguage((await past.titles(projectKey, TITLES_FOR_LANGUAGE)).join('\n'));
}

async function offerArticles(
  { db, past, policy }: PoolDeps,
  { masked }: Reading,
  pools: Pool[],
  { evidence }: Findings,
): Promise<Offer[]> {
  const lists: { source: string; title: string; url: string }[][] = [];
  for (const { source, articles = [], skipped } of evidence) {
    const isSearched = !skipped && policy.sources.some((config) => config.name === source && isIndexed(config));
    const ranked =
      db && isSearched ? await Promise.all(pools.map((pool) => rankArticles({ db, past }, source, pool))) : [];
    for (const list of [articles, ...ranked])
      lists.push(list.map(({ title, url }) => ({ source, title: cut(masked.mask(title), 100), url })));
  }
  return interleave(lists, ({ url }) => url)
    .slice(0, OFFERED_ARTICLES)
    .map((article, index) => {
      const named = { key: `article-${index + 1}`, kind: 'article' } as const;
      return { entry: { ...named, title: article.title }, reference: { ...named, ...article } };
    });
}

/** Searches by the ticket's words and by `words`. If Jira refuses to recheck the tickets, only the articles are offered. */
export async function offerPool(
  deps: PoolDeps,
  reading: Reading,
  own: Pool,
  findings: Findings,
  words: string[],
): Promise<Offer[]> {
  const pools: [Pool, ...Pool[]] = words.length > 0 ? [own, await findPoolByWords(deps, own, words)] : [own];
  const tickets = await offerTickets(deps, reading, pools, findings).catch((error: unknown) => {
    if (error instanceof JiraUnavailable)
      throw new AnalyzerFailure('Jira could not confirm the earlier tickets', { detail: error.message, retryInMs: 0 });
    if (!(error instanceof JiraRefused)) throw error;
    deps.log.warn(`The analyser gets no earlier tickets, because they could not be rechecked. ${error.message}`);
    return [];
  });
  return [...tickets, ...(await offerArticles(deps, reading, pools, findings))];
}

function withPickedArticles(evidence: Evidence, pool: Reference[], picks: Reference[]): Evidence {
  const articlesIn = (references: Reference[]): NonNullable<Evidence['articles']> =>
    references.flatMap((one) =>
      one.kind === 'article' && one.source === evidence.source ? { title: one.title, url: one.url } : [],
    );
  return articlesIn(pool).length > 0 ? { ...evidence, articles: articlesIn(picks).slice(0, MAX_ARTICLES) } : evidence;
}

/** The answer may be minutes or days old, so Jira confirms the picks again, and their quotes come from it. */
async function describePicks(
  deps: PoolDeps,
  reading: Reading,
  picks: Reference[],
): Promise<SimilarTicket[] | undefined> {
  const tickets = picks.flatMap((pick) => (pick.kind === 'article' ? [] : { ...pick, isSure: true }));
  try {
    const recheck = await Recheck.of(deps.jira, tickets);
    const hits = await recheck.take(tickets, tickets.length);
    await deps.past.checkLater(recheck.unfit);
    return await Promise.all(hits.map((hit) => describe(deps, reading, hit)));
  } catch (error) {
    if (!(error instanceof JiraRefused)) throw error;
    deps.log.warn(`The note lacks the analyser's picks, because they could not be rechecked. ${error.message}`);
    return undefined;
  }
}

/** The picks become the sure tier. What the analyser was offered and did not pick is not shown. */
export async function withPicks(
  deps: PoolDeps,
  reading: Reading,
  findings: Findings,
  { pool = [], picks, wasCut }: AnalyzerResult,
): Promise<Findings> {
  if (!picks) return findings;
  const picked = await describePicks(deps, reading, picks);
  if (!picked) return findings;
  // What was cut from the prompt was not rejected.
  const judged = wasCut ? picks : pool;
  const isOfReporter = ({ key, resolved }: SimilarTicket): boolean =>
    !resolved && picks.some((pick) => pick.key === key && pick.kind === 'open, same reporter');
  const unseen = (tickets: SimilarTicket[] = []): SimilarTicket[] =>
    tickets.filter(({ key }) => !judged.some((one) => one.key === key));

  const sure = [...picked.filter((one) => !isOfReporter(one)), ...unseen(findings.similar)];
  const fixes = sure.filter((one) => one.resolved && !one.project).slice(0, MAX_FIXES);
  const resolved = [...fixes, ...sure.filter((one) => one.resolved && one.project)].slice(0, MAX_SHOWN.resolved);
  const similar = [...resolved, ...sure.filter((one) => !one.resolved).slice(0, MAX_SHOWN.open)];
  return {
    ...findings,
    similar,
    related: unseen(findings.related).slice(0, MAX_SHOWN.resolved - resolved.length),
    fromReporter: [...picked.filter(isOfReporter), ...unseen(findings.fromReporter)].slice(0, MAX_SHOWN.fromReporter),
    recurring: similar.some(({ key }) => key === findings.recurring?.last?.key) ? findings.recurring : undefined,
    evidence: findings.evidence.map((one) => withPickedArticles(one, judged, picks)),
  };
}
