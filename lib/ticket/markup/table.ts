import { exactPattern } from '../../language/match.js';
import { PASSWORD } from '../secrets/credential-words.js';

export interface Cell {
  text: string;
  isHeading: boolean;
}

/** The second heading of a table whose first column holds the real headings. */
const JUST_A_VALUE = exactPattern(({ forms }) => forms.valueHeading);
/** Headings that people type into ordinary cells. */
const TYPED_HEADING = new RegExp(
  String.raw`^[\p{L} /-]{0,20}(?:\bid|${PASSWORD}|pin|token|key|secret|code|status)$`,
  'iu',
);

/** A heading is repeated for every row, so a long one would multiply the text. */
const MAX_HEADING = 40;

function hasHeadingRow([first = [], ...others]: Cell[][]): boolean {
  if (others.length === 0 || first.length === 0) return false;
  if (first.every(({ isHeading }) => isHeading)) return true;
  if (first.some(({ text }) => /\d/.test(text))) return false;
  // Labels down the first column have none of their values below them.
  const isOverValues = others.every(([cell]) => /\d/.test(cell?.text ?? ''));
  return first.slice(isOverValues ? 0 : 1).some(({ text }) => TYPED_HEADING.test(text));
}

/** A row with no headings above it: its first cell names the others. */
function labelledRow(row: Cell[]): string {
  const [label, ...values] = row.map(({ text }) => text).filter(Boolean);
  if (values.length === 0) return label ?? '';
  return `${label?.replace(/[:：]$/, '')}: ${values.join(' | ')}`;
}

/** A line for each cell, as "heading: value", so that whatever reads the text finds the two together. */
export function tableText(rows: Cell[][]): string {
  if (!hasHeadingRow(rows)) return rows.map(labelledRow).join('\n');
  const [headings = [], ...body] = rows;
  if (headings.length === 2 && JUST_A_VALUE.test(headings[1]?.text ?? '')) return body.map(labelledRow).join('\n');

  const cellLine = ({ text }: Cell, column: number): string[] => {
    const heading = headings[column]?.text.slice(0, MAX_HEADING).replace(/[:：]$/, '');
    if (!text) return [];
    return [heading ? `${heading}: ${text}` : text];
  };
  return body.flatMap((row) => row.flatMap(cellLine)).join('\n');
}
