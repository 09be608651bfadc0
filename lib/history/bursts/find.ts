import type { Queryable } from '../../db/database.js';
import type { Corpus } from '../corpus.js';
import { BURST_WINDOW, byAge, type CountedBurst, type Query } from '../past.js';
import { Detector } from './detector.js';
import type { Arrival } from './kinds.js';
import { readArrivals, readUsualRate } from './store.js';

export interface Measure {
  corpus: Corpus;
  /** The policy's `similar.threshold`. */
  threshold: number;
}

/** Detects bursts among these tickets and the history. Returns every ticket that joins one; saves nothing. */
export async function findJoining(
  db: Queryable,
  { corpus, threshold }: Measure,
  projectKey: string,
  tickets: { id: string; created: number }[],
): Promise<Arrival[]> {
  const times = tickets.map(({ created }) => created);
  const [from, to] = [Math.min(...times), Math.max(...times)];
  const arrivals = await readArrivals(db, projectKey, from, to);
  if (arrivals.length < 2) return [];
  const rate = await readUsualRate(db, projectKey, from, to);
  const detector = new Detector(corpus, threshold, (time) => rate.at(time));
  const ids = new Set(tickets.map(({ id }) => id));
  return arrivals.flatMap((ticket, index) =>
    ids.has(ticket.id) ? detector.place(ticket, arrivals.slice(0, index), arrivals.slice(index + 1)) : [],
  );
}

/** Returns the ticket's burst, if any, with its numbers of tickets and reporters among `arrivals`. */
export function counted({ burst }: Arrival, arrivals: Arrival[]): CountedBurst | undefined {
  const members = arrivals.filter((other) => other.burst === burst);
  const reporters = new Set(members.map(({ digest }) => digest.reporter)).size;
  return burst && { ...burst, tickets: members.length, reporters, isFirstKept: true };
}

/** Returns the burst that a ticket would be in, for a dry run of a ticket that no poll may have seen. */
export async function predictBurst(
  db: Queryable,
  { corpus, threshold }: Measure,
  { id, key, projectKey, created, digest }: Query & { key: string },
): Promise<CountedBurst | undefined> {
  const stored = await readArrivals(db, projectKey, created, created);
  const ticket: Arrival = { id, key, created, digest };
  const arrivals = [...stored.filter((other) => byAge(other, ticket) < 0), ticket];
  const rate = await readUsualRate(db, projectKey, created - BURST_WINDOW, created);
  const detector = new Detector(corpus, threshold, (time) => rate.at(time));
  for (const [index, next] of arrivals.entries()) detector.place(next, arrivals.slice(0, index));
  return counted(ticket, arrivals);
}
