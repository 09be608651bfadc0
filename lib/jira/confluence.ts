// Lists the pages of Confluence Cloud spaces, with the site's own login.

import { z } from 'zod';
import { SECOND } from '../support/clock.js';
import { Failure } from '../support/errors.js';
import { htmlText } from '../support/html.js';
import type { Gateway } from './gateway.js';
import type { Purpose } from './limiter.js';
import { getPage } from './side-api.js';
import type { GetOptions, Transport } from './transport.js';

export interface ConfluencePage {
  url: string;
  version: string;
  title: string;
  /** Empty unless it was asked for. */
  text: string;
}

export interface PageOptions {
  withText: boolean;
  /** Hears of a space that the account cannot see. */
  warn(problem: string): void;
}

const TIME_LIMIT = 60 * SECOND;
const MAX_BYTES = 20_000_000;
const PAGE_SIZE = { bare: 250, withText: 25 };

const id = z.coerce.string().regex(/^\d+$/);
const spacesSchema = z.object({ results: z.array(z.object({ id, key: z.string() })) });
const pagesSchema = z.object({
  results: z.array(
    z.object({
      id,
      title: z.string(),
      version: z.object({ number: z.number() }).nullish(),
      body: z.object({ storage: z.object({ value: z.string() }).nullish() }).nullish(),
    }),
  ),
});

export class Confluence {
  constructor(
    private readonly transport: Transport,
    private readonly gateway: Gateway,
    private readonly siteUrl: string,
  ) {}

  /** Yields the current pages that the account may view. */
  async *pagesIn(
    spaceKeys: string[],
    { withText, warn }: PageOptions,
    purpose: Purpose,
  ): AsyncGenerator<ConfluencePage> {
    const options = (): GetOptions => ({ purpose, signal: AbortSignal.timeout(TIME_LIMIT), maxBytes: MAX_BYTES });
    // A login that reaches Jira through the gateway is accepted only there.
    const viaGateway =
      this.transport.origin.includes('/ex/jira/') && (await this.gateway.urlOf('ex/confluence', options()));
    const api = `${viaGateway || this.siteUrl}/wiki/api/v2`;

    for (const key of spaceKeys) {
      const spaces = await getPage(
        this.transport,
        `${api}/spaces?${new URLSearchParams({ keys: key })}`,
        spacesSchema,
        options(),
      );
      const space = spaces.data.results.find((one) => one.key.toLowerCase() === key.toLowerCase());
      if (!space) {
        warn(`The account sees no Confluence space with the key ${key}.`);
        continue;
      }

      const query = new URLSearchParams({
        status: 'current',
        limit: String(withText ? PAGE_SIZE.withText : PAGE_SIZE.bare),
      });
      if (withText) query.set('body-format', 'storage');
      const cursors = new Set<string>();
      for (;;) {
        const { data, cursor } = await getPage(
          this.transport,
          `${api}/spaces/${space.id}/pages?${query}`,
          pagesSchema,
          options(),
        );
        for (const { id, title, version, body } of data.results) {
          const url = `${this.siteUrl}/wiki/spaces/${encodeURIComponent(space.key)}/pages/${id}`;
          yield { url, version: String(version?.number), title, text: htmlText(body?.storage?.value ?? '') };
        }
        if (!cursor) break;
        if (cursors.has(cursor)) throw new Failure('Confluence repeats its pages');
        cursors.add(cursor);
        query.set('cursor', cursor);
      }
    }
  }
}
