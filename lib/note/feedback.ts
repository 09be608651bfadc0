// The marks and Jira labels with which an agent rates a note.
import { fold } from '../support/text.js';

/** From best to worst. A useless note is true and saves no time, and a wrong one misleads. */
export const MARKS = ['helpful', 'useless', 'wrong'] as const;
export type Mark = (typeof MARKS)[number];

export const LABELS: Record<Mark, string> = {
  helpful: 'oncall-helpful',
  useless: 'oncall-useless',
  wrong: 'oncall-wrong',
};

/** Of several labels the worst counts, as that is the mark to investigate. */
export function markIn(labels: string[]): Mark | undefined {
  return MARKS.findLast((mark) => labels.map(fold).includes(LABELS[mark]));
}
