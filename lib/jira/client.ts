import type { Settings } from '../config/settings.js';
import type { Ends } from '../files/ends.js';
import { type Clock, SECOND } from '../support/clock.js';
import { Failure } from '../support/errors.js';
import { TIME_LIMIT } from '../support/http.js';
import { TimedOut, withTimeLimit } from '../support/time-limit.js';
import type { Change } from '../ticket/changes.js';
import { type Answer, type Attachment, isReadable, type Ticket, type UnreadableTicket } from '../ticket/ticket.js';
import { type Article, Articles } from './articles.js';
import { downloadEnds, downloadWhole } from './attachments.js';
import { parseChangelog } from './changelog.js';
import { cloud } from './cloud.js';
import { JiraComments } from './comments.js';
import { Confluence, type ConfluencePage, type PageOptions } from './confluence.js';
import { dataCenter, dataCenterFileUrl } from './data-center.js';
import type { Deployment } from './deployment.js';
import { garbled, JiraRefused, JiraUnavailable, unlessMissing } from './errors.js';
import { fieldIds, plainFieldIds } from './fields.js';
import { Forms } from './forms.js';
import { Gateway } from './gateway.js';
import { parseIssue, withComments } from './issue.js';
import type { Purpose } from './limiter.js';
import { TokenLogin } from './login.js';
import { OAuthLogin } from './oauth.js';
import type { components } from './openapi.js';
import { JiraPeople } from './people.js';
import { type Account, type Site, SiteMemory } from './site.js';
import { type Send, Transport } from './transport.js';

export type Project = components['schemas']['Project'];

const PERMISSIONS = [
  'SERVICEDESK_AGENT',
  'BROWSE_PROJECTS',
  'ADD_COMMENTS',
  'EDIT_OWN_COMMENTS',
  'DELETE_OWN_COMMENTS',
  'EDIT_ISSUES',
] as const;
export type Permission = (typeof PERMISSIONS)[number];

/** More field ids than this would make a URL so long that proxies refuse it. */
const MAX_FIELDS_IN_URL = 200;

/** How long `unlessSlow` waits, as a page is due within 5 s. After one timeout, the next calls wait much less. */
const SLOW_AFTER = 3 * SECOND;
const SLOW_AFTER_WHILE_HANGING = SECOND / 2;

/** In a longer thread, only this many of the newest comments are read. */
const MAX_COMMENTS = 1000;

/** Whether one broken field, which fails the whole response, could explain this error. A 503 is about the site. */
function mayBeBrokenField(error: unknown): boolean {
  if (error instanceof JiraRefused) return error.status === 400;
  return (
    error instanceof JiraUnavailable && (error.hints.timedOut || [500, 502, 504].includes(error.hints.status ?? 0))
  );
}

export function createJira(settings: Settings, clock: Clock, onAnswer?: (status: number | 'none') => void): Jira {
  const login = settings.JIRA_OAUTH_CLIENT_ID ? new OAuthLogin(settings, clock) : new TokenLogin(settings);
  const transport = new Transport(settings, login, onAnswer);
  const gateway = new Gateway(transport, settings);
  const forms = new Forms(transport, gateway, settings.JIRA_FORMS_URL, clock);
  const articles = new Articles(transport, settings.JIRA_BASE_URL);
  return new Jira(
    settings.JIRA_BASE_URL,
    transport,
    new SiteMemory(transport, gateway, clock),
    gateway,
    forms,
    articles,
    'note',
  );
}

/** Jira, Cloud or Data Center. Every method may throw JiraUnavailable or JiraRefused. */
export class Jira {
  readonly comments: JiraComments;
  readonly people: JiraPeople;
  private readonly send: Send;

  constructor(
    private readonly baseUrl: string,
    private readonly transport: Transport,
    private readonly memory: SiteMemory,
    private readonly gateway: Gateway,
    private readonly forms: Forms,
    private readonly articles: Articles,
    private readonly purpose: Purpose,
  ) {
    this.send = (call, options) => transport.send(call, { ...options, purpose });
    this.comments = new JiraComments(this.send, () => this.deployment());
    this.people = new JiraPeople(this.send, () => this.site());
  }

  /** Returns a client for the same Jira whose requests have another priority at the rate limiter. */
  for(purpose: Purpose): Jira {
    return new Jira(this.baseUrl, this.transport, this.memory, this.gateway, this.forms, this.articles, purpose);
  }

  site(): Promise<Site> {
    return this.memory.site();
  }

  /** Drops the cached site, so that the next call discovers it again and notices new fields. */
  forgetSite(): void {
    this.memory.forget();
  }

  /** The time by Jira's clock, using the last measured skew. It makes no request. */
  now(): number {
    return this.memory.now();
  }

  /** For callers that must not wait for Jira. Returns undefined if the request fails or is slow. */
  async unlessSlow<T>(answer: Promise<T>): Promise<T | undefined> {
    const isHanging = performance.now() < this.memory.hangsUntil;
    try {
      return await withTimeLimit(isHanging ? SLOW_AFTER_WHILE_HANGING : SLOW_AFTER, () => answer);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (error instanceof TimedOut && !isHanging) this.memory.hangsUntil = performance.now() + 2 * SLOW_AFTER;
      return undefined;
    }
  }

  /** Fetches our account. This verifies the token, which a search does not. */
  myself(): Promise<Account> {
    return this.memory.freshAccount(this.send);
  }

  async deployment(): Promise<Deployment> {
    return (await this.site()).isCloud ? cloud(this.send) : dataCenter(this.send);
  }

  /**
   * One broken field on one ticket can fail a whole page. So if `tolerant`, or if that has happened on this site, a
   * failed search is repeated without the site's own fields. Its tickets are then `partial`, and some may come twice.
   */
  async *search(jql: string, { tolerant = false } = {}): AsyncGenerator<(Ticket | UnreadableTicket)[]> {
    const site = await this.site();
    const { fields } = site;
    const deployment = await this.deployment();
    try {
      for await (const page of deployment.search(jql, fieldIds(fields)))
        yield page.map((issue) => parseIssue(issue, site));
    } catch (error) {
      if (!mayBeBrokenField(error) || !(tolerant || this.memory.hasBrokenField)) throw error;
      for await (const page of deployment.search(jql, plainFieldIds(fields))) {
        this.memory.hasBrokenField = true;
        yield page.map((issue) => ({ ...parseIssue(issue, site), partial: true }));
      }
    }
  }

  /**
   * A ticket with some of its comments. A moved ticket answers under its old key too. If a field fails to load, the
   * ticket comes without it, and is `partial`; with `whole`, that is an error.
   */
  async ticket(issueIdOrKey: string, { whole = false } = {}): Promise<Ticket | UnreadableTicket | undefined> {
    const site = await this.site();
    const { isCloud, fields } = site;
    const read = async (ids: string[], partial: boolean): Promise<Ticket | UnreadableTicket> => {
      // Without failFast, Cloud leaves out a field that fails. Data Center has no such choice.
      const failFast = (isCloud && !partial) || undefined;
      const query = { fields: ids.length > MAX_FIELDS_IN_URL ? '*all' : ids.join(), failFast };
      const params = { path: { issueIdOrKey }, query };
      const issue = await this.send((api, init) => api.GET('/issue/{issueIdOrKey}', { ...init, params }));
      if (!issue) throw garbled('the ticket');
      const ticket = { ...parseIssue(issue, site), partial };
      // In a complete response, an absent field is one that the site does not use.
      return isReadable(ticket) && !partial ? { ...ticket, mayBeRestricted: ticket.restricted } : ticket;
    };
    const all = fieldIds(fields);

    const readWhatLoads = async (error: unknown): Promise<Ticket | UnreadableTicket> => {
      if (whole || !mayBeBrokenField(error)) throw error;
      const plain = await read(plainFieldIds(fields), true);
      // That read worked, so Jira is up. A field is to blame only if the full read fails again.
      return read(all, false).catch((again: unknown) => {
        if (!mayBeBrokenField(again)) throw again;
        return isCloud ? read(all, true).catch(() => plain) : plain;
      });
    };
    return unlessMissing(read(all, false).catch(readWhatLoads));
  }

  /** The answers in a ticket's forms. Most desks have no forms, and are checked for them only now and then. */
  async formAnswers(ticket: Ticket, signal: AbortSignal): Promise<Answer[]> {
    return (await this.site()).isCloud ? this.forms.answersOf(ticket, { purpose: this.purpose, signal }) : [];
  }

  /** Searches the knowledge base of a project's service desk. Cloud only. */
  searchArticles(projectKey: string, query: string, signal: AbortSignal): Promise<Article[]> {
    return this.articles.search(projectKey, query, { purpose: this.purpose, signal });
  }

  /** The pages of Confluence spaces. Cloud only. */
  async *pagesIn(spaceKeys: string[], options: PageOptions): AsyncGenerator<ConfluencePage> {
    if (!(await this.site()).isCloud) throw new Failure('spaces can be indexed only on Cloud');
    yield* new Confluence(this.transport, this.gateway, this.baseUrl).pagesIn(spaceKeys, options, this.purpose);
  }

  private async fileUrl(attachment: Attachment): Promise<string> {
    return (await this.site()).isCloud
      ? `${this.transport.apiUrl}/attachment/content/${attachment.id}?redirect=false`
      : dataCenterFileUrl(this.baseUrl, attachment);
  }

  /** The first and last part of a file. */
  async fileEnds(attachment: Attachment, signal: AbortSignal): Promise<Ends> {
    return downloadEnds(this.transport, await this.fileUrl(attachment), attachment.size, {
      purpose: this.purpose,
      signal,
    });
  }

  async fileBytes(attachment: Attachment, signal: AbortSignal): Promise<Buffer> {
    return downloadWhole(this.transport, await this.fileUrl(attachment), attachment.size, {
      purpose: this.purpose,
      signal,
    });
  }

  /** Whether the ticket may have forms. It makes no request. */
  mayHaveForms(ticket: Ticket): boolean {
    return this.forms.areLikely(ticket);
  }

  /** Counts the ticket's forms, for `doctor`. Returns undefined if the site has no Forms API; throws if it fails. */
  async countForms(ticket: Ticket, signal: AbortSignal): Promise<number | undefined> {
    return (await this.site()).isCloud
      ? (await this.forms.list(ticket, { purpose: this.purpose, signal }))?.length
      : undefined;
  }

  /** The latest changes of a ticket's fields, in no set order. */
  async changes(issueIdOrKey: string): Promise<Change[]> {
    await this.site();
    const params = { path: { issueIdOrKey }, query: { fields: 'created', expand: 'changelog' } };
    return parseChangelog(await this.send((api, init) => api.GET('/issue/{issueIdOrKey}', { ...init, params })));
  }

  /** Fetches up to 50 tickets, up to date, in one request: with `fields`, or else their text and some comments. */
  async ticketsByIds(idsOrKeys: string[], fields?: string[]): Promise<Ticket[]> {
    const site = await this.site();
    const wanted = fields ?? [...plainFieldIds(site.fields), 'comment'];
    const issues = await (await this.deployment()).searchByIds(idsOrKeys, wanted);
    return issues.map((issue) => parseIssue(issue, site)).filter(isReadable);
  }

  /** The ids of all tickets that a search finds. Thousands come in one request. */
  async searchIds(jql: string): Promise<Set<string>> {
    const ids = new Set<string>();
    for await (const page of (await this.deployment()).search(jql, [])) for (const { id } of page) ids.add(String(id));
    return ids;
  }

  /**
   * Returns the ticket with all its comments. That costs a request if Jira embedded only some, or on Data Center if
   * `hasUnknownAuthor` (an author's role is unknown): there, only the comment list shows who wrote internal comments.
   */
  async withAllComments(ticket: Ticket, hasUnknownAuthor = false): Promise<Ticket> {
    const site = await this.site();
    const { comments: page } = ticket;
    if (page && page.comments.length >= page.total && (site.isCloud || !hasUnknownAuthor)) return ticket;
    const startAt = Math.max(0, (page?.total ?? 0) - MAX_COMMENTS);
    const comments = await this.comments.list(ticket.id, startAt);
    return withComments(ticket, { comments, startAt, total: startAt + comments.length }, site);
  }

  /** Only lib/comments calls this. */
  async addLabel(issueIdOrKey: string, label: string): Promise<void> {
    await this.site();
    const request = { params: { path: { issueIdOrKey } }, body: { update: { labels: [{ add: label }] } } };
    await this.send((api, init) => api.PUT('/issue/{issueIdOrKey}', { ...init, ...request }));
  }

  /** Some fields of a ticket as Jira shows them. Empty if the ticket is gone. */
  async rawFields(issueIdOrKey: string, ids: string[]): Promise<Record<string, unknown>> {
    await this.site();
    const params = { path: { issueIdOrKey }, query: { fields: ids.join() } };
    const issue = await unlessMissing(this.send((api, init) => api.GET('/issue/{issueIdOrKey}', { ...init, params })));
    return issue?.fields ?? {};
  }

  /** Only lib/comments calls this. */
  async setFields(issueIdOrKey: string, fields: Record<string, unknown>): Promise<void> {
    await this.site();
    const request = { params: { path: { issueIdOrKey } }, body: { fields } };
    await this.send((api, init) => api.PUT('/issue/{issueIdOrKey}', { ...init, ...request }));
  }

  /** The site's priorities, the highest first. */
  async priorities(): Promise<string[]> {
    await this.site();
    const all = await unlessMissing(this.send((api, init) => api.GET('/priority', init)));
    return Array.isArray(all) ? all.flatMap(({ name }) => name ?? []) : [];
  }

  /** The base URL of the JSM Operations API, which takes the same login. */
  async operationsUrl(): Promise<string | undefined> {
    const url = await this.gateway.urlOf('jsm/ops/api', {
      purpose: this.purpose,
      signal: AbortSignal.timeout(TIME_LIMIT),
    });
    return url && `${url}/v1`;
  }

  authorization(): Promise<string> {
    return this.transport.authorization();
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

  /** Whether the account is an agent in the project. Only a yes is cached, and only for seconds. */
  async isAgentIn(projectKey: string, { afresh = false } = {}): Promise<boolean> {
    const ask = async (): Promise<boolean> => (await this.permissions(projectKey)).includes('SERVICEDESK_AGENT');
    return (await this.memory.agentIn.fetch(projectKey, { context: ask, forceRefresh: afresh })) ?? false;
  }

  /** Aborts the requests in flight. */
  interrupt(): void {
    this.transport.interrupt();
  }

  close(): Promise<void> {
    return this.transport.close();
  }

  get isClosed(): boolean {
    return this.transport.isClosed;
  }

  link(issueKey: string, commentId?: string): string {
    return `${this.baseUrl}/browse/${issueKey}${commentId ? `?focusedCommentId=${commentId}` : ''}`;
  }
}
