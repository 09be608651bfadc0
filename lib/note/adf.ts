import type { Block, Document, Span } from './document.js';

/** A node of the Atlassian Document Format, which Cloud speaks. */
interface AdfNode {
  type: string;
  version?: 1;
  text?: string;
  attrs?: Record<string, unknown>;
  marks?: AdfNode[];
  content?: AdfNode[];
}

function inline(span: Span): AdfNode {
  if (typeof span === 'string') return { type: 'text', text: span };
  if ('strong' in span) return { type: 'text', text: span.strong, marks: [{ type: 'strong' }] };
  return { type: 'text', text: span.link, marks: [{ type: 'link', attrs: { href: span.href } }] };
}

function paragraph(spans: Span[]): AdfNode {
  return { type: 'paragraph', content: spans.map(inline) };
}

function node(block: Block): AdfNode {
  if (block.type === 'paragraph') return paragraph(block.spans);
  if (block.type === 'code') return { type: 'codeBlock', content: [inline(block.text)] };
  const content = block.items.map((item) => ({ type: 'listItem', content: [paragraph(item)] }));
  return { type: block.ordered ? 'orderedList' : 'bulletList', content };
}

/** Takes a tidy document. Text nodes are inert, so nothing needs escaping. */
export function toAdf(document: Document): AdfNode {
  return { type: 'doc', version: 1, content: document.map(node) };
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
