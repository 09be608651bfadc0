import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import type { Context } from '../app/context.js';
import type { Health, HttpServer } from '../app/service.js';
import { SECOND } from '../support/clock.js';
import { messageOf, UsageError } from '../support/errors.js';
import { api } from './api.js';
import { problemsAsPages } from './dashboard/errors.js';
import { dashboard } from './dashboard/routes.js';
import { monitoring } from './monitoring.js';
import { problem, problemFor } from './problem.js';
import { TokenCheck } from './token.js';
import { webhook } from './webhook.js';

const MAX_BYTES = 1024 * 1024;

/** How long a request under way may hold up shutdown. */
const GRACE = 5 * SECOND;

/** Forbids scripts, framing and anything from another origin. */
const CONTENT_SECURITY_POLICY = {
  defaultSrc: ["'none'"],
  styleSrc: ["'self'"],
  formAction: ["'self'"],
  baseUri: ["'none'"],
  frameAncestors: ["'none'"],
};

function routes(context: Context, health: Health): Hono {
  const tokens = new TokenCheck(context.settings.AUTO_ONCALL_API_TOKEN);
  return new Hono()
    .use(secureHeaders({ contentSecurityPolicy: CONTENT_SECURITY_POLICY, strictTransportSecurity: false }))
    .use(async (c, next) => {
      await next();
      c.header('cache-control', 'no-store');
    })
    .use(problemsAsPages)
    .use(
      bodyLimit({ maxSize: MAX_BYTES, onError: () => problem(413, 'too_large', 'The body is over 1 MB. Send less.') }),
    )
    .route('/', monitoring(context, health))
    .use(async (_, next) =>
      health.isReady() ? next() : problem(503, 'database_unavailable', 'Waiting for the database.'),
    )
    .route('/v1', api(context, tokens))
    .post('/webhooks/jira', webhook(context))
    .route('/', dashboard(context, tokens))
    .notFound(() => problem(404, 'not_found', 'There is nothing at this address.'))
    .onError((error) => problemFor(error, context.log));
}

/** Returns undefined, and starts nothing, if the port is `off`. */
export async function startServer(context: Context, health: Health): Promise<HttpServer | undefined> {
  const { AUTO_ONCALL_HTTP_HOST: hostname, AUTO_ONCALL_HTTP_PORT: port } = context.settings;
  if (port === 'off') return undefined;
  const server = serve({
    fetch: routes(context, health).fetch,
    hostname,
    port,
    overrideGlobalObjects: false,
  }) as Server;
  await once(server, 'listening').catch((error: unknown) => {
    throw new UsageError(
      `Cannot serve HTTP (${messageOf(error)}). Change AUTO_ONCALL_HTTP_PORT or _HOST, or set the port to off.`,
    );
  });
  const url = `http://${hostname.includes(':') ? `[${hostname}]` : hostname}:${(server.address() as AddressInfo).port}`;
  context.log.info(`Listening on ${url}.`);
  return {
    url,
    async close() {
      const timer = setTimeout(() => server.closeAllConnections(), GRACE);
      await once(server.close(), 'close');
      clearTimeout(timer);
    },
  };
}
