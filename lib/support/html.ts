import { Parser } from 'htmlparser2';

/** The tags that may stand inside a word or a sentence. */
const INLINE = new Set(['a', 'b', 'code', 'em', 'font', 'i', 'span', 'strong', 'u']);
/** The tags that hold no text for a reader. The last has a Confluence macro's settings. */
const HIDDEN = new Set(['head', 'script', 'style', 'ac:parameter']);

/** The words of a mail's HTML, or of Confluence's storage format, which is XHTML. */
export function htmlText(html: string): string {
  const parts: string[] = [];
  let hiddenBy = 0;
  const atTag = (name: string, step: number): void => {
    if (HIDDEN.has(name)) hiddenBy += step;
    if (!INLINE.has(name)) parts.push('\n');
  };
  const handler = {
    onopentag: (name: string) => atTag(name, 1),
    onclosetag: (name: string) => atTag(name, -1),
    ontext: (text: string) => hiddenBy > 0 || parts.push(text),
  };
  new Parser(handler, { recognizeCDATA: true, recognizeSelfClosing: true }).end(html);
  return parts.join('').replace(/\n\s+/g, '\n');
}
