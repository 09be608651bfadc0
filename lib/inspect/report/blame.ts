// Which lines made notes wrong.
import { type Line, linesBeforeFeedback } from '../../feedback/lines.js';
import { type Feedback, verdictOf } from '../../feedback/store.js';
import { groupBy } from '../../support/lists.js';

export const MAX_BLAMED = 5;

export interface WorstLine {
  line: Line['kind'];
  /** The ticket or article that the line linked. For any other line, its kind. */
  target: string;
  wrong: number;
  wrongKeys: string[];
}

/**
 * The lines that were struck from a note. If it was only marked wrong, its first link or other claim, which is what a
 * reader judges it by. A note whose findings are not stored is blamed on its scenario.
 */
export function blamedLines(feedback?: Feedback): Line[] {
  const struck = feedback?.corrections.filter(({ kind }) => kind === 'struck') ?? [];
  if (struck.length > 0 || verdictOf(feedback) !== 'wrong')
    return struck.map(({ line, target }) => ({ kind: line, target }));
  const lines = feedback?.findings ? linesBeforeFeedback(feedback.findings) : [];
  const scenario: Line = { kind: 'scenario', target: 'scenario' };
  // "Perhaps related" and a team's votes claim less than a step does.
  const claims = lines.filter(({ kind }) => kind !== 'related' && kind !== 'team');
  return [claims[0] ?? lines[0] ?? scenario];
}

/** The scenarios' lines are left out, since those are blamed by rule. */
export function worstLines(notes: { key: string; blamed: Line[] }[]): WorstLine[] {
  const blamed = notes.flatMap(({ key, blamed }) => blamed.map((line) => ({ ...line, key })));
  return groupBy(
    blamed.filter(({ kind }) => kind !== 'scenario'),
    ({ target }) => target,
  )
    .map((some) => ({
      line: some[0].kind,
      target: some[0].target,
      wrong: some.length,
      wrongKeys: some.map(({ key }) => key).slice(-MAX_BLAMED),
    }))
    .sort((a, b) => b.wrong - a.wrong)
    .slice(0, MAX_BLAMED);
}
