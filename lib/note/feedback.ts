// The marks and Jira labels with which an agent rates a note.
import { fold } from '../support/text.js';

export const MARKS = ['helpful', 'wrong'] as const;
export type Mark = (typeof MARKS)[number];

export const LABELS: Record<Mark, string> = { helpful: 'oncall-helpful', wrong: 'oncall-wrong' };

/** A ticket with both labels counts as wrong, as that is the mark to investigate. */
export function markIn(labels: string[]): Mark | undefined {
  return MARKS.findLast((mark) => labels.map(fold).includes(LABELS[mark]));
}
