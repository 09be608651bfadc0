// The sources that a policy names. Their addresses and headers may hold secrets, so no error repeats one.
import { compile } from '@jmespath-community/jmespath';
import { z } from 'zod';
import { messageOf, UsageError } from '../support/errors.js';
import { fillSecrets, type SecretReader } from './services.js';
import { choice, listOf, word } from './values.js';

/** The names that a source's url may hold in braces. */
export const PLACEHOLDERS = [
  ...(['requestId', 'errorCode', 'endpoint', 'key', 'project'] as const),
  ...(['from', 'to', 'fromSeconds', 'toSeconds', 'fromMs', 'toMs', 'fromNs', 'toNs'] as const),
];
export type Placeholder = (typeof PLACEHOLDERS)[number];

/** Matches a lone name in braces, and so not a query's own braces, as in `{job="api"}`. */
export const PLACEHOLDER = /(?<!\$)\{\s*(\w+)\s*\}/g;

/** "request_id" and "requestID" are "requestId". */
export function placeholderNamed(typed: string): Placeholder | undefined {
  return PLACEHOLDERS.find((name) => name.toLowerCase() === typed.replaceAll('_', '').toLowerCase());
}

const address = word.superRefine((url, context) => {
  for (const [, typed = ''] of url.matchAll(PLACEHOLDER)) {
    if (!placeholderNamed(typed)) context.addIssue(`has {${typed}}, which is none of ${PLACEHOLDERS.join(', ')}`);
  }
});

const expression = word.superRefine((text, context) => {
  try {
    compile(text);
  } catch (error) {
    context.addIssue(`must be JMESPath (${messageOf(error)})`);
  }
});

export const source = z
  .strictObject({
    name: word.max(60, 'must be 60 characters at most').describe('What the note calls it.'),
    kind: choice(['http', 'knowledge-base']),
    scenarios: listOf(word).optional().describe('Left out: all.'),
    url: address.optional().describe(`One GET. It may hold ${PLACEHOLDERS.map((name) => `{${name}}`).join(', ')}.`),
    headers: z.record(z.string(), word, 'must be names, each with its value').optional(),
    lines: expression.optional().describe('JMESPath, to a list of texts.'),
    hours: z.coerce
      .number('must be a number')
      .gt(0, 'must be above 0')
      .max(168, 'must be 168 at most')
      .optional()
      .describe("How long before the ticket's creation {from} is. Left out: 2."),
  })
  .refine(({ kind, url, lines }) => kind !== 'http' || (url && lines), 'needs a url and lines, for the kind http')
  .refine(
    ({ kind, url, headers, lines, hours }) => kind === 'http' || !(url || headers || lines || hours),
    'takes only a name and scenarios, for the kind knowledge-base',
  );
export type SourceConfig = z.output<typeof source>;

export interface SourceRequest {
  url: string;
  headers: Record<string, string>;
  /** The secrets that were filled in, so that they can be masked in the answer. */
  secrets: string[];
}

/** Fills in each `${NAME}`. Throws if one is not set, or if a placeholder is in the host. */
export function requestOf({ url = '', headers = {} }: SourceConfig, lookUp: SecretReader): SourceRequest {
  const secrets: string[] = [];
  const fill = (text: string): string =>
    fillSecrets(text, (name) => {
      secrets.push(lookUp(name) ?? '');
      return secrets.at(-1);
    });
  const request = {
    url: fill(url),
    headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), fill(value)])),
    secrets,
  };
  const origin = /^https?:\/\/[^/\\?#]+/i.exec(request.url)?.[0] ?? '';
  if (origin.includes('{'))
    throw new UsageError("its url has a ticket's fact in the host; put it in the path or the query");
  if (origin.includes('@')) throw new UsageError('its url has a login in it; put that in an authorization header');
  if (!URL.canParse(origin)) throw new UsageError('its url is not an http or https address');
  if (request.url.includes('#')) throw new UsageError('its url has a #, which would cut it short; write %23');
  if (Object.entries(request.headers).some(([name, value]) => !/^[\w-]+$/.test(name) || /[^ -~]/.test(value)))
    throw new UsageError('a header has a character that no header has');
  return request;
}
