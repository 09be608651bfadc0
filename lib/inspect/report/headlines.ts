import { LINE_NAMES } from '../../feedback/lines.js';
import { SECOND } from '../../support/clock.js';
import { duration, plural, share } from '../../support/text.js';
import type { Report } from './report.js';

/** Formats the report's main figures, each as a name, a value and a detail. */
export function headlines(report: Report): [string, string, string][] {
  const { tickets, notes, shadowNotes, timeToNote: time, helpful, useless, wrong, bursts, tokens } = report;
  const number = (count: number): string => count.toLocaleString('en');
  const marked = helpful + useless + wrong;
  const ofMarked = (count: number): string =>
    marked > 0 ? `${share(count, marked)} of ${number(marked)} marked` : 'none marked yet';
  const seconds = (count = 0): string => duration(count * SECOND);
  const lines: [string, string, string][] = [
    ['Tickets', number(tickets), plural(bursts, 'burst')],
    [
      'Notes',
      number(notes),
      `on ${share(notes, tickets)} of them${shadowNotes > 0 ? `; ${number(shadowNotes)} not sent, in shadow mode` : ''}`,
    ],
    time
      ? ['Time to note', seconds(time.medianSeconds), `for half; 95% within ${seconds(time.p95Seconds)}`]
      : ['Time to note', '–', 'no note yet'],
    ['Helpful', number(helpful), ofMarked(helpful)],
    ['Useless', number(useless), ofMarked(useless)],
    ['Wrong', number(wrong), ofMarked(wrong)],
  ];
  if (tokens.tickets > 0)
    lines.push([
      'Model tokens',
      number(tokens.input + tokens.output),
      `${number(tokens.input)} in and ${number(tokens.output)} out, for ${plural(tokens.tickets, 'ticket')}`,
    ]);
  return lines;
}

/** The blamed lines and rules in words, each with the tickets that it was wrong on. */
export function blameList({ worstLines, worstRules }: Report): { count: string; what: string; wrongKeys: string[] }[] {
  return [
    ...worstLines.map(({ line, target, wrong, wrongKeys }) => ({
      count: `${wrong} wrong`,
      what: LINE_NAMES[line] + (target === line ? '' : `: ${target}`),
      wrongKeys,
    })),
    ...worstRules.map(({ scenario, rule, notes, wrong, wrongKeys }) => ({
      count: `${wrong} of ${notes} wrong`,
      what: `${scenario}, ${rule}`,
      wrongKeys,
    })),
  ];
}
