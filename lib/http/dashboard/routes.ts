// A read-only view, rendered here, with no script and nothing from outside.
import { Hono, type MiddlewareHandler, type Context as Request } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { html } from 'hono/html';
import { timingSafeEqual } from 'hono/utils/buffer';
import type { Context } from '../../app/context.js';
import { composeNote } from '../../note/compose.js';
import { examine } from '../../note/examine.js';
import { SECOND } from '../../support/clock.js';
import { packagePath, readText } from '../../support/files.js';
import { readPastedTicket } from '../../ticket/inline.js';
import { parseIssueKey } from '../../ticket/key.js';
import { readTicket } from '../../ticket/read.js';
import { hasToken } from '../api.js';
import { problemFor } from '../problem.js';
import { overviewPage } from './overview.js';
import { messagePage, noteHtml, page, previewForm, signInPage } from './parts.js';
import { createPass, isValidPass, PASS_LIFETIME } from './session.js';
import { ticketPage } from './ticket.js';

const COOKIE = 'auto_oncall_pass';

export function dashboard(context: Context): Hono {
  const { settings, clock, policy, log } = context;
  const token = settings.AUTO_ONCALL_API_TOKEN ?? '';
  const stylesheet = readText(packagePath('assets/dashboard.css'), 'the stylesheet');

  const isOpen: MiddlewareHandler = async (c, next) =>
    token
      ? next()
      : c.html(messagePage('Closed', 'Set AUTO_ONCALL_API_TOKEN, and restart, to open the dashboard.', false), 401);
  const isSignedIn: MiddlewareHandler = async (c, next) =>
    (await isValidPass(token, clock(), getCookie(c, COOKIE))) || (await hasToken(c, token))
      ? next()
      : c.html(signInPage(c.req.path), 401);

  function admit(c: Request, pass: string, from = ''): Response {
    const secure = c.req.header('x-forwarded-proto') === 'https';
    setCookie(c, COOKIE, pass, { httpOnly: true, sameSite: 'Lax', secure, maxAge: PASS_LIFETIME / SECOND });
    // Only to a page of ours, whatever the form says.
    return c.redirect(/^\/tickets\/[\w-]+$/.test(from) ? from : '/', 303);
  }

  return new Hono()
    .get('/dashboard.css', (c) => c.body(stylesheet, 200, { 'content-type': 'text/css; charset=utf-8' }))
    .get('/login', isOpen, async (c) => {
      const { pass = '' } = c.req.query();
      return (await isValidPass(token, clock(), pass)) ? admit(c, pass) : c.html(signInPage('/'));
    })
    .post('/login', isOpen, async (c) => {
      const form = await c.req.parseBody();
      const from = String(form.from ?? '');
      const isRight = await timingSafeEqual(token, String(form.token ?? '').trim());
      return isRight
        ? admit(c, createPass(token, clock()), from)
        : c.html(signInPage(from, 'That is not the token.'), 401);
    })
    .post('/logout', (c) => {
      deleteCookie(c, COOKIE);
      return c.redirect('/login', 303);
    })
    .get('/', isOpen, isSignedIn, async (c) =>
      c.html(await overviewPage(context, c.req.query('range') === 'month' ? 'month' : 'day')),
    )
    .get('/tickets', isOpen, isSignedIn, (c) => c.redirect(`/tickets/${parseIssueKey(c.req.query('key') ?? '')}`))
    .get('/tickets/:key', isOpen, isSignedIn, async (c) =>
      c.html(await ticketPage(context, parseIssueKey(c.req.param('key')))),
    )
    .get('/preview', (c) => c.redirect('/#ticket'))
    .post('/preview', isOpen, isSignedIn, async (c) => {
      const pasted = String((await c.req.parseBody()).ticket ?? '');
      const note = noteHtml(composeNote(examine(policy, readTicket(readPastedTicket(pasted)))));
      const content = html`<h1>Preview</h1><div class="columns"><section class="card"><h2>Its note, without similar tickets</h2>${note}</section>${previewForm(pasted)}</div>`;
      return c.html(page('Preview', content));
    })
    .onError(async (error, c) => {
      const { status, title, detail } = (await problemFor(error, log).json()) as {
        status: 500;
        title: string;
        detail: string;
      };
      return c.html(messagePage(title, detail), status);
    });
}
