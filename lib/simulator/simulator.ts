// Simulates Jira Cloud or Data Center over real HTTP on loopback, with the quirks that trip up integrations.

import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { Hono, type MiddlewareHandler } from 'hono';
import { browsePage } from './browse.js';
import { commentRoutes } from './comment-routes.js';
import { confluenceRoutes, deskRoutes, download, FORMS_PATH, formRoutes } from './extra-routes.js';
import { issueOrRefuse, refuse } from './refuse.js';
import { cloudSearch, dataCenterSearch } from './search-routes.js';
import { changelogJson, FIELDS, issueJson, TEAM_ID, time, userJson } from './shapes.js';
import type { Issue } from './site.js';
import { BOT, PERMISSIONS, type Site } from './site.js';

interface Simulator {
  /** The settings with which auto-oncall reaches it. */
  settings: { JIRA_BASE_URL: string; JIRA_API_TOKEN: string; JIRA_EMAIL?: string };
  close(): Promise<void>;
}

interface Edit {
  update?: { labels: { add: string }[] };
  fields?: { customfield_10001?: unknown; components?: { name: string }[] };
}

function changesIn({ update, fields = {} }: Edit, { labels }: Issue): Partial<Issue> {
  if (update) return { labels: [...new Set([...labels, ...update.labels.map(({ add }) => add)])] };
  if (fields.components) return { components: fields.components.map(({ name }) => name) };
  const id = fields.customfield_10001;
  return typeof id === 'string' && id.startsWith(TEAM_ID)
    ? { team: id.slice(TEAM_ID.length) }
    : refuse(400, 'Team id is not valid.');
}

/** Cloud treats a request with an invalid token as anonymous: search finds nothing, and issues look deleted. */
function login(site: Site): MiddlewareHandler {
  return async (c, next) => {
    const isCloud = site.deployment === 'cloud';
    if (!isCloud) c.header('Retry-After', '0');
    const expected = isCloud ? `Basic ${btoa(`${BOT.email}:${site.token}`)}` : `Bearer ${site.token}`;
    const given = c.req.header('authorization') ?? '';
    if (given === expected || site.accessTokens.has(given.replace('Bearer ', ''))) return next();

    const { path } = c.req;
    if (!isCloud || given.startsWith('Bearer') || path.endsWith('/myself')) {
      return c.json({ message: 'Client must be authenticated to access this resource.', 'status-code': 401 }, 401);
    }
    c.header('X-Seraph-LoginReason', 'AUTHENTICATED_FAILED');
    if (path.endsWith('/search/jql')) return c.json({ issues: [], isLast: true });
    if (path.endsWith('/field')) return c.json(FIELDS.filter((field) => !field.custom));
    return c.json(
      { errorMessages: ['Issue does not exist or you do not have permission to see it.'], errors: {} },
      404,
    );
  };
}

function routes(site: Site): Hono {
  const isCloud = site.deployment === 'cloud';
  const projectOrRefuse = (key = ''): string =>
    site.may(key, 'BROWSE_PROJECTS') ? key : refuse(404, `No project could be found with key '${key}'.`);
  return new Hono()
    .use(login(site))
    .get('/myself', (c) => c.json({ ...userJson(site, BOT), timeZone: site.timeZone }))
    .get('/field', (c) => c.json(FIELDS))
    .get('/project/:key', (c) => {
      const key = projectOrRefuse(c.req.param('key'));
      const { type, archived } = site.projects.get(key) ?? {};
      return c.json({ key, name: key, archived, projectTypeKey: isCloud ? type : undefined });
    })
    .get('/mypermissions', (c) => {
      const project = projectOrRefuse(c.req.query('projectKey'));
      const asked = isCloud
        ? (c.req.query('permissions')?.split(',') ?? refuse(400, 'The permissions parameter is required.'))
        : PERMISSIONS;
      return c.json({
        permissions: Object.fromEntries(asked.map((key) => [key, { key, havePermission: site.may(project, key) }])),
      });
    })
    .get('/issue/:issue', (c) => {
      const issue = issueOrRefuse(site, c.req.param('issue'));
      const { fields = '*all', expand } = c.req.query();
      const changelog = expand === 'changelog' ? changelogJson(site, issue) : undefined;
      return c.json({ ...issueJson(site, issue, fields.split(',')), changelog });
    })
    .put('/issue/:issue', async (c) => {
      const issue = issueOrRefuse(site, c.req.param('issue'));
      if (!site.may(issue.project, 'EDIT_ISSUES'))
        refuse(400, 'You do not have permission to edit issues in this project.');
      site.edit(issue, changesIn(await c.req.json(), issue));
      return c.body(null, 204);
    })
    .get('/priority', (c) => c.json(site.priorities.map((name) => ({ name }))))
    .get('/user', (c) =>
      c.json(
        userJson(site, site.users.find(({ id }) => id === c.req.query('accountId')) ?? refuse(404, 'No such user.')),
      ),
    )
    .get('/user/search', (c) => {
      const found = site.users.filter(({ email }) =>
        email?.startsWith(c.req.query(isCloud ? 'query' : 'username') ?? '?'),
      );
      // Cloud finds an account by its email, but leaves the email out of the response.
      return c.json(found.map((user) => userJson(site, isCloud ? { ...user, email: undefined } : user)));
    })
    .get('/attachment/content/:id', (c) => (isCloud ? download(site, c) : c.notFound()))
    .route('/', isCloud ? cloudSearch(site) : dataCenterSearch(site))
    .route('/', commentRoutes(site));
}

/** `around` sees every request first: the place for latency and faults. */
export async function startSimulator(site: Site, around: MiddlewareHandler = (_, next) => next()): Promise<Simulator> {
  const isCloud = site.deployment === 'cloud';
  const contextPath = isCloud ? '' : '/jira';
  const app = new Hono()
    .use(around)
    .get(`${contextPath}/rest/api/2/serverInfo`, (c) =>
      c.json({
        deploymentType: isCloud ? 'Cloud' : 'Server',
        serverTime: time(site.clock()),
        serverTimeZone: 'Etc/UTC',
      }),
    )
    .get(`${contextPath}/browse/:key`, (c) => c.html(browsePage(issueOrRefuse(site, c.req.param('key')))))
    .route(`${contextPath}/rest/api/${isCloud ? 3 : 2}`, routes(site));
  if (isCloud) {
    app.use(`${FORMS_PATH}/*`, login(site)).route(FORMS_PATH, formRoutes(site));
    app.use('/rest/servicedeskapi/*', login(site)).route('/rest/servicedeskapi', deskRoutes(site));
    app.use('/wiki/api/v2/*', login(site)).route('/wiki/api/v2', confluenceRoutes(site));
    app.get('/wiki/spaces/KB/pages/:id', (c) =>
      c.text(Object.values(site.articles[Number(c.req.param('id')) - 1] ?? {}).join('\n\n')),
    );
  } else app.get(`${contextPath}/secure/attachment/:id/:name`, login(site), (c) => download(site, c));
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }) as Server;
  await once(server, 'listening');
  return {
    settings: {
      JIRA_BASE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}${contextPath}`,
      JIRA_API_TOKEN: site.token,
      JIRA_EMAIL: isCloud ? BOT.email : undefined,
    },
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
