// Reading the two ends of a text file, in the same memory whatever its size.
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Dispatcher } from 'undici';
import { plainText } from '../ticket/rich-text.js';
import type { Attachment } from '../ticket/ticket.js';
import type { GetOptions, Transport } from './transport.js';

/** Of each end. */
const PART = 32 * 1024;
/** From a server that ignores `Range`, a file is downloaded for its last part only up to this size. */
const MAX_DOWNLOAD = 20 * 1024 * 1024;

/** The type comes from the uploader, and a log's is often application/octet-stream. */
const TEXT_NAME =
  /\.(?:log|txt|text|out|err|trace|json|jsonl|ndjson|har|xml|ya?ml|env|ini|conf|cfg|properties|md)(?:\.[\d_-]+)?$|^[^.]+$/i;

export function isTextFile({ name, mimeType = '', size }: Attachment): boolean {
  return size > 0 && (TEXT_NAME.test(name) || /^(?:text\/(?:plain|x-log)|application\/json)\b/i.test(mimeType));
}

interface Ends {
  head: Buffer;
  /** The last of what follows the head. */
  tail: Buffer;
  length: number;
}

async function endsOf(body: AsyncIterable<Buffer>, limit: number): Promise<Ends> {
  const ends: Ends = { head: Buffer.alloc(0), tail: Buffer.alloc(0), length: 0 };
  for await (const chunk of body) {
    const room = PART - ends.head.length;
    if (room > 0) ends.head = Buffer.concat([ends.head, chunk.subarray(0, room)]);
    ends.tail = Buffer.concat([ends.tail, chunk.subarray(room).subarray(-PART)]).subarray(-PART);
    ends.length += chunk.length;
    if (ends.length > limit) break;
  }
  return ends;
}

/** A sign-in page, or a two-factor app's, comes as a redirect or with another length than the file's. */
async function readAnswer(
  { statusCode, headers, body }: Dispatcher.ResponseData,
  size: number,
  asked: number,
): Promise<Ends> {
  if (statusCode !== 200 && statusCode !== 206) throw new Error(`Jira answered ${statusCode}`);
  const expected = statusCode === 206 ? asked : size;
  const limit = expected > MAX_DOWNLOAD ? PART : expected;
  const ends = await endsOf(body, limit);
  const length = limit < expected && ends.length > limit ? Number(headers['content-length'] ?? expected) : ends.length;
  if (length !== expected) throw new Error("its length is not the file's");
  return limit < expected ? { ...ends, tail: Buffer.alloc(0), length } : ends;
}

/** A line that is cut may hold half a secret, with nothing left to know it by. Minified JSON is cut at a comma. */
function joinAtLines(head: string, tail: string): string {
  const headEnd =
    [head.lastIndexOf('\n'), head.lastIndexOf(',')].find((at) => at > head.length / 2) ?? head.lastIndexOf(' ');
  const tailStart =
    [tail.indexOf('\n'), tail.indexOf(',')].find((at) => at >= 0 && at < tail.length / 2) ?? tail.length;
  return `${head.slice(0, headEnd + 1).trimEnd()}\n…\n${tail.slice(tailStart + 1)}`;
}

/** Nothing if the file is no text. Throws if it cannot be had. */
export async function readFileEnds(
  transport: Transport,
  url: string,
  size: number,
  options: GetOptions,
): Promise<string | undefined> {
  const get = (from: number, length: number): Promise<Ends> => {
    const headers = length < size ? { range: `bytes=${from}-${from + length - 1}` } : undefined;
    return transport.get(url, { ...options, headers }, (answer) => readAnswer(answer, size, length));
  };
  const isShort = size <= 2 * PART;
  const { head, ...first } = await get(0, isShort ? size : PART);
  const tail = first.length < size ? (await get(size - PART, PART)).head : first.tail;

  const decode = (bytes: Buffer): string => legacyHookDecode(bytes, getBOMEncoding(head) ?? 'utf-8');
  const text = isShort ? decode(Buffer.concat([head, tail])) : joinAtLines(decode(head), decode(tail));
  if (text.slice(0, 1000).includes('\0')) return undefined;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours
  return plainText(text.replace(/\x1b\[[\d;]{0,20}m/g, ''));
}
