// The dashboard's routes. Pages are server-rendered, with no scripts or external assets. They change only notes' marks.
import { Hono } from 'hono';
import { z } from 'zod';
import type { Context } from '../../app/context.js';
import { DEFAULT_DAYS, parseDays } from '../../inspect/period.js';
import { saveMark } from '../../jobs/marks.js';
import { MARKS } from '../../note/feedback.js';
import { UsageError } from '../../support/errors.js';
import { packagePath, readText } from '../../support/files.js';
import { parseIssueKey } from '../../ticket/key.js';
import type { TokenCheck } from '../token.js';
import { listPage } from './list.js';
import { overviewPage } from './overview.js';
import { previewOf, previewPage } from './preview.js';
import { reportPage } from './report.js';
import { reviewPage } from './review.js';
import { formKeyFor, fromOwnForm, safeRedirectPath, signedIn, signInRoutes } from './sign-in.js';
import { ticketPage } from './ticket.js';

const markSchema = z.object({
  issueId: z.string().regex(/^\d{1,18}$/),
  mark: z.enum([...MARKS, '']),
  from: z.string().default('/').transform(safeRedirectPath),
});

export function dashboard(context: Context, tokens: TokenCheck): Hono {
  const stylesheet = readText(packagePath('assets/dashboard.css'), 'the stylesheet');
  const isSignedIn = signedIn(context, tokens);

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
    .get('/review', isSignedIn, async (c) => c.html(await reviewPage(context, c.req.query(), formKeyFor(context, c))))
    .post('/feedback', isSignedIn, fromOwnForm(context), async (c) => {
      const { data } = markSchema.safeParse(await c.req.parseBody());
      if (!data) throw new UsageError('A mark is "helpful" or "wrong", and names a ticket.');
      await saveMark(context.db, data.issueId, data.mark || undefined);
      return c.redirect(data.from, 303);
    })
    .get('/preview', isSignedIn, (c) => c.html(previewPage()))
    .post('/preview', isSignedIn, async (c) => {
      const preview = previewOf(context.policyFile.current(), String((await c.req.parseBody()).ticket ?? ''));
      return c.html(previewPage(preview), preview.problem ? 400 : 200);
    });
}
