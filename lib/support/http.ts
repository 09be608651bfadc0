// Calls to services other than Jira. Their addresses and tokens are secrets, so no error repeats either.

import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import { SECOND } from './clock.js';
import { Failure } from './errors.js';
import { parseJson } from './json.js';

export const TIME_LIMIT = 10 * SECOND;
/** After a timeout, calls to that URL fail at once for this long, so that they take no slots from other messages. */
const HOLD_AFTER_HANGING = 30 * SECOND;
/** The most concurrent calls to one chat: half of the message slots, so that a hanging chat leaves room for pages. */
const MAX_UNDER_WAY = 4;
const WAIT_FOR_ROOM = SECOND / 2;
export const MAX_BYTES = 1_000_000;

/** A failed call to a service. `isTransient` means that the failure may be transient. */
export class ServiceError extends Failure {
  constructor(
    message: string,
    readonly isTransient: boolean,
    readonly retryInMs = 0,
    readonly status?: number,
  ) {
    super(message);
  }
}

export class AnswerTooLarge extends ServiceError {
  constructor() {
    super('its answer is over 1 MB', true);
  }
}

export interface Call {
  url: string;
  headers?: Record<string, string>;
  /** If `json` or `form` is set, the request is a POST. */
  json?: unknown;
  form?: Record<string, string>;
  /** Replaces the usual time limit. */
  signal?: AbortSignal;
}

interface ProxySettings {
  HTTPS_PROXY?: string;
  NO_PROXY?: string;
}

/** Returns a dispatcher that takes its proxy from the settings only, never from the environment. */
export function dispatcherFor(
  { HTTPS_PROXY = '', NO_PROXY = '' }: ProxySettings,
  options: EnvHttpProxyAgent.Options = {},
): Dispatcher {
  return new EnvHttpProxyAgent({ httpProxy: '', httpsProxy: HTTPS_PROXY, noProxy: NO_PROXY, ...options });
}

export class Http {
  private readonly dispatcher: Dispatcher;
  private readonly hanging = new LRUCache<string, ServiceError>({ max: 1000, ttl: HOLD_AFTER_HANGING });

  private readonly underWay: string[] = [];

  constructor(settings: ProxySettings) {
    this.dispatcher = dispatcherFor(settings, { maxResponseSize: MAX_BYTES });
  }

  /** Waits briefly for the URL to have fewer than MAX_UNDER_WAY calls in flight. Returns false if it still has not. */
  async waitForRoom(url: string): Promise<boolean> {
    const isCrowded = (): boolean => this.underWay.filter((other) => other === url).length >= MAX_UNDER_WAY;
    for (const end = performance.now() + WAIT_FOR_ROOM; isCrowded() && performance.now() < end; ) await sleep(20);
    return !isCrowded();
  }

  /** Returns the response's JSON, or undefined for other text. Follows no redirect. Throws only ServiceError. */
  async send({ url, headers, json, form, signal }: Call): Promise<unknown> {
    const body = form ? String(new URLSearchParams(form)) : JSON.stringify(json);
    const { status, retryAfter, text } = await this.exchange(
      url,
      {
        method: body ? 'POST' : 'GET',
        headers: {
          'user-agent': 'auto-oncall',
          ...(body && { 'content-type': form ? 'application/x-www-form-urlencoded' : 'application/json' }),
          ...headers,
        },
        body,
      },
      signal,
    );
    if (status >= 300) {
      // Quote only a short error code, since a longer body may repeat the secret URL.
      const word = /^[a-z]+(?:_[a-z]+){1,5}$/.test(text.trim()) ? ` (${text.trim()})` : '';
      const isTransient = status === 408 || status === 429 || status >= 500;
      throw new ServiceError(`it answered ${status}${word}`, isTransient, (Number(retryAfter) || 0) * SECOND, status);
    }
    if (/^\s*<(?:!doctype|html)/i.test(text)) throw new ServiceError('it answered with a web page', true);
    return parseJson(text);
  }

  private async exchange(
    url: string,
    options: Pick<Dispatcher.RequestOptions, 'method' | 'headers' | 'body'>,
    given?: AbortSignal,
  ): Promise<{ status: number; retryAfter: unknown; text: string }> {
    const known = this.hanging.get(url);
    if (known) throw known;
    this.underWay.push(url);
    try {
      const signal = given ?? AbortSignal.timeout(TIME_LIMIT);
      const { statusCode, headers, body } = await request(url, {
        ...options,
        dispatcher: this.dispatcher,
        signal,
        reset: true,
      });
      return { status: statusCode, retryAfter: headers['retry-after'], text: await body.text() };
    } catch (error) {
      const { code, name } = error as NodeJS.ErrnoException;
      if (code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE') throw new AnswerTooLarge();
      const failure = new ServiceError(`it did not answer (${typeof code === 'string' ? code : name})`, true);
      if (name === 'TimeoutError' && !given) this.hanging.set(url, failure);
      throw failure;
    } finally {
      this.underWay.splice(this.underWay.indexOf(url), 1);
    }
  }
}
