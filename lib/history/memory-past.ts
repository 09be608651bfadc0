// The history in memory, for backtests. Call `add` and `resolve` in time order.
import { DAY } from '../support/clock.js';
import { Detector } from './bursts/detector.js';
import { counted } from './bursts/find.js';
import type { Arrival } from './bursts/kinds.js';
import { UsualRate } from './bursts/usual-rate.js';
import { type Calibration, calibrate } from './calibration/calibrate.js';
import { TRIALS, type Trial, type Tried } from './calibration/trial.js';
import { SAMPLE_SIZE } from './corpus.js';
import type { Digest } from './digest.js';
import { MemoryIndex } from './memory-index.js';
import {
  BURST_WINDOW,
  byAge,
  type CountedBurst,
  type Past,
  type PastTicket,
  type ProjectStats,
  type Query,
  type Scope,
  statsOf,
} from './past.js';
import { postingsOf } from './postings.js';
import type { Vector } from './vector.js';

/** What is learnt of a project is renewed when it has grown by this share. The worker renews it every minute instead. */
const RELEARN_AFTER = 0.1;
/** A full sample of tickets changes little, so it is renewed less often. */
const RESAMPLE_AFTER = 0.25;

interface Options {
  historyDays: number;
  threshold: number;
}

class Project {
  readonly index: MemoryIndex;
  stats = statsOf([], 0);
  /** The last hour's tickets, and the tickets of any burst that was open in that hour. */
  arrivals: Arrival[] = [];
  readonly titles: string[] = [];
  readonly tickets = new Map<string, PastTicket>();
  private addedSince = 0;
  private readonly tried: Tried[] = [];
  private calibrated?: { calibration: Calibration; tried: number };
  private readonly rate = new UsualRate();
  private detector?: Detector;

  constructor(private readonly options: Options) {
    this.index = new MemoryIndex(options.historyDays * DAY);
  }

  add({ id, key, created, digest }: Arrival, title: string): void {
    this.titles.push(title);
    const ticket = { id, created, digest, isResolved: false };
    this.tickets.set(id, ticket);
    this.stats.corpus.add(id, digest, true);
    const { size } = this.tickets;
    if (++this.addedSince > size * (size < SAMPLE_SIZE ? RELEARN_AFTER : RESAMPLE_AFTER)) {
      const since = created - this.options.historyDays * DAY;
      const newest = [...this.tickets.values()].slice(-SAMPLE_SIZE).filter((one) => one.created >= since);
      this.stats = statsOf(newest, created);
      this.addedSince = 0;
      this.detector = undefined;
    }
    this.place({ id, key, created, digest });
    this.index.set(ticket, postingsOf(this.stats.corpus, digest));
  }

  resolve(id: string, digest: Digest, trial?: Trial): void {
    const ticket = this.tickets.get(id);
    if (!ticket) return;
    Object.assign(ticket, { digest, isResolved: true });
    if (digest.replies?.length || digest.cites?.length) this.index.set(ticket, postingsOf(this.stats.corpus, digest));
    this.tried.push({ teams: digest.teams, trial });
  }

  calibration(teamFields: string[]): Calibration {
    const tried = this.tried.length;
    if (!this.calibrated || tried - this.calibrated.tried > RELEARN_AFTER * Math.min(tried, TRIALS))
      this.calibrated = { calibration: calibrate(this.tried.slice(-TRIALS).reverse(), teamFields), tried };
    return this.calibrated.calibration;
  }

  private place(ticket: Arrival): void {
    const since = ticket.created - BURST_WINDOW;
    this.arrivals = this.arrivals.filter(({ created, burst }) => Math.max(created, burst?.openUntil ?? 0) >= since);
    this.detector ??= new Detector(this.stats.corpus, this.options.threshold, (time) => this.rate.at(time));
    this.detector.place(ticket, this.arrivals);
    this.arrivals.push(ticket);
    this.rate.add(ticket.created);
  }
}

export class MemoryPast implements Past {
  private readonly projects = new Map<string, Project>();

  constructor(private readonly options: Options) {}

  project(key: string): Project {
    const project = this.projects.get(key) ?? new Project(this.options);
    this.projects.set(key, project);
    return project;
  }

  async stats(projectKey: string): Promise<ProjectStats> {
    return this.project(projectKey).stats;
  }

  async calibration(projectKey: string, teamFields: string[]): Promise<Calibration> {
    return this.project(projectKey).calibration(teamFields);
  }

  async overlapping(scope: Scope, terms: Vector): Promise<PastTicket[]> {
    return this.project(scope.projectKey).index.overlapping(scope, terms);
  }

  async tagged(scope: Scope, tags: number[], limit: number): Promise<PastTicket[]> {
    return tags.flatMap((tag) => this.project(scope.projectKey).index.tagged(scope, tag, limit));
  }

  async newest(scope: Scope, limit: number): Promise<PastTicket[]> {
    const earlier = [...this.project(scope.projectKey).tickets.values()].filter((one) => byAge(one, scope) < 0);
    return earlier.slice(-limit).reverse();
  }

  async titles(projectKey: string, limit: number): Promise<string[]> {
    return this.project(projectKey).titles.slice(-limit);
  }

  async countTagged(scope: Scope, tags: number[]): Promise<number[]> {
    return tags.map((tag) => this.project(scope.projectKey).index.tagged(scope, tag).length);
  }

  /** Returns the ticket's burst as it was when the ticket arrived. */
  async burstOf({ id, projectKey }: Query): Promise<CountedBurst | undefined> {
    const { arrivals } = this.project(projectKey);
    const ticket = arrivals.findLast((arrival) => arrival.id === id);
    return ticket && counted(ticket, arrivals);
  }

  async checkLater(): Promise<void> {}
}
