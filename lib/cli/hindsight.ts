import type { Hindsight } from '../feedback/hindsight.js';
import { hindsightSentence, rowsByLine, rowsByWeek } from '../feedback/wording.js';
import { table } from './output.js';

/** A longer table of weeks is left to --json. */
const WEEKS_SHOWN = 13;

export function hindsightText(hindsight: Hindsight): string {
  const newest = { ...hindsight, weeks: hindsight.weeks.slice(-WEEKS_SHOWN) };
  const tables = [rowsByWeek(newest), rowsByLine(hindsight)].filter(({ length }) => length > 1);
  return [hindsightSentence(hindsight), ...tables.map((rows) => table(rows))].join('\n\n');
}
