// What is learnt about the site once, and kept.

import { LRUCache } from 'lru-cache';
import { Temporal } from 'temporal-polyfill';
import { type Clock, SECOND } from '../support/clock.js';
import { type Person, personId } from '../ticket/ticket.js';
import { garbled } from './errors.js';
import { type Fields, sortFields } from './fields.js';
import type { Gateway } from './gateway.js';
import { personSchema } from './shapes.js';
import type { Send, Transport } from './transport.js';

/** A smaller difference between our clock and Jira's cannot be told from the time that a request takes. */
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

async function askWhoWeAre(send: Send, clockSkewMs: number): Promise<Account> {
  const user = await send((api, init) => api.GET('/myself', init), { aboutSite: true });
  const person = personSchema.safeParse(user).data;
  if (!personId(person)) throw garbled('our account');
  return { ...person, timeZone: knownZone(user?.timeZone), clockSkewMs };
}

async function askServerInfo(send: Send, clock: Clock): Promise<{ isCloud: boolean; clockSkewMs: number }> {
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
  /** Until then, by `performance.now()`, Jira is taken to be hanging. */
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
      // Long enough to cost a backlog nothing, short enough that a lost licence is soon noticed.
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
    // A wrong clock may be put right at any moment.
    if (this.known?.account.clockSkewMs) this.forget();
    // Learning the site ends by asking, so a caller who has to wait for that has a fresh answer.
    return this.known ? askWhoWeAre(send, 0) : (await this.site()).account;
  }

  private async discover(): Promise<Site> {
    // Polls wait for this, whoever asked first.
    const send: Send = (call, options) => this.transport.send(call, { ...options, purpose: 'poll' });
    await this.gateway.routeOAuth();
    const { isCloud, clockSkewMs } = await askServerInfo(send, this.clock);
    this.clockSkewMs = clockSkewMs;
    this.transport.apiVersion = isCloud ? 3 : 2;
    const all = await send((api, init) => api.GET('/field', init), { aboutSite: true });
    // After the fields, because a dead token gets a stranger's short list of them, which must not be kept.
    const account = await askWhoWeAre(send, clockSkewMs);
    if (!Array.isArray(all)) throw garbled('its fields');
    this.known = { isCloud, account, fields: sortFields(all) };
    return this.known;
  }
}
