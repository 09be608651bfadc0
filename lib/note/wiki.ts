import { type Block, type Document, type Span, textOf } from './document.js';

/** Every character that Jira lets a backslash escape. */
const MARKUP = /[-#*_+?^~|%{}[\]()!@]/g;

/** What a backslash cannot escape: a backslash, a bare URL, an entity, the emoticons `:P` and `:D`, a heading. */
const UNESCAPABLE = /\\|:\/\/|mailto:|&#?\w+;|:[pd]|^\s*(h[1-6]|bq)\./i;

function escaped(text: string): string {
  return text.replace(MARKUP, '\\$&');
}

/**
 * Wraps text in `{noformat}`, where all is inert except that tag itself, even escaped. So the tag goes between two
 * blocks.
 */
function verbatim(text: string, newline: string): string {
  return text
    .split(/(\{noformat\})/i)
    .map((part, index) => {
      if (index % 2 === 1) return escaped(part);
      return part.trim() ? `{noformat}${newline}${part}${newline}{noformat}` : part.replaceAll('\n', ' ');
    })
    .join('');
}

function inline(span: Span): string {
  const text = textOf(span);
  if (typeof span === 'object' && 'link' in span) {
    // On Data Center, our links are labelled with a ticket key or a word of our own.
    return `[${text.replace(/[^\w -]/g, '')}|${span.href.replace(/[[\]{}|\\\s]/g, encodeURIComponent)}]`;
  }
  if (UNESCAPABLE.test(text)) return verbatim(text, '');
  // Escapes are not reliable inside emphasis.
  return typeof span === 'string' || escaped(text) !== text ? escaped(text) : `*${text}*`;
}

function markup(block: Block): string {
  if (block.type === 'paragraph') return block.spans.map(inline).join('');
  if (block.type === 'code') return verbatim(block.text, '\n');
  const items = block.items.map((item) => item.map(inline).join(''));
  // Inside a list the parser finds macros in spite of their escapes, so such items become paragraphs.
  if (items.some((item) => item.includes('{'))) {
    return items.map((item, index) => `${block.ordered ? `${index + 1}.` : '•'} ${item}`).join('\n\n');
  }
  return items.map((item) => `${block.ordered ? '#' : '*'} ${item}`).join('\n');
}

/** Renders a document that has been through `tidy` as the wiki markup that Data Center uses. */
export function toWiki(document: Document): string {
  return document.map(markup).join('\n\n');
}
