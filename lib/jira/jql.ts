import { Temporal } from 'temporal-polyfill';
import { HOUR, MINUTE } from '../support/clock.js';
import { UsageError } from '../support/errors.js';

export function quote(value: string): string {
  return `"${value.replace(/["\\]/g, '\\$&')}"`;
}

/** The operator's extra filter without its ORDER BY, checked so that it cannot escape the brackets it is put in. */
export function cleanFilter(pasted = ''): string {
  // Blank out strings and escapes, so that only syntax is looked at.
  const syntax = pasted.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\\./gs, (text) => '·'.repeat(text.length));
  const end = /\border\s+by\b/i.exec(syntax)?.index;
  let depth = 0;
  for (const character of syntax.slice(0, end)) {
    if (character === '(') depth++;
    if (character === ')') depth--;
    if (depth < 0) break;
  }
  if (depth !== 0 || /["'\\]/.test(syntax.slice(0, end))) {
    throw new UsageError(
      "AUTO_ONCALL_JQL has an unmatched bracket or quote. Try it in Jira's search, and copy it again.",
    );
  }
  return pasted.slice(0, end).trim();
}

/** The local minute in `zone` at `time`. If a clock change makes it ambiguous, the last unambiguous one before. */
function wallClock(time: number, zone: string): Temporal.PlainDateTime {
  let minute = Temporal.Instant.fromEpochMilliseconds(time)
    .toZonedDateTimeISO(zone)
    .toPlainDateTime()
    .round({ smallestUnit: 'minute', roundingMode: 'floor' });
  const isAmbiguous = (): boolean =>
    !minute
      .toZonedDateTime(zone, { disambiguation: 'earlier' })
      .equals(minute.toZonedDateTime(zone, { disambiguation: 'later' }));
  while (isAmbiguous()) minute = minute.subtract({ minutes: 1 });
  return minute;
}

function literalOf(minute: Temporal.PlainDateTime): string {
  return quote(minute.toString({ smallestUnit: 'minute' }).replace('T', ' '));
}

/**
 * A date literal that Jira will read as `time` or earlier. A literal has no offset, and Jira reads it in the account's
 * zone. Taking the earlier of the two wall clocks means that a wrong setting widens the search and never narrows it.
 */
export function dateLiteral(time: number, settingZone: string, accountZone: string | undefined): string {
  // An account that names no usable zone could be anywhere, so take the clock that is furthest behind.
  const zone = accountZone ?? 'Etc/GMT+12';
  let earliest = wallClock(time, zone);
  const bySetting = wallClock(time, settingZone);
  if (Temporal.PlainDateTime.compare(bySetting, earliest) < 0) {
    // The setting's minute may be one that the account's zone repeats or skips.
    earliest = wallClock(bySetting.toZonedDateTime(zone, { disambiguation: 'earlier' }).epochMilliseconds, zone);
  }
  return literalOf(earliest);
}

/** A date literal that Jira will read as later than `time`. */
export function laterDateLiteral(time: number, accountZone: string | undefined): string {
  // An account that names no usable zone could be anywhere, so take the clock that is furthest ahead.
  const zone = accountZone ?? 'Etc/GMT-14';
  // The literal is rounded down, by up to an hour where a clock change repeats one.
  for (let later = time + MINUTE; ; later += HOUR) {
    const minute = wallClock(later, zone);
    if (minute.toZonedDateTime(zone).epochMilliseconds > time) return literalOf(minute);
  }
}

/** The query for one project's tickets that meet every clause, oldest first. */
export function projectQuery(projectKey: string, filter: string, ...clauses: string[]): string {
  const all = [`project = ${quote(projectKey)}`, ...(filter ? [`(${filter})`] : []), ...clauses];
  return `${all.join(' AND ')} ORDER BY created ASC, key ASC`;
}

/** Like `projectQuery` with no filter, but newest first. */
export function newestFirstQuery(projectKey: string, ...clauses: string[]): string {
  return `${[`project = ${quote(projectKey)}`, ...clauses].join(' AND ')} ORDER BY created DESC, key DESC`;
}

/** The query for tickets by id or key. Each must come from Jira or have passed `parseIssueKey`. */
export function namedQuery(idsOrKeys: string[]): string {
  const ids = idsOrKeys.filter((name) => /^\d+$/.test(name));
  const keys = idsOrKeys.filter((name) => !ids.includes(name)).map(quote);
  return [ids.length > 0 && `id in (${ids.join(', ')})`, keys.length > 0 && `key in (${keys.join(', ')})`]
    .filter(Boolean)
    .join(' OR ');
}
