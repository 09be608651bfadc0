// Searches a service desk's knowledge base, on Cloud. It uses the service desk API, not the Jira platform API.

import { z } from 'zod';
import { Failure } from '../support/errors.js';
import { getJson } from './side-api.js';
import type { GetOptions, Transport } from './transport.js';

export interface Article {
  title: string;
  excerpt: string;
  url: string;
}

const MAX_DESK_PAGES = 20;
const ARTICLES_ASKED_FOR = 10;

const desksSchema = z.object({
  isLastPage: z.boolean().catch(true),
  values: z.array(z.object({ id: z.coerce.string(), projectKey: z.string().optional() })),
});
const text = z.string().transform((value) => value.replace(/@@@(?:end)?hl@@@/g, ''));
const articleSchema = z.object({
  title: text,
  excerpt: text.catch(''),
  source: z.object({
    pageId: z.coerce.string().regex(/^\d+$/),
    spaceKey: z
      .string()
      .regex(/^[\w~-]+$/)
      .optional()
      .catch(undefined),
  }),
});
/** An article that cannot be linked to is left out. */
const articlesSchema = z.object({ values: z.array(articleSchema.optional().catch(undefined)) });

export class Articles {
  private readonly deskIds = new Map<string, string>();

  constructor(
    private readonly transport: Transport,
    private readonly siteUrl: string,
  ) {}

  /** Returns articles in Jira's order. There is no score, and an article may share just one word with the query. */
  async search(projectKey: string, query: string, options: GetOptions): Promise<Article[]> {
    const desk = encodeURIComponent(await this.deskOf(projectKey, options));
    const parameters = new URLSearchParams({ query, highlight: 'false', limit: String(ARTICLES_ASKED_FOR) });
    const { values } = await this.get(
      `servicedesk/${desk}/knowledgebase/article?${parameters}`,
      articlesSchema,
      options,
    );
    return values.flatMap((article) => {
      if (!article) return [];
      const { pageId, spaceKey } = article.source;
      const path = spaceKey ? `spaces/${spaceKey}/pages/${pageId}` : `pages/viewpage.action?pageId=${pageId}`;
      return { title: article.title, excerpt: article.excerpt, url: `${this.siteUrl}/wiki/${path}` };
    });
  }

  /** Looks up the id of a project's service desk, which differs from the project's id. */
  private async deskOf(projectKey: string, options: GetOptions): Promise<string> {
    for (let page = 0, start = 0; page < MAX_DESK_PAGES && !this.deskIds.has(projectKey); page++) {
      const { values, isLastPage } = await this.get(`servicedesk?start=${start}&limit=100`, desksSchema, options);
      for (const { id, projectKey: key = '' } of values) this.deskIds.set(key, id);
      if (isLastPage || values.length === 0) break;
      start += values.length;
    }
    const id = this.deskIds.get(projectKey);
    if (!id) throw new Failure(`the account sees no service desk for ${projectKey}`);
    return id;
  }

  private get<T>(path: string, schema: z.ZodType<T>, options: GetOptions): Promise<T> {
    return getJson(this.transport, `${this.transport.origin}/rest/servicedeskapi/${path}`, schema, options);
  }
}
