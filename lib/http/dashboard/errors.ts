import type { MiddlewareHandler, Context as Request } from 'hono';
import { html } from 'hono/html';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { type Html, page, signInPage } from './layout.js';
import { previewPage } from './preview.js';

const API_PATHS = /^\/(?:v1|webhooks)\/|^\/(?:healthz|readyz|metrics)$/;
const PAGE_PATHS = /^\/(?:$|tickets|report|review|problems|feedback|corrections|preview|login|logout)/;

const TITLES: Record<number, string> = { 401: 'Closed', 404: 'Not found', 503: 'Unavailable' };

function pageFor(c: Request, status: ContentfulStatusCode, detail: string): Html {
  const title = TITLES[status] ?? 'That did not work';
  if (c.req.path === '/preview' && status === 413)
    return previewPage([], { problem: 'That is over 1 MB. Paste less of it.' });
  if (c.req.path === '/login' && status !== 401) return signInPage(c.get('from') ?? '/', detail);
  const content = html`<section class="card"><h1>${title}</h1><p>${['/feedback', '/corrections'].includes(c.req.path) && 'That was not saved.'} ${detail}</p><p><a href="${c.get('from') ?? '/'}">${c.get('from') ? 'Back' : 'To the overview'}</a></p></section>`;
  // Auto-refresh, so that an open tab recovers after an outage.
  return page(title, content, { refreshes: status >= 500 && c.req.method === 'GET' });
}

/** Turns a problem+json response into an HTML page when the request came from a browser. */
export const problemsAsPages: MiddlewareHandler = async (c, next) => {
  await next();
  const { path } = c.req;
  const wantsPage = PAGE_PATHS.test(path) || (c.req.header('accept')?.includes('text/html') && !API_PATHS.test(path));
  if (!wantsPage || c.res.headers.get('content-type') !== 'application/problem+json') return;
  const { status, detail } = (await c.res.json()) as { status: ContentfulStatusCode; detail: string };
  c.res.headers.delete('content-type');
  c.res = await c.html(pageFor(c, status, detail), status);
};
