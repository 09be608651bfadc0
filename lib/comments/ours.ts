// Marks our comment with properties, and recognises it by them. Its body holds no marker and is never searched.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Draft } from '../jira/comments.js';
import { JiraRefused } from '../jira/errors.js';
import { toAdf } from '../note/adf.js';
import { type Document, tidy } from '../note/document.js';
import { richText } from '../ticket/rich-text.js';
import { type Comment, type CommentPage, isSamePerson } from '../ticket/ticket.js';
import type { CommentDeps } from './deps.js';
import type { Target } from './key.js';
import { TRIGGER_KIND } from './key.js';

const OURS = 'auto-oncall';
const OUR_TEXT = 'auto-oncall.text';
const VISIBILITY = 'sd.public.comment';

/** Hashes a comment's letters and digits. All URLs hash alike, since apps rewrite them. */
function hashText(body: unknown): string {
  const text = richText(body)
    .replace(/https?:\S+/g, 'url')
    .replace(/[^\p{L}\d]/gu, '');
  return createHash('sha256').update(text).digest('base64url').slice(0, 16);
}

/** The properties go with every write: Jira does not promise that an edit keeps a comment internal. */
export function draftOf({ triggerVersion }: Target, document: Document): Draft {
  return {
    document,
    properties: [
      { key: VISIBILITY, value: { internal: true } },
      { key: OURS, value: { triggerKind: TRIGGER_KIND, triggerVersion } },
      // Only Cloud distinguishes an app from a person, so only Cloud's markup (ADF) is ever compared.
      { key: OUR_TEXT, value: { hash: hashText(toAdf(tidy(document))) } },
    ],
  };
}

const internalSchema = z.object({ internal: z.literal([true, 'true']) });
const markSchema = z.object({ triggerKind: z.literal(TRIGGER_KIND), triggerVersion: z.string() });

/** A comment that cannot be shown to be internal counts as public. */
export async function isInternal({ jira }: Pick<CommentDeps, 'jira'>, comment: Comment): Promise<boolean> {
  if (comment.jsdPublic !== undefined) return !comment.jsdPublic;
  try {
    return internalSchema.safeParse(await jira.comments.property(comment, VISIBILITY)).success;
  } catch (error) {
    if (error instanceof JiraRefused) return false;
    throw error;
  }
}

export function isWhole(page: CommentPage | undefined): page is CommentPage {
  return page !== undefined && page.comments.length >= page.total;
}

/** Whether the last editor is neither the author nor us. Apps, such as one that rewrites links, do not count. */
export async function isEditedByPerson(
  { jira }: Pick<CommentDeps, 'jira'>,
  { author, updateAuthor }: Comment,
): Promise<boolean> {
  if (!updateAuthor || updateAuthor.accountType === 'app' || isSamePerson(updateAuthor, author)) return false;
  return !isSamePerson(updateAuthor, (await jira.site()).account);
}

/** Whether the comment still has the text that we last wrote. False for a note from before 0.3.0, with no hash. */
export async function hasOurText({ jira }: Pick<CommentDeps, 'jira'>, comment: Comment): Promise<boolean> {
  const written = z.object({ hash: z.string() }).safeParse(await jira.comments.property(comment, OUR_TEXT)).data;
  return written?.hash === hashText(comment.body);
}

/** Whether the comment is our note for this trigger version, by its author and its property. */
export async function isOurs({ jira }: Pick<CommentDeps, 'jira'>, target: Target, comment: Comment): Promise<boolean> {
  if (!isSamePerson(comment.author, (await jira.site()).account)) return false;
  const mark = markSchema.safeParse(await jira.comments.property(comment, OURS)).data;
  return mark?.triggerVersion === target.triggerVersion;
}

/** Finds our note: in `seen` if that holds all of the ticket's comments, otherwise by fetching them. */
export async function findOurs(
  deps: Pick<CommentDeps, 'jira'>,
  target: Target,
  seen?: CommentPage,
): Promise<Comment | undefined> {
  for (const comment of isWhole(seen) ? seen.comments : await deps.jira.comments.list(target.issueId)) {
    if (await isOurs(deps, target, comment)) return comment;
  }
  return undefined;
}
