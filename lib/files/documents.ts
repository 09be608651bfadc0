// Turns an attached mail, archive or PDF into text. It runs in the reader's process, and each throws on a broken file.
import { createGunzip } from 'node:zlib';
import { htmlText } from '../support/html.js';
import { END_BYTES, endsOf, joinAtLines, textOfEnds } from './ends.js';
import { type DocumentKind, kindOf } from './kinds.js';

/** A log is unpacked this far, and then taken to end. */
const MAX_UNPACKED = 50 * 2 ** 20;
const MAX_ENTRIES = 1000;
const MAX_LOGS = 3;
const MAX_PAGES = 20;

type Read = (bytes: Buffer) => Promise<string | undefined>;

function mailText(subject = '', text?: string, html?: string): string {
  return `${subject}\n${text?.trim() ? text : htmlText(html ?? '')}`;
}

const eml: Read = async (bytes) => {
  const { default: PostalMime } = await import('postal-mime');
  const { from, subject, text, html } = await PostalMime.parse(bytes);
  // Any bytes parse as a mail with no headers.
  return from || subject ? mailText(subject, text, html) : undefined;
};

const msg: Read = async (bytes) => {
  const { default: library } = await import('@kenjiuno/msgreader');
  const { error, subject, body, bodyHtml, html } = new library.default(Uint8Array.from(bytes).buffer).getFileData();
  return error ? undefined : mailText(subject, body, bodyHtml ?? (html && Buffer.from(html).toString()));
};

const gz: Read = async (bytes) => textOfEnds(await endsOf(createGunzip().end(bytes), MAX_UNPACKED));

/** Reads the newest logs, or other text files if there are too few. The newest comes last, as in a log. */
const zip: Read = async (bytes) => {
  const { fromBufferPromise } = await import('yauzl');
  const archive = await fromBufferPromise(bytes);
  const entries = [];
  for await (const entry of archive.eachEntry()) {
    const name = entry.fileName.split('/').at(-1) ?? '';
    const isText = /^[^.]/.test(name) && kindOf({ name }) === 'text';
    if (isText && entry.uncompressedSize > 0 && entry.canDecodeFileData()) entries.push(entry);
    if (archive.entriesRead >= MAX_ENTRIES) break;
  }
  const isLog = ({ fileName }: { fileName: string }): number => Number(/\.(?:log|err|out|har)\b/i.test(fileName));
  entries.sort((a, b) => isLog(a) - isLog(b) || a.getLastModDate().getTime() - b.getLastModDate().getTime());
  const texts = [];
  for (const entry of entries.slice(-MAX_LOGS))
    texts.push(textOfEnds(await endsOf(await archive.openReadStreamPromise(entry), MAX_UNPACKED)));
  // A readme must not make the archive count as read, if its newest log was not.
  return texts.at(-1) && texts.filter(Boolean).join('\n');
};

const pdf: Read = async (bytes) => {
  const { getDocumentProxy } = await import('unpdf');
  const document = await getDocumentProxy(Uint8Array.from(bytes));
  const pages = [];
  for (let number = 1; number <= Math.min(document.numPages, MAX_PAGES); number++) {
    const { items } = await (await document.getPage(number)).getTextContent();
    pages.push(items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join(''));
  }
  await document.loadingTask.destroy();
  return pages.join('\n');
};

/** Returns undefined if the file has no text that can be read, as with a scan. */
export async function documentText(kind: DocumentKind, bytes: Buffer): Promise<string | undefined> {
  const text = await { eml, msg, gz, zip, pdf }[kind](bytes);
  if (!text?.trim() || text.includes('\uFFFD')) return undefined;
  const isPacked = kind === 'gz' || kind === 'zip';
  return isPacked || text.length <= END_BYTES ? text : joinAtLines(text.slice(0, END_BYTES), '');
}
