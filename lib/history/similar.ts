// What the desk's past has to say of a ticket. `choose` picks from the pool, and `show` has Jira confirm the picks.

import { JiraRefused, JiraUnavailable } from '../jira/errors.js';
import type { Findings, SimilarTicket } from '../note/findings.js';
import { teamFieldsOf } from '../policy/schema.js';
import { DAY } from '../support/clock.js';
import { mayClear } from '../ticket/all-clear.js';
import type { Reading } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import { clearedBy } from './all-clear.js';
import type { SearchDeps } from './deps.js';
import { describe } from './describe.js';
import type { CountedBurst } from './past.js';
import { type Confirmed, Recheck } from './recheck.js';
import { type Repeats, repeatsOf } from './recurring.js';
import { meantByReporter } from './reporter.js';
import type { Pool } from './search/pool.js';
import { type Hit, type Shortlist, shortlistOf, sureTest } from './search/shortlist.js';
import { suggestTeam } from './team.js';
import { thresholdOf } from './threshold.js';

/** The most tickets that a note links. Resolved tickets of other projects count as resolved too. */
export const MAX_SHOWN = { resolved: 3, open: 3, elsewhere: 2, fromReporter: 2 };

export type FromHistory = Pick<
  Findings,
  | 'similar'
  | 'related'
  | 'fromReporter'
  | 'clears'
  | 'recurring'
  | 'burst'
  | 'suggestedTeam'
  | 'teamVotes'
  | 'isTeamSure'
>;

export interface SearchOptions {
  /** If Jira cannot recheck the hits now, return none rather than wait. */
  mayGoWithout?: boolean;
  /** Whether a poll has seen the ticket, and so has already assigned it to any burst. */
  isPolled?: boolean;
}

export interface Choice extends Shortlist {
  fromReporter: Hit[];
  /** The alerts that this ticket may be the all-clear of. */
  clears: Hit[];
  repeats?: Repeats;
  burst?: CountedBurst;
  team: Pick<Findings, 'suggestedTeam' | 'teamVotes' | 'isTeamSure'>;
}

/** Makes no request to Jira. */
export async function choose(
  { past, policy }: Pick<SearchDeps, 'past' | 'policy'>,
  { ticket, masked }: Reading,
  pool: Pool,
  { isPolled = false }: SearchOptions = {},
): Promise<Choice> {
  if (pool.query.digest.tone === 'all-clear')
    return {
      resolved: [],
      open: [],
      elsewhere: [],
      fromReporter: [],
      clears: clearedBy(pool, masked),
      team: {},
    };
  const calibration = await past.calibration(ticket.projectKey, teamFieldsOf(policy));
  const shortlist = shortlistOf(pool, policy, calibration);
  const repeats = repeatsOf(pool, await past.stats(ticket.projectKey), sureTest(policy, calibration));
  // The Recurring line names the last resolved ticket, so that one takes the last slot unless it is shown already.
  if (repeats && !shortlist.resolved.slice(0, MAX_SHOWN.resolved).some(({ id }) => id === repeats.last.id))
    shortlist.resolved = shortlist.resolved
      .filter(({ id }) => id !== repeats.last.id)
      .toSpliced(MAX_SHOWN.resolved - 1, 0, repeats.last);
  return {
    ...shortlist,
    clears: [],
    repeats,
    fromReporter: await meantByReporter(past, pool, masked),
    burst: await past.burstOf({ ...pool.query, key: ticket.key }, { threshold: thresholdOf(policy), isPolled }),
    team: suggestTeam(ticket, pool, calibration),
  };
}

interface Shown {
  hits: Confirmed<Hit>[];
  fromReporter: Confirmed<Hit>[];
  clears: Confirmed<Hit>[];
  /** The first ticket of the burst, if it may be named. */
  first?: Ticket;
}

async function confirm({ jira, past }: SearchDeps, ticket: Ticket, choice: Choice): Promise<Shown> {
  const { resolved, open, elsewhere, fromReporter, clears, burst } = choice;
  const hasOtherFirst = burst?.isFirstKept && burst.first.id !== ticket.id;
  const first = hasOtherFirst ? [{ id: burst.first.id, projectKey: ticket.projectKey }] : [];
  const recheck = await Recheck.of(jira, [...resolved, ...open, ...elsewhere, ...fromReporter, ...clears, ...first]);

  // A ticket may have been resolved or reopened since it was stored.
  const own = [...open, ...resolved].sort((a, b) => Number(b.isSure) - Number(a.isSure));
  const others = await recheck.take(elsewhere, MAX_SHOWN.elsewhere);
  const done = [
    ...(await recheck.take(own, MAX_SHOWN.resolved, (one) => one.done)),
    ...others.filter((hit) => hit.ticket.done),
  ];
  const hits = [
    ...done.sort((a, b) => Number(b.isSure) - Number(a.isSure)).slice(0, MAX_SHOWN.resolved),
    ...(await recheck.take(
      own.filter(({ isSure }) => isSure),
      MAX_SHOWN.open,
      (one) => !one.done,
    )),
    ...others.filter((hit) => !hit.ticket.done),
  ];
  const shown = {
    hits,
    fromReporter: await recheck.take(fromReporter, MAX_SHOWN.fromReporter, (one) => !one.done),
    clears: await recheck.take(clears, 1, (alert) => mayClear(ticket, alert)),
    first: (await recheck.take(first, 1))[0]?.ticket,
  };
  await past.checkLater(recheck.unfit);
  return shown;
}

/** Like `confirm`, but goes without the hits if Jira refuses the recheck, or fails and `mayGoWithout`. */
async function confirmIfPossible(
  deps: SearchDeps,
  ticket: Ticket,
  choice: Choice,
  mayGoWithout = false,
): Promise<Shown> {
  try {
    return await confirm(deps, ticket, choice);
  } catch (error) {
    const isFailing = error instanceof JiraUnavailable && error.code === 'jira_unavailable';
    if (!(error instanceof JiraRefused || (isFailing && mayGoWithout))) throw error;
    // Jira may refuse a whole query for one deleted ticket, which it then names.
    const named = new Set(error instanceof JiraRefused ? error.message.match(/\d+/g) : []);
    const { resolved, open, elsewhere, fromReporter, clears } = choice;
    const ids = [...resolved, ...open, ...elsewhere, ...fromReporter, ...clears].map(({ id }) => id);
    await deps.past.checkLater([...new Set(ids)].filter((id) => named.has(id)));
    deps.log.warn(`The note has no similar tickets, because they could not be rechecked. ${error.message}`);
    return { hits: [], fromReporter: [], clears: [] };
  }
}

function burstFound({ jira }: SearchDeps, ticket: Ticket, burst: CountedBurst, other?: Ticket): Findings['burst'] {
  const { kind, tickets, reporters, usualPerHour } = burst;
  const since = new Date(burst.first.created).toISOString();
  const first = burst.first.id === ticket.id ? ticket : other;
  const named = first && { key: first.key, url: jira.link(first.key), createdAt: since, resolved: first.done };
  return { kind, tickets, reporters, usualPerHour, since, first: named };
}

function recurringFound(
  { jira }: SearchDeps,
  ticket: Ticket,
  { times, days, last }: Repeats,
  { hits }: Shown,
): Findings['recurring'] {
  // Omit the Recurring line unless the ticket that it links passed the recheck.
  const { key, resolvedAt = ticket.created } = hits.find(({ id }) => id === last.id)?.ticket ?? {};
  if (!key) return undefined;
  const daysAgo = Math.max(0, Math.floor((ticket.created - resolvedAt) / DAY));
  const { isSameReporter, tellsFix } = last;
  return { times, days, last: { key, url: jira.link(key), daysAgo, isSameReporter, hasFix: tellsFix } };
}

export async function show(
  deps: SearchDeps,
  reading: Reading,
  choice: Choice,
  { mayGoWithout }: SearchOptions = {},
): Promise<FromHistory> {
  const { ticket } = reading;
  const { repeats, burst, team } = choice;
  const shown = await confirmIfPossible(deps, ticket, choice, mayGoWithout);
  const described = (hits: Confirmed<Hit>[]): Promise<SimilarTicket[]> =>
    Promise.all(hits.map((hit) => describe(deps, reading, hit)));
  return {
    similar: await described(shown.hits.filter(({ isSure }) => isSure)),
    related: await described(shown.hits.filter(({ isSure }) => !isSure)),
    fromReporter: await described(shown.fromReporter),
    clears: (await described(shown.clears))[0],
    recurring: repeats && recurringFound(deps, ticket, repeats, shown),
    burst: burst && burstFound(deps, ticket, burst, shown.first),
    ...team,
  };
}
