// The findings that wait for a subscriber of `onRunEnded`. `endJob` stores them, and `eraseForgotten` may erase them.
import { type Queryable, sql } from '../db/database.js';
import type { Findings } from '../note/findings.js';
import { inQueue } from '../worker/enqueue.js';
import type { RunEnded, Task } from '../worker/task.js';

/** Wraps a subscriber so that it gets its run's full findings, if still stored. Deletes them once it has succeeded. */
export function withRunFindings(name: string, subscriber: Task): Task {
  return async (payload, context) => {
    const run = payload as RunEnded;
    const row = sql`auto_oncall_run_findings where (run_id, task) = (${run.runId}, ${name})`;
    const [kept] = await context.db.query<{ findings: Findings }>(sql`select findings_json as findings from ${row}`);
    await subscriber({ ...run, ...kept }, context);
    // A failed delete must not make the subscriber run again. `expireRunFindings` deletes the findings later.
    if (kept) await context.db.query(sql`delete from ${row}`).catch(() => {});
  };
}

/** Deletes the findings whose queue job is gone, or has failed permanently and dates from before `horizon`. */
export async function expireRunFindings(db: Queryable, horizon: Date): Promise<void> {
  await db.query(sql`
    delete from auto_oncall_run_findings as kept where not exists (
      select from ${inQueue(db, 'jobs')}
      where id = kept.queue_job_id and (attempts < max_attempts or locked_at is not null or kept.created_at >= ${horizon}))`);
}
