import type { Document } from '../note/document.js';
import { JiraUnavailable } from './errors.js';
import type { components } from './openapi.js';

export type Issue = components['schemas']['Issue'];

/** All that differs between Jira Cloud and Jira Data Center. */
export interface Deployment {
  readonly name: 'Cloud' | 'Data Center';
  /** Yields every page of a search. Throws rather than leave a gap; may repeat issues. With no `fields`, only ids. */
  search(jql: string, fields: string[]): AsyncGenerator<Issue[]>;
  /** Fetches the current state of these issues in one search, leaving out deleted and hidden ones. */
  searchByIds(idsOrKeys: string[], fields: string[]): Promise<Issue[]>;
  /** Returns the errors that Jira finds in a query. */
  checkJql(jql: string): Promise<string[]>;
  commentBody(document: Document): unknown;
}

/** When a search asks for more than ids, Jira puts no more than this on a page anyway. */
const PAGE_SIZE = 100;
const IDS_PER_PAGE = 5000;
/** Data Center's pages overlap by one. */
const SMALLEST_PAGE = 2;
/** A parsed page takes many times its size in memory. */
const MAX_PAGE_BYTES = 5_000_000;

/** How many tickets one search asks for at a time. It asks for fewer once a page has proved too large. */
export class PageSize {
  private tickets: number;

  constructor(fields: string[]) {
    this.tickets = fields.length > 0 ? PAGE_SIZE : IDS_PER_PAGE;
  }

  async fetch<T>(ask: (maxResults: number, options: { maxBytes?: number }) => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await ask(this.tickets, { maxBytes: this.tickets > SMALLEST_PAGE ? MAX_PAGE_BYTES : undefined });
      } catch (error) {
        if (!(error instanceof JiraUnavailable && error.hints.isTooLarge)) throw error;
        this.tickets = Math.max(SMALLEST_PAGE, Math.floor(this.tickets / 5));
      }
    }
  }
}
