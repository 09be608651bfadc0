// The findings that wait for a subscriber of `onRunEnded`. `endJob` stores them, and `eraseForgotten` may erase them.
import { type Queryable, sql } from '../db/database.js';
import type { Findings } from '../note/findings.js';
import { inQueue } from '../worker/enqueue.js';
import type { RunEnded, Task } from '../worker/task.js';

/** Hands the subscriber `name` its run's findings in full, if they are still kept, and drops them once it is done. */
export function withRunFindings(name: string, subscriber: Task): Task {
  return async (payload, context) => {
    const run = payload as RunEnded;
    const row = sql`auto_oncall_run_findings where (run_id, task) = (${run.runId}, ${name})`;
    const [kept] = await context.db.query<{ findings: Findings }>(sql`select findings_json as findings from ${row}`);
    await subscriber({ ...run, ...kept }, context);
    // If this fails, the subscriber must not run again. `expireRunFindings` drops them later.
    if (kept) await context.db.query(sql`delete from ${row}`).catch(() => {});
  };
}

/** Drops those whose job has left the queue, or has failed for good and is from before `horizon`. */
export async function expireRunFindings(db: Queryable, horizon: Date): Promise<void> {
  await db.query(sql`
    delete from auto_oncall_run_findings as kept where not exists (
      select from ${inQueue(db, 'jobs')}
      where id = kept.queue_job_id and (attempts < max_attempts or locked_at is not null or kept.created_at >= ${horizon}))`);
}
