import { z } from 'zod';
import { adfText } from '../note/adf.js';
import { clean } from '../support/text.js';

/** A summary, or a name. Jira's own limit is 255 characters. */
export function shortText(text: string): string {
  return clean(text.slice(0, 1000));
}

export const optionalText = z.string().transform(shortText).optional().catch(undefined);
export const idSchema = z.union([z.string().regex(/^\d+$/), z.int().transform(String)]);

/** Cloud names people by `accountId` and may hide their email. Data Center has `key` and `name`. */
export const personSchema = z.object({
  accountId: optionalText,
  key: optionalText,
  name: optionalText,
  emailAddress: optionalText,
  displayName: optionalText,
  accountType: optionalText,
});
export type Person = Partial<z.output<typeof personSchema>>;

export function personId(person: Person | undefined): string | undefined {
  return person?.accountId ?? person?.key ?? person?.name;
}

export function isSamePerson(a: Person | undefined, b: Person | undefined): boolean {
  const id = (['accountId', 'key', 'name'] as const).find((name) => a?.[name] && b?.[name]);
  return id !== undefined && a?.[id] === b?.[id];
}

/** No more of one text is read. Jira's own limit is 32,767, unless an admin has lifted it. */
export const MAX_TEXT = 100_000;

/** Rich text as plain text. Data Center's wiki markup is left as it is, less the escapes that its editor puts into words. */
export function richText(value: unknown, limit = MAX_TEXT): string {
  const text = typeof value === 'string' ? value : adfText(value, limit);
  const read = text.slice(0, limit);
  return clean(typeof value === 'string' ? read.replace(/(?<=\w)\\(?=[_-]\w)/g, '') : read).trim();
}

export const commentSchema = z.object({
  id: idSchema,
  author: personSchema.optional().catch(undefined),
  /** Who edited it last. */
  updateAuthor: personSchema.optional().catch(undefined),
  body: z.unknown().optional(),
  /** Set when only a role or a group may read the comment. */
  visibility: z.unknown().optional(),
  jsdPublic: z.boolean().optional().catch(undefined),
  properties: z.array(z.object({ key: z.string(), value: z.unknown() })).catch([]),
});
export type Comment = z.output<typeof commentSchema>;

export const commentPageSchema = z.object({
  comments: z.array(commentSchema),
  startAt: z.int().catch(0),
  total: z.int(),
});
export type CommentPage = z.output<typeof commentPageSchema>;
