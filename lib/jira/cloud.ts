import { toAdf } from '../note/adf.js';
import { type Deployment, type Issue, PageSize } from './deployment.js';
import { garbled, JiraUnavailable } from './errors.js';
import { namedQuery } from './jql.js';
import type { Send } from './transport.js';

/** An empty page may carry a token. This many in a row is a search that will never end. */
const MAX_EMPTY_PAGES = 50;

export function cloud(send: Send): Deployment {
  async function* search(jql: string, fields: string[], reconcileIssues?: number[]): AsyncGenerator<Issue[]> {
    const tokens = new Set<string>();
    let nextPageToken: string | undefined;
    let emptyPages = 0;
    const size = new PageSize(fields);
    do {
      const query = { jql, fields: fields.length > 0 ? fields : undefined, nextPageToken, reconcileIssues };
      const page = await size.fetch((maxResults, limit) =>
        send((api, init) => api.POST('/search/jql', { ...init, body: { ...query, maxResults } }), limit),
      );
      if (!Array.isArray(page?.issues)) throw garbled('a page of tickets');
      yield page.issues;

      nextPageToken = (page.isLast !== true && page.nextPageToken) || undefined;
      emptyPages = page.issues.length > 0 ? 0 : emptyPages + 1;
      if (nextPageToken && (tokens.has(nextPageToken) || emptyPages > MAX_EMPTY_PAGES)) {
        throw new JiraUnavailable(
          'jira_unavailable',
          "Jira's search is going in circles: it repeats its page token or its pages.",
        );
      }
      if (nextPageToken) tokens.add(nextPageToken);
    } while (nextPageToken);
  }

  return {
    name: 'Cloud',
    search,
    commentBody: toAdf,

    async searchByIds(idsOrKeys, fields) {
      // Search lags, but not for the issues that it is asked to reconcile.
      const found: Issue[] = [];
      const ids = idsOrKeys.map(Number).filter(Number.isInteger);
      for await (const page of search(namedQuery(idsOrKeys), fields, ids)) found.push(...page);
      return found;
    },

    // Uses the parser, since a search may answer an invalid query with an empty 200.
    async checkJql(jql) {
      const answer = await send((api, init) =>
        api.POST('/jql/parse', { ...init, params: { query: { validation: 'strict' } }, body: { queries: [jql] } }),
      );
      return answer?.queries?.[0]?.errors ?? [];
    },
  };
}
