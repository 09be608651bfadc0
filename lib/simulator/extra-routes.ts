// The simulator's routes for attachments, forms, the knowledge base and Confluence.
import { type Context, Hono } from 'hono';
import { issueOrRefuse, refuse } from './refuse.js';
import type { Site } from './site.js';

export const FORMS_PATH = '/jira/forms/cloud/simulated';

/** Cloud redirects to another host unless it is asked not to. */
export function download(site: Site, c: Context): Response {
  const files = site.issues.flatMap(({ attachments = [] }) => attachments);
  const { bytes } = files.find(({ id }) => id === c.req.param('id')) ?? refuse(404, 'The attachment does not exist.');
  if (site.deployment === 'cloud' && c.req.query('redirect') !== 'false') return c.redirect('/media', 303);
  const [, from, to] = /^bytes=(\d+)-(\d+)$/.exec(c.req.header('range') ?? '') ?? [];
  if (!from || !site.honoursRange) return new Response(bytes);
  const headers = { 'content-range': `bytes ${from}-${to}/${bytes.length}` };
  return new Response(bytes.subarray(Number(from), Number(to) + 1), { status: 206, headers });
}

export function formRoutes(site: Site): Hono {
  return new Hono()
    .get('/issue/:issue/form', (c) => {
      const { forms = [] } = issueOrRefuse(site, c.req.param('issue'));
      return c.json(
        forms.map(({ internal = false, isOpen }, index) => ({ id: String(index), submitted: !isOpen, internal })),
      );
    })
    .get('/issue/:issue/form/:form/format/answers', (c) => {
      const form = issueOrRefuse(site, c.req.param('issue')).forms?.[Number(c.req.param('form'))];
      return c.json(form?.answers ?? refuse(404, 'The form does not exist.'));
    });
}

/** The service desk API. Its article search is loose: one word in common is enough. */
export function deskRoutes(site: Site): Hono {
  return new Hono()
    .get('/servicedesk', (c) =>
      c.json({
        isLastPage: true,
        values: [...site.projects.keys()].map((projectKey, index) => ({ id: `${index + 1}`, projectKey })),
      }),
    )
    .get('/servicedesk/:id{[0-9]+}/knowledgebase/article', (c) => {
      const { query, highlight } = c.req.query();
      if (!query || !highlight) refuse(400, 'The parameters query and highlight are required.');
      const values = site.articles
        .map(({ title, excerpt = '' }, index) => ({
          title,
          excerpt,
          source: { type: 'confluence', pageId: `${index + 1}`, spaceKey: 'KB' },
        }))
        .filter(({ title, excerpt }) =>
          query.split(' ').some((word) => `${title} ${excerpt}`.toLowerCase().includes(word)),
        );
      return c.json({ isLastPage: true, values });
    });
}

export function confluenceRoutes(site: Site): Hono {
  return new Hono()
    .get('/spaces', (c) => c.json({ results: c.req.query('keys') === 'KB' ? [{ id: '1', key: 'KB' }] : [] }))
    .get('/spaces/1/pages', (c) => {
      const start = Number(c.req.query('cursor') ?? 0);
      const end = start + Math.min(Number(c.req.query('limit') ?? 25), site.pageSize);
      const withBody = c.req.query('body-format') === 'storage';
      const pages = site.articles.map(({ title, body = '', version = 1 }, index) => ({
        id: `${index + 1}`,
        title,
        version: { number: version },
        body: withBody ? { storage: { representation: 'storage', value: body } } : {},
      }));
      if (end < pages.length) c.header('link', `</wiki/api/v2/spaces/1/pages?cursor=${end}>; rel="next"`);
      return c.json({ results: pages.slice(start, end) });
    });
}
