// One project's index in memory: the equivalent of the SQL in index-queries.ts. A test checks that the two agree.

import { byAge, LIMITS, type PastTicket, type Scope } from './past.js';
import type { Vector } from './vector.js';

/** A term's tickets, oldest first, each by its place in the index and with its weight. */
interface Postings {
  places: number[];
  weights: number[];
}

const NONE: Postings = { places: [], weights: [] };

export class MemoryIndex {
  /** Oldest first. */
  private readonly tickets: PastTicket[] = [];
  private readonly placeById = new Map<string, number>();
  private readonly postings = new Map<number, Postings>();

  constructor(private readonly keptForMs: number) {}

  /** Lists the ticket under these terms. A new ticket must be the newest. A term that it had before gets the new weight. */
  set(ticket: PastTicket, terms: Vector): void {
    const place = this.placeById.get(ticket.id) ?? this.tickets.push(ticket) - 1;
    this.placeById.set(ticket.id, place);
    for (const [term, weight] of terms) {
      const postings = this.postings.get(term) ?? { places: [], weights: [] };
      this.postings.set(term, postings);
      const { places, weights } = postings;
      const at = places.findLastIndex((other) => other < place) + 1;
      const replaced = Number(places[at] === place);
      places.splice(at, replaced, place);
      weights.splice(at, replaced, weight);
    }
  }

  overlapping(scope: Scope, terms: Vector): PastTicket[] {
    const overlaps = new Float64Array(this.tickets.length);
    const touched: number[] = [];
    for (const [term, mine] of terms) {
      const { places, weights } = this.postings.get(term) ?? NONE;
      const [start, end] = this.newest(scope, places, LIMITS.perTerm);
      for (let at = start; at < end; at++) {
        const place = places[at] ?? 0;
        const before = overlaps[place] ?? 0;
        const weight = weights[at] ?? 0;
        if (before === 0 && weight > 0) touched.push(place);
        overlaps[place] = before + mine * weight;
      }
    }
    const overlapAt = (place: number): number => overlaps[place] ?? 0;
    // Plain numbers sort much faster than objects. So a rank is one number: the rounded overlap, and then the place.
    const least = new Float64Array(touched.map(overlapAt)).sort().at(-LIMITS.overlapping) ?? 0;
    const { length } = this.tickets;
    const ranks = touched
      .filter((place) => overlapAt(place) >= least)
      .map((place) => Math.round(overlapAt(place) * LIMITS.overlapSteps) * length + place);
    const ranked = [...new Float64Array(ranks).sort().reverse()].map(
      (rank) => this.tickets[rank % length] as PastTicket,
    );
    return [
      ...ranked.filter(({ isResolved }) => isResolved).slice(0, LIMITS.resolved),
      ...ranked.filter(({ isResolved }) => !isResolved).slice(0, LIMITS.open),
    ];
  }

  /** Newest first. */
  tagged(scope: Scope, tag: number, limit = LIMITS.perTerm): PastTicket[] {
    const { places } = this.postings.get(tag) ?? NONE;
    return places
      .slice(...this.newest(scope, places, limit))
      .map((place) => this.tickets[place] as PastTicket)
      .reverse();
  }

  /** The stretch of `places` that holds the scope's newest tickets. */
  private newest(scope: Scope, places: number[], limit: number): [start: number, end: number] {
    const ticketAt = (at: number): PastTicket => this.tickets[places[at] ?? 0] as PastTicket;
    let end = places.length;
    while (end > 0 && byAge(ticketAt(end - 1), scope) >= 0) end--;
    let start = Math.max(0, end - limit);
    while (start < end && ticketAt(start).created < scope.created - this.keptForMs) start++;
    return [start, end];
  }
}
