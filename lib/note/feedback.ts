// How an agent says what a note was worth.
import { fold } from '../support/text.js';

export const MARKS = ['helpful', 'wrong'] as const;
export type Mark = (typeof MARKS)[number];

export const LABELS: Record<Mark, string> = { helpful: 'oncall-helpful', wrong: 'oncall-wrong' };

/** With both labels it counts as wrong, which is the one to look into. */
export function markIn(labels: string[]): Mark | undefined {
  return MARKS.findLast((mark) => labels.map(fold).includes(LABELS[mark]));
}
