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

const formsSchema = z.array(
  z.object({ id: z.string(), submitted: z.boolean().nullish(), internal: z.boolean().nullish() }),
);
const text = z.coerce.string().nullish();
const answersSchema = z.array(z.object({ label: text, fieldKey: text, answer: text, choice: text }));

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
    return ticket.hasForms || this.projectsWithForms.has(ticket.projectKey) ? this.read(ticket, options) : [];
  }

  private async read({ id, projectKey }: Ticket, options: GetOptions): Promise<Answer[]> {
    this.base ??= await this.gateway.urlOf('jira/forms/cloud', options);
    if (!this.base) return [];
    const url = `${this.base}/issue/${id}/form`;
    const forms = (await this.getJson(url, formsSchema, options)) ?? [];
    if (forms.length > 0) this.projectsWithForms.add(projectKey);

    // An internal form is staff's, and an open one a draft.
    const sent = forms.filter(({ internal, submitted }) => !internal && submitted !== false).slice(0, MAX_FORMS);
    const lists = await Promise.all(
      sent.map((form) => this.getJson(`${url}/${encodeURIComponent(form.id)}/format/answers`, answersSchema, options)),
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

  /** Nothing for a 404. */
  private getJson<T>(url: string, schema: z.ZodType<T>, options: GetOptions): Promise<T | undefined> {
    return getJson(this.transport, url, schema, options).catch((error: unknown) => {
      if (error instanceof ServiceError && error.status === 404) return undefined;
      throw new Error(`The Forms API failed: ${messageOf(error)}`);
    });
  }
}
