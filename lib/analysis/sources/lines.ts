// Masks and shortens a source's lines, so that they are safe to copy into a note.
import { z } from 'zod';
import { parseJson } from '../../support/json.js';
import { cut, oneLine } from '../../support/text.js';
import { plainText } from '../../ticket/rich-text.js';
import { maskRecords } from '../../ticket/secrets/log-lines.js';
import { keepingRequestId, Masker } from '../../ticket/secrets/mask.js';

const MAX_LINES = 3;
const MAX_LINE = 200;
/** Masking reads more than the note shows, so that truncation cannot hide a secret from it. */
export const MAX_LINES_READ = 20;
const MAX_READ = 4000;

// biome-ignore lint/suspicious/noControlCharactersInRegex: logs are often coloured for a terminal.
const COLOURS = /\u001B\[[\d;]*m/g;

/** Moves a JSON log line's message to the front, where truncation will not remove it. */
function messageFirst(line: string): string {
  const { data = {} } = z.record(z.string(), z.unknown()).safeParse(parseJson(line));
  const { msg, message = msg, time: _time, pid: _pid, ...rest } = data;
  if (typeof message !== 'string') return line;
  const pairs = Object.entries(rest).map(
    ([key, value]) => `${key}=${JSON.stringify(value).replace(/^"([\w./:-]+)"$/, '$1')}`,
  );
  return [message, ...pairs].join(' ');
}

function readLine(line: string): string {
  const whole = line.length > 10 * MAX_READ ? line : messageFirst(line);
  // Half a secret would not be recognised, so truncation also drops the last word.
  const start =
    whole.length > MAX_READ
      ? whole
          .slice(0, MAX_READ)
          .split(/(?=[\s,])/)
          .slice(0, -1)
          .join('')
      : whole;
  return plainText(start.replace(COLOURS, ''));
}

/** A secret found in one line, or in the ticket, is masked in every line. `maskAsTicket` masks the ticket's secrets. */
export function fitToCopy(given: string[], maskAsTicket: (text: string) => string, requestId?: string): string[] {
  const lines = [...new Set(given)].slice(0, MAX_LINES_READ).map(readLine);
  const masker = new Masker();
  for (const line of lines) masker.learn(line);
  const mask = keepingRequestId((text) => maskRecords(masker.mask(maskAsTicket(text))), requestId);
  const masked = lines.map((line) => cut(oneLine(mask(line)), MAX_LINE));
  return [...new Set(masked.filter(Boolean))].slice(0, MAX_LINES);
}
