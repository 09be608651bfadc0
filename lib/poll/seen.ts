// What a poll last saw of a ticket, kept in its row of the ledger.
import { createHash } from 'node:crypto';
import { TRIGGER_KIND } from '../comments/key.js';
import { type Queryable, sql } from '../db/database.js';
import { readTicket } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';

/** A ticket that is read by itself comes with only the last comments of a long thread. */
const LAST_REPLIES = 10;

export interface Seen {
  fingerprint?: string | null;
  updated?: number | null;
  done: boolean;
}

/** The fingerprint covers what a reporter can change. The other fields are staff's to set. */
export function seenOf(ticket: Ticket): Seen {
  const { summary, description, replies } = readTicket(ticket);
  const written = [summary, description, replies.slice(-LAST_REPLIES), ticket.attachments.map(({ id }) => id)];
  const fingerprint = createHash('sha256').update(JSON.stringify(written)).digest('base64url').slice(0, 16);
  return { fingerprint: ticket.partial ? undefined : fingerprint, updated: ticket.updated, done: ticket.done };
}

/** Of those that have a job. */
export async function readSeen(db: Queryable, tickets: Ticket[], triggerVersion: string): Promise<Map<string, Seen>> {
  const rows = await db.query<Seen & { id: string }>(sql`
    select issue_id as id, seen_fingerprint as fingerprint, (extract(epoch from seen_updated_at) * 1000)::float8 as updated,
      -- Its job may have found it done, where no poll did.
      seen_done or error_code is not distinct from 'done' as done
    from auto_oncall_tickets join auto_oncall_ticket_jobs using (issue_id)
    where issue_id = any (${tickets.map(({ id }) => id)}) and (trigger_kind, trigger_version) = (${TRIGGER_KIND}, ${triggerVersion})`);
  return new Map(rows.map((row) => [row.id, row]));
}

/** False if it is no longer as `before`. */
export async function saveSeen(tx: Queryable, id: string, before: Seen, now: Seen): Promise<boolean> {
  const saved = await tx.query(sql`
    update auto_oncall_tickets
    set seen_fingerprint = ${now.fingerprint}, seen_done = ${now.done}, seen_updated_at = ${new Date(now.updated ?? 0)}
    where issue_id = ${id} and seen_fingerprint is not distinct from ${before.fingerprint}
    returning 1`);
  return saved.length > 0;
}
