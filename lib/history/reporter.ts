// Finds the reporter's other open tickets, if the new one may be about them.

import { wordPattern } from '../language/match.js';
import { DAY } from '../support/clock.js';
import { keysIn } from '../ticket/key.js';
import type { MaskedTicket } from '../ticket/read.js';
import type { Past, PastTicket } from './past.js';
import { tagOf } from './postings.js';
import type { Pool } from './search/pool.js';
import { type Hit, hitOf } from './search/shortlist.js';
import { hash } from './terms.js';

const FOLLOW_UP = wordPattern(({ support }) => support.followUp);
const TELLS_STATE = wordPattern(({ support }) => [...support.stillBroken, ...support.closing]);
/** A reference to an earlier request comes early. */
const READ_LENGTH = 400;
/** How many of the reporter's newest tickets are looked at, and how far back. */
const NEWEST = 10;
const WITHIN = 60 * DAY;
/** Two tickets of one person that are this similar may be one matter, though neither says so. */
const ALIKE = 0.2;
/** A title such as "Fan still noisy" or "Fan works again" needs only this cosine, which one shared word can give. */
const ONE_WORD = 0.15;
const MAX_HITS = 3;

/** The reporter's newest open tickets, the most similar first. */
export async function openOfReporter(
  past: Past,
  { query, corpus }: Pool,
): Promise<(PastTicket & Omit<Hit, 'isSure'>)[]> {
  const { reporter, tone } = query.digest;
  // A monitor's alerts have one sender, and nothing else in common.
  if (reporter === undefined || tone === 'alert') return [];
  return (await past.tagged(query, [tagOf('reporter', reporter)], NEWEST))
    .filter(
      ({ isResolved, created, digest }) =>
        !isResolved && digest.reporter === reporter && created > query.created - WITHIN,
    )
    .map((ticket) => ({
      ...ticket,
      projectKey: query.projectKey,
      score: corpus.similarity(query.digest, ticket.digest),
    }))
    .sort((a, b) => b.score - a.score || b.created - a.created);
}

/** Those of them that the new ticket names or resembles, or else all of them if it chases an earlier request. */
export async function meantByReporter(past: Past, pool: Pool, masked: MaskedTicket): Promise<Hit[]> {
  const open = await openOfReporter(past, pool);
  if (open.length === 0) return [];
  const text = `${masked.summary}\n${masked.description.slice(0, READ_LENGTH)}`;
  const named = keysIn(text).map(hash);
  const least = TELLS_STATE.test(masked.summary) ? ONE_WORD : Infinity;
  const meant = open.filter(
    ({ score, digest }) =>
      score >= ALIKE ||
      named.includes(digest.key ?? 0) ||
      (pool.corpus.compare(pool.query.digest, digest)?.cosine ?? 0) >= least,
  );
  const hits = meant.length === 0 && FOLLOW_UP.test(text) ? open : meant;
  return hits.slice(0, MAX_HITS).map((ticket) => hitOf(ticket, false));
}
