import { z } from 'zod';
import { fold } from '../support/text.js';
import type { Person } from '../ticket/ticket.js';
import { JiraRefused } from './errors.js';
import { personSchema } from './shapes.js';
import type { Site } from './site.js';
import type { Send } from './transport.js';

function unlessRefused(error: unknown): undefined {
  if (!(error instanceof JiraRefused)) throw error;
}

/** Looks people up. Without the permission to browse users, it finds nobody. */
export class JiraPeople {
  constructor(
    private readonly send: Send,
    private readonly site: () => Promise<Site>,
  ) {}

  async withId(accountId: string): Promise<Person | undefined> {
    await this.site();
    const user = this.send((api, init) => api.GET('/user', { ...init, params: { query: { accountId } } }));
    return personSchema.safeParse(await user.catch(unlessRefused)).data;
  }

  /** Jira matches by prefix and may hide emails, so this returns a person only if exactly one account could match. */
  async withEmail(email: string): Promise<Person | undefined> {
    const query = (await this.site()).isCloud ? { query: email } : { username: email };
    const users = this.send((api, init) => api.GET('/user/search', { ...init, params: { query } }));
    const found = z
      .array(personSchema)
      .catch([])
      .parse(await users.catch(unlessRefused));
    const possible = found.filter(
      ({ accountType = 'atlassian', emailAddress }) =>
        accountType === 'atlassian' && fold(emailAddress || email) === fold(email),
    );
    return possible.length === 1 ? possible[0] : undefined;
  }
}
