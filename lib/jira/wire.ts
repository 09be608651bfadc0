import { promisify } from 'node:util';
import { unzip } from 'node:zlib';
import type { ClientOptions } from 'openapi-fetch';
import { type Dispatcher, request } from 'undici';

/** A stand-in for `Request`, with only the parts that openapi-fetch sets. */
class PlainRequest {
  constructor(
    readonly url: string,
    readonly init: { method: string; headers: Headers; body?: string; signal: AbortSignal; maxBytes?: number },
  ) {}
}

/** Some proxies compress whether asked to or not. Throws a RangeError as soon as there is more than `maxBytes`. */
async function readText({ headers, body }: Dispatcher.ResponseData, maxBytes?: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (maxBytes && size > maxBytes) throw new RangeError('its answer is too large');
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  const isZipped = size > 0 && /gzip|deflate/i.test(String(headers['content-encoding']));
  return new TextDecoder().decode(isZipped ? await promisify(unzip)(bytes, { maxOutputLength: maxBytes }) : bytes);
}

/**
 * Makes openapi-fetch use undici's `request`. `fetch` cannot limit a response's size, and refuses some ports that Jira
 * may use, such as 10080. No redirect is followed: it would turn a POST into a GET, or land on a sign-in page.
 */
export function wire(dispatcher: Dispatcher): ClientOptions {
  const fetch = async ({ url, init: { method, headers, body, signal, maxBytes } }: PlainRequest): Promise<unknown> => {
    const answer = await request(url, { dispatcher, method, headers, body, signal });
    const text = await readText(answer, maxBytes);
    return {
      status: answer.statusCode,
      ok: answer.statusCode < 300,
      headers: { get: (name: string) => answer.headers[name.toLowerCase()]?.toString() ?? null },
      text: () => text,
    };
  };
  return { Request: PlainRequest, fetch } as unknown as ClientOptions;
}
