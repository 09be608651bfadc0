import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

/** The tickets of NAME.jsonl.gz in the folder REAL_TICKETS, oldest first. Nothing if that is not set. */
export function realTickets(name) {
  if (!process.env.REAL_TICKETS) return undefined;
  const lines = gunzipSync(readFileSync(join(process.env.REAL_TICKETS, `${name}.jsonl.gz`))).toString();
  return lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
