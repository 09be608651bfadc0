// Cloud's forms. Their answers are in no field unless an admin has linked them, and their API is on another host.

import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type Clock, MINUTE } from '../support/clock.js';
import { messageOf } from '../support/errors.js';
import { ServiceError } from '../support/http.js';
import { MAX_TEXT, plainText, shortText } from '../ticket/rich-text.js';
import type { Answer, Ticket } from '../ticket/ticket.js';
import type { Gateway } from './gateway.js';
import { getJson } from './side-api.js';
import type { GetOptions, Transport } from './transport.js';

const MAX_FORMS = 3;
/** How often a desk that has shown no form is checked for one, per request type. */
const CHECK_EVERY = 10 * MINUTE;

const formsSchema = z.array(z.object({ id: z.string(), internal: z.boolean().nullish() }));
type Form = z.output<typeof formsSchema>[number];
const text = z.coerce.string().nullish();
const answersSchema = z.array(z.object({ label: text, fieldKey: text, answer: text, choice: text }));

/** Returns undefined for a 404. */
function unlessMissing<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error: unknown) => {
    if (error instanceof ServiceError && error.status === 404) return undefined;
    throw new Error(`The Forms API failed: ${messageOf(error)}`);
  });
}

export class Forms {
  private readonly projectsWithForms = new Set<string>();
  /** The latest check of each project's request types. */
  private readonly checks: LRUCache<string, Promise<unknown>>;

  constructor(
    private readonly transport: Transport,
    private readonly gateway: Gateway,
    /** JIRA_FORMS_URL, if it is set. */
    private base: string | undefined,
    clock: Clock,
  ) {
    this.checks = new LRUCache({ max: 10_000, ttl: CHECK_EVERY, ttlResolution: 0, perf: { now: clock } });
  }

  async answersOf(ticket: Ticket, options: GetOptions): Promise<Answer[]> {
    // A ticket that was raised with a form often has no description.
    const kind = `${ticket.projectKey} ${ticket.requestType} ${ticket.description === ''}`;
    const check = this.checks.get(kind);
    if (!check) {
      const answers = this.read(ticket, options);
      const checkAgainSoon = (): unknown => this.checks.set(kind, Promise.resolve(), { ttl: MINUTE });
      this.checks.set(kind, answers.catch(checkAgainSoon));
      return answers;
    }
    await check;
    return this.areLikely(ticket) ? this.read(ticket, options) : [];
  }

  areLikely({ hasForms, projectKey }: Ticket): boolean {
    return hasForms || this.projectsWithForms.has(projectKey);
  }

  /** Lists a ticket's forms. Returns undefined if the site has no Forms API. Throws if every URL of the API fails. */
  async list({ id }: Ticket, options: GetOptions): Promise<Form[] | undefined> {
    let failure: unknown;
    for (const base of this.base ? [this.base] : await this.basesToTry(options)) {
      try {
        const forms = await getJson(this.transport, `${base}/issue/${id}/form`, formsSchema, options);
        this.base = base;
        return forms;
      } catch (error) {
        if (!(error instanceof ServiceError && [401, 403, 404].includes(error.status ?? 0))) throw error;
        failure ??= error;
      }
    }
    if (failure) throw failure;
    return undefined;
  }

  /** The API's own address takes only Basic, and OAuth goes through the gateway. A scoped token may go either way. */
  private async basesToTry(options: GetOptions): Promise<string[]> {
    const { origin } = this.transport;
    const isBasic = (await this.transport.authorization()).startsWith('Basic');
    const own = isBasic ? await this.gateway.urlOf('jira/forms/cloud', options) : undefined;
    return [...(own ? [own] : []), ...(origin.includes('/ex/jira/') ? [`${origin}/forms`] : [])];
  }

  private async read(ticket: Ticket, options: GetOptions): Promise<Answer[]> {
    const forms = (await unlessMissing(this.list(ticket, options))) ?? [];
    if (forms.length > 0) this.projectsWithForms.add(ticket.projectKey);

    // Internal forms are for staff. An unsubmitted form may be the customer's: reopened, or not set to auto-submit.
    const sent = forms.filter(({ internal }) => !internal).slice(0, MAX_FORMS);
    const urlOf = ({ id }: Form): string =>
      `${this.base}/issue/${ticket.id}/form/${encodeURIComponent(id)}/format/answers`;
    const lists = await Promise.all(
      sent.map((form) => unlessMissing(getJson(this.transport, urlOf(form), answersSchema, options))),
    );
    let left = MAX_TEXT;
    return lists
      .flatMap((list) => list ?? [])
      .flatMap(({ label, fieldKey, answer, choice }) => {
        const value = plainText((answer ?? '').slice(0, left)).trim();
        left -= value.length;
        return value
          ? { name: shortText(label ?? fieldKey ?? 'Answer'), value, isChoice: Boolean(choice), isInForm: true }
          : [];
      });
  }
}
