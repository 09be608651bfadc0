import type { Block, Document, Span } from './document.js';

/** A node of the Atlassian Document Format, which Jira Cloud uses. */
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

/** Expects a document that has been through `tidy`. Text nodes are inert, so nothing needs escaping. */
export function toAdf(document: Document): AdfNode {
  return { type: 'doc', version: 1, content: document.map(node) };
}
