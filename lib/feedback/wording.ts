// Hindsight in words, for the report, the dashboard and the backtest alike.
import { plural, share } from '../support/text.js';
import type { Hindsight } from './hindsight.js';
import { LINE_NAMES } from './lines.js';

/** A table whose first row has the headings. */
export type Rows = (string | number)[][];

const part = (count: number, of: number): string => (of > 0 ? `${count} of ${of} (${share(count, of)})` : '–');

export function hindsightSentence({ resolved, told, helped }: Hindsight): string {
  if (resolved === 0) return 'None of these tickets is resolved yet, so there is nothing to compare the notes with.';
  return (
    `The note showed what staff went on to cite or do on ${helped} of ${plural(resolved, 'resolved ticket')} (${share(helped, resolved)}). ` +
    `Staff wrote down a fix or cited something on ${told}, and only those can bear a note out.`
  );
}

export function rowsByWeek({ weeks }: Hindsight): Rows {
  const rows = weeks.map(({ week, resolved, helped, teamSuggested, teamRight }) => [
    week,
    part(helped, resolved),
    part(teamRight, teamSuggested),
  ]);
  return [['Week of', 'Helped', 'Team right'], ...rows];
}

export function rowsByLine({ lines }: Hindsight): Rows {
  const rows = lines.map(({ line, shown, right, cited }) => [
    LINE_NAMES[line],
    part(right, shown),
    line === 'team' ? '–' : cited,
  ]);
  return [['Line', 'Borne out', 'Cited'], ...rows];
}

/** Two runs over the same tickets, side by side. */
export function rowsCompared(before: Hindsight, after: Hindsight): Rows {
  const kinds = [...new Set([...before.lines, ...after.lines].map(({ line }) => line))];
  const ofLine = (kind: string, { lines }: Hindsight): string => {
    const { right = 0, shown = 0 } = lines.find(({ line }) => line === kind) ?? {};
    return part(right, shown);
  };
  return [
    ['Borne out', 'Before', 'After'],
    ['Tickets helped', ...[before, after].map(({ helped, resolved }) => part(helped, resolved))],
    ...kinds.map((kind) => [LINE_NAMES[kind], ofLine(kind, before), ofLine(kind, after)]),
  ];
}

/** Better means more lines borne out and no more that were not, or the same with fewer of those. */
export function verdictOn(before: Hindsight, after: Hindsight): string {
  const total = ({ lines }: Hindsight, count: 'shown' | 'right'): number =>
    lines.reduce((sum, line) => sum + line[count], 0);
  const right = total(after, 'right') - total(before, 'right');
  const unproven = total(after, 'shown') - total(before, 'shown') - right;
  if (right === 0 && unproven === 0) return 'In hindsight it is neither better nor worse.';
  const isBetter = right >= 0 && unproven <= 0;
  const word = isBetter ? 'better' : right <= 0 && unproven >= 0 ? 'worse' : 'a trade';
  const change = (count: number): string => `${Math.abs(count)} ${count < 0 ? 'fewer' : 'more'}`;
  return `In hindsight it is ${word}: ${change(right)} lines are borne out, and ${change(unproven)} are not.`;
}
