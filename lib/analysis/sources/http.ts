// `kind: http`: one GET with the ticket's facts in its address, and a JMESPath that picks the lines.

import { type JSONValue, search } from '@jmespath-community/jmespath';
import type { Settings } from '../../config/settings.js';
import {
  PLACEHOLDER,
  type Placeholder,
  placeholderNamed,
  requestOf,
  type SourceConfig,
  type SourceRequest,
} from '../../policy/sources.js';
import { HOUR, MINUTE, SECOND } from '../../support/clock.js';
import { Failure } from '../../support/errors.js';
import { type Http, ServiceError } from '../../support/http.js';
import { hideSecret } from '../../support/text.js';
import { projectOf } from '../../ticket/key.js';
import { MAX_LINES_READ } from './lines.js';
import type { RecentAnswers } from './recent.js';
import type { Lookup, SourceInput } from './source.js';

export interface HttpSourceDeps {
  http: Http;
  recent: RecentAnswers;
  settings: Pick<Settings, 'lookUp'>;
}

const DEFAULT_HOURS = 2;
/** The time window is rounded outwards to this step, so that tickets close in time share a cached request. */
const WINDOW_STEP = 15 * MINUTE;
/** Shorter values, such as a tenant's number, are not hidden, as they would match unrelated text. */
const SHORTEST_SECRET = 6;

const IN_WORDS: Partial<Record<Placeholder, string>> = { requestId: 'request id', errorCode: 'error code' };

function valuesFor(
  { ticket, facts }: Omit<SourceInput, 'signal'>,
  hours: number,
): Record<Placeholder, string | undefined> {
  const { requestId, errorCode, endpoint, createdAt, lastWrittenAt } = facts;
  const from = Math.floor((createdAt.getTime() - hours * HOUR) / WINDOW_STEP) * WINDOW_STEP;
  const to = Math.ceil((lastWrittenAt.getTime() + 5 * MINUTE) / WINDOW_STEP) * WINDOW_STEP;
  const iso = (time: number): string => new Date(time).toISOString().replace('.000', '');
  return {
    ...{ requestId, errorCode, endpoint, key: ticket.key, project: projectOf(ticket.key) },
    ...{ from: iso(from), fromSeconds: `${from / SECOND}`, fromMs: `${from}`, fromNs: `${from}000000` },
    ...{ to: iso(to), toSeconds: `${to / SECOND}`, toMs: `${to}`, toNs: `${to}000000` },
  };
}

/** Percent-encodes the path and query, so that an operator can write them with spaces, quotes and braces. */
function encodePathAndQuery(url: string): string {
  return url.replace(/(?<=^https?:\/\/[^/?]+[/?]).*/is, (rest) =>
    rest.replace(/[^!-~]+|["<>[\\\]^`{|}]/g, encodeURIComponent),
  );
}

function linesIn(answer: unknown, expression: string): string[] {
  if (answer === undefined) throw new Failure('its answer is not JSON');
  let picked: unknown[];
  try {
    picked = [search(answer as JSONValue, expression)].flat(3).filter((line) => line !== null);
  } catch {
    throw new Failure('`lines` does not fit its answer');
  }
  if (picked.some((line) => typeof line === 'object')) throw new Failure('`lines` selects objects, not strings');
  return [...new Set(picked.map(String))].slice(0, MAX_LINES_READ);
}

/** Hides the request's secrets, as the service may echo them. */
function withoutSecrets(line: string, secrets: string[]): string {
  return secrets
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, encodeURIComponent(secret)])
    .reduce(hideSecret, line);
}

export function httpSource({ http, recent, settings }: HttpSourceDeps, config: SourceConfig): Lookup {
  const { url: written = '', lines: expression = '', hours = DEFAULT_HOURS } = config;

  async function fetchLines(url: string, { headers, secrets }: SourceRequest, signal: AbortSignal): Promise<string[]> {
    try {
      const answer = await http.send({ url, headers: { accept: 'application/json', ...headers }, signal });
      return linesIn(answer, expression).map((line) => withoutSecrets(line, secrets));
    } catch (error) {
      // With a placeholder in the path, 404 means "no such item". A made-up id must not count as a failure of the
      // source.
      if (error instanceof ServiceError && error.status === 404 && /^[^?]*(?<!\$)\{/.test(written)) return [];
      throw error;
    }
  }

  return {
    whyNot(input) {
      const values = valuesFor(input, hours);
      const needed = [...written.matchAll(PLACEHOLDER)].flatMap(([, typed = '']) => placeholderNamed(typed) ?? []);
      const lacking = needed.find((name) => !values[name]);
      return lacking && `the ticket has no ${IN_WORDS[lacking] ?? lacking}`;
    },
    async ask(input) {
      const values = valuesFor(input, hours);
      const filled = written.replace(PLACEHOLDER, (_, typed) =>
        encodeURIComponent(values[placeholderNamed(typed) as Placeholder] ?? ''),
      );
      const request = requestOf({ ...config, url: filled }, settings.lookUp);
      const url = encodePathAndQuery(request.url);
      return {
        lines: await recent.to([url, request.headers, expression], () => fetchLines(url, request, input.signal)),
      };
    },
  };
}
