import type { Ticket } from '../ticket/ticket.js';
import { Corpus } from './corpus.js';
import type { Hit } from './present.js';
import { probeOf } from './similar.js';
import { keyTerms, TICKETS_PER_TERM } from './store.js';
import type { Terms } from './terms.js';

type Entry = Omit<Hit, 'score'> & { terms: Terms };

const MAX_SCORED = 24;

/** One project's history without a database, for a backtest. Tickets are given to it oldest first. */
export class MemoryHistory {
  private readonly corpus = new Corpus();
  private readonly byTerm = new Map<number, [Entry, number][]>();

  /** Gives the earlier tickets that are at least `threshold` alike, likest first, and then remembers this one. */
  lookUpAndAdd(ticket: Ticket, threshold: number): Hit[] {
    const { terms } = probeOf(ticket);
    const entry = { id: ticket.id, created: ticket.created, isResolved: ticket.done, terms };
    this.corpus.add(ticket.id, terms, false);
    const key = keyTerms(this.corpus, terms, ticket.projectKey);
    const overlaps = new Map<Entry, number>();
    for (const [index, term] of key.terms.entries()) {
      const mine = key.weights[index] ?? 0;
      const earlier = this.byTerm.get(term) ?? [];
      for (const [past, theirs] of earlier) overlaps.set(past, (overlaps.get(past) ?? 0) + mine * theirs);
      if (!ticket.restricted) this.byTerm.set(term, [...earlier.slice(1 - TICKETS_PER_TERM), [entry, mine]]);
    }
    return [...overlaps]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MAX_SCORED)
      .map(([{ terms: theirs, ...past }]) => ({ ...past, score: this.corpus.similarity(terms, theirs) }))
      .filter((hit) => hit.score >= threshold)
      .sort((a, b) => b.score - a.score);
  }
}
