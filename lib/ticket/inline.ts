import { z } from 'zod';
import { UsageError } from '../support/errors.js';
import { subjectIn } from './email/thread.js';
import { MAX_TEXT, plainText, richText, shortText } from './rich-text.js';
import { type FiledContent, ORGANIZATIONS, type Ticket } from './ticket.js';

const text = z
  .union([z.string(), z.number()], 'must be text')
  .transform((value) => plainText(String(value).slice(0, MAX_TEXT)).trim());
const name = text.nullish().transform((value) => value || undefined);
const names = z
  .union([text, z.array(text)], 'must be text, or a list of texts')
  .nullish()
  .transform((value) => [value ?? []].flat());

const schema = z.object(
  {
    summary: text.refine(Boolean, 'must not be empty').transform(shortText),
    description: z
      .union([text, z.looseObject({ type: z.literal('doc') })], 'must be text or ADF')
      .nullish()
      .transform((value) => richText(value)),
    fields: z
      .record(z.string(), names, 'must be portal answers by name, like {"Region": "EU"}')
      .nullish()
      .transform((fields) =>
        Object.entries(fields ?? {}).map(([key, value]) => ({ name: plainText(key), value: value.join(', ') })),
      ),
    issueType: name,
    requestType: name,
    labels: names,
    components: names,
    priority: name,
    project: name.catch(undefined),
    reporter: name.catch(undefined),
    organizations: names.catch([]),
  },
  'must be an object with a summary and a description',
);

/** "Request Type", "request_type" and "requestType" are one key, and so are "label" and "labels". */
const bare = (key: string): string => key.toLowerCase().replace(/[^a-z]|s$/g, '');
const KEYS = new Map(Object.keys(schema.shape).map((key) => [bare(key), key]));

/** A ticket that was sent or typed, not read from Jira. Keys that the policy cannot match on are ignored. */
export function readInlineTicket(value: unknown): FiledContent {
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  const spelt = isObject && Object.entries(value).map(([key, field]) => [KEYS.get(bare(key)) ?? key, field]);
  const ticket = schema.safeParse(spelt ? Object.fromEntries(spelt) : value);
  if (!ticket.success) {
    const problems = ticket.error.issues.map(({ path, message }) => `${['ticket', ...path].join('.')} ${message}`);
    throw new UsageError(`${problems.join('; ')}.`);
  }
  const { project, reporter, organizations, ...content } = ticket.data;
  return {
    ...content,
    replies: [],
    files: [],
    projectKey: project,
    people: { reporter: reporter ? [{ name: reporter }] : [] },
    values: new Map([[ORGANIZATIONS, organizations]]),
  };
}

/** Jira's own limit. */
const MAX_SUMMARY = 255;

/** Plain text: the first line is the summary, and the rest the description. A mail's summary is its subject. */
export function readPastedTicket(pasted: string): FiledContent {
  const text = plainText(pasted).trim();
  const [first = '', ...rest] = text.split('\n');
  const subject = subjectIn(text);
  if (subject !== undefined) return readInlineTicket({ summary: subject || '(no subject)', description: text });
  if (first.length <= MAX_SUMMARY) return readInlineTicket({ summary: first, description: rest.join('\n') });
  // The summary ends between sentences or words, as half of a secret would not be recognised.
  const opening = first.slice(0, MAX_SUMMARY);
  const summary = /^.+?[.!?。](?= |$)/.exec(opening)?.[0] ?? opening.slice(0, opening.lastIndexOf(' ') + 1);
  return readInlineTicket({ summary: summary || '(no summary)', description: text });
}

/** A sent ticket as if it had just come in. No ticket has its id or key. */
export function unfiledTicket(content: FiledContent, projectKey: string, now: number): Ticket {
  return {
    people: {},
    values: new Map(),
    ...content,
    ...{ id: '0', key: `${projectKey}-0`, projectKey, created: now, updated: now, readAt: performance.now() },
    ...{ status: '', done: false, restricted: false, mayBeRestricted: false, partial: false },
    ...{ attachments: [], hasForms: false, remarks: [] },
  };
}
