import { DAY } from '../support/clock.js';
import { Detector } from './bursts/detector.js';
import { counted } from './bursts/find.js';
import type { Arrival } from './bursts/kinds.js';
import { UsualRate } from './bursts/usual-rate.js';
import { SAMPLE_SIZE } from './corpus.js';
import {
  BURST_WINDOW,
  type CountedBurst,
  LIMITS,
  type Past,
  type PastTicket,
  type ProjectStats,
  type Query,
  statsOf,
} from './past.js';
import { Router, type Routing } from './router.js';
import { teach } from './team.js';

/** Stats are recomputed when the corpus grows by this share. The worker recomputes them every minute instead. */
const RELEARN_AFTER = 0.05;

/** One project's history in memory, for backtests. Call `add` and `resolve` in time order. */
export class MemoryPast implements Past {
  private readonly tickets = new Map<string, PastTicket>();
  private readonly postings = new Map<number, [PastTicket, weight: number][]>();
  private readonly teams?: Routing;
  private learnt = statsOf([], 0);
  private addedSince = 0;
  private readonly rate = new UsualRate();
  private detector?: Detector;
  /** The last hour's tickets, and the tickets of any burst that was open in that hour. */
  private arrivals: Arrival[] = [];

  constructor(
    private readonly historyDays: number,
    private readonly threshold: number,
    teamField?: string,
  ) {
    this.teams = teamField ? { field: teamField, router: new Router() } : undefined;
  }

  add({ id, key, created, digest }: Arrival): void {
    const ticket = { id, created, digest, isResolved: false };
    this.tickets.set(id, ticket);
    this.learnt.corpus.add(id, digest, true);
    if (++this.addedSince > RELEARN_AFTER * this.learnt.corpus.size) {
      const newest = [...this.tickets.values()].slice(-SAMPLE_SIZE).filter(this.isKeptAt(created));
      this.learnt = statsOf(newest, created);
      this.addedSince = 0;
      this.detector = undefined;
    }
    this.place({ id, key, created, digest });
    for (const [term, weight] of this.learnt.corpus.keyTerms(digest)) {
      if (!this.postings.has(term)) this.postings.set(term, []);
      this.postings.get(term)?.push([ticket, weight]);
    }
  }

  resolve(id: string): void {
    const ticket = this.tickets.get(id);
    if (!ticket) return;
    ticket.isResolved = true;
    if (this.teams) teach(this.teams, ticket.digest);
  }

  async stats(): Promise<ProjectStats> {
    return this.learnt;
  }

  async routing(): Promise<Routing | undefined> {
    return this.teams;
  }

  /** The in-memory equivalent of the SQL in `findCandidates`. A test checks that the two agree. */
  async candidates({ id, created, digest }: Query, least: number): Promise<PastTicket[]> {
    const overlaps = new Map<PastTicket, number>();
    for (const [term, mine] of this.learnt.corpus.keyTerms(digest)) {
      for (const [past, theirs] of this.postings.get(term)?.slice(-LIMITS.perTerm - 1) ?? []) {
        if (past.id !== id) overlaps.set(past, (overlaps.get(past) ?? 0) + mine * theirs);
      }
    }
    const isKept = this.isKeptAt(created);
    const step = (overlap: number): number => Math.round(overlap * LIMITS.overlapSteps);
    const taken = new Map<boolean, number>();
    return [...overlaps]
      .filter(([past, overlap]) => overlap >= least && isKept(past))
      .sort((a, b) => b[1] - a[1] || b[0].created - a[0].created)
      .slice(0, LIMITS.overlapping)
      .sort((a, b) => step(b[1]) - step(a[1]) || b[0].created - a[0].created)
      .flatMap(([past]) => {
        const place = (taken.get(past.isResolved) ?? 0) + 1;
        taken.set(past.isResolved, place);
        return place <= LIMITS.perKind ? past : [];
      });
  }

  /** Returns the ticket's burst as it was when the ticket arrived. */
  async burstOf({ id }: Pick<Query, 'id'>): Promise<CountedBurst | undefined> {
    const ticket = this.arrivals.findLast((arrival) => arrival.id === id);
    return ticket && counted(ticket, this.arrivals);
  }

  async checkLater(): Promise<void> {}

  private place(ticket: Arrival): void {
    const since = ticket.created - BURST_WINDOW;
    this.arrivals = this.arrivals.filter(({ created, burst }) => Math.max(created, burst?.openUntil ?? 0) >= since);
    this.detector ??= new Detector(this.learnt.corpus, this.threshold, (time) => this.rate.at(time));
    this.detector.place(ticket, this.arrivals);
    this.arrivals.push(ticket);
    this.rate.add(ticket.created);
  }

  private isKeptAt(now: number): (ticket: PastTicket) => boolean {
    return ({ created }) => created >= now - this.historyDays * DAY;
  }
}
