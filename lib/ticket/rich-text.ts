import { clean } from '../support/text.js';

/** No more of one text is read. Jira's own limit is 32,767, unless an admin has lifted it. */
export const MAX_TEXT = 100_000;

/** Rich text as plain text. Data Center's wiki markup is left as it is, less the escapes that its editor puts into words. */
export function richText(value: unknown, limit = MAX_TEXT): string {
  const text = typeof value === 'string' ? value : adfText(value, limit);
  const read = text.slice(0, limit);
  return clean(typeof value === 'string' ? read.replace(/(?<=\w)\\(?=[_-]\w)/g, '') : read).trim();
}

/** A summary, or a name. Jira's own limit is 255 characters. */
export function shortText(text: string): string {
  return clean(text.slice(0, 1000));
}

interface AdfNode {
  type: string;
  text?: unknown;
  attrs?: Record<string, unknown>;
  content?: unknown;
}

const INLINE = new Set(['text', 'mention', 'emoji', 'status', 'date', 'inlineCard', 'mediaInline']);

/** The words in ADF, a line per block. Takes any value: tickets hold node types that no schema has heard of. */
export function adfText(root: unknown, limit: number): string {
  const parts: string[] = [];
  let length = 0;
  const add = (part: unknown): void => {
    if (typeof part !== 'string' || !part) return;
    parts.push(part);
    length += part.length;
  };
  // A stack of our own, because a document may nest deeper than the call stack goes.
  const pending: unknown[] = [root];
  while (pending.length > 0 && length < limit) {
    const next = pending.pop();
    add(next);
    if (typeof next !== 'object' || next === null) continue;
    const { type, text, attrs, content } = next as AdfNode;
    add(text ?? attrs?.text ?? attrs?.title ?? (/Card$/.test(type) ? attrs?.url : ''));
    if (type === 'hardBreak' || (!INLINE.has(type) && parts.at(-1)?.endsWith('\n') === false)) add('\n');
    if (type === 'paragraph' || type === 'codeBlock' || type === 'heading') pending.push('\n');
    if (Array.isArray(content)) for (const child of content.toReversed()) pending.push(child);
  }
  return parts.join('');
}
