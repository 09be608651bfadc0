// A job reads no picture itself, or a flood of them would take every slot. It asks the task `read-pictures`, and waits a little.
import type { Settings } from '../config/settings.js';
import { type Database, json, type Queryable, sql } from '../db/database.js';
import { candidatesOf, nextUnread, type PictureResult, type Pictures } from '../jira/pictures.js';
import { SECOND } from '../support/clock.js';
import type { Ticket } from '../ticket/ticket.js';
import { enqueue, PRIORITY } from '../worker/enqueue.js';
import type { Wait } from './outcome.js';
import { requestJobs } from './request.js';
import { isRewrite, type Job, queueJobs } from './store.js';

/** After this wait, the note is written without the pictures, and edited when they have been read. */
export const WAIT_FOR_PICTURES: Wait = {
  status: 'waiting',
  code: 'reading_pictures',
  detail: 'Its pictures are being read.',
  delayMs: 30 * SECOND,
};

export interface PicturesRequest {
  issueId: string;
  triggerVersion: string;
  /** The attachments that the job may see. */
  attachmentIds: string[];
  isUrgent: boolean;
}

interface Deps {
  db: Database;
  settings: Pick<Settings, 'AUTO_ONCALL_SCREENSHOTS'>;
}

/** With `triesAgain`, a picture whose download failed counts as unread. */
export async function storedPictures(db: Queryable, issueId: string, triesAgain: boolean): Promise<Pictures> {
  const rows = await db.query<{ id: string; result: PictureResult }>(sql`
    select attachment_id as id, result_json as result from auto_oncall_pictures where issue_id = ${issueId}`);
  return new Map(
    rows.filter(({ result }) => !triesAgain || result !== 'unavailable').map(({ id, result }) => [id, result]),
  );
}

/** What has been read of the ticket's pictures, and whether this job is to have more of them read. */
export async function picturesFor(
  { db, settings }: Deps,
  job: Job,
  ticket: Ticket,
): Promise<{ pictures?: Pictures; hasUnread: boolean }> {
  const candidates = candidatesOf(ticket);
  if (!settings.AUTO_ONCALL_SCREENSHOTS) return { hasUnread: false };
  if (candidates.length === 0) return { pictures: new Map(), hasUnread: false };
  // A generation that the reading itself led to must not ask for it again and again.
  const isFirstTry = job.waits === 0 && job.cause !== 'pictures';
  const pictures = await storedPictures(db, ticket.id, isFirstTry);
  const mayAsk = job.cause !== 'advice' && !isRewrite(job);
  return { pictures, hasUnread: mayAsk && nextUnread(candidates, pictures) !== undefined };
}

export function requestPictures(db: Queryable, job: Job, ticket: Ticket, isUrgent: boolean): Promise<void> {
  const attachmentIds = candidatesOf(ticket).map(({ id }) => id);
  const payload: PicturesRequest = { issueId: ticket.id, triggerVersion: job.triggerVersion, attachmentIds, isUrgent };
  const priority = isUrgent ? PRIORITY.urgent : PRIORITY.firstAnalysis;
  return enqueue(db, [{ task: 'read-pictures', key: `pictures:${job.id}`, payload, priority }], { keepPlace: true });
}

/** Stores the pictures and, in the same transaction, wakes the job that waits for them, or has its note edited. */
export function savePictures(
  db: Database,
  { id, key }: Ticket,
  { triggerVersion, isUrgent }: PicturesRequest,
  pictures: Pictures,
): Promise<void> {
  const rows = [...pictures].map(([attachment, result]) => ({ attachment, result }));
  return db.transaction(async (tx) => {
    await tx.query(sql`
      insert into auto_oncall_pictures (issue_id, attachment_id, result_json)
      select ${id}, attachment, result from jsonb_to_recordset(${json(rows)}) as picture (attachment text, result jsonb)
      on conflict (issue_id, attachment_id) do update set result_json = excluded.result_json`);
    const woken = await queueJobs(
      tx,
      sql`
      update auto_oncall_ticket_jobs set status = 'queued', error_code = null, detail = null, updated_at = now()
      where (issue_id, trigger_version) = (${id}, ${triggerVersion}) and status = 'waiting' and error_code = ${WAIT_FOR_PICTURES.code}
      returning id, idempotency_key, priority`,
    );
    if (woken === 0) await requestJobs(tx, { cause: 'pictures', triggerVersion, tickets: [{ id, key, isUrgent }] });
  });
}

export async function dropPictures(db: Queryable, issueId: string): Promise<void> {
  await db.query(sql`delete from auto_oncall_pictures where issue_id = ${issueId}`);
}

export async function expirePictures(db: Queryable, horizon: Date): Promise<void> {
  await db.query(sql`delete from auto_oncall_pictures where read_at < ${horizon}`);
}
