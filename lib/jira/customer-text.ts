// Reads what customers added to a ticket besides its description: portal answers, comments and files.

import { z } from 'zod';
import { HOUR } from '../support/clock.js';
import { MAX_TEXT, richText, shortText } from '../ticket/rich-text.js';
import {
  type Answer,
  type Attachment,
  type Comment,
  isSamePerson,
  type Person,
  personId,
  type Remark,
} from '../ticket/ticket.js';
import type { Fields } from './fields.js';
import { idSchema, optionalText, personSchema, timeSchema } from './shapes.js';

const MAX_CHOICES = 100;
const MAX_ATTACHMENTS = 100;
/** What an agent attaches this soon after filing a ticket for somebody is theirs. Later files are the agent's own work. */
const FILING_TAKES = HOUR;

/** A ticket's comments, and who is who in them. */
export interface Thread {
  comments: Comment[];
  people: Record<string, Person[]>;
  participants?: string;
  /** The account that auto-oncall uses. */
  account: Person;
}

const attachmentSchema = z.object({
  id: idSchema,
  filename: z.string().transform(shortText),
  mimeType: optionalText,
  size: z.coerce.number().int().nonnegative().catch(0),
  content: z.string().optional().catch(undefined),
  author: personSchema.optional().catch(undefined),
  created: timeSchema.optional().catch(undefined),
});

function isChoice(value: unknown): value is { value: unknown; child?: unknown } {
  return typeof value === 'object' && value !== null && 'value' in value;
}

/** Returns the text of a text field, a select (perhaps with a child), or a list of either. */
function answerText(value: unknown, limit: number): string {
  const join = (parts: unknown[], separator: string): string =>
    parts
      .slice(0, MAX_CHOICES)
      .map((part) => answerText(part, limit))
      .filter(Boolean)
      .join(separator)
      .slice(0, limit);
  if (Array.isArray(value)) return join(value, ', ');
  return isChoice(value) ? join([value.value, value.child ?? ''], ' / ') : richText(value, limit);
}

/** Returns the portal's answers, up to MAX_TEXT characters in total. */
export function answersOf(all: Record<string, unknown>, site: Fields): Answer[] {
  let left = MAX_TEXT;
  return [...site.answers].flatMap(([field, name]) => {
    const value = all[field] ? answerText(all[field], Math.max(left, 0)) : '';
    left -= value.length;
    if (!value) return [];
    return { name: shortText(name), value, ...([all[field]].flat().every(isChoice) && { isChoice: true }) };
  });
}

function isCustomer(person: Person | undefined, { people, participants = '' }: Thread): boolean {
  const isIn = (field: string): boolean => people[field]?.some((other) => isSamePerson(person, other)) ?? false;
  return person?.accountType === 'customer' || isIn('reporter') || (isIn(participants) && !isIn('assignee'));
}

/**
 * Returns the customers' public comments, keeping the newest MAX_TEXT characters. Our account's comments are left out,
 * since a monitor may raise tickets with that account, and our note is not a reply.
 */
export function repliesOf(thread: Thread): string[] {
  let left = MAX_TEXT;
  return thread.comments
    .filter(({ author }) => isCustomer(author, thread) && !isSamePerson(author, thread.account))
    .filter(({ visibility, jsdPublic }) => !visibility && jsdPublic !== false)
    .reverse()
    .flatMap(({ body }) => {
      const text = richText(body, left);
      left -= text.length;
      return text || [];
    })
    .reverse();
}

function isInternal({ jsdPublic, properties }: Comment): boolean {
  const property = properties.find(({ key }) => key === 'sd.public.comment')?.value as { internal?: unknown } | null;
  return jsdPublic === false || String(property?.internal) === 'true';
}

/**
 * Returns the comments, each with its author's role. Any employee's account looks like an agent's, so only the assignee
 * and the authors of internal comments count as staff.
 */
export function remarksOf(thread: Thread): Remark[] {
  const { comments, people, account } = thread;
  const internal = comments.filter((comment) => isInternal(comment) && comment.jsdAuthorCanSeeRequest !== false);
  const staff = new Set([...(people.assignee ?? []), ...internal.map(({ author }) => author)].map(personId));
  return comments.flatMap(({ author, body, visibility, created }): Remark[] => {
    if (!author || visibility || author.accountType === 'app' || isSamePerson(author, account)) return [];
    const isStaff = author.accountType !== 'customer' && staff.has(personId(author) ?? '');
    const by = isStaff ? 'staff' : isCustomer(author, thread) ? 'customer' : 'unknown';
    return [{ by, author, body, created: Date.parse(created ?? '') || undefined }];
  });
}

/** Drops the files that a restricted comment names. A file has no restriction of its own, but inherits that one. */
export function openAttachments(attachments: Attachment[], { comments }: Thread): Attachment[] {
  const hidden = JSON.stringify(comments.filter(({ visibility }) => visibility).map(({ body }) => body));
  return attachments.filter(({ name }) => !hidden.includes(name));
}

/** Returns the customers' files, and those that were filed for them. A file that came by email may have no author. */
export function attachmentsOf(field: unknown, thread: Thread, filedAt: number): Attachment[] {
  if (!Array.isArray(field)) return [];
  const wasFiled = (author: Person, created = filedAt): boolean =>
    isSamePerson(author, thread.people.creator?.[0]) && created - filedAt <= FILING_TAKES;
  const attachments = field
    .slice(-MAX_ATTACHMENTS)
    .flatMap((raw) => attachmentSchema.safeParse(raw).data ?? [])
    .filter(({ author, created }) => !author || isCustomer(author, thread) || wasFiled(author, created))
    .map(({ id, filename, mimeType, size, content }) => ({ id, name: filename, mimeType, size, url: content }))
    .sort((a, b) => Number(a.id) - Number(b.id));
  return openAttachments(attachments, thread);
}
