// Reads the start and the end of a text attachment, in constant memory whatever its size.
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Dispatcher } from 'undici';
import { plainText } from '../ticket/rich-text.js';
import type { Attachment } from '../ticket/ticket.js';
import type { GetOptions, Transport } from './transport.js';

/** How many bytes are read from each end of a file. */
const END_BYTES = 32 * 1024;
/** From a server that ignores `Range`, a file is downloaded for its last part only up to this size. */
const MAX_DOWNLOAD = 20 * 1024 * 1024;

/** Names of text files. The MIME type comes from the uploader, and a log's is often application/octet-stream. */
const TEXT_NAME =
  /\.(?:log|txt|text|out|err|trace|json|jsonl|ndjson|har|xml|ya?ml|env|ini|conf|cfg|properties|md)(?:\.[\d_-]+)?$|^[^.]+$/i;

export function isTextFile({ name, mimeType = '', size }: Attachment): boolean {
  return size > 0 && (TEXT_NAME.test(name) || /^(?:text\/(?:plain|x-log)|application\/json)\b/i.test(mimeType));
}

interface Ends {
  head: Buffer;
  /** The last bytes of whatever follows the head. */
  tail: Buffer;
  length: number;
}

async function endsOf(body: AsyncIterable<Buffer>, limit: number): Promise<Ends> {
  const ends: Ends = { head: Buffer.alloc(0), tail: Buffer.alloc(0), length: 0 };
  for await (const chunk of body) {
    const room = END_BYTES - ends.head.length;
    if (room > 0) ends.head = Buffer.concat([ends.head, chunk.subarray(0, room)]);
    ends.tail = Buffer.concat([ends.tail, chunk.subarray(room).subarray(-END_BYTES)]).subarray(-END_BYTES);
    ends.length += chunk.length;
    if (ends.length > limit) break;
  }
  return ends;
}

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
  if (length !== expected) throw new Error("the download's length differs from the attachment's size");
  return limit < expected ? { ...ends, tail: Buffer.alloc(0), length } : ends;
}

/** Drops the partial lines, which may hold half a secret that masking would miss. Minified JSON is cut at a comma. */
function joinAtLines(head: string, tail: string): string {
  const headEnd =
    [head.lastIndexOf('\n'), head.lastIndexOf(',')].find((at) => at > head.length / 2) ?? head.lastIndexOf(' ');
  const tailStart =
    [tail.indexOf('\n'), tail.indexOf(',')].find((at) => at >= 0 && at < tail.length / 2) ?? tail.length;
  return `${head.slice(0, headEnd + 1).trimEnd()}\n…\n${tail.slice(tailStart + 1)}`;
}

/** Returns undefined if the file is not text. Throws if it cannot be downloaded. */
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
  const isShort = size <= 2 * END_BYTES;
  const { head, ...first } = await get(0, isShort ? size : END_BYTES);
  const tail = first.length < size ? (await get(size - END_BYTES, END_BYTES)).head : first.tail;

  const decode = (bytes: Buffer): string => legacyHookDecode(bytes, getBOMEncoding(head) ?? 'utf-8');
  const text = isShort ? decode(Buffer.concat([head, tail])) : joinAtLines(decode(head), decode(tail));
  if (text.slice(0, 1000).includes('\0')) return undefined;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours
  return plainText(text.replace(/\x1b\[[\d;]{0,20}m/g, ''));
}
