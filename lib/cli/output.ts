export interface OutputOptions {
  json?: boolean;
}

/** A command's result goes to standard output: as JSON for programs, or as `text` for people. */
export function print({ json }: OutputOptions, data: unknown, text: string): void {
  console.log(json ? JSON.stringify(data, null, 2) : text);
}

/** A Chinese character takes two columns of a terminal. */
function width(text: string): number {
  return text.length + (text.match(/[\u2E80-\uD7AF\uFF01-\uFF60]/g)?.length ?? 0);
}

export function table(rows: (string | number)[][], margin = '  '): string {
  const cells = rows.map((row) => row.map(String));
  const widest = (column: number): number => cells.reduce((most, row) => Math.max(most, width(row[column] ?? '')), 0);
  const widths = cells[0]?.map((_, column) => widest(column)) ?? [];
  return cells
    .map(
      (row) =>
        margin +
        row
          .map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - width(cell)))
          .join('  ')
          .trimEnd(),
    )
    .join('\n');
}

export function indent(text: string, margin = '  '): string {
  return text.replace(/^/gm, margin);
}

/** One line that overwrites itself, on a terminal only. Empty text clears it. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\u001B[K${text}`);
}
