import type { Clock } from '../clock.js';
import type { Settings } from '../settings.js';
import { cloud } from './cloud.js';
import { JiraComments } from './comments.js';
import { dataCenter } from './data-center.js';
import type { Deployment } from './deployment.js';
import { garbled, JiraRefused, JiraUnavailable, unlessMissing } from './errors.js';
import { fieldIds, PLAIN_FIELDS, SYSTEM_FIELDS } from './fields.js';
import type { Purpose } from './limiter.js';
import type { components } from './openapi.js';
import { type Account, type Site, SiteMemory } from './site.js';
import { isReadable, readTicket, type Ticket, type UnreadableTicket } from './ticket.js';
import { type Send, Transport } from './transport.js';

export type Project = components['schemas']['Project'];

const PERMISSIONS = [
  'SERVICEDESK_AGENT',
  'BROWSE_PROJECTS',
  'ADD_COMMENTS',
  'EDIT_OWN_COMMENTS',
  'DELETE_OWN_COMMENTS',
] as const;
export type Permission = (typeof PERMISSIONS)[number];

/** More field ids than this would make an address that proxies refuse. */
const MAX_FIELDS_IN_URL = 200;

/** Whether a failure may be that of one field, which takes the whole answer with it. A 503 is about the site. */
export function mayBeBrokenField(error: unknown): boolean {
  if (error instanceof JiraRefused) return error.status === 400;
  return error instanceof JiraUnavailable && [500, 502, 504].includes(error.hints.status ?? 0);
}

export function createJira(settings: Settings, clock: Clock, onAnswer?: (status: number | 'none') => void): Jira {
  const transport = new Transport(settings, onAnswer);
  return new Jira(settings.JIRA_BASE_URL, transport, new SiteMemory(transport, clock), 'note');
}

/** Jira, Cloud or Data Center. Every method may throw JiraUnavailable or JiraRefused. */
export class Jira {
  readonly comments: JiraComments;
  private readonly send: Send;

  constructor(
    private readonly baseUrl: string,
    readonly transport: Transport,
    private readonly memory: SiteMemory,
    purpose: Purpose,
  ) {
    this.send = (call, options) => transport.send(call, { ...options, purpose });
    this.comments = new JiraComments(this.send, () => this.deployment());
  }

  /** The same Jira, with requests that take another place at the rate limiter. */
  for(purpose: Purpose): Jira {
    return new Jira(this.baseUrl, this.transport, this.memory, purpose);
  }

  site(): Promise<Site> {
    return this.memory.site();
  }

  /** Has the next call learn the site afresh, and so notice new fields. */
  forgetSite(): void {
    this.memory.forget();
  }

  /** Proves the token, which a search does not. */
  myself(): Promise<Account> {
    return this.memory.freshAccount(this.send);
  }

  async deployment(): Promise<Deployment> {
    return (await this.site()).isCloud ? cloud(this.send) : dataCenter(this.send);
  }

  /** `plain` leaves out the site's own fields, in case one of them is broken. */
  async *search(jql: string, { plain = false } = {}): AsyncGenerator<(Ticket | UnreadableTicket)[]> {
    const { fields } = await this.site();
    for await (const page of (await this.deployment()).search(jql, plain ? PLAIN_FIELDS : fieldIds(fields))) {
      yield page.map((issue) => readTicket(issue, fields, plain));
    }
  }

  /**
   * A ticket with some of its comments. A moved ticket answers under its old key too. If a field fails to load, the
   * ticket comes without it, and is `partial`; with `whole`, that is an error.
   */
  async ticket(issueIdOrKey: string, { whole = false } = {}): Promise<Ticket | UnreadableTicket | undefined> {
    const { isCloud, fields } = await this.site();
    const ids = fieldIds(fields);
    const all = ids.length > MAX_FIELDS_IN_URL ? '*all' : [...ids, 'comment'].join();
    const read = async (query: { fields: string; failFast?: true }, isPlain = false): ReturnType<Jira['ticket']> => {
      const params = { path: { issueIdOrKey }, query };
      const issue = await this.send((api, init) => api.GET('/issue/{issueIdOrKey}', { ...init, params }));
      if (!issue) throw garbled('the ticket');
      return readTicket(issue, fields, isPlain);
    };
    const orElse = (lesser: () => ReturnType<Jira['ticket']>) => (error: unknown) =>
      mayBeBrokenField(error) && !whole ? lesser() : Promise.reject(error);

    // Without failFast, Cloud leaves out a field that fails. Data Center has no such choice.
    const best = isCloud
      ? read({ fields: all, failFast: true }).catch(orElse(() => read({ fields: all })))
      : read({ fields: all });
    return unlessMissing(best.catch(orElse(() => read({ fields: PLAIN_FIELDS.join() }, true))));
  }

  /** These tickets as they are now, with some of their comments, in one request. */
  async ticketsByIds(ids: string[]): Promise<Ticket[]> {
    const { fields } = await this.site();
    const issues = await (await this.deployment()).searchByIds(ids, [...SYSTEM_FIELDS, ...fields.people, 'comment']);
    return issues.map((issue) => readTicket(issue, fields)).filter(isReadable);
  }

  /** Undefined if there is no such project, or the account may not see it. */
  async project(projectIdOrKey: string): Promise<Project | undefined> {
    await this.site();
    const params = { path: { projectIdOrKey } };
    return unlessMissing(this.send((api, init) => api.GET('/project/{projectIdOrKey}', { ...init, params })));
  }

  /** What the account may do in a project. */
  async permissions(projectKey: string): Promise<Permission[]> {
    await this.site();
    const query = { projectKey, permissions: PERMISSIONS.join() };
    const answer = await this.send((api, init) => api.GET('/mypermissions', { ...init, params: { query } }));
    if (!answer?.permissions) throw garbled('the permissions');
    return PERMISSIONS.filter((name) => answer.permissions?.[name]?.havePermission === true);
  }

  link(issueKey: string, commentId?: string): string {
    return `${this.baseUrl}/browse/${issueKey}${commentId ? `?focusedCommentId=${commentId}` : ''}`;
  }
}
