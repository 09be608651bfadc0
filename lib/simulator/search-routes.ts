import { Hono } from 'hono';
import { JqlError, parseJql } from './jql.js';
import { refuse } from './refuse.js';
import { issueJson } from './shapes.js';
import type { Issue, Site } from './site.js';

const IDS_PER_PAGE = 5000;

/** Yields the matching issues in order, starting at the one whose id is `from`. */
function* matches(site: Site, jql: string, from?: string): Generator<Issue> {
  const { test, oldestFirst } = parseJql(jql, site.timeZone);
  const issues = oldestFirst ? site.issues : site.issues.toReversed();
  const now = site.clock();
  const start = from && site.find(from);
  for (let at = start ? issues.indexOf(start) : 0; at < issues.length; at++) {
    const issue = issues[at] as Issue;
    if (issue.searchableAt <= now && test(issue) && site.may(issue.project, 'BROWSE_PROJECTS')) yield issue;
  }
}

function jqlErrorOf(site: Site, jql: string): string | undefined {
  try {
    parseJql(jql, site.timeZone);
  } catch (error) {
    if (error instanceof JqlError) return `Error in the JQL Query: ${error.message}`;
    throw error;
  }
  const project = /^project = "(\w+)"/.exec(jql)?.[1];
  return project && !site.may(project, 'BROWSE_PROJECTS')
    ? `The value '${project}' does not exist for the field 'project'.`
    : undefined;
}

export function cloudSearch(site: Site): Hono {
  return new Hono()
    .all('/search', () => refuse(410, 'The requested API has been removed. Please migrate to /rest/api/3/search/jql.'))
    .post('/jql/parse', async (c) => {
      const { queries } = await c.req.json<{ queries: string[] }>();
      return c.json({ queries: queries.map((query) => ({ query, errors: [jqlErrorOf(site, query) ?? []].flat() })) });
    })
    .post('/search/jql', async (c) => {
      const { jql, fields = [], maxResults = 50, nextPageToken } = await c.req.json();
      const issues: unknown[] = [];
      const pageSize = Math.min(maxResults, fields.length > 0 ? site.pageSize : IDS_PER_PAGE);
      // An invalid query gets an empty page, not an error.
      for (const issue of jqlErrorOf(site, jql) ? [] : matches(site, jql, nextPageToken && atob(nextPageToken))) {
        if (issues.length === pageSize) return c.json({ issues, nextPageToken: btoa(issue.id), isLast: false });
        issues.push(issueJson(site, issue, fields, 'search'));
      }
      return c.json({ issues, isLast: true });
    });
}

export function dataCenterSearch(site: Site): Hono {
  return new Hono().post('/search', async (c) => {
    const { jql, fields = ['*all'], startAt = 0, maxResults: asked = 50 } = await c.req.json();
    const problem = jqlErrorOf(site, jql);
    if (problem) refuse(400, problem);
    const all = [...matches(site, jql)];
    const maxResults = Math.min(asked, site.pageSize);
    const issues = all.slice(startAt, startAt + maxResults).map((issue) => issueJson(site, issue, fields, 'search'));
    return c.json({ startAt, maxResults, total: all.length, issues });
  });
}
