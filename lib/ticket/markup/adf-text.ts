// Reads the Atlassian Document Format. It takes any value: tickets hold node types that no schema has heard of.
import { type Cell, tableText } from './table.js';

interface AdfNode {
  type?: unknown;
  text?: unknown;
  attrs?: Record<string, unknown> | null;
  marks?: unknown;
  content?: unknown;
}

/** Far deeper than any editor nests, and far less than the call stack holds. */
const MAX_DEPTH = 100;

const INLINE = new Set<unknown>([
  'text',
  'hardBreak',
  'mention',
  'emoji',
  'status',
  'date',
  'inlineCard',
  'mediaInline',
]);

const asText = (value: unknown): string => (typeof value === 'string' ? value : '');

function nodesIn(list: unknown): AdfNode[] {
  return Array.isArray(list) ? list.filter((node) => typeof node === 'object' && node !== null) : [];
}

/** What a node says by itself, apart from its children. */
function ownText({ type, text, attrs, marks }: AdfNode): string {
  if (type === 'hardBreak') return '\n';
  // Who is mentioned is a person's data, and their name is no word of the ticket.
  if (type === 'mention') return '@…';
  if (type === 'date') {
    const date = new Date(Number(attrs?.timestamp));
    return Number.isNaN(date.getTime()) ? '' : date.toISOString().slice(0, 10);
  }
  if (/Card$/.test(asText(type))) return asText(attrs?.url);

  const words = asText(text ?? attrs?.text ?? attrs?.title);
  const target = asText(nodesIn(marks).find((mark) => mark.type === 'link')?.attrs?.href);
  return target && !target.endsWith(words) ? `${words} (${target})` : words;
}

/** The words, a line per block. It stops reading soon after `limit` characters. */
export function adfText(root: unknown, limit: number): string {
  let left = limit;

  function readTable(table: AdfNode, depth: number): string {
    const readCell = (cell: AdfNode): Cell => ({
      text: read(cell, depth).trim(),
      isHeading: cell.type === 'tableHeader',
    });
    return tableText(nodesIn(table.content).map((row) => nodesIn(row.content).map(readCell)));
  }

  function read(node: AdfNode, depth: number): string {
    if (left <= 0 || depth > MAX_DEPTH) return '';
    if (node.type === 'table') return readTable(node, depth + 1);
    const own = ownText(node).slice(0, left);
    left -= own.length + 1;
    const children = nodesIn(node.content);
    const separator = children.every((child) => INLINE.has(child.type)) ? '' : '\n';
    const inner = children.map((child) => read(child, depth + 1)).join(separator);
    return own && inner ? `${own}\n${inner}` : own || inner;
  }

  return nodesIn([root])
    .map((node) => read(node, 0))
    .join('');
}
