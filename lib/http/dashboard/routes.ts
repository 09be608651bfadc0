// The dashboard's routes. Pages are server-rendered, with no scripts or external assets. They change only marks and corrections.
import { Hono } from 'hono';
import type { Context } from '../../app/context.js';
import { DEFAULT_DAYS, parseDays } from '../../inspect/period.js';
import { PROBLEM_DAYS } from '../../inspect/recurring/problems.js';
import { packagePath, readText } from '../../support/files.js';
import { parseIssueKey } from '../../ticket/key.js';
import type { TokenCheck } from '../token.js';
import { feedbackRoutes } from './feedback.js';
import { listPage } from './list.js';
import { overviewPage } from './overview.js';
import { previewOf, previewPage } from './preview.js';
import { problemsPage } from './problems.js';
import { reportPage } from './report.js';
import { nextReviewPath, reviewPage } from './review.js';
import { formKeyFor, signedIn, signInRoutes } from './sign-in.js';
import { ticketPage } from './ticket.js';

const idIn = (text = ''): string | undefined => /^\d{1,18}$/.exec(text)?.[0];

export function dashboard(context: Context, tokens: TokenCheck): Hono {
  const stylesheet = readText(packagePath('assets/dashboard.css'), 'the stylesheet');
  const isSignedIn = signedIn(context, tokens);
  const projects = context.settings.AUTO_ONCALL_PROJECTS;

  return new Hono()
    .get('/dashboard.css', (c) => c.body(stylesheet, 200, { 'content-type': 'text/css; charset=utf-8' }))
    .route('/', signInRoutes(context, tokens))
    .get('/', isSignedIn, async (c) => {
      const { range, updates } = c.req.query();
      return c.html(await overviewPage(context, range === 'month' ? 'month' : 'day', updates === 'off'));
    })
    .get('/tickets', isSignedIn, async (c) => {
      const { key } = c.req.query();
      if (key !== undefined) return c.redirect(`/tickets/${parseIssueKey(key)}`);
      return c.html(await listPage(context, new URL(c.req.url).searchParams));
    })
    .get('/tickets/:key', isSignedIn, async (c) =>
      c.html(await ticketPage(context, parseIssueKey(c.req.param('key')), formKeyFor(context, c))),
    )
    .get('/report', isSignedIn, async (c) =>
      c.html(await reportPage(context, parseDays(c.req.query('days')) ?? DEFAULT_DAYS)),
    )
    .get('/problems', isSignedIn, async (c) =>
      c.html(await problemsPage(context, parseDays(c.req.query('days')) ?? PROBLEM_DAYS)),
    )
    .get('/review', isSignedIn, async (c) => {
      const { key, after, last } = c.req.query();
      const query = { key: key && parseIssueKey(key), after: idIn(after), last: idIn(last) };
      const next = key ? undefined : await nextReviewPath(context, query);
      return next ? c.redirect(next) : c.html(await reviewPage(context, query, formKeyFor(context, c)));
    })
    .route('/', feedbackRoutes(context, isSignedIn))
    .get('/preview', isSignedIn, (c) => c.html(previewPage(projects)))
    .post('/preview', isSignedIn, async (c) => {
      const { ticket = '', project = '' } = await c.req.parseBody();
      const preview = await previewOf(context, String(ticket), String(project));
      return c.html(previewPage(projects, preview), preview.problem ? 400 : 200);
    });
}
