// Calls to services other than Jira. Their addresses and tokens are secrets, so no error repeats either.
import { LRUCache } from 'lru-cache';
import { type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import { SECOND } from './clock.js';
import { Failure } from './errors.js';

export const TIME_LIMIT = 10 * SECOND;
/** An address that has hung is left alone for this long, so that what waits for it takes no slot from other messages. */
const HOLD_AFTER_HANGING = 30 * SECOND;
const MAX_BYTES = 1_000_000;

/** `mayPass`: trying again later may work. */
export class ServiceError extends Failure {
  constructor(
    message: string,
    readonly mayPass: boolean,
    readonly retryInMs = 0,
  ) {
    super(message);
  }
}

export interface Call {
  url: string;
  headers?: Record<string, string>;
  /** With either, it is a POST. */
  json?: unknown;
  form?: Record<string, string>;
}

export class Http {
  private readonly dispatcher: Dispatcher;
  private readonly hanging = new LRUCache<string, ServiceError>({ max: 1000, ttl: HOLD_AFTER_HANGING });

  constructor({ HTTPS_PROXY = '', NO_PROXY = '' }: { HTTPS_PROXY?: string; NO_PROXY?: string }) {
    const proxy = { httpProxy: '', httpsProxy: HTTPS_PROXY, noProxy: NO_PROXY };
    this.dispatcher = new EnvHttpProxyAgent({ ...proxy, maxResponseSize: MAX_BYTES });
  }

  /** Gives a success's JSON, or nothing if it is other text. It follows no redirect. Throws only ServiceError. */
  async send({ url, headers, json, form }: Call): Promise<unknown> {
    const body = form ? String(new URLSearchParams(form)) : JSON.stringify(json);
    const { status, retryAfter, text } = await this.exchange(url, {
      method: body ? 'POST' : 'GET',
      headers: {
        'user-agent': 'auto-oncall',
        ...(body && { 'content-type': form ? 'application/x-www-form-urlencoded' : 'application/json' }),
        ...headers,
      },
      body,
    });
    if (status >= 300) {
      // A longer answer may repeat the address.
      const word = /^[a-z]+(?:_[a-z]+){1,5}$/.test(text.trim()) ? ` (${text.trim()})` : '';
      const mayPass = status === 408 || status === 429 || status >= 500;
      throw new ServiceError(`it answered ${status}${word}`, mayPass, (Number(retryAfter) || 0) * SECOND);
    }
    if (/^\s*<(?:!doctype|html)/i.test(text)) throw new ServiceError('it answered with a web page', true);
    try {
      return JSON.parse(text);
    } catch {
      return undefined;
    }
  }

  private async exchange(
    url: string,
    options: Pick<Dispatcher.RequestOptions, 'method' | 'headers' | 'body'>,
  ): Promise<{ status: number; retryAfter: unknown; text: string }> {
    const known = this.hanging.get(url);
    if (known) throw known;
    try {
      const signal = AbortSignal.timeout(TIME_LIMIT);
      const { statusCode, headers, body } = await request(url, {
        ...options,
        dispatcher: this.dispatcher,
        signal,
        reset: true,
      });
      return { status: statusCode, retryAfter: headers['retry-after'], text: await body.text() };
    } catch (error) {
      const { code, name } = error as NodeJS.ErrnoException;
      const failure = new ServiceError(`it did not answer (${typeof code === 'string' ? code : name})`, true);
      if (name === 'TimeoutError') this.hanging.set(url, failure);
      throw failure;
    }
  }
}
