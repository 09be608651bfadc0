// Finds the URLs of the APIs on Atlassian's gateway, which is another host and names a site by its cloud id.

import { z } from 'zod';
import type { Settings } from '../config/settings.js';
import { Failure, messageOf } from '../support/errors.js';
import { TIME_LIMIT } from '../support/http.js';
import { JiraUnavailable } from './errors.js';
import type { GetOptions, Transport } from './transport.js';

const tenantSchema = z.object({ cloudId: z.string().regex(/^[\w-]+$/) });

export class Gateway {
  private cloudId?: string;

  constructor(
    private readonly transport: Transport,
    private readonly settings: Pick<Settings, 'JIRA_BASE_URL' | 'JIRA_API_URL' | 'JIRA_OAUTH_CLIENT_ID'>,
  ) {}

  /** Routes requests through the gateway when using OAuth, since Cloud accepts an OAuth token only there. */
  async routeOAuth(): Promise<void> {
    if (!this.settings.JIRA_OAUTH_CLIENT_ID || this.settings.JIRA_API_URL) return;
    const options = { purpose: 'poll', signal: AbortSignal.timeout(TIME_LIMIT) } as const;
    const url = await this.urlOf('ex/jira', options).catch((error: unknown) => {
      if (error instanceof JiraUnavailable) throw error;
      throw new JiraUnavailable('jira_unavailable', `Jira is unavailable: ${messageOf(error)}. Set JIRA_API_URL.`);
    });
    if (url) this.transport.origin = url;
  }

  /**
   * Returns the URL of the API whose path, before the cloud id, is `prefix`. Returns undefined unless the site is on
   * atlassian.net or JIRA_API_URL names the gateway.
   */
  async urlOf(prefix: string, options: GetOptions): Promise<string | undefined> {
    const { JIRA_API_URL: gateway = '', JIRA_BASE_URL: site } = this.settings;
    if (gateway.includes('/ex/jira/')) return gateway.replace('/ex/jira/', `/${prefix}/`);
    if (!new URL(site).hostname.endsWith('.atlassian.net')) return undefined;
    this.cloudId ??= await this.transport.get(`${site}/_edge/tenant_info`, options, async ({ statusCode, body }) => {
      const { data } = tenantSchema.safeParse(await body.json().catch(() => undefined));
      if (!data) throw new Failure(`the site did not give its cloud id (${statusCode})`);
      return data.cloudId;
    });
    return `https://api.atlassian.com/${prefix}/${this.cloudId}`;
  }
}
