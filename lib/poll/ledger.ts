// The SQL of the ledger: one decision for each ticket.
import { type Action, requestActions } from '../channels/store.js';
import { json, type Queryable, sql } from '../db/database.js';
import { requestJobs } from '../jobs/request.js';
import type { PollDeps } from './deps.js';
import { advanceCursor } from './projects.js';
import type { Seen } from './seen.js';

export const DECISIONS = ['enqueued', 'done', 'ignored', 'qa', 'duplicate', 'not_covered', 'stale', 'error'] as const;
export type Decision = (typeof DECISIONS)[number];

export interface Verdict {
  decision: Decision;
  reason: string;
  scenario?: string;
  isUrgent?: boolean;
}

export interface LedgerEntry extends Verdict {
  id: string;
  key: string;
  /** Unknown for some unreadable tickets, which then leave the cursor where it is. */
  created?: number;
  /** Whether the ticket is urgent and was decided ahead of its turn. */
  isEarly?: boolean;
  seen?: Seen;
  /** Its labels and messages. */
  actions?: Action[];
}

/** Returns the ids of the given tickets that have a decision. */
export async function decidedAmong(db: Queryable, tickets: { id: string }[]): Promise<Set<string>> {
  const rows = await db.query<{ issue_id: string }>(sql`
    select issue_id from auto_oncall_tickets where issue_id = any (${tickets.map(({ id }) => id)})`);
  return new Set(rows.map((row) => row.issue_id));
}

/** Returns the ids of some unreadable tickets, at random so that permanently broken ones do not starve the others. */
export async function unreadableTickets(db: Queryable, projectKey: string, limit: number): Promise<string[]> {
  const rows = await db.query<{ issue_id: string }>(sql`
    select issue_id from auto_oncall_tickets
    where decision = 'error' and starts_with(issue_key, ${`${projectKey}-`})
    order by random()
    limit ${limit}`);
  return rows.map((row) => row.issue_id);
}

/** Inserts the entries, and returns those that no other poll had recorded. */
async function record(tx: Queryable, entries: LedgerEntry[]): Promise<LedgerEntry[]> {
  const rows = await tx.query<{ issue_id: string }>(sql`
    insert into auto_oncall_tickets as old (issue_id, issue_key, decision, reason, scenario, created_at,
      seen_fingerprint, seen_updated_at, seen_matches, seen_rules)
    select id, key, decision, reason, scenario, coalesce(to_timestamp(created / 1000.0), now()),
      seen ->> 'fingerprint', to_timestamp((seen ->> 'updated')::float8 / 1000), nullif(seen -> 'matches', 'null'), seen ->> 'rules'
    from jsonb_to_recordset(${json(entries)})
      as entry (id text, key text, decision text, reason text, scenario text, created bigint, seen jsonb)
    on conflict (issue_id) do update
      set (issue_key, decision, reason, scenario, decided_at) =
        (excluded.issue_key, excluded.decision, excluded.reason, excluded.scenario, now())
      where old.decision = 'error' and excluded.decision <> 'error'
    returning issue_id`);
  const ids = new Set(rows.map((row) => row.issue_id));
  return entries.filter(({ id }) => ids.has(id));
}

/** Commits decisions, their jobs and the cursor together, a batch at a time. Returns the decisions that are new. */
export async function commitDecisions(
  { db, log, metrics, settings }: Pick<PollDeps, 'db' | 'log' | 'metrics' | 'settings'>,
  projectKey: string,
  entries: LedgerEntry[],
): Promise<Decision[]> {
  const { AUTO_ONCALL_POLL_BATCH_SIZE: size, AUTO_ONCALL_TRIGGER_VERSION: triggerVersion } = settings;
  const decisions: Decision[] = [];
  for (let start = 0; start < entries.length; start += size) {
    const batch = entries.slice(start, start + size);
    const recorded = await db.transaction(async (tx) => {
      // The cursor goes first, so that two polls of a project queue on its row and cannot deadlock on other rows.
      await advanceCursor(
        tx,
        projectKey,
        Math.max(...batch.map(({ created = 0, isEarly }) => (isEarly ? 0 : created))),
      );
      const added = await record(tx, batch);
      const tickets = added.filter(({ decision }) => decision === 'enqueued');
      await requestJobs(tx, { cause: 'new', triggerVersion, tickets });
      await requestActions(
        tx,
        tickets.flatMap(({ actions = [] }) => actions),
      );
      return added;
    });
    for (const { key, decision, reason } of recorded) {
      decisions.push(decision);
      metrics.decisions.inc({ decision });
      const level = decision === 'error' || decision === 'stale' ? 'warn' : 'info';
      log[level]({ issueKey: key, decision }, `Decided ${decision}: ${reason}.`);
    }
  }
  return decisions;
}
