// Finding the failures in an attached log or HAR file. Only its ends are at hand, so it cannot be parsed as JSON.
import { wordPattern } from '../language/match.js';
import { statusCodesIn } from './status-codes.js';

const FAILURE = wordPattern(({ failure }) => failure.errorMessage);
const NO_FAILURE = /(?:errors?|failed|failures?)"?[:=] ?(?:null|false|0|""|\[\])/gi;

/** Such as "POST https://example.com/pay status 502 x-request-id: 8f3k2m". */
function harCall(entry: string): string {
  const value = (name: string): string => new RegExp(`"${name}": ?"?([^",}\\s]*)`, 'i').exec(entry)?.[1] ?? '';
  const id = value('[\\w-]{0,20}(?:request|trace|correlation)-?id');
  return `${value('method')} ${value('url')} status ${value('status')}${id && `, request id ${id}`}`.trim();
}

/** A log's lines, or a line for each call of a HAR file. */
export function entriesOf(text: string): string[] {
  const [, ...calls] = text.split(/"request": ?\{/);
  const isHar = calls.length > 0 && /"(?:entries|startedDateTime)":/.test(text);
  return isHar ? calls.map(harCall) : text.split('\n');
}

/** The entries that tell of a failure, the latest first. */
export function errorLines(text: string): string[] {
  return entriesOf(text)
    .filter((line) => FAILURE.test(line.replace(NO_FAILURE, '')) || statusCodesIn(line).length > 0)
    .reverse();
}
