import { promisify } from 'node:util';
import { unzip } from 'node:zlib';
import type { ClientOptions } from 'openapi-fetch';
import { type Dispatcher, request } from 'undici';

/** As much of Request as openapi-fetch builds. */
class PlainRequest {
  constructor(
    readonly url: string,
    readonly init: { method: string; headers: Headers; body?: string; signal: AbortSignal },
  ) {}
}

/**
 * Puts openapi-fetch on undici's `request`. `fetch` spends more CPU on its web streams than the rest of a job takes, and
 * refuses some ports. No redirect is followed: it would turn a POST into a GET, or land on a sign-in page.
 */
export function wire(dispatcher: Dispatcher): ClientOptions {
  const fetch = async ({ url, init: { method, headers, body, signal } }: PlainRequest): Promise<unknown> => {
    const answer = await request(url, { dispatcher, method, headers, body, signal });
    // Some proxies compress whether asked to or not.
    const isZipped = /gzip|deflate/i.test(String(answer.headers['content-encoding']));
    const bytes = await answer.body.bytes();
    const text = new TextDecoder().decode(isZipped && bytes.length > 0 ? await promisify(unzip)(bytes) : bytes);
    return {
      status: answer.statusCode,
      ok: answer.statusCode < 300,
      headers: { get: (name: string) => answer.headers[name.toLowerCase()]?.toString() ?? null },
      text: () => text,
    };
  };
  return { Request: PlainRequest, fetch } as unknown as ClientOptions;
}
