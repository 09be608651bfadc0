import { LRUCache } from 'lru-cache';
import { type Queryable, sql } from '../db/database.js';
import { type Clock, HOUR } from '../support/clock.js';
import { Corpus, SAMPLE_SIZE } from './corpus.js';
import type { Terms } from './terms.js';

/** Tickets this close together may be one incident. */
export const BURST_WINDOW = HOUR;

/** A corpus is kept for this long per ticket in it: a minute for a full one, and little for one that is cheap to read. */
const MS_PER_TICKET = 30;

/** Each project's corpus, read from its newest stored tickets. */
export class CorpusCache {
  private readonly cache: LRUCache<string, Corpus>;

  constructor(
    private readonly db: Queryable,
    private readonly clock: Clock,
    projects: number,
  ) {
    this.cache = new LRUCache({
      max: projects,
      ttl: MS_PER_TICKET,
      ttlResolution: 0,
      perf: { now: clock },
      // A corpus that is evicted while it is being read is still needed by whoever asked.
      ignoreFetchAbort: true,
      fetchMethod: async (projectKey, _stale, { options }) => {
        const corpus = await this.read(projectKey);
        options.ttl = (corpus.size + 1) * MS_PER_TICKET;
        return corpus;
      },
    });
  }

  get(projectKey: string): Promise<Corpus> {
    return this.cache.forceFetch(projectKey);
  }

  private async read(projectKey: string): Promise<Corpus> {
    const rows = await this.db.query<{ issue_id: string; terms_json: Terms; created_at: Date }>(sql`
      select issue_id, terms_json, created_at from auto_oncall_history
      where project_key = ${projectKey} order by created_at desc limit ${SAMPLE_SIZE}`);
    const corpus = new Corpus();
    const recentFrom = this.clock() - BURST_WINDOW;
    for (const row of rows) corpus.add(row.issue_id, row.terms_json, row.created_at.getTime() > recentFrom);
    return corpus;
  }
}
