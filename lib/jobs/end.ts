import type { Written } from '../comments/write.js';
import { batched } from '../db/batch.js';
import { json, sql } from '../db/database.js';
import { type Document, toText } from '../note/document.js';
import { inQueue } from '../worker/enqueue.js';
import { type Job, UNFINISHED } from './store.js';

export interface Ending {
  status: 'succeeded' | 'skipped' | 'failed';
  code?: string;
  detail?: string;
  comment?: Written;
  note?: Document;
}

/** What a subscribed task is told. */
export interface RunEnded {
  /** In auto_oncall_runs. */
  runId: string;
  issueKey: string;
  status: Ending['status'];
  /** Why it was skipped, or failed. */
  code: string | null;
  comment: Written | null;
}

/**
 * One statement, so that the job's end, its note, its run and the subscribers' jobs commit together. False if that
 * generation of the job had ended, or been retried, meanwhile.
 */
export const endJob = batched(
  ({ job }: Ending & { job: Job; subscribers?: string[] }) => job.issueKey,
  async (db, endings): Promise<boolean[]> => {
    const rows = endings.map(({ job, ...ending }, place) => ({
      ...ending,
      place,
      text: ending.note && toText(ending.note),
      job_id: job.id,
      of_key: job.issueKey,
      of_generation: job.generation,
      details: {
        jobId: job.id,
        generation: job.generation,
        code: ending.code,
        detail: ending.detail,
        model: job.advice?.model,
        tokens: job.advice?.tokens,
        analyzerProblem: job.advice?.problem,
      },
    }));
    const results = await db.query<{ isEnded: boolean }>(sql`
      with ending as (
        select * from jsonb_to_recordset(${json(rows)}) as ending (
          place int, job_id bigint, of_key text, of_generation int, status text, code text, detail text, comment jsonb, note jsonb,
          text text, details jsonb, subscribers text[])
      ),
      ended as (
        update auto_oncall_ticket_jobs as job
        set status = ending.status, error_code = code, detail = ending.detail, updated_at = now(),
          advice_json = case when ending.status = 'failed' then advice_json end
        from ending
        -- The list of ids says nothing new, but it keeps the planner on the primary key.
        where id = any (${rows.map((row) => row.job_id)})
          -- The id is not enough: after a failover it may be another ticket's.
          and (id, issue_key, generation) = (job_id, of_key, of_generation) and job.${UNFINISHED}
        returning issue_key, ending.*
      ),
      note as (
        insert into auto_oncall_notes (job_id, text, document_json)
        select job_id, text, note from ended where note is not null
        on conflict (job_id) do update set text = excluded.text, document_json = excluded.document_json, created_at = now()
      ),
      run as (
        insert into auto_oncall_runs (issue_key, status, jira_internal_comment_json, details_json, created_at)
        select issue_key, status, comment, details, now() from ended
        returning id, issue_key
      ),
      announced as (
        select ${inQueue(db, 'add_job')}(task, json_build_object(
          'runId', run.id::text, 'issueKey', issue_key, 'status', status, 'code', code, 'comment', comment))
        from run join ended using (issue_key), unnest(subscribers) as task
      )
      select place in (select place from ended) as "isEnded"
      -- No need to wait for the disk: the queue's deletion of the job comes later, and does. If a crash loses both, the
      -- job runs again and edits its comment.
      from ending, set_config('synchronous_commit', 'off', true),
        -- A step that only selects is run only if it is read.
        (select count(*) from announced) as queued
      order by place`);
    return results.map(({ isEnded }) => isEnded);
  },
);
