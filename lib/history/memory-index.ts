// One project's index in memory: the equivalent of the SQL in lookup.ts. A test checks that the two agree.
import type { Vector } from './corpus.js';
import { byAge, LIMITS, type PastTicket, type Scope } from './past.js';

interface Entry {
  ticket: PastTicket;
  /** The overlap with the terms of the search under way, and 0 between searches. */
  overlap: number;
}

interface Posting {
  entry: Entry;
  weight: number;
}

export class MemoryIndex {
  private readonly entries = new Map<string, Entry>();
  /** By term, oldest first. */
  private readonly postings = new Map<number, Posting[]>();

  constructor(private readonly keptForMs: number) {}

  /** Lists the ticket under these terms. A term that it had before keeps its posting, at the new weight. */
  set(ticket: PastTicket, terms: Vector): void {
    const entry = this.entries.get(ticket.id) ?? { ticket, overlap: 0 };
    this.entries.set(ticket.id, entry);
    for (const [term, weight] of terms) {
      const list = this.postings.get(term) ?? [];
      this.postings.set(term, list);
      const before = list.findLastIndex((posting) => byAge(posting.entry.ticket, ticket) <= 0);
      const isListed = list[before]?.entry === entry;
      list.splice(isListed ? before : before + 1, Number(isListed), { entry, weight });
    }
  }

  overlapping(scope: Scope, terms: Vector): PastTicket[] {
    const touched: Entry[] = [];
    for (const [term, mine] of terms) {
      for (const { entry, weight } of this.newest(scope, term, LIMITS.perTerm)) {
        if (entry.overlap === 0 && weight > 0) touched.push(entry);
        entry.overlap += mine * weight;
      }
    }
    // Numbers sort much faster than objects, so find the least overlap that is kept first.
    const least =
      Float64Array.from(touched, ({ overlap }) => overlap)
        .sort()
        .at(-LIMITS.overlapping) ?? 0;
    const ranked = touched
      .filter(({ overlap }) => overlap >= least)
      .map(({ ticket, overlap }) => ({ ticket, step: Math.round(overlap * LIMITS.overlapSteps) }))
      .sort((a, b) => b.step - a.step || b.ticket.created - a.ticket.created)
      .map(({ ticket }) => ticket);
    for (const entry of touched) entry.overlap = 0;
    return [
      ...ranked.filter(({ isResolved }) => isResolved).slice(0, LIMITS.resolved),
      ...ranked.filter(({ isResolved }) => !isResolved).slice(0, LIMITS.open),
    ];
  }

  /** Newest first. */
  tagged(scope: Scope, tag: number, limit = LIMITS.perTerm): PastTicket[] {
    return this.newest(scope, tag, limit)
      .map(({ entry }) => entry.ticket)
      .reverse();
  }

  private newest(scope: Scope, term: number, limit: number): Posting[] {
    const list = this.postings.get(term) ?? [];
    const end = list.findLastIndex(({ entry }) => byAge(entry.ticket, scope) < 0) + 1;
    const newest = list.slice(Math.max(0, end - limit), end);
    const firstKept = newest.findIndex(({ entry }) => entry.ticket.created >= scope.created - this.keptForMs);
    return firstKept < 0 ? [] : newest.slice(firstKept);
  }
}
