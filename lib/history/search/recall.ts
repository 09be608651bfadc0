// The first step of a search: a wide pool of earlier tickets, with no threshold.
import type { Past, PastTicket, Query } from '../past.js';
import { tagOf } from '../postings.js';

/** How many of the ticket's words are looked up. */
export const QUERY_WORDS = 40;
/** The citations of this many candidates are followed, the closest first. */
const FOLLOWED = 12;
/** A chain of "same as" is followed this far. */
export const CITATION_STEPS = 3;

export interface Recalled extends PastTicket {
  projectKey: string;
  /** How many tickets of its project cite it. */
  citations: number;
}

async function withCitations(past: Past, query: Query, tickets: PastTicket[]): Promise<Recalled[]> {
  const tags = tickets.map(({ digest }) => tagOf('cites', digest.key ?? 0));
  const counts = await past.countTagged(query, tags);
  return tickets.map((ticket, index) => ({ projectKey: query.projectKey, citations: counts[index] ?? 0, ...ticket }));
}

async function recallIn(past: Past, query: Query, citedElsewhere: number[]): Promise<Recalled[]> {
  const { corpus } = await past.stats(query.projectKey);
  const found = await past.overlapping(query, corpus.keyTerms(query.digest, QUERY_WORDS));
  let cited = [...citedElsewhere, ...citedBy(found)];
  for (let step = 0; step < CITATION_STEPS; step++) {
    const wanted = new Set(cited.filter((key) => !found.some(({ digest }) => digest.key === key)));
    const tagged = await past.tagged(
      query,
      [...wanted].map((key) => tagOf('key', key)),
      1,
    );
    const added = tagged.filter(({ digest }) => wanted.has(digest.key ?? 0));
    found.push(...added);
    cited = added.flatMap(({ digest }) => (digest.hasFix ? [] : (digest.sameAs ?? [])));
  }
  return withCitations(past, query, found);
}

function citedBy(closestFirst: PastTicket[]): number[] {
  const resolved = closestFirst.filter(({ isResolved }) => isResolved);
  return resolved.slice(0, FOLLOWED).flatMap(({ digest }) => digest.cites ?? []);
}

/** Finds tickets by their own words and their staff's replies, and adds the tickets that those cite. */
export async function recall(past: Past, query: Query, otherProjects: string[]): Promise<Recalled[]> {
  const own = await recallIn(past, query, query.sameAs ?? []);
  const others = otherProjects.map((projectKey) => recallIn(past, { ...query, projectKey }, citedBy(own)));
  return [...own, ...(await Promise.all(others)).flat()];
}
