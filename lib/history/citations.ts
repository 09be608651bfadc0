// What a ticket's staff cite: earlier tickets and articles. Each is known by a hash of its key or address.
import { richText } from '../ticket/rich-text.js';
import type { Ticket } from '../ticket/ticket.js';
import { hash } from './terms.js';

const MAX_CITATIONS = 8;
const MAX_COMMENTS = 20;
const MAX_READ = 8000;

const KEY = /(?<![\w-])[A-Z][A-Z0-9_]{1,30}-\d{1,9}(?![\w-])/g;
const ADDRESS = /https?:\/\/[^\s<>"'|)\]]{1,300}/g;
/** Confluence and the portal have several addresses for one page, and each holds the page's id. */
const PAGE_ID = /(?:\/pages\/|\/article\/|[?&]pageId=)(\d+)/;

/** The same hash for every way of writing an article's address. */
export function hashAddress(address: string): number {
  const bare = address.replace(/^https?:\/\/(?:www\.)?|[?#].*/g, '').replace(/(?:\.md|\.html)?[/.,;:!]*$/, '');
  return hash(PAGE_ID.exec(address)?.[1] ?? bare.toLowerCase());
}

/** The tickets that Jira links as this one's duplicates, and the tickets and addresses that staff's comments name. */
export function citationsOf({ key, duplicates = [], remarks }: Ticket): number[] {
  const text = remarks
    .filter(({ by }) => by !== 'customer')
    .slice(0, MAX_COMMENTS)
    .map(({ body }) => richText(body, MAX_READ))
    .join('\n');
  const keys = [...duplicates, ...(text.match(KEY) ?? [])].filter((other) => other !== key);
  return [...new Set([...keys.map(hash), ...(text.match(ADDRESS) ?? []).map(hashAddress)])].slice(0, MAX_CITATIONS);
}
