// What a poll last saw of a ticket, kept in its row of the ledger.

import { createHash } from 'node:crypto';
import type { DatedMatch } from '../channels/flagged.js';
import { TRIGGER_KIND } from '../comments/key.js';
import { json, type Queryable, sql } from '../db/database.js';
import type { Reading } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';

/** The fingerprint covers only this many replies, since a very long thread's oldest ones may not be read. */
const LAST_REPLIES = 10;

export interface Seen {
  fingerprint?: string | null;
  updated?: number | null;
  done: boolean;
  matches: DatedMatch[] | null;
  /** The hash of the rules behind `matches`. Null if only a part of the ticket was seen. */
  rules: string | null;
}

/** The fingerprint covers what a reporter can change. The other fields are staff's to set. */
export function seenOf({ ticket, masked }: Reading, matches: Seen['matches'], rules: Seen['rules']): Seen {
  const { summary, description, replies } = masked;
  const written = [summary, description, replies.slice(-LAST_REPLIES), ticket.attachments.map(({ id }) => id)];
  const fingerprint = createHash('sha256').update(JSON.stringify(written)).digest('base64url').slice(0, 16);
  const { partial, updated, done, comments } = ticket;
  const hasLastComment = comments && comments.startAt + comments.comments.length >= comments.total;
  return {
    fingerprint: partial ? undefined : fingerprint,
    updated,
    done,
    matches,
    rules: !partial && hasLastComment ? rules : null,
  };
}

/** Returns the last seen state of the given tickets that have a decision, by id. */
export async function readSeen(
  db: Queryable,
  tickets: Ticket[],
  triggerVersion: string,
): Promise<Map<string, Seen & { hasJob: boolean }>> {
  const rows = await db.query<Seen & { id: string; hasJob: boolean }>(sql`
    select ticket.issue_id as id, seen_fingerprint as fingerprint, seen_matches as matches, seen_rules as rules,
      (extract(epoch from seen_updated_at) * 1000)::float8 as updated, job.id is not null as "hasJob",
      -- The ticket's job may have found it done, even though no poll did.
      seen_done or error_code is not distinct from 'done' as done
    from auto_oncall_tickets as ticket
    left join auto_oncall_ticket_jobs as job
      on (job.issue_id, trigger_kind, trigger_version) = (ticket.issue_id, ${TRIGGER_KIND}, ${triggerVersion})
    where ticket.issue_id = any (${tickets.map(({ id }) => id)})`);
  return new Map(rows.map((row) => [row.id, row]));
}

/** Saves the seen state. Returns false, and saves nothing, if the stored state no longer matches `before`. */
export async function saveSeen(tx: Queryable, id: string, before: Seen, now: Seen): Promise<boolean> {
  const saved = await tx.query(sql`
    update auto_oncall_tickets
    set seen_fingerprint = ${now.fingerprint}, seen_done = ${now.done}, seen_updated_at = ${new Date(now.updated ?? 0)},
      seen_matches = ${json(now.matches)}, seen_rules = ${now.rules}
    where issue_id = ${id} and seen_fingerprint is not distinct from ${before.fingerprint}
      and seen_matches is not distinct from ${json(before.matches)}
    returning 1`);
  return saved.length > 0;
}
