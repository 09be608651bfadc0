// A circuit breaker for failing sources. Its state is in the database, so that all workers and `status` share it.
import { type Queryable, sql } from '../../db/database.js';
import { MINUTE } from '../../support/clock.js';

const FAILURES_BEFORE_REST = 3;
const REST = 2 * MINUTE;

export interface SourceFailure {
  name: string;
  /** The number of consecutive failures. */
  failures: number;
  problem: string;
  failedAt: Date;
}

export function keepsFailing({ failures }: SourceFailure): boolean {
  return failures >= FAILURES_BEFORE_REST;
}

export function isResting(failure: SourceFailure, now: number): boolean {
  return keepsFailing(failure) && Math.abs(now - failure.failedAt.getTime()) < REST;
}

export function readSourceFailures(db: Queryable): Promise<SourceFailure[]> {
  return db.query<SourceFailure>(sql`
    select name, failures, problem, failed_at as "failedAt" from auto_oncall_source_failures order by name`);
}

/**
 * Counts a failure. Concurrent requests hit the same failure, so they count once. Repeated failures for one ticket also
 * count once, since that ticket's request may be the cause.
 */
export async function saveFailure(
  db: Queryable,
  { name, problem, issueId }: { name: string; problem: string; issueId: string },
  askedAt: number,
  now: number,
): Promise<void> {
  await db.query(sql`
    insert into auto_oncall_source_failures as old (name, failures, problem, failed_at, issue_ids)
    values (${name}, 1, ${problem}, ${new Date(now)}, ${[issueId]})
    on conflict (name) do update
      set failures = old.failures + 1, problem = excluded.problem, failed_at = excluded.failed_at,
        issue_ids = (excluded.issue_ids || old.issue_ids)[:${FAILURES_BEFORE_REST}::int]
      where old.failed_at <= ${new Date(askedAt)} and ${issueId} <> all (old.issue_ids)`);
}

export async function clearFailures(db: Queryable, names: string[]): Promise<void> {
  if (names.length > 0) await db.query(sql`delete from auto_oncall_source_failures where name = any (${names})`);
}
