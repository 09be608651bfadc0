// What a ticket's customers gave beside its description: the portal's answers, their comments and their files.
import { z } from 'zod';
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
import { idSchema, optionalText, personSchema } from './shapes.js';

const MAX_CHOICES = 100;
const MAX_ATTACHMENTS = 100;

/** A ticket's comments, and who is who in them. */
export interface Thread {
  comments: Comment[];
  people: Record<string, Person[]>;
  participants?: string;
  /** Our own. */
  account: Person;
}

const attachmentSchema = z.object({
  id: idSchema,
  filename: z.string().transform(shortText),
  mimeType: optionalText,
  size: z.coerce.number().int().nonnegative().catch(0),
  content: z.string().optional().catch(undefined),
  author: personSchema.optional().catch(undefined),
});

function isChoice(value: unknown): value is { value: unknown; child?: unknown } {
  return typeof value === 'object' && value !== null && 'value' in value;
}

/** A text field, a select (perhaps with a child), or a list of either. */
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

/** All of them together are read up to MAX_TEXT. */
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

/** Read newest first, up to MAX_TEXT together. A monitor may raise tickets with our account, and our note is no reply. */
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

/** Any employee has an account like an agent's. Only being the assignee, or writing an internal comment, proves staff. */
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

/** A file has no restriction of its own, but takes that of a comment that it is in. */
export function openAttachments(attachments: Attachment[], { comments }: Thread): Attachment[] {
  const hidden = JSON.stringify(comments.filter(({ visibility }) => visibility).map(({ body }) => body));
  return attachments.filter(({ name }) => !hidden.includes(name));
}

/** The customers' files. One that came by mail may have no author. */
export function attachmentsOf(field: unknown, thread: Thread): Attachment[] {
  if (!Array.isArray(field)) return [];
  const attachments = field
    .slice(-MAX_ATTACHMENTS)
    .flatMap((raw) => attachmentSchema.safeParse(raw).data ?? [])
    .filter(({ author }) => !author || isCustomer(author, thread))
    .map(({ id, filename, mimeType, size, content }) => ({ id, name: filename, mimeType, size, url: content }))
    .sort((a, b) => Number(a.id) - Number(b.id));
  return openAttachments(attachments, thread);
}
