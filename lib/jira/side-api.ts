// Reads JSON from the Atlassian APIs that are optional for a note: forms, the knowledge base and Confluence.

import type { z } from 'zod';
import { AnswerTooLarge, MAX_BYTES, ServiceError } from '../support/http.js';
import { parseJson } from '../support/json.js';
import type { GetOptions, Transport } from './transport.js';

async function readJson(body: AsyncIterable<Buffer>, maxBytes = MAX_BYTES): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBytes) throw new AnswerTooLarge();
    chunks.push(chunk);
  }
  return parseJson(Buffer.concat(chunks).toString());
}

/** Also returns the cursor of the next page, from the `Link` header. The header's address itself is never called. */
export function getPage<T>(
  transport: Transport,
  url: string,
  schema: z.ZodType<T>,
  options: GetOptions,
): Promise<{ data: T; cursor?: string }> {
  const asked = { ...options, headers: { accept: 'application/json', 'x-experimentalapi': 'opt-in' } };
  return transport.get(url, asked, async ({ statusCode, headers, body }) => {
    if (statusCode !== 200) throw new ServiceError(`it answered ${statusCode}`, false, 0, statusCode);
    const answer = schema.safeParse(await readJson(body, options.maxBytes));
    if (!answer.success) throw new ServiceError('its answer cannot be read', false);
    const next = /<[^>?]*\?([^>]*)>; *rel="?next/.exec(String(headers.link))?.[1];
    return { data: answer.data, cursor: new URLSearchParams(next).get('cursor') ?? undefined };
  });
}

export async function getJson<T>(
  transport: Transport,
  url: string,
  schema: z.ZodType<T>,
  options: GetOptions,
): Promise<T> {
  return (await getPage(transport, url, schema, options)).data;
}
