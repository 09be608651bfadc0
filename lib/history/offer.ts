// The wide pool as an analyser gets it: rechecked, masked, and cut to what a small context holds.

import type { PoolEntry, Reference } from '../note/advice.js';
import { type Findings, linkedTickets } from '../note/findings.js';
import { mayQuote } from '../policy/gates.js';
import { HOUR } from '../support/clock.js';
import { nextTurn } from '../support/event-loop.js';
import { interleave } from '../support/lists.js';
import { type Reading, readTicket } from '../ticket/read.js';
import type { SearchDeps } from './deps.js';
import { maskForNote, repliesOf, titleOf } from './describe.js';
import { type Confirmed, Recheck } from './recheck.js';
import { openOfReporter } from './reporter.js';
import type { Pool } from './search/pool.js';
import { hash } from './terms.js';

/** The most tickets of each kind. One request to Jira rechecks up to 50. */
const LIMITS = { resolved: 32, similarOpen: 4, fromReporter: 3, lastHour: 4, elsewhere: 4 };
/** In characters, of which about four make a token. */
const LENGTHS = { pool: 13_000, replies: 520 };

export interface Offer {
  entry: PoolEntry;
  reference: Reference;
}

type Wanted = Omit<Extract<Reference, { id: string }>, 'key' | 'kind'> & { isOfReporter?: boolean };

/** `pools` are the searches by the ticket's own words and by the analyser's. Each kind's likeliest come first. */
async function wantedTickets({ past }: SearchDeps, pools: [Pool, ...Pool[]], shown: Set<number>): Promise<Wanted[]> {
  const [{ query }] = pools;
  const ranked = interleave(
    pools.map(({ candidates }) =>
      candidates.filter(({ relevance }) => relevance > 0).sort((a, b) => b.chance - a.chance),
    ),
    ({ id }) => id,
  ).sort((a, b) => Number(shown.has(b.digest.key ?? 0)) - Number(shown.has(a.digest.key ?? 0)));
  const own = ranked.filter(({ projectKey }) => projectKey === query.projectKey);
  const lastHour = (await past.newest(query, LIMITS.lastHour)).filter(({ created }) => created > query.created - HOUR);
  const fromReporter = (await openOfReporter(past, pools[0])).slice(0, LIMITS.fromReporter);
  const kinds: Wanted[][] = [
    own.filter(({ isResolved }) => isResolved).slice(0, LIMITS.resolved),
    fromReporter,
    own.filter(({ isResolved }) => !isResolved).slice(0, LIMITS.similarOpen),
    ranked.filter((one) => !own.includes(one)).slice(0, LIMITS.elsewhere),
    lastHour.map(({ id }) => ({ id, projectKey: query.projectKey, score: 0 })),
  ];
  return interleave(kinds, ({ id }) => id).map((one) => ({
    ...one,
    isOfReporter: fromReporter.some(({ id }) => id === one.id),
  }));
}

/** Returns undefined if the policy forbids quoting the ticket. */
async function offerOf(
  deps: SearchDeps,
  { ticket, masked }: Reading,
  hit: Confirmed<Wanted>,
): Promise<Offer | undefined> {
  const { ticket: past, id, projectKey, score, isOfReporter } = hit;
  await nextTurn();
  const theirs = deps.maskedOf?.(id) ?? readTicket(past);
  if (!mayQuote(deps.policy, theirs)) return undefined;
  const mask = maskForNote(masked, { ticket: past, masked: theirs });

  const ownKind = past.done ? 'resolved' : isOfReporter ? 'open, same reporter' : 'open';
  const kind = projectKey === ticket.projectKey ? ownKind : 'other project';
  const { staff } = await deps.past.stats(ticket.projectKey);
  const replies = kind === 'resolved' ? repliesOf(past, staff, mask, LENGTHS.replies) : undefined;
  return {
    entry: { key: past.key, kind, title: titleOf(past, mask), replies },
    reference: { key: past.key, kind, id, projectKey, score, sentences: replies?.map(hash) },
  };
}

/** Returns the past tickets to show the analyser, or none if the policy forbids quoting on this ticket. */
export async function offerTickets(
  deps: SearchDeps,
  reading: Reading,
  pools: [Pool, ...Pool[]],
  findings: Findings,
): Promise<Offer[]> {
  if (!mayQuote(deps.policy, reading.masked)) return [];
  const wanted = await wantedTickets(deps, pools, new Set(linkedTickets(findings).map(({ key }) => hash(key))));
  const recheck = await Recheck.of(deps.jira, wanted);
  const offers: Offer[] = [];
  let length = 0;
  for (const one of wanted) {
    const [hit] = await recheck.take([one], 1);
    const offer = hit && (await offerOf(deps, reading, hit));
    if (!offer) continue;
    length += JSON.stringify(offer.entry).length;
    if (length > LENGTHS.pool) break;
    offers.push(offer);
  }
  await deps.past.checkLater(recheck.unfit);
  return offers;
}
