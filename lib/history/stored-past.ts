import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Settings } from '../config/settings.js';
import type { Queryable } from '../db/database.js';
import type { Clock } from '../support/clock.js';
import { predictBurst } from './bursts/find.js';
import { readBurst } from './bursts/store.js';
import { SAMPLE_SIZE } from './corpus.js';
import { checkLater } from './forgotten.js';
import { type CountedBurst, type Past, type PastTicket, type ProjectStats, type Query, statsOf } from './past.js';
import { EXAMPLES, Router, type Routing } from './router.js';
import { findCandidates, horizon, readNewest, readNewestResolved } from './store.js';
import { fieldInUse, teach } from './team.js';

/** A project's stats and router are cached for this long per ticket, since a small project is cheap to read again. */
const MS_PER_TICKET = 30;
/** Learning from this many tickets takes a few milliseconds. Other work runs in between. */
const TICKETS_PER_TURN = 100;

interface Learnt<T> {
  value: T;
  tickets: number;
}

type Cache<T> = LRUCache<string, Learnt<T>, () => Promise<Learnt<T>>>;

function createCache<T>(max: number, clock: Clock): Cache<T> {
  return new LRUCache({
    max,
    ttl: MS_PER_TICKET,
    ttlResolution: 0,
    perf: { now: clock },
    // An entry that is evicted while it loads is still needed by its caller.
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { options, context: learn }) => {
      const learnt = await learn();
      options.ttl = (learnt.tickets + 1) * MS_PER_TICKET;
      return learnt;
    },
  });
}

/** The worker's history of past tickets, in Postgres. */
export class StoredPast implements Past {
  private readonly statsByProject: Cache<ProjectStats>;
  private readonly routingByProject: Cache<Routing | undefined>;

  constructor(
    private readonly deps: {
      db: Queryable;
      clock: Clock;
      settings: Pick<Settings, 'AUTO_ONCALL_PROJECTS' | 'AUTO_ONCALL_HISTORY_DAYS'>;
    },
  ) {
    const projects = deps.settings.AUTO_ONCALL_PROJECTS.length;
    this.statsByProject = createCache(projects, deps.clock);
    this.routingByProject = createCache(projects, deps.clock);
  }

  async stats(projectKey: string): Promise<ProjectStats> {
    const learn = async (): Promise<Learnt<ProjectStats>> => {
      const tickets = await readNewest(this.deps.db, projectKey, SAMPLE_SIZE);
      return { value: statsOf(tickets, this.deps.clock()), tickets: tickets.length };
    };
    return (await this.statsByProject.forceFetch(projectKey, { context: learn })).value;
  }

  async routing(projectKey: string, teamFields: string[]): Promise<Routing | undefined> {
    const learn = async (): Promise<Learnt<Routing | undefined>> => {
      const newest = await readNewestResolved(this.deps.db, projectKey, EXAMPLES);
      const resolved = newest.map(({ digest }) => digest).reverse();
      const tickets = Math.max(resolved.length, (await this.stats(projectKey)).corpus.size);
      const field = fieldInUse(resolved, teamFields);
      if (!field) return { value: undefined, tickets };
      const routing = { field, router: new Router() };
      for (const [index, digest] of resolved.entries()) {
        teach(routing, digest);
        if (index % TICKETS_PER_TURN === 0) await setImmediate();
      }
      return { value: routing, tickets };
    };
    return (await this.routingByProject.forceFetch([projectKey, ...teamFields].join(), { context: learn })).value;
  }

  async candidates(query: Query, overlap: number): Promise<PastTicket[]> {
    const { corpus } = await this.stats(query.projectKey);
    return findCandidates(this.deps.db, query, corpus, { overlap, since: horizon(this.deps) });
  }

  async burstOf(
    query: Query,
    { threshold, isPolled }: { threshold: number; isPolled: boolean },
  ): Promise<CountedBurst | undefined> {
    const { db } = this.deps;
    const burst = await readBurst(db, query.id);
    if (burst || isPolled) return burst;
    const { corpus } = await this.stats(query.projectKey);
    return predictBurst(db, { corpus, threshold }, query);
  }

  checkLater(ids: string[]): Promise<void> {
    return checkLater(this.deps.db, ids);
  }

  /** Drops a project's cached stats and router. Call after many of its tickets have been loaded. */
  relearn(projectKey: string): void {
    this.statsByProject.delete(projectKey);
    for (const key of [...this.routingByProject.keys()]) {
      if (key.startsWith(`${projectKey},`)) this.routingByProject.delete(key);
    }
  }
}
