// Asks all the sources about a ticket, concurrently.

import type { Queryable } from '../../db/database.js';
import { findArticles } from '../../history/articles/find.js';
import type { Past } from '../../history/past.js';
import type { Pool } from '../../history/search/pool.js';
import type { Jira } from '../../jira/client.js';
import type { Evidence } from '../../note/findings.js';
import { classify } from '../../policy/gates.js';
import { subjectOf } from '../../policy/match.js';
import type { Policy } from '../../policy/schema.js';
import { isIndexed, type SourceConfig } from '../../policy/sources.js';
import type { Clock } from '../../support/clock.js';
import type { Logger } from '../../support/log.js';
import { fold } from '../../support/text.js';
import { identifiersOf } from '../../ticket/facts.js';
import { contentOf, type Reading } from '../../ticket/read.js';
import { askSource, lookupOf, type SourceQuestion } from './ask.js';
import { clearFailures, isResting, readSourceFailures, saveFailure } from './failures.js';
import { type HttpSourceDeps, httpSource } from './http.js';
import { knowledgeBase } from './knowledge-base.js';
import type { Lookup, Sources } from './source.js';

export interface EvidenceDeps extends HttpSourceDeps {
  jira: Jira;
  policy: Policy;
  log: Logger;
  clock: Clock;
  /** A dry run may have no database, and so no index. */
  db?: Queryable;
  past?: Past;
  /** Custom sources, supplied in code. */
  sources?: Sources;
}

interface NamedLookup {
  name: string;
  lookup: Lookup;
  scenarios?: string[];
}

function indexedArticles({ db, past }: EvidenceDeps, name: string, pool?: Pool): Lookup {
  return {
    async ask() {
      if (!db || !past || !pool) return { lines: [], skipped: 'its index is in the database' };
      return { lines: [], articles: await findArticles({ db, past }, name, pool) };
    },
  };
}

/** Returns the policy's sources, followed by the custom ones. */
export function sourcesOf(deps: EvidenceDeps, pool?: Pool): NamedLookup[] {
  const lookupFor = (config: SourceConfig): Lookup => {
    if (config.kind === 'http') return httpSource(deps, config);
    return isIndexed(config) ? indexedArticles(deps, config.name, pool) : knowledgeBase(deps);
  };
  return [
    ...deps.policy.sources.map((config) => ({
      name: config.name,
      scenarios: config.scenarios,
      lookup: lookupFor(config),
    })),
    ...Object.entries(deps.sources ?? {}).map(([name, source]) => ({ name, lookup: lookupOf(source) })),
  ];
}

function questionAbout({ ticket, masked }: Reading, scenario: string): SourceQuestion {
  const written = ticket.remarks.flatMap(({ by, created }) => (by === 'customer' && created) || []);
  const times = { createdAt: new Date(ticket.created), lastWrittenAt: new Date(Math.max(ticket.created, ...written)) };
  return {
    ticket: { key: ticket.key, ...contentOf(masked) },
    facts: { ...identifiersOf(masked), scenario, ...times },
    mask: masked.mask,
  };
}

/** With `countsFailures`, a source that keeps failing is skipped for a while. A dry run counts none. */
export async function gatherEvidence(
  deps: EvidenceDeps,
  reading: Reading,
  { pool, countsFailures }: { pool?: Pool; countsFailures?: boolean },
): Promise<Evidence[]> {
  const { clock, log } = deps;
  const db = countsFailures ? deps.db : undefined;
  const sources = sourcesOf(deps, pool);
  if (sources.length === 0) return [];
  const scenario = classify(deps.policy, subjectOf(reading.masked)).scenario.name;
  const question = questionAbout(reading, scenario);
  const failures = db ? await readSourceFailures(db) : [];

  const ask = async ({ name, lookup, scenarios }: NamedLookup): Promise<Evidence> => {
    const isForOthers = scenarios && !scenarios.map(fold).includes(fold(scenario));
    const skipped = isForOthers ? `it is not for the scenario ${scenario}` : lookup.whyNot?.(question);
    if (skipped) return { source: name, lines: [], skipped };
    const askedAt = clock();
    const failure = failures.find((one) => one.name === name);
    if (failure && isResting(failure, askedAt)) return { source: name, lines: [], problem: 'it keeps failing' };

    const { isDown, ...evidence } = await askSource(name, lookup, question, log);
    if (db && isDown)
      await saveFailure(db, { name, problem: evidence.problem ?? '', issueId: reading.ticket.id }, askedAt, clock());
    else if (db && failure) await clearFailures(db, [name]);
    return evidence;
  };
  return Promise.all(sources.map(ask));
}

/** Asks only the sources of articles. */
export function gatherArticles(deps: EvidenceDeps, reading: Reading, pool?: Pool): Promise<Evidence[]> {
  const policy = { ...deps.policy, sources: deps.policy.sources.filter(({ kind }) => kind !== 'http') };
  return gatherEvidence({ ...deps, policy, sources: undefined }, reading, { pool });
}

/** Forgets the failures of sources that have been taken out or renamed. */
export async function clearRemovedSources(deps: EvidenceDeps & { db: Queryable }): Promise<void> {
  const names = sourcesOf(deps).map(({ name }) => name);
  const failed = (await readSourceFailures(deps.db)).map(({ name }) => name);
  await clearFailures(
    deps.db,
    failed.filter((name) => !names.includes(name)),
  );
}
