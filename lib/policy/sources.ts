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

const expression = word.superRefine((text, context) => {
  try {
    compile(text);
  } catch (error) {
    context.addIssue(`must be JMESPath (${messageOf(error)})`);
  }
});

const KEYS_OF_KINDS = ['url', 'headers', 'lines', 'hours', 'spaces', 'path'] as const;
const KEYS_BY_KIND: Record<string, (typeof KEYS_OF_KINDS)[number][]> = {
  http: ['url', 'headers', 'lines', 'hours'],
  'knowledge-base': ['spaces'],
  folder: ['path', 'url'],
};

export const source = z
  .strictObject({
    name: word.max(60, 'must be 60 characters at most').describe('What the note calls it.'),
    kind: choice(['http', 'knowledge-base', 'folder']),
    scenarios: listOf(word).optional().describe('Left out: all.'),
    url: word
      .optional()
      .describe(
        `For http, one GET, which may hold ${PLACEHOLDERS.map((name) => `{${name}}`).join(', ')}. For a folder, each file's address, with {path}.`,
      ),
    spaces: listOf(word.regex(/^[\w~:-]+$/, "must be a space's key, such as KB"))
      .optional()
      .describe("The Confluence spaces to index. Left out: Jira's own search is asked."),
    path: word.optional().describe('The folder of Markdown files, from the policy file.'),
    headers: z.record(z.string(), word, 'must be names, each with its value').optional(),
    lines: expression.optional().describe('JMESPath, to a list of texts.'),
    hours: z.coerce
      .number('must be a number')
      .gt(0, 'must be above 0')
      .max(168, 'must be 168 at most')
      .optional()
      .describe("How long before the ticket's creation {from} is. Left out: 2."),
  })
  .superRefine((config, context) => {
    const { kind, url = '', path, lines } = config;
    const unused = KEYS_OF_KINDS.filter((key) => config[key] !== undefined && !KEYS_BY_KIND[kind]?.includes(key));
    if (unused.length > 0) context.addIssue(`takes no ${unused.join(' or ')}, for the kind ${kind}`);
    if (kind === 'http' && !(url && lines)) context.addIssue('needs a url and lines, for the kind http');
    if (kind === 'folder' && !(path && /^https?:\/\/[^/{]+\/.*\{\s*path\s*\}/i.test(url)))
      context.addIssue('needs a path, and a url such as https://git.example.com/runbooks/{path}, for the kind folder');
    for (const [, typed = ''] of kind === 'http' ? url.matchAll(PLACEHOLDER) : []) {
      const message = `has {${typed}}, which is none of ${PLACEHOLDERS.join(', ')}`;
      if (!placeholderNamed(typed)) context.addIssue({ code: 'custom', path: ['url'], message });
    }
  });
export type SourceConfig = z.output<typeof source>;

/** Whether the source's articles are kept in our own index. */
export function isIndexed({ kind, spaces }: SourceConfig): boolean {
  return kind === 'folder' || spaces !== undefined;
}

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
