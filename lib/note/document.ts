import { clean, cut, oneLine } from '../support/text.js';

/** A run of inert text. Only a `link` becomes a link, and nothing becomes a mention or a macro. */
export type Span = string | { strong: string } | { link: string; href: string };

export type Block =
  | { type: 'paragraph'; spans: Span[] }
  | { type: 'list'; ordered: boolean; items: Span[][] }
  | { type: 'code'; text: string };

/** A comment's content, before it is rendered as ADF, wiki markup, HTML or plain text. */
export type Document = Block[];

export function paragraph(...spans: Span[]): Block {
  return { type: 'paragraph', spans };
}

export function textOf(span: Span): string {
  if (typeof span === 'string') return span;
  return 'strong' in span ? span.strong : span.link;
}

/** Normalises spans to one line, drops empty ones and merges adjacent plain ones. */
function tidySpans(spans: Span[], limit: number): Span[] {
  const merged: Span[] = [];
  for (const span of spans) {
    if (typeof span === 'string' && typeof merged.at(-1) === 'string') merged.push(merged.pop() + span);
    else if (textOf(span).trim() || typeof span === 'string') merged.push(span);
  }
  const tidy = merged.map((span, index): Span => {
    if (typeof span !== 'string') {
      const text = cut(oneLine(clean(textOf(span))), limit);
      return 'strong' in span ? { strong: text } : { link: text, href: span.href };
    }
    let text = clean(span).replace(/\s+/g, ' ');
    if (index === 0) text = text.trimStart();
    if (index === merged.length - 1) text = text.trimEnd();
    return cut(text, limit);
  });
  return tidy.filter(textOf);
}

/** Leaves out whatever is empty, which ADF forbids, and cuts each text to `limit` and each list to `items`. */
export function tidy(document: Document, limit = Infinity, items = Infinity): Document {
  return document.flatMap((block): Block[] => {
    if (block.type === 'code') {
      const text = cut(
        clean(block.text)
          .replace(/^\s*\n/, '')
          .trimEnd(),
        limit,
      );
      return text ? [{ ...block, text }] : [];
    }
    if (block.type === 'paragraph') {
      const spans = tidySpans(block.spans, limit);
      return spans.length > 0 ? [{ ...block, spans }] : [];
    }
    const kept = block.items.map((item) => tidySpans(item, limit)).filter((item) => item.length > 0);
    return kept.length > 0 ? [{ ...block, items: kept.slice(0, items) }] : [];
  });
}

export const CUT_NOTICE = "This note was cut to fit Jira's size limit.";

/** Shortens the longest texts first, so that every section keeps its beginning. */
export function fit(document: Document, fits: (document: Document) => boolean): Document {
  const whole = tidy(document);
  if (fits(whole)) return whole;
  for (let limit = 8192, blocks = whole.length; ; limit = Math.max(limit / 2, 32)) {
    if (limit === 32) blocks = Math.floor(blocks * 0.75);
    const shorter = [
      ...tidy(whole.slice(0, blocks), limit, limit / 8),
      { type: 'paragraph' as const, spans: [CUT_NOTICE] },
    ];
    if (fits(shorter)) return shorter;
  }
}

/** Renders plain text for a terminal or the API. A link shows its address unless it is a ticket key. */
export function toText(document: Document): string {
  const spell = (span: Span): string =>
    typeof span === 'object' && 'link' in span && !span.href.endsWith(span.link)
      ? `${span.link} (${span.href})`
      : textOf(span);
  const line = (spans: Span[]): string => spans.map(spell).join('');
  return tidy(document)
    .flatMap((block) => {
      if (block.type === 'paragraph') return line(block.spans);
      if (block.type === 'code') return block.text.split('\n').map((text) => `    ${text}`);
      return block.items.map((item, index) => `  ${block.ordered ? `${index + 1}.` : '-'} ${line(item)}`);
    })
    .join('\n');
}
