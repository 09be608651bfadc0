// A recurring problem in words, for the terminal and the dashboard alike.
import { HOUR } from '../../support/clock.js';
import { duration, plural } from '../../support/text.js';
import type { Problem, Problems } from './problems.js';

export function introduction({ days, tickets, problems }: Problems): string {
  const period = `${plural(tickets, 'ticket')} of the last ${plural(days, 'day')}`;
  if (tickets === 0)
    return `The history has no ticket of the last ${plural(days, 'day')}. It is loaded by \`auto-oncall history\`.`;
  if (problems.length === 0) return `No problem has come back three times in the ${period}.`;
  const count = problems.reduce((sum, problem) => sum + problem.count, 0);
  return `${plural(problems.length, 'problem')} made up ${count.toLocaleString('en')} of the ${period}.`;
}

/** A difference within twice the noise of the count is no trend. */
function trendOf({ count, trend: { earlier, later } }: Problem): string {
  const word =
    Math.abs(later - earlier) < 2 * Math.sqrt(count) ? 'no clear trend' : later > earlier ? 'rising' : 'falling';
  return `${word} (${earlier} in the first half, ${later} in the second)`;
}

export function figuresOf(problem: Problem): string {
  const { count, hours, team } = problem;
  const time =
    hours && `Open for ${duration(hours.total * HOUR)} in all, typically ${duration(hours.median * HOUR)} each.`;
  return [`${plural(count, 'ticket')}, ${trendOf(problem)}.`, time, team && `Mostly resolved by ${team}.`]
    .filter(Boolean)
    .join(' ');
}

export const NO_FIX = 'No fix is written down on its typical tickets.';
export const NO_ARTICLE = 'No article covers it.';
