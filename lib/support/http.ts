// Calls to services other than Jira. Their addresses and tokens are secrets, so no error repeats either.

import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import { SECOND } from './clock.js';
import { Failure } from './errors.js';
import { parseJson } from './json.js';

export const TIME_LIMIT = 10 * SECOND;
/** An address that has hung is left alone for this long, so that what waits for it takes no slot from other messages. */
const HOLD_AFTER_HANGING = 30 * SECOND;
/** Half of the slots for messages, so that a chat that hangs leaves the others to pages. */
const MAX_UNDER_WAY = 4;
const WAIT_FOR_ROOM = SECOND / 2;
export const MAX_BYTES = 1_000_000;

/** `mayPass`: trying again later may work. */
export class ServiceError extends Failure {
  constructor(
    message: string,
    readonly mayPass: boolean,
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
  /** With either, it is a POST. */
  json?: unknown;
  form?: Record<string, string>;
  /** Gives up before the usual time limit. */
  signal?: AbortSignal;
}

interface ProxySettings {
  HTTPS_PROXY?: string;
  NO_PROXY?: string;
}

/** It goes by the settings alone, and not by the environment. */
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

  /** False if the address still has many calls to answer after a short wait. */
  async waitForRoom(url: string): Promise<boolean> {
    const isCrowded = (): boolean => this.underWay.filter((other) => other === url).length >= MAX_UNDER_WAY;
    for (const end = performance.now() + WAIT_FOR_ROOM; isCrowded() && performance.now() < end; ) await sleep(20);
    return !isCrowded();
  }

  /** Gives a success's JSON, or nothing if it is other text. It follows no redirect. Throws only ServiceError. */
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
      // A longer answer may repeat the address.
      const word = /^[a-z]+(?:_[a-z]+){1,5}$/.test(text.trim()) ? ` (${text.trim()})` : '';
      const mayPass = status === 408 || status === 429 || status >= 500;
      throw new ServiceError(`it answered ${status}${word}`, mayPass, (Number(retryAfter) || 0) * SECOND, status);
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
