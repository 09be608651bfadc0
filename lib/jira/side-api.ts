// Reads JSON from the Atlassian APIs that are optional for a note: forms and the knowledge base.

import type { z } from 'zod';
import { AnswerTooLarge, MAX_BYTES, ServiceError } from '../support/http.js';
import { parseJson } from '../support/json.js';
import type { GetOptions, Transport } from './transport.js';

async function readJson(body: AsyncIterable<Buffer>): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new AnswerTooLarge();
    chunks.push(chunk);
  }
  return parseJson(Buffer.concat(chunks).toString());
}

export function getJson<T>(transport: Transport, url: string, schema: z.ZodType<T>, options: GetOptions): Promise<T> {
  const headers = { accept: 'application/json', 'x-experimentalapi': 'opt-in' };
  return transport.get(url, { ...options, headers }, async ({ statusCode, body }) => {
    if (statusCode !== 200) throw new ServiceError(`it answered ${statusCode}`, false, 0, statusCode);
    const answer = schema.safeParse(await readJson(body));
    if (!answer.success) throw new ServiceError('its answer cannot be read', false);
    return answer.data;
  });
}
