// The parts of Jira's answers that are read in more than one place.
import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';
import { shortText } from '../ticket/rich-text.js';

export const optionalText = z.string().transform(shortText).optional().catch(undefined);
export const idSchema = z.union([z.string().regex(/^\d+$/), z.int().transform(String)]);

export const personSchema = z.object({
  accountId: optionalText,
  key: optionalText,
  name: optionalText,
  emailAddress: optionalText,
  displayName: optionalText,
  accountType: optionalText,
});
export const commentSchema = z.object({
  id: idSchema,
  author: personSchema.optional().catch(undefined),
  updateAuthor: personSchema.optional().catch(undefined),
  body: z.unknown().optional(),
  created: optionalText,
  visibility: z.unknown().optional(),
  jsdPublic: z.boolean().optional().catch(undefined),
  jsdAuthorCanSeeRequest: z.boolean().optional().catch(undefined),
  properties: z.array(z.object({ key: z.string(), value: z.unknown() })).catch([]),
});

export const commentPageSchema = z.object({
  comments: z.array(commentSchema),
  startAt: z.int().catch(0),
  total: z.int(),
});

export const timeSchema = z.string().transform((text, context) => {
  try {
    return Temporal.Instant.from(text).epochMilliseconds;
  } catch {
    context.addIssue('not a time with an offset');
    return z.NEVER;
  }
});
