// Downloads attachments: a log's start and end, or all of a picture or a document.
import type { Dispatcher } from 'undici';
import { END_BYTES, type Ends, endsOf } from '../files/ends.js';
import type { GetOptions, Transport } from './transport.js';

/** From a server that ignores `Range`, a file is downloaded for its last part only up to this size. */
const MAX_DOWNLOAD = 20 * 1024 * 1024;
const WRONG_LENGTH = "the download's length differs from the attachment's size";

/** Checks the status and length, since a sign-in or two-factor page comes as a redirect or with the wrong length. */
async function readAnswer(
  { statusCode, headers, body }: Dispatcher.ResponseData,
  size: number,
  asked: number,
): Promise<Ends> {
  if (statusCode !== 200 && statusCode !== 206) throw new Error(`Jira answered ${statusCode}`);
  const expected = statusCode === 206 ? asked : size;
  const limit = expected > MAX_DOWNLOAD ? END_BYTES : expected;
  const ends = await endsOf(body, limit);
  const length = limit < expected && ends.length > limit ? Number(headers['content-length'] ?? expected) : ends.length;
  if (length !== expected) throw new Error(WRONG_LENGTH);
  return limit < expected ? { ...ends, tail: Buffer.alloc(0), length } : ends;
}

export function downloadWhole(transport: Transport, url: string, size: number, options: GetOptions): Promise<Buffer> {
  return transport.get(url, options, async ({ statusCode, body }) => {
    if (statusCode !== 200) throw new Error(`Jira answered ${statusCode}`);
    const bytes = Buffer.alloc(size);
    let length = 0;
    for await (const chunk of body as AsyncIterable<Buffer>) {
      if (length + chunk.length > size) throw new Error(WRONG_LENGTH);
      length += chunk.copy(bytes, length);
    }
    if (length !== size) throw new Error(WRONG_LENGTH);
    return bytes;
  });
}

export async function downloadEnds(
  transport: Transport,
  url: string,
  size: number,
  options: GetOptions,
): Promise<Ends> {
  const get = (from: number, length: number): Promise<Ends> => {
    const headers = length < size ? { range: `bytes=${from}-${from + length - 1}` } : undefined;
    return transport.get(url, { ...options, headers }, (answer) => readAnswer(answer, size, length));
  };
  const isShort = size <= 2 * END_BYTES;
  const { head, ...first } = await get(0, isShort ? size : END_BYTES);
  const tail = first.length < size ? (await get(size - END_BYTES, END_BYTES)).head : first.tail;
  return { head, tail, length: size };
}
