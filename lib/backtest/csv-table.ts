// Jira's CSV export as rows. A field with several values has a column for each, all of one name.

import { statSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import type { ExportColumn } from '../language/language.js';
import { anyText } from '../language/match.js';
import { LANGUAGES } from '../language/registry.js';
import { messageOf, UsageError } from '../support/errors.js';
import { readText } from '../support/files.js';
import { cut, fold, withoutAccents } from '../support/text.js';
import { pattern } from '../ticket/patterns.js';

const MAX_MB = 200;
/** Jira offers all four. */
const DELIMITERS = [',', ';', '\t', '|'];

export type Column = ExportColumn;

/** An export may have a title above its header. */
const MAX_TITLE_ROWS = 20;

const bare = (heading: string): string => withoutAccents(fold(heading)).replace(/ ?:$/, '');

/** The columns that are read, by their headings in every language. */
const COLUMNS = new Map(
  LANGUAGES.flatMap(({ jiraExport }) => Object.entries(jiraExport.columns ?? {})).flatMap(([column, headings]) =>
    headings.map((heading) => [bare(heading), column as Column] as const),
  ),
);

const CUSTOM = pattern`^${anyText(({ jiraExport }) => jiraExport.customField)} ?\((.+)\)$`;

export interface Row {
  /** As a spreadsheet counts them. */
  number: number;
  /** The cells that are not empty. */
  known: Partial<Record<Column, string[]>>;
  /** The values of every other column, by its field's name. */
  other: Map<string, { isCustom: boolean; cells: string[] }>;
}

function columnOf(name: string): Column | undefined {
  return COLUMNS.get(bare(name));
}

/** The delimiter with which a line has these columns, if any. */
function delimiterOf(line: string, wanted: Column[]): string | undefined {
  return DELIMITERS.find((sign) => {
    const columns = line.split(sign).map((name) => columnOf(name.replaceAll('"', '')));
    return wanted.every((column) => columns.includes(column));
  });
}

/** The records from the header on, and the header's row as a spreadsheet counts them. */
function readRecords(path: string): { records: string[][]; headerRow: number } {
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_MB * 2 ** 20) {
    throw new UsageError(`${path} is larger than ${MAX_MB} MB. Export fewer tickets.`);
  }
  // A spreadsheet may name the delimiter in a first line of its own, which it does not show as a row.
  const text = readText(path, 'the export').replace(/^\s*"?sep=.{1,2}\n/i, '');
  const lines = text.split('\n', MAX_TITLE_ROWS + 1);
  const header =
    lines.find((line) => delimiterOf(line, ['summary', 'created'])) ??
    lines.find((line) => delimiterOf(line, ['summary']));
  const delimiter = header && (delimiterOf(header, ['summary', 'created']) ?? delimiterOf(header, ['summary']));
  if (!delimiter) {
    throw new UsageError(
      `${path} has no Summary column. In Jira's search, choose Export, then CSV (all fields). If its language is not read, use English.`,
    );
  }
  try {
    const titles = lines.slice(0, lines.indexOf(header));
    const table = text.slice(titles.reduce((length, line) => length + line.length + 1, 0));
    const records = parse(table, { delimiter, relax_column_count: true, relax_quotes: true });
    return { records, headerRow: titles.length + 1 };
  } catch (error) {
    // The library's message goes on to quote the file.
    throw new UsageError(`${path} is not valid CSV (${cut(messageOf(error), 100)}). Export it again.`);
  }
}

export function readRows(path: string): Row[] {
  const { records: all, headerRow } = readRecords(path);
  const [header = [], ...records] = all;
  const columns = header.map((heading) => {
    const custom = CUSTOM.exec(heading.trim())?.[1];
    const known = columnOf(custom ?? heading);
    return {
      name: custom ?? heading.trim(),
      isCustom: Boolean(custom),
      known: !custom || known === 'requestType' ? known : undefined,
    };
  });
  if (!columns.some(({ known }) => known === 'created')) {
    throw new UsageError(`${path} has no Created column. Export it with all fields.`);
  }
  return records.flatMap((record, index) => {
    const isBlank = !record.some((cell) => /[\p{L}\d]/u.test(cell));
    // Exports that were joined into one file repeat the header.
    if (isBlank || record.join().replace('\uFEFF', '') === header.join()) return [];
    const row: Row = { number: headerRow + 1 + index, known: {}, other: new Map() };
    for (const [place, { name, isCustom, known }] of columns.entries()) {
      const cell = record[place]?.trim();
      if (!cell) continue;
      if (known) row.known[known] = [...(row.known[known] ?? []), cell];
      else row.other.set(name, { isCustom, cells: [...(row.other.get(name)?.cells ?? []), cell] });
    }
    return row;
  });
}
