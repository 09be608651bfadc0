// Reads Data Center's wiki markup. Plain text comes through here too, so what only might be markup is left as it is.
import { type Cell, tableText } from './table.js';

/** The tags of blocks whose content is not markup. */
const VERBATIM_FENCE = /\{(?:code|noformat)(?::[^{}\n]{0,200})?\}/i;

const INLINE_MARKUP: [RegExp, string][] = [
  [
    /!(?=\S)[^!\n|]{1,200}(?:\.(?:png|jpe?g|gif|bmp|svg|webp)(?:\|[^!\n]{0,200})?|\|(?:thumbnail|\w{1,20}=[^!\n]{0,200}))!/gi,
    '',
  ],
  [
    /\{(?:color|panel|quote|anchor|section|column|info|note|tip|warning|expand)(?::[^{}\n]{0,200})?\}|\{[*_+^~?-]\}/gi,
    '',
  ],
  [/\[~[^[\]\n]{1,200}\]/g, '@…'],
  [/\[\^[^[\]\n]{1,200}\]/g, ''],
  [/\[([^[\]|\n]{0,300})\|mailto:[^[\]\n]{1,300}\]/g, '$1'],
  [/\[([^[\]|\n]{1,300})\|((?:https?|ftp):[^[\]|\n]{1,2000})(?:\|[^[\]\n]{0,2000})?\]/g, '$1 ($2)'],
  [/\[(https?:[^[\]\s]{1,2000})\]/g, '$1'],
  // With spaces inside, it is a template's placeholder.
  [/\{\{(?:\{\})?(?! )([^{}\n]{1,500})(?:\{\})?\}\}/g, '$1'],
  [/(?<=^|[\s(|])([*_+])(?![\s*_+])([^\n*_+]{1,200})(?<!\s)\1(?=$|[\s.,:;!?)|：])/g, '$2'],
  [/^(?:h[1-6]|bq)\. +|^#{1,6} +(?=\S)/g, ''],
  [/(?<=^|\s)\\\\(?=\s|$)/g, '\n'],
  // The editor escapes these, even inside words.
  [/\\(?=[[\]{}()*!?#|])|(?<=\w)\\(?=[_-]\w)/g, ''],
  [/&nbsp;|&#160;/g, ' '],
];

function readLine(line: string): string {
  if (!/[!{[*_+\\&#]|^(h\d|bq)\./.test(line)) return line;
  return INLINE_MARKUP.reduce((text, [markup, meaning]) => text.replace(markup, meaning), line);
}

function cellsOf(row: string): Cell[] {
  const cells = [...row.trim().matchAll(/(\|\|?)([^|]+)/g)];
  return cells.map(([, bar, text = '']) => ({ text: text.trim(), isHeading: bar === '||' }));
}

function readProse(markup: string): string {
  const lines: string[] = [];
  let rows: Cell[][] = [];
  const endTable = (): void => {
    if (rows.length > 0) lines.push(tableText(rows));
    rows = [];
  };
  for (const line of markup.split('\n').map(readLine)) {
    if (!/^ ?\|.*\| ?$/s.test(line)) {
      endTable();
      lines.push(line);
    } else if (/^[\s|:-]+$/.test(line)) {
      // The rule under the headings of a Markdown table.
      for (const cell of rows.length === 1 ? (rows[0] ?? []) : []) cell.isHeading = true;
    } else {
      rows.push(cellsOf(line));
    }
  }
  endTable();
  return lines.join('\n');
}

export function wikiText(markup: string): string {
  const parts = markup.split(VERBATIM_FENCE).map((part, index) => (index % 2 === 0 ? readProse(part) : part));
  // A block is on lines of its own, even if its fences were not.
  return parts.map((part) => part.replace(/^\n|\n$/g, '')).join('\n');
}
