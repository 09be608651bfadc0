// Who may see the dashboard, and who may mark or correct a note.

import { Hono, type MiddlewareHandler, type Context as Request } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { timingSafeEqual } from 'hono/utils/buffer';
import type { Context } from '../../app/context.js';
import { isDatabaseOutage } from '../../db/errors.js';
import { SECOND } from '../../support/clock.js';
import { problem } from '../problem.js';
import { bearerOf, type TokenCheck } from '../token.js';
import { signInPage } from './layout.js';
import { endSession, formKeyOf, isSession, SESSION_LIFETIME, startSession } from './session.js';

const COOKIE = 'auto_oncall_pass';

const closed = (): Response =>
  problem(401, 'unauthorized', 'Set AUTO_ONCALL_API_TOKEN, and restart, to open the dashboard.');

/** Returns `path` if it is a dashboard page, and otherwise "/". This prevents open redirects. */
export function safeRedirectPath(path: unknown): string {
  return typeof path === 'string' &&
    /^\/(?:tickets(?:\/[\w%-]+)?|report|review|problems|preview)?(?:\?[!-~]*)?$/.test(path)
    ? path
    : '/';
}

function setCookieAndRedirect(c: Request, cookie: string, from?: string): Response {
  const secure =
    /^https/i.test(c.req.header('x-forwarded-proto') ?? '') || /proto="?https/i.test(c.req.header('forwarded') ?? '');
  setCookie(c, COOKIE, cookie, { httpOnly: true, sameSite: 'Lax', secure, maxAge: SESSION_LIFETIME / SECOND });
  return c.redirect(safeRedirectPath(from), 303);
}

export function formKeyFor(context: Context, c: Request): string {
  return formKeyOf(context, getCookie(c, COOKIE) ?? '');
}

export function signedIn(context: Context, tokens: TokenCheck): MiddlewareHandler {
  return async (c, next) => {
    if (!context.settings.AUTO_ONCALL_API_TOKEN) return closed();
    if ((await isSession(context, getCookie(c, COOKIE))) || (await tokens.isRight(c, bearerOf(c)))) return next();
    const { pathname, search } = new URL(c.req.url);
    // A posted form names the page that it was on, so return there after sign-in.
    const { from = pathname + search } = await c.req.parseBody();
    return c.html(signInPage(safeRedirectPath(from).replace(/&last=.*/, '')), 401);
  };
}

/** CSRF check: accepts only forms from our own pages. Under our referrer policy, their Origin is "null". */
export function fromOwnForm(context: Context): MiddlewareHandler {
  return async (c, next) => {
    const {
      origin = 'null',
      'sec-fetch-site': site = 'same-origin',
      host,
      'x-forwarded-host': proxied,
    } = c.req.header();
    const isFromHere = site === 'same-origin' && ['null', host, proxied].includes(origin.replace(/^https?:\/\//, ''));
    const { formKey = '' } = await c.req.parseBody();
    if (isFromHere && (await timingSafeEqual(formKeyFor(context, c), String(formKey)))) return next();
    return problem(403, 'forbidden', 'That did not come from a current page of the dashboard. Load the page again.');
  };
}

export function signInRoutes(context: Context, tokens: TokenCheck): Hono<{ Variables: { from: string } }> {
  return new Hono<{ Variables: { from: string } }>()
    .use('/login', async (_, next) => (context.settings.AUTO_ONCALL_API_TOKEN ? next() : closed()))
    .get('/login', async (c) => {
      // The demo's link carries a session.
      const { pass = '' } = c.req.query();
      return (await isSession(context, pass)) ? setCookieAndRedirect(c, pass) : c.html(signInPage('/'));
    })
    .post('/login', async (c) => {
      const form = await c.req.parseBody();
      const from = safeRedirectPath(form.from);
      c.set('from', from);
      if (await tokens.isRight(c, String(form.token ?? '').trim()))
        return setCookieAndRedirect(c, await startSession(context), from);
      return c.html(signInPage(from, 'That is not the token.'), 401);
    })
    .post('/logout', async (c) => {
      const cookie = deleteCookie(c, COOKIE) ?? '';
      try {
        await endSession(context, cookie);
        return c.redirect('/login', 303);
      } catch (error) {
        if (!isDatabaseOutage(error)) throw error;
        const why =
          'This browser is signed out. The database is unavailable, so a copy of its cookie would work until it expires.';
        return c.html(signInPage('/', why), 503);
      }
    });
}
