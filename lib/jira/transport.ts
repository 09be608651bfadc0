import createClient, { type Client } from 'openapi-fetch';
import { type Dispatcher, request } from 'undici';
import { z } from 'zod';
import type { Settings } from '../config/settings.js';
import { SECOND } from '../support/clock.js';
import { messageOf } from '../support/errors.js';
import { nextTurn } from '../support/event-loop.js';
import { dispatcherFor } from '../support/http.js';
import { parseJson } from '../support/json.js';
import { clean, cut, oneLine } from '../support/text.js';
import { JiraRefused, JiraUnavailable } from './errors.js';
import { Limiter, type Purpose } from './limiter.js';
import type { Login } from './login.js';
import type { paths } from './openapi.js';
import { rejectionOf } from './rejection.js';
import { wire } from './wire.js';

interface Answer<T> {
  data?: T;
  error?: unknown;
  response: Response;
}
type Init = { baseUrl: string; signal: AbortSignal; headers: { authorization: string } };

/** One openapi-fetch call. It spreads `init` into its options. */
type Call<T> = (api: Client<paths>, init: Init) => Promise<Answer<T>>;

interface SendOptions {
  purpose?: Purpose;
  /** Runs after the rate limiter, within the time limit; throw to send nothing. Such a request is never retried. */
  beforeSending?: () => Promise<void>;
  /** The request is about the site, not about a ticket: a refusal is a wrong address or login. */
  aboutSite?: boolean;
  authorization?: string;
  /** Aborts the request before the usual time limit. */
  signal?: AbortSignal;
  /** A larger response is aborted, with the hint `isTooLarge`. */
  maxBytes?: number;
}

export type Send = <T>(call: Call<T>, options?: SendOptions) => Promise<T | undefined>;

export interface GetOptions {
  purpose: Purpose;
  signal: AbortSignal;
  headers?: Record<string, string>;
  /** The largest JSON answer that is read. */
  maxBytes?: number;
}

const TRIES = 3;

class TimedOut extends Error {}

const errorBodySchema = z.object({
  errorMessages: z.array(z.string()).catch([]),
  errors: z.record(z.string(), z.string()).catch({}),
  message: z.string().catch(''),
});

/** Sends requests, and sorts every failure into "wait" (JiraUnavailable) or "no" (JiraRefused). */
export class Transport {
  /** Starts at Data Center's version, under which Cloud also answers `serverInfo`. */
  apiVersion: 2 | 3 = 2;
  /** The part of the URL before `/rest`. */
  origin: string;
  isClosed = false;
  /** Whether Jira's latest response said that the quota is nearly used up. */
  private isNearQuota = false;
  private readonly api: Client<paths>;
  private readonly dispatcher: Dispatcher;
  private readonly limiter: Limiter;
  private readonly inFlight = new Set<AbortController>();

  constructor(
    private readonly settings: Settings,
    private readonly login: Login,
    private readonly onAnswer: (status: number | 'none') => void = () => {},
  ) {
    this.origin = settings.JIRA_API_URL ?? settings.JIRA_BASE_URL;
    this.limiter = new Limiter(settings.AUTO_ONCALL_JIRA_REQUESTS_PER_SECOND, settings.AUTO_ONCALL_CONCURRENCY);
    this.dispatcher = dispatcherFor(settings);
    const headers = { accept: 'application/json', 'accept-encoding': 'gzip', 'user-agent': 'auto-oncall' };
    this.api = createClient<paths>({ ...wire(this.dispatcher), headers });
  }

  get apiUrl(): string {
    return `${this.origin}/rest/api/${this.apiVersion}`;
  }

  authorization(): Promise<string> {
    return this.login.header();
  }

  async send<T>(call: Call<T>, options: SendOptions = {}): Promise<T | undefined> {
    // A history load begins by checking the token, and that response refreshes `isNearQuota`.
    if (options.purpose === 'history' && !options.aboutSite && this.isNearQuota) {
      throw new JiraUnavailable('rate_limited', "Jira's hourly quota is nearly spent, and the rest is kept for notes.");
    }
    let wasRenewed = false;
    for (let tries = 1; ; tries++) {
      const authorization = options.authorization ?? (await this.login.header());
      try {
        return await this.read(await this.exchange(call, authorization, options), authorization, options);
      } catch (error) {
        const code = error instanceof JiraUnavailable && error.code;
        const isRenewed: boolean = code === 'login_rejected' && !wasRenewed && (await this.login.renew(authorization));
        wasRenewed ||= isRenewed;
        const mayWork = (isRenewed && !options.authorization) || code === 'rate_limited';
        if (options.beforeSending || tries === TRIES || !mayWork) throw error;
      }
    }
  }

  /**
   * One GET of something optional, such as a file. It is not retried, follows no redirect, and is never reported as a
   * rejected login. `read` takes as much of the body as it wants.
   */
  async get<T>(url: string, options: GetOptions, read: (answer: Dispatcher.ResponseData) => Promise<T>): Promise<T> {
    const call = async (_api: unknown, init: Init): Promise<PromiseSettledResult<T>[]> => {
      const headers = { 'user-agent': 'auto-oncall', ...options.headers, ...init.headers };
      const answer = await request(url, { dispatcher: this.dispatcher, headers, signal: init.signal });
      this.onAnswer(answer.statusCode);
      // An error from `read` is not an outage, so it is thrown outside `exchange`.
      return Promise.allSettled([read(answer).finally(() => answer.body.on('error', () => {}).destroy())]);
    };
    const [result] = await this.exchange(call, await this.login.header(), options);
    if (result?.status === 'fulfilled') return result.value;
    throw result?.reason;
  }

  /** Aborts the requests in flight, so that their jobs go back to the queue. */
  interrupt(): void {
    for (const controller of this.inFlight) controller.abort(new Error('the worker is stopping'));
  }

  close(): Promise<void> {
    this.isClosed = true;
    this.interrupt();
    return this.dispatcher.destroy();
  }

  /** Sends one request, within the rate limit and the time limit. On success, `data` is still unparsed text. */
  private async exchange<T>(
    call: (api: Client<paths>, init: Init) => Promise<T>,
    authorization: string,
    options: SendOptions,
  ): Promise<T> {
    const seconds = this.settings.AUTO_ONCALL_JIRA_TIMEOUT_SECONDS;
    const controller = new AbortController();
    const signal = options.signal ? AbortSignal.any([controller.signal, options.signal]) : controller.signal;
    const expire = (): void => controller.abort(new TimedOut(`no answer in ${seconds} s`));
    let timer: NodeJS.Timeout | undefined;
    this.inFlight.add(controller);
    try {
      await this.limiter.take(options.purpose ?? 'note', signal).catch((error: unknown) => {
        throw signal.aborted ? this.noAnswer(signal.reason, false) : error;
      });
      const deadline = performance.now() + seconds * SECOND;
      timer = setTimeout(expire, seconds * SECOND);
      await options.beforeSending?.();
      // A process that was frozen gets here before its timers run.
      if (performance.now() > deadline) expire();
      if (signal.aborted) throw this.noAnswer(signal.reason, false);
      if (this.limiter.heldForMs > 0) throw this.limiter.refusal();

      const init = {
        baseUrl: this.apiUrl,
        signal,
        headers: { authorization },
        parseAs: 'text',
        maxBytes: options.maxBytes,
      };
      return await call(this.api, init).catch((error: Error) => {
        this.onAnswer('none');
        throw this.noAnswer(error, !neverConnected(error));
      });
    } finally {
      clearTimeout(timer);
      this.inFlight.delete(controller);
    }
  }

  private noAnswer(cause: unknown, unclear: boolean): JiraUnavailable {
    const { code = '' } = cause as { code?: string };
    const fix = /CERT|SIGNATURE/.test(code)
      ? " For a private CA, set NODE_EXTRA_CA_CERTS in the process's environment."
      : '';
    const why = this.login.hide(messageOf(cause));
    return new JiraUnavailable('jira_unavailable', `Jira at ${this.origin} is unavailable: ${why}.${fix}`, {
      unclear,
      ...(cause instanceof TimedOut && { timedOut: true }),
      ...(cause instanceof RangeError && { isTooLarge: true }),
    });
  }

  /** Returns the JSON of a successful response, and throws for any other. */
  private async read<T>(answer: Answer<unknown>, authorization: string, options: SendOptions): Promise<T | undefined> {
    const { status, ok, headers } = answer.response;
    this.onAnswer(status);
    this.isNearQuota = headers.get('x-ratelimit-nearlimit') === 'true';
    const unclear = status < 400 || status === 408 || status >= 500;
    await nextTurn();
    const body = ok ? bodyOf(answer.data as string | undefined) : { rest: JSON.stringify(answer.error ?? '') };

    const rejection = rejectionOf({ status, headers, text: body.rest }, options.aboutSite ?? false, this.login.advice);
    if (rejection) throw new JiraUnavailable('login_rejected', rejection, { unclear });
    if (ok && body.rest) {
      const fix = options.aboutSite ? "; check that JIRA_BASE_URL is the site's own address, and no page's" : '';
      throw this.noAnswer(`its answer is not JSON${fix}`, true);
    }
    if (ok) return body.json as T | undefined;

    if (status === 429 || (status === 503 && Number(headers.get('retry-after')) > 0)) {
      this.limiter.hold(headers.get('retry-after'));
    }
    if (status === 429) throw this.limiter.refusal();

    const { errorMessages = [], errors = {}, message = '' } = errorBodySchema.safeParse(answer.error).data ?? {};
    const words = oneLine(clean([...errorMessages, ...Object.values(errors), message].join(' ')));
    const said = `Jira answered ${status}${words ? `: ${cut(this.login.hide(words), 500)}` : '.'}`;
    if (unclear || options.aboutSite) {
      const fix = status < 500 ? " Check that JIRA_BASE_URL is the site's own address." : '';
      throw new JiraUnavailable('jira_unavailable', said + fix, { unclear, status, retryInMs: this.limiter.heldForMs });
    }

    // An invalid token makes everything look deleted, so verify the same token that was refused.
    const proof = { purpose: options.purpose, aboutSite: true, authorization };
    await this.send((api, init) => api.GET('/myself', init), proof).catch((error) => {
      if (error instanceof JiraUnavailable) error.hints.unclear = false;
      throw error;
    });
    throw new JiraRefused(status, said);
  }
}

/** Parses a response body. `rest` is the raw text if it is not JSON, and otherwise empty. */
function bodyOf(text = ''): { json?: unknown; rest: string } {
  const json = text ? parseJson(text) : undefined;
  return { json, rest: json === undefined ? text : '' };
}

/** Whether the request certainly never left this machine. */
function neverConnected(cause: unknown): boolean {
  if (cause instanceof AggregateError) return cause.errors.every(neverConnected);
  const { syscall = '', code = '' } = cause as { syscall?: string; code?: string };
  return syscall === 'connect' || syscall === 'getaddrinfo' || /CONNECT_TIMEOUT|CERT/.test(code);
}
