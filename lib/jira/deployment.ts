import type { Document } from '../note/document.js';
import type { components } from './openapi.js';

export type Issue = components['schemas']['Issue'];

/** All that differs between Jira Cloud and Jira Data Center. */
export interface Deployment {
  readonly name: 'Cloud' | 'Data Center';
  /** Every page of a search. Throws rather than leave a gap; may repeat issues. */
  search(jql: string, fields: string[]): AsyncGenerator<Issue[]>;
  /** These issues as they are now, in one search, without those that are gone or hidden. */
  searchByIds(ids: string[], fields: string[]): Promise<Issue[]>;
  /** What Jira finds wrong with a query. */
  checkJql(jql: string): Promise<string[]>;
  commentBody(document: Document): unknown;
}

/** With real fields, a page holds no more than this anyway. */
export const PAGE_SIZE = 100;
