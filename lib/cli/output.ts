import { widthOf } from '../support/text.js';

export interface OutputOptions {
  json?: boolean;
}

/** A command's result goes to standard output: as JSON for programs, or as `text` for people. */
export function print({ json }: OutputOptions, data: unknown, text: string): void {
  console.log(json ? JSON.stringify(data, null, 2) : text);
}

export function table(rows: (string | number)[][], margin = '  '): string {
  const cells = rows.map((row) => row.map(String));
  const widest = (column: number): number => cells.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), 0);
  const widths = cells[0]?.map((_, column) => widest(column)) ?? [];
  return cells
    .map(
      (row) =>
        margin +
        row
          .map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell)))
          .join('  ')
          .trimEnd(),
    )
    .join('\n');
}

/** Breaks lines at spaces. A word that is wider than `width`, such as an address, is broken too. */
export function wrap(text: string, width: number): string[] {
  return text.split('\n').flatMap((line) => {
    const rows = [''];
    for (const piece of line.split(/(?<= )/).flatMap((word) => (widthOf(word) > width ? [...word] : word))) {
      if (widthOf(rows.at(-1) + piece.trimEnd()) > width) rows.push('');
      rows[rows.length - 1] += piece;
    }
    return rows.map((row) => row.trimEnd());
  });
}

const WIDTH_OF_PIPE = 160;

/** Two texts in columns that fill the terminal. */
export function sideBySide(left: string, right: string): string {
  const width = Math.floor(((process.stdout.columns || WIDTH_OF_PIPE) - 7) / 2);
  const [lefts, rights] = [wrap(left, width), wrap(right, width)];
  const length = Math.max(lefts.length, rights.length);
  return table(Array.from({ length }, (_, row) => [lefts[row] ?? '', `│ ${rights[row] ?? ''}`]));
}

export function indent(text: string, margin = '  '): string {
  return text.replace(/^/gm, margin);
}

const BAR_WIDTH = 20;

/** Shows a line that overwrites itself, on a terminal only, with a bar for `share` if given. Empty text clears it. */
export function showProgress(text: string, share?: number): void {
  const bar =
    share === undefined ? '' : `[${'#'.repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH, '.')}] ${Math.floor(share * 100)}% `;
  if (process.stderr.isTTY) process.stderr.write(`\r\u001B[K${bar}${text}`);
}
