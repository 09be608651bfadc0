import { Hono } from 'hono';
import { issueOrRefuse, refuse } from './refuse.js';
import { commentJson, commentPage } from './shapes.js';
import { BOT, type Comment, type Issue, type Site } from './site.js';

interface Sent {
  body: unknown;
  properties?: { key: string; value: { internal?: unknown } }[];
}

/** A comment is internal only if this same request says so, and an agent of a service project sends it. */
function receive(
  site: Site,
  issue: Issue,
  { body, properties = [] }: Sent,
): Pick<Comment, 'body' | 'internal' | 'properties'> {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  if (typeof body !== (site.deployment === 'cloud' ? 'object' : 'string') || /"text":""|"content":\[\]/.test(text))
    refuse(400, 'Comment body is not valid!');
  if (text.length > 32_767)
    refuse(400, 'The entered text is too long. It exceeds the allowed limit of 32,767 characters.');
  if (properties.some(({ value }) => typeof value !== 'object')) refuse(400, 'A property value must be an object.');

  const sent = Object.fromEntries(properties.map(({ key, value }) => [key, value]));
  const internal =
    site.honoursInternal &&
    sent['sd.public.comment']?.internal === true &&
    site.projects.get(issue.project)?.type === 'service_desk' &&
    site.may(issue.project, 'SERVICEDESK_AGENT');
  const visibility = { internal: site.deployment === 'cloud' ? internal : String(internal) };
  return { body, internal, properties: { ...sent, 'sd.public.comment': visibility } };
}

export function commentRoutes(site: Site): Hono {
  const find = (issue: Issue, id: string, status: 400 | 404 = 404): Comment =>
    issue.comments.find((comment) => comment.id === id) ?? refuse(status, `Can not find a comment for the id: ${id}.`);
  const requirePermission = (issue: Issue, permission: string, comment?: Comment): void => {
    if (!site.may(issue.project, permission) || (comment && comment.author.id !== BOT.id))
      refuse(400, `You do not have the permission ${permission}.`);
  };
  const missingOnWrite = site.deployment === 'cloud' ? 404 : 400;

  return new Hono()
    .get('/issue/:issue/comment', (c) => {
      const { startAt = 0, maxResults = 50, expand } = c.req.query();
      return c.json(
        commentPage(
          site,
          issueOrRefuse(site, c.req.param('issue')),
          Number(startAt),
          Math.min(Number(maxResults), 50),
          expand,
        ),
      );
    })
    .post('/issue/:issue/comment', async (c) => {
      const sent = await c.req.json<Sent>();
      const issue = issueOrRefuse(site, c.req.param('issue'));
      requirePermission(issue, 'ADD_COMMENTS');
      if (issue.comments.length >= 5000) refuse(413, 'The issue has reached its limit of comments.');
      const comment = site.addComment(issue, { author: BOT, ...receive(site, issue, sent) });
      return c.json(commentJson(site, comment, c.req.query('expand')), 201);
    })
    .get('/issue/:issue/comment/:id', (c) =>
      c.json(
        commentJson(site, find(issueOrRefuse(site, c.req.param('issue')), c.req.param('id')), c.req.query('expand')),
      ),
    )
    .put('/issue/:issue/comment/:id', async (c) => {
      const sent = await c.req.json<Sent>();
      const issue = issueOrRefuse(site, c.req.param('issue'));
      const comment = find(issue, c.req.param('id'), missingOnWrite);
      requirePermission(issue, 'EDIT_OWN_COMMENTS', comment);
      Object.assign(comment, receive(site, issue, sent), { updated: site.clock(), editor: BOT });
      site.edit(issue, {});
      return c.json(commentJson(site, comment, c.req.query('expand')));
    })
    .delete('/issue/:issue/comment/:id', (c) => {
      const issue = issueOrRefuse(site, c.req.param('issue'));
      const comment = find(issue, c.req.param('id'), missingOnWrite);
      requirePermission(issue, 'DELETE_OWN_COMMENTS', comment);
      issue.comments.splice(issue.comments.indexOf(comment), 1);
      return c.body(null, 204);
    })
    .get('/comment/:id/properties/:key', (c) => {
      const { id, key } = c.req.param();
      const isIt = (comment: Comment): boolean => comment.id === id;
      const value = site.issues.findLast((issue) => issue.comments.some(isIt))?.comments.find(isIt)?.properties[key];
      return c.json({ key, value: value ?? refuse(404, `The property with key '${key}' does not exist.`) });
    });
}
