// Discovers and caches facts about the Jira site: its deployment type, clock and fields, and our account.

import { LRUCache } from 'lru-cache';
import { Temporal } from 'temporal-polyfill';
import { type Clock, SECOND } from '../support/clock.js';
import { type Person, personId } from '../ticket/ticket.js';
import { garbled } from './errors.js';
import { classifyFields, type Fields } from './fields.js';
import type { Gateway } from './gateway.js';
import { personSchema } from './shapes.js';
import type { Send, Transport } from './transport.js';

/** A smaller skew between our clock and Jira's cannot be distinguished from a request's latency. */
export const CLOCK_TOLERANCE = 5 * SECOND;

export interface Account extends Person {
  /** The zone in which Jira reads our date literals. Absent if Jira names none that is known here. */
  timeZone?: string;
  /** How far this machine's clock is ahead of Jira's. 0 if they agree. */
  clockSkewMs: number;
}

export interface Site {
  isCloud: boolean;
  account: Account;
  fields: Fields;
}

function knownZone(zone: string | undefined): string | undefined {
  try {
    return zone ? Temporal.Now.zonedDateTimeISO(zone).timeZoneId : undefined;
  } catch {
    return undefined;
  }
}

async function fetchAccount(send: Send, clockSkewMs: number): Promise<Account> {
  const user = await send((api, init) => api.GET('/myself', init), { aboutSite: true });
  const person = personSchema.safeParse(user).data;
  if (!personId(person)) throw garbled('our account');
  return { ...person, timeZone: knownZone(user?.timeZone), clockSkewMs };
}

async function fetchServerInfo(send: Send, clock: Clock): Promise<{ isCloud: boolean; clockSkewMs: number }> {
  let [sentAt, dateHeader] = [0, ''];
  const info = await send(
    async (api, init) => {
      sentAt = clock();
      const answer = await api.GET('/serverInfo', { ...init, baseUrl: init.baseUrl.replace(/\d$/, '2') });
      dateHeader = answer.response.headers.get('date') ?? '';
      return answer;
    },
    { aboutSite: true },
  );
  if (!info) throw garbled('its version');
  const theirs = Date.parse(info.serverTime ?? '') || Date.parse(dateHeader);
  const isSkewed = theirs < sentAt - CLOCK_TOLERANCE || theirs > clock() + CLOCK_TOLERANCE;
  return { isCloud: info.deploymentType === 'Cloud', clockSkewMs: isSkewed ? clock() - theirs : 0 };
}

export class SiteMemory {
  /** A search has failed with the site's own fields, and worked without them. */
  hasBrokenField = false;
  /** The projects in which the account was lately found to be an agent. */
  readonly agentIn: LRUCache<string, true, () => Promise<boolean>>;
  /** Jira is assumed to be hanging until this time, by `performance.now()`. */
  hangsUntil = 0;
  private clockSkewMs = 0;
  private learning?: Promise<Site>;
  private known?: Site;

  constructor(
    private readonly transport: Transport,
    private readonly gateway: Gateway,
    private readonly clock: Clock,
  ) {
    this.agentIn = new LRUCache({
      max: 10_000,
      // Long enough not to slow a backlog down, short enough that a lost licence is soon noticed.
      ttl: 10 * SECOND,
      ttlResolution: 0,
      perf: { now: clock },
      fetchMethod: async (_key, _stale, { context: ask }) => (await ask()) || undefined,
    });
  }

  site(): Promise<Site> {
    this.learning ??= this.discover().catch((error: unknown) => {
      this.learning = undefined;
      throw error;
    });
    return this.learning;
  }

  now(): number {
    return this.clock() - this.clockSkewMs;
  }

  forget(): void {
    this.hasBrokenField = false;
    this.known = undefined;
    this.learning = undefined;
  }

  async freshAccount(send: Send): Promise<Account> {
    // A skewed clock may be corrected at any moment, so measure it again.
    if (this.known?.account.clockSkewMs) this.forget();
    // Discovery ends by fetching the account, so a caller who waits for it needs no second request.
    return this.known ? fetchAccount(send, 0) : (await this.site()).account;
  }

  private async discover(): Promise<Site> {
    // Discovery has a poll's priority whoever started it, since polls wait for it.
    const send: Send = (call, options) => this.transport.send(call, { ...options, purpose: 'poll' });
    await this.gateway.routeOAuth();
    const { isCloud, clockSkewMs } = await fetchServerInfo(send, this.clock);
    this.clockSkewMs = clockSkewMs;
    this.transport.apiVersion = isCloud ? 3 : 2;
    const all = await send((api, init) => api.GET('/field', init), { aboutSite: true });
    // Check the token last: an invalid one gets the short, anonymous list of fields, which must not be cached.
    const account = await fetchAccount(send, clockSkewMs);
    if (!Array.isArray(all)) throw garbled('its fields');
    this.known = { isCloud, account, fields: classifyFields(all) };
    return this.known;
  }
}
