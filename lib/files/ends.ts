// A log is read by its start and its end, in constant memory whatever its size.
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** How many bytes are read from each end of a file. */
export const END_BYTES = 32 * 1024;

export interface Ends {
  head: Buffer;
  /** The last bytes of whatever follows the head. */
  tail: Buffer;
  /** The length of all that was read. */
  length: number;
}

/** Stops reading once more than `limit` bytes have come. */
export async function endsOf(body: AsyncIterable<Buffer>, limit: number): Promise<Ends> {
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

/** Drops the partial lines, which may hold half a secret that masking would miss. Minified JSON is cut at a comma. */
export function joinAtLines(head: string, tail: string): string {
  const headEnd =
    [head.lastIndexOf('\n'), head.lastIndexOf(',')].find((at) => at > head.length / 2) ?? head.lastIndexOf(' ');
  const tailStart =
    [tail.indexOf('\n'), tail.indexOf(',')].find((at) => at >= 0 && at < tail.length / 2) ?? tail.length;
  return `${head.slice(0, headEnd + 1).trimEnd()}\n…\n${tail.slice(tailStart + 1)}`;
}

/** Returns undefined unless the file is UTF-8, or UTF-16 with a byte order mark. */
export function textOfEnds({ head, tail, length }: Ends): string | undefined {
  const decode = (bytes: Buffer): string => legacyHookDecode(bytes, getBOMEncoding(head) ?? 'utf-8');
  const isWhole = length <= 2 * END_BYTES;
  const text = isWhole ? decode(Buffer.concat([head, tail])) : joinAtLines(decode(head), decode(tail));
  if (text.slice(0, 1000).includes('\0') || text.includes('\uFFFD')) return undefined;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours
  return text.replace(/\x1b\[[\d;]{0,20}m/g, '');
}
