// Turns Jira's JSON for an issue into a ticket.
import { z } from 'zod';
import { messageOf } from '../support/errors.js';
import { ISSUE_KEY, projectOf } from '../ticket/key.js';
import { richText, shortText } from '../ticket/rich-text.js';
import type { Attachment, CommentPage, Ticket, UnreadableTicket } from '../ticket/ticket.js';
import { answersOf, attachmentsOf, openAttachments, remarksOf, repliesOf } from './customer-text.js';
import { fieldValues } from './field-values.js';
import { commentPageSchema, idSchema, optionalText, personSchema, timeSchema } from './shapes.js';
import type { Site } from './site.js';

const named = z.object({ name: optionalText }).nullish();

const issueSchema = z.object({
  id: idSchema,
  key: z.string().regex(ISSUE_KEY),
  fields: z.object({
    summary: z.string().nullish(),
    created: timeSchema,
    updated: timeSchema.nullish(),
    status: z.object({ name: optionalText, statusCategory: z.object({ key: z.string() }).nullish() }).optional(),
    project: z.object({ projectTypeKey: optionalText }).nullish(),
    resolution: named,
    resolutiondate: timeSchema.optional().catch(undefined),
    issuetype: named,
    priority: named,
    labels: z.array(z.string()).nullish(),
    components: z.array(named).nullish(),
  }),
});
const requestTypeSchema = z.object({ requestType: named });
/** An unrestricted ticket has the field too, with no role in it. */
const restrictionSchema = z.object({ issuerestrictions: z.record(z.string(), z.unknown()).nullish() }).nullish();
const linkedSchema = z.object({ id: idSchema, key: z.string() }).optional();
const linksSchema = z
  .array(z.object({ type: z.object({ name: z.string() }), inwardIssue: linkedSchema, outwardIssue: linkedSchema }))
  .catch([]);
/** Link types have no fixed id, and a site may translate their names. */
const DUPLICATE = /dupli[ck]|doublon|重[复複]/i;
const peopleSchema = z.array(personSchema).catch([]);

/** A ticket's labels and components are read up to this many. */
const MAX_NAMES = 100;

function unreadable(raw: unknown, problem: string): UnreadableTicket {
  const { id, key, fields } = (raw ?? {}) as { id?: unknown; key?: unknown; fields?: { created?: unknown } };
  const name = shortText(String(key ?? id ?? 'unknown'));
  return {
    id: idSchema.safeParse(id).data ?? name,
    key: name,
    created: timeSchema.safeParse(fields?.created).data,
    problem: shortText(problem),
  };
}

function isRestricted({ security, issuerestriction }: Record<string, unknown>): boolean {
  const restriction = restrictionSchema.safeParse(issuerestriction);
  const roles = Object.values(restriction.data?.issuerestrictions ?? {}).flat();
  return Boolean(security) || !restriction.success || roles.some(Boolean);
}

/** People link duplicates in either direction, so the older ticket is taken for the original. */
function earlierDuplicates(id: string, links: unknown): string[] {
  return linksSchema.parse(links ?? []).flatMap(({ type, inwardIssue, outwardIssue }) => {
    const other = inwardIssue ?? outwardIssue;
    return other && DUPLICATE.test(type.name) && Number(other.id) < Number(id) ? other.key : [];
  });
}

function parseOrThrow(raw: unknown, { fields: site, account, isCloud }: Site): Ticket {
  const { id, key, fields: known } = issueSchema.parse(raw);
  const all = (raw as { fields: Record<string, unknown> }).fields;
  const requestType = site.requestType && all[site.requestType];
  const forPolicy = ['summary', 'description', 'issuetype', 'labels', 'components', 'priority', site.requestType];
  const lacksRestrictionFields = !('security' in all) || (isCloud && !('issuerestriction' in all));
  const people = Object.fromEntries(
    site.people.map((field) => [field, all[field] ? peopleSchema.parse([all[field]].flat()) : []]),
  );
  const comments = all.comment ? commentPageSchema.safeParse(all.comment).data : undefined;
  const thread = { comments: comments?.comments ?? [], people, participants: site.participants, account };
  const attachments = attachmentsOf(all.attachment, thread, known.created);

  return {
    id,
    key,
    projectKey: projectOf(key),
    projectType: known.project?.projectTypeKey,
    created: known.created,
    updated: known.updated ?? known.created,
    summary: shortText(known.summary ?? ''),
    description: richText(all.description),
    fields: answersOf(all, site),
    replies: repliesOf(thread),
    files: attachments.map(({ name }) => ({ name })),
    attachments,
    hasForms: Number(all[site.formCount ?? '']) > 0,
    issueType: known.issuetype?.name,
    requestType: requestType ? requestTypeSchema.safeParse(requestType).data?.requestType?.name : undefined,
    labels: known.labels?.slice(0, MAX_NAMES).map(shortText) ?? [],
    components: known.components?.slice(0, MAX_NAMES).flatMap((component) => component?.name ?? []) ?? [],
    priority: known.priority?.name,
    status: known.status?.name ?? '',
    // Without a category, only a resolution says that it is done.
    done: known.status?.statusCategory ? known.status.statusCategory.key === 'done' : Boolean(known.resolution),
    resolution: known.resolution?.name,
    resolvedAt: known.resolutiondate,
    duplicates: earlierDuplicates(id, all.issuelinks),
    restricted: isRestricted(all),
    mayBeRestricted: isRestricted(all) || lacksRestrictionFields,
    people,
    values: fieldValues(all, site),
    comments,
    remarks: remarksOf(thread),
    partial: forPolicy.some((field) => field && !(field in all)),
    readAt: performance.now(),
  };
}

/** Never throws: one bad ticket must not stop the rest of its page. */
export function parseIssue(raw: unknown, site: Site): Ticket | UnreadableTicket {
  try {
    return parseOrThrow(raw, site);
  } catch (error) {
    if (!(error instanceof z.ZodError)) return unreadable(raw, messageOf(error));
    return unreadable(raw, error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; '));
  }
}

/** Returns the ticket with these comments in place of its embedded ones. */
export function withComments(ticket: Ticket, page: CommentPage, { fields, account }: Site): Ticket {
  const thread = { comments: page.comments, people: ticket.people, participants: fields.participants, account };
  const attachments = openAttachments(ticket.attachments, thread);
  const files = ticket.files.filter((_, index) => attachments.includes(ticket.attachments[index] as Attachment));
  return { ...ticket, comments: page, replies: repliesOf(thread), remarks: remarksOf(thread), attachments, files };
}
