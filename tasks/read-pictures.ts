// Reads a ticket's newest pictures for its job. It has one slot of its own, so a flood of pictures holds up nothing else.
import { z } from 'zod';
import type { JobContext } from '../lib/app/context.js';
import { candidatesOf, nextUnread, readPictures } from '../lib/jira/pictures.js';
import { savePictures, storedPictures } from '../lib/jobs/pictures.js';
import { isReadable } from '../lib/ticket/ticket.js';

const payloadSchema = z.object({
  issueId: z.string(),
  triggerVersion: z.string(),
  attachmentIds: z.array(z.string()),
  isUrgent: z.boolean(),
});

export default async function readPicturesOfTicket(payload: unknown, context: JobContext): Promise<void> {
  const { db, jira, helpers } = context;
  const request = payloadSchema.parse(payload);
  const ticket = await jira.ticket(request.issueId);
  if (!ticket || !isReadable(ticket)) return;

  const candidates = candidatesOf({
    attachments: ticket.attachments.filter(({ id }) => request.attachmentIds.includes(id)),
  });
  const known = await storedPictures(db, ticket.id, true);
  if (!nextUnread(candidates, known)) return;

  const log = context.log.child({ issueKey: ticket.key });
  await savePictures(db, ticket, request, await readPictures({ jira, log }, candidates, known, helpers.abortSignal));
}
