import { HTTPException } from 'hono/http-exception';
import type { Issue, Site } from './site.js';

export function refuse(status: 400 | 404 | 410 | 413, message: string): never {
  throw new HTTPException(status, { res: Response.json({ errorMessages: [message], errors: {} }, { status }) });
}

export function issueOrRefuse(site: Site, idOrKey: string): Issue {
  return site.find(idOrKey) ?? refuse(404, 'Issue does not exist or you do not have permission to see it.');
}
