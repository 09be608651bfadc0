// The lines of a note that come from the desk's other tickets.
import { groupBy } from '../support/lists.js';
import { plural } from '../support/text.js';
import { type Block, paragraph, type Span } from './document.js';
import type { Burst, Findings, Recurring, SimilarTicket } from './findings.js';

const DAY = { day: 'numeric', month: 'short', year: 'numeric' } as const;
const TIME = { hour: '2-digit', minute: '2-digit', timeZoneName: 'short' } as const;

function when(time: string, format: Intl.DateTimeFormatOptions, timeZone = 'UTC'): string {
  return new Date(time).toLocaleString('en-GB', { ...format, timeZone });
}

const keyLink = ({ key, url }: { key: string; url: string }): Span => ({ link: key, href: url });
const titleOf = ({ summary }: SimilarTicket): string => (summary ? ` "${summary}"` : '');

function joined(items: Span[][], separator: string): Span[] {
  return items.flatMap((item, index) => (index > 0 ? [separator, ...item] : item));
}

/** A grouping key, so that titles that differ only in a date or time are shown once. */
const titleKey = ({ summary }: SimilarTicket): string =>
  summary.toLowerCase().replace(/\d+(?:[/:-]\d+){1,2}|[\s.!]+/g, '');

function resolutionOf({ resolution, status, resolvedAt }: SimilarTicket, timeZone?: string): string {
  return [resolution ?? status, resolvedAt && when(resolvedAt, DAY, timeZone)].filter(Boolean).join(' ');
}

/** Describes a burst's size, and the usual rate for comparison. */
export function describeBurst(
  { kind, tickets, reporters, since, usualPerHour }: Omit<Burst, 'first'>,
  timeZone?: string,
): string {
  const what = kind === 'alike' ? 'similar tickets' : 'tickets';
  const size =
    kind === 'storm' && reporters === 1
      ? `${tickets} alerts from one sender`
      : `${tickets} ${what} from ${plural(reporters, 'reporter')}`;
  const rate = usualPerHour !== undefined && (usualPerHour < 1 ? 'under 1' : `about ${Math.round(usualPerHour)}`);
  return `${size} since ${when(since, TIME, timeZone)}${rate ? `, where ${rate} an hour is usual` : ''}.`;
}

export function burstLine({ burst }: Findings, timeZone?: string): Block[] {
  if (!burst) return [];
  const { first } = burst;
  const firstTicket = first ? [' First: ', keyLink(first), first.resolved ? ' (resolved).' : ' (open).'] : [];
  return [paragraph({ strong: 'Burst:' }, ` ${describeBurst(burst, timeZone)}`, ...firstTicket)];
}

function keysAfter(words: string, tickets: SimilarTicket[]): Span[] {
  return tickets.length > 0
    ? [
        words,
        ...joined(
          tickets.map((ticket) => [keyLink(ticket)]),
          ', ',
        ),
      ]
    : [];
}

/** Returns one line per distinct quoted fix. The other resolved tickets follow the last line, by key only. */
export function fixLines({ similar }: Findings, timeZone?: string): Block[] {
  const quoted = similar.filter(({ lastAgentComment }) => lastAgentComment);
  const shown = groupBy(quoted, ({ lastAgentComment = '' }) => lastAgentComment).map(([past]) => past);
  const others = similar.filter((past) => past.resolved && !past.project && !shown.includes(past));
  return shown.map((past) =>
    paragraph(
      { strong: 'Similar, resolved:' },
      ' ',
      keyLink(past),
      `${titleOf(past)}, ${resolutionOf(past, timeZone)}. Staff wrote: "${past.lastAgentComment}"`,
      ...(past === shown.at(-1) ? keysAfter(' See also ', others) : []),
    ),
  );
}

function ticketsLine(label: string, tickets: SimilarTicket[], ending: (ticket: SimilarTicket) => string): Block[] {
  const items = groupBy(tickets, (ticket) => titleKey(ticket) || ticket.key).map(([past, ...others]): Span[] => [
    keyLink(past),
    titleOf(past) + ending(past),
    ...keysAfter(', and likewise ', others),
  ]);
  return items.length > 0 ? [paragraph({ strong: `${label}:` }, ' ', ...joined(items, ' · '))] : [];
}

export function reporterLine({ fromReporter = [] }: Findings): Block[] {
  return ticketsLine('Same reporter, still open', fromReporter, () => '');
}

export function clearsLine({ clears }: Findings): Block[] {
  return ticketsLine('All-clear for', clears ? [clears] : [], ({ resolved }) =>
    resolved ? ', resolved' : ', still open',
  );
}

export function openLine({ similar, fromReporter = [] }: Findings): Block[] {
  const isNamed = ({ key }: SimilarTicket): boolean => fromReporter.some((other) => other.key === key);
  const open = similar.filter((past) => !past.resolved && !past.project && !isNamed(past));
  return ticketsLine('Similar, still open', open, () => '');
}

/** One line for each other project that has a sure ticket. */
export function projectLines({ similar }: Findings, timeZone?: string): Block[] {
  const elsewhere = similar.filter(({ project }) => project);
  return groupBy(elsewhere, ({ project = '' }) => project).flatMap((tickets) =>
    ticketsLine(`Known in ${tickets[0].project}`, tickets, (past) => `, ${resolutionOf(past, timeZone)}`),
  );
}

export function relatedLine({ related = [] }: Findings): Block[] {
  return ticketsLine('Perhaps related', related, ({ project, resolution, status }) =>
    project ? `, ${resolution ?? status}` : '',
  );
}

/** A search finds no more resolved tickets than this, so there may have been others. */
const FULL_POOL = 30;
const ORDINALS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };
const ordinalRules = new Intl.PluralRules('en', { type: 'ordinal' });

function lastSpans({ daysAgo, isSameReporter, hasFix, ...ticket }: NonNullable<Recurring['last']>): Span[] {
  const time = daysAgo === 0 ? 'under a day' : plural(daysAgo, 'day');
  const ending = isSameReporter
    ? `for this same reporter${hasFix ? ', so that fix did not hold' : ''}.`
    : 'for another reporter.';
  return [` Last resolved ${time} ago in `, keyLink(ticket), `, ${ending}`];
}

export function recurringLine({ recurring }: Findings): Block[] {
  if (!recurring) return [];
  const { times, days, last } = recurring;
  const count = ` ${times >= FULL_POOL ? 'at least ' : ''}the ${times}${ORDINALS[ordinalRules.select(times)] ?? 'th'} time in ${days} days.`;
  return [paragraph({ strong: 'Recurring:' }, count, ...(last ? lastSpans(last) : []))];
}

/** Lists the resolved tickets, but only if none has a fix to quote. */
export function resolvedLine({ similar }: Findings, timeZone?: string): Block[] {
  if (similar.some(({ lastAgentComment }) => lastAgentComment)) return [];
  return ticketsLine(
    'Similar, resolved',
    similar.filter(({ resolved, project }) => resolved && !project),
    (past) => `, ${resolutionOf(past, timeZone)}`,
  );
}

export function teamLine({ suggestedTeam, teamVotes }: Findings): Block[] {
  if (!suggestedTeam || !teamVotes) return [];
  const { votes, of } = teamVotes;
  if (votes === 1) return [paragraph({ strong: `Perhaps for ${suggestedTeam}:` }, ' one similar ticket went there.')];
  return [paragraph({ strong: `Usually goes to ${suggestedTeam}:` }, ` ${votes} of the ${of} most similar tickets.`)];
}
