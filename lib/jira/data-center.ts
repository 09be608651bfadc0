import { toWiki } from '../note/wiki.js';
import type { Attachment } from '../ticket/ticket.js';
import { type Deployment, type Issue, PageSize } from './deployment.js';
import { garbled, JiraRefused, JiraUnavailable } from './errors.js';
import { namedQuery } from './jql.js';
import type { Send } from './transport.js';

const MAX_RESTARTS = 3;

interface Query {
  jql: string;
  fields: string[];
  startAt?: number;
  maxResults: number;
  validateQuery?: boolean;
}

/** A file's download URL, since no REST call returns its bytes. The token is only sent to the configured origin. */
export function dataCenterFileUrl(baseUrl: string, { id, name, url }: Attachment): string {
  if (url?.startsWith(`${new URL(baseUrl).origin}/`)) return url;
  return `${baseUrl}/secure/attachment/${id}/${encodeURIComponent(name)}`;
}

export function dataCenter(send: Send): Deployment {
  async function page(body: Query, limit = {}): Promise<{ issues: Issue[]; total: number }> {
    const { issues, total } = (await send((api, init) => api.POST('/search', { ...init, body }), limit)) ?? {};
    if (!Array.isArray(issues) || typeof total !== 'number') throw garbled('a page of tickets');
    return { issues, total };
  }

  return {
    name: 'Data Center',
    commentBody: toWiki,

    // Offsets shift when a ticket leaves the results, which would skip one. So each page starts with the last issue of
    // the page before: the seam. If that is missing, the search starts again.
    async *search(jql, fields) {
      let startAt = 0;
      let seam: Issue | undefined;
      let restarts = 0;
      const size = new PageSize(fields);
      // An empty list would get every field.
      const query = { jql, fields: fields.length > 0 ? fields : ['id'] };
      for (;;) {
        const { issues, total } = await size.fetch((maxResults, limit) =>
          page({ ...query, startAt, maxResults }, limit),
        );
        const fresh = seam ? issues.findIndex((issue) => issue?.id === seam?.id) + 1 : 0;
        const isLast = startAt + issues.length >= total;
        if ((seam && fresh === 0) || (fresh === issues.length && !isLast)) {
          if (++restarts > MAX_RESTARTS) {
            throw new JiraUnavailable('jira_unavailable', "Jira's search results kept shifting between pages.");
          }
          [startAt, seam] = [0, undefined];
          continue;
        }
        yield issues.slice(fresh);
        if (isLast) return;
        [startAt, seam] = [startAt + issues.length - 1, issues.at(-1)];
      }
    },

    // Validation would refuse the whole query for one deleted issue.
    async searchByIds(idsOrKeys, fields) {
      return (await page({ jql: namedQuery(idsOrKeys), fields, maxResults: idsOrKeys.length, validateQuery: false }))
        .issues;
    },

    async checkJql(jql) {
      try {
        await page({ jql, fields: ['created'], maxResults: 1 });
        return [];
      } catch (error) {
        if (error instanceof JiraRefused) return [error.message];
        throw error;
      }
    },
  };
}
