// An export spells its dates as the site's settings do, in the language of whoever made it, or as a spreadsheet saved them.

import { anyText } from '../language/match.js';
import { LANGUAGES } from '../language/registry.js';
import { pattern } from '../ticket/patterns.js';

/** `Intl` has the months' names, so dates are read in more languages than we have files for. */
const LOCALES = new Set([...LANGUAGES.map(({ tag }) => tag), 'it', 'ru']);

/** The months' numbers, from 1 to 12, by each name and abbreviation. */
const MONTHS = new Map(LANGUAGES.flatMap(({ jiraExport }) => Object.entries(jiraExport.months ?? {})));
for (const language of LOCALES) {
  for (const month of ['long', 'short'] as const) {
    const format = new Intl.DateTimeFormat(language, { month });
    for (let index = 0; index < 12; index++) {
      MONTHS.set(
        format
          .format(new Date(2001, index, 15))
          .toLowerCase()
          .replace('.', ''),
        index + 1,
      );
    }
  }
}

const WITH_ZONE = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]* ?(?:Z|[+-]\d\d:?\d\d)$/;
const TIME = /T?(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?/;
const MORNING = pattern`${anyText(({ jiraExport }) => jiraExport.morning)}`;
const AFTERNOON = pattern`${anyText(({ jiraExport }) => jiraExport.afternoon)}`;

/** Day, month and year in the order in which they are written. A month's name is its number, negated. */
function partsOf(text: string): number[] {
  const words =
    text
      .replace(TIME, ' ')
      .toLowerCase()
      .match(/\d+月(?=[/ -]\d\d\b)|\d+|[\p{sc=Latin}\p{sc=Cyrillic}]+|[一二三四五六七八九十]+月/gu) ?? [];
  return words.flatMap((word) => (/^\d+$/.test(word) ? Number(word) : -(MONTHS.get(word) ?? 0) || []));
}

/** How a date such as 03/04/05 is to be read. */
export type Order = 'dmy' | 'mdy' | 'ymd';

/** The one that reads the most of these dates, and then puts them closest together. A wrong one scatters them. */
export function orderOf(texts: string[]): Order {
  const hasMeridiem = texts.some((text) => MORNING.test(text) || AFTERNOON.test(text));
  const likeliestFirst: Order[] = hasMeridiem ? ['mdy', 'dmy', 'ymd'] : ['dmy', 'mdy', 'ymd'];
  const readings = likeliestFirst.map((order) => {
    const times = texts.flatMap((text) => parseDate(text, order) ?? []).sort((a, b) => a - b);
    return { order, read: times.length, span: (times.at(-1) ?? 0) - (times[0] ?? 0) };
  });
  return readings.sort((a, b) => b.read - a.read || a.span - b.span)[0]?.order ?? 'dmy';
}

function yearMonthDay([first = 0, second = 0, third = 0]: number[], order: Order): [number, number, number] {
  const inFull = (year: number): number => (year < 100 ? 2000 + year : year);
  const isAllNumbers = first > 0 && second > 0;
  if (first > 31 || (order === 'ymd' && isAllNumbers && third <= 31)) return [inFull(first), Math.abs(second), third];
  const isMonthFirst = first < 0 || (isAllNumbers && order === 'mdy');
  return isMonthFirst ? [inFull(third), Math.abs(first), second] : [inFull(third), Math.abs(second), first];
}

/** Returns undefined if the text is not a date. An export names no zone as a rule, so it is read in this machine's. */
export function parseDate(text: string, order: Order): number | undefined {
  if (WITH_ZONE.test(text)) return Date.parse(text.replace(/ (?=[Z+-])/, '')) || undefined;
  const parts = partsOf(text);
  if (parts.length !== 3) return undefined;
  const [year, month, day] = yearMonthDay(parts, order);
  const [hour = 0, minute = 0, second = 0] =
    TIME.exec(text)
      ?.slice(1)
      .map((part) => Number(part ?? 0)) ?? [];
  const ofDay = AFTERNOON.test(text) ? (hour % 12) + 12 : MORNING.test(text) ? hour % 12 : hour;
  const date = new Date(year, month - 1, day, ofDay, minute, second);
  return date.getMonth() === month - 1 && date.getDate() === day ? date.getTime() : undefined;
}
