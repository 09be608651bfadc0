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
