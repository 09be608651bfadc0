import { LRUCache } from 'lru-cache';
import type { Settings } from '../config/settings.js';
import type { Queryable } from '../db/database.js';
import type { Clock } from '../support/clock.js';
import { predictBurst } from './bursts/find.js';
import { readBurst } from './bursts/store.js';
import { type Calibration, calibrate } from './calibration/calibrate.js';
import { SAMPLE_SIZE } from './corpus.js';
import { checkLater } from './forgotten.js';
import { countTagged, readNewestIn, readOverlapping, readTagged, readTitles, type Window } from './index-queries.js';
import {
  type CountedBurst,
  type Past,
  type PastTicket,
  type ProjectStats,
  type Query,
  type Scope,
  statsOf,
} from './past.js';
import { ticketHorizon } from './retention.js';
import { readNewest, readTried } from './store.js';
import type { Vector } from './vector.js';

/** What is learnt of a project is cached for this long per ticket, since a small project is cheap to read again. */
const MS_PER_TICKET = 30;
/** The caches hold every watched project, and this many of the policy's `similar.projects`. */
const OTHER_PROJECTS = 10;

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
  private readonly calibrations: Cache<Calibration>;

  constructor(
    private readonly deps: {
      db: Queryable;
      clock: Clock;
      settings: Pick<Settings, 'AUTO_ONCALL_PROJECTS' | 'AUTO_ONCALL_HISTORY_DAYS'>;
    },
  ) {
    const projects = deps.settings.AUTO_ONCALL_PROJECTS.length;
    this.statsByProject = createCache(projects + OTHER_PROJECTS, deps.clock);
    this.calibrations = createCache(projects, deps.clock);
  }

  async stats(projectKey: string): Promise<ProjectStats> {
    const learn = async (): Promise<Learnt<ProjectStats>> => {
      const tickets = await readNewest(this.deps.db, projectKey, SAMPLE_SIZE);
      return { value: statsOf(tickets, this.deps.clock()), tickets: tickets.length };
    };
    return (await this.statsByProject.forceFetch(projectKey, { context: learn })).value;
  }

  async calibration(projectKey: string, teamFields: string[]): Promise<Calibration> {
    const learn = async (): Promise<Learnt<Calibration>> => {
      const tried = await readTried(this.deps.db, projectKey);
      const tickets = Math.max(tried.length, (await this.stats(projectKey)).corpus.size);
      return { value: calibrate(tried, teamFields), tickets };
    };
    return (await this.calibrations.forceFetch([projectKey, ...teamFields].join(), { context: learn })).value;
  }

  overlapping(scope: Scope, terms: Vector): Promise<PastTicket[]> {
    return readOverlapping(this.deps.db, this.windowOf(scope), terms);
  }

  tagged(scope: Scope, tags: number[], limit: number): Promise<PastTicket[]> {
    return readTagged(this.deps.db, this.windowOf(scope), tags, limit);
  }

  newest(scope: Scope, limit: number): Promise<PastTicket[]> {
    return readNewestIn(this.deps.db, this.windowOf(scope), limit);
  }

  titles(projectKey: string, limit: number): Promise<string[]> {
    return readTitles(this.deps.db, projectKey, limit);
  }

  countTagged(scope: Scope, tags: number[]): Promise<number[]> {
    return countTagged(this.deps.db, this.windowOf(scope), tags);
  }

  async burstOf(
    query: Query & { key: string },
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

  /** Drops what is cached of a project. Call after many of its tickets have been loaded. */
  relearn(projectKey: string): void {
    this.statsByProject.delete(projectKey);
    this.recalibrate(projectKey);
  }

  /** Drops a project's cached cut-offs. Call after its trials have been run. */
  recalibrate(projectKey: string): void {
    for (const key of [...this.calibrations.keys()]) {
      if (key.split(',')[0] === projectKey) this.calibrations.delete(key);
    }
  }

  private windowOf({ id, projectKey, created }: Scope): Window {
    return { id, projectKey, created, since: ticketHorizon(this.deps) };
  }
}
