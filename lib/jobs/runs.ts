// The SQL that ends jobs, and stores and expires their notes and runs.

import { json, type Queryable, sql } from '../db/database.js';
import { linesBeforeFeedback } from '../feedback/lines.js';
import { toText } from '../note/document.js';
import { withoutText } from '../note/findings.js';
import { inQueue } from '../worker/enqueue.js';
import type { Ending } from './outcome.js';
import { isRewrite, type Job, UNFINISHED } from './store.js';

export interface JobEnd extends Ending {
  job: Job;
  subscribers: string[];
}

/** A run's `details_json`. */
function runDetails({ job, code, detail, findings }: JobEnd): object {
  const { id, generation, cause, advice } = job;
  const usage = { model: advice?.model, tokens: advice?.tokens, analyzerProblem: advice?.problem ?? advice?.outdated };
  const { scenario, rule, suggestedTeam } = findings ?? {};
  // Hindsight judges these. A rewrite may come after the ticket's end, so it records none.
  const lines =
    findings && !isRewrite(job)
      ? linesBeforeFeedback(findings).map(({ kind, target }) => ({ kind, target }))
      : undefined;
  return { jobId: id, generation, cause, code, detail, scenario, rule, suggestedTeam, lines, ...usage };
}

/**
 * Ends a job in one statement, so that its status, its note, its run and the subscribers' jobs commit together. Returns
 * false if this generation of the job has meanwhile ended or been retried.
 */
export async function endJob(db: Queryable, end: JobEnd): Promise<boolean> {
  const { job, ...ending } = end;
  const row = {
    ...ending,
    text: end.note && toText(end.note),
    told: end.findings && withoutText(end.findings),
    details: runDetails(end),
  };
  const ended = await db.query(sql`
    with ending as (
      select * from jsonb_to_record(${json(row)}) as ending (
        status text, code text, detail text, comment jsonb, findings jsonb, note jsonb, text text, details jsonb,
        subscribers text[], quoted text[], told jsonb, "isRestricted" boolean)
    ),
    ended as (
      update auto_oncall_ticket_jobs as job
      set status = ending.status, error_code = code, detail = ending.detail, updated_at = now(),
        scenario = coalesce(findings ->> 'scenario', scenario),
        -- If the comment was not written, it still quotes the tickets that it quoted before.
        quoted_keys = nullif(case when comment is null then quoted_keys || quoted else quoted end, '{}'),
        -- The analyser's answer is kept as long as the note that uses it. This run counts its tokens.
        advice_json = case
          when ending.status = 'failed' then advice_json
          when note is not null or (code = 'unchanged' and exists (select from auto_oncall_notes where job_id = job.id))
            then advice_json - 'tokens' || '{"isUsed": true}'
        end
      from ending
      -- The id is not enough: after a failover it may be another ticket's.
      where (id, issue_key, generation) = (${job.id}, ${job.issueKey}, ${job.generation}) and job.${UNFINISHED}
      returning id as job_id, issue_id, issue_key, ending.*
    ),
    note as (
      insert into auto_oncall_notes (job_id, text, document_json, findings_json)
      select job_id, text, note, findings from ended
      where note is not null and not exists (
        select from auto_oncall_forgotten where issue_id = ended.issue_id or issue_key = ended.issue_key)
      on conflict (job_id) do update set (text, document_json, findings_json, created_at) =
        (excluded.text, excluded.document_json, excluded.findings_json, now())
    ),
    run as (
      insert into auto_oncall_runs (issue_key, status, jira_internal_comment_json, details_json, created_at)
      select issue_key, status, comment, details, now() from ended
      returning id
    ),
    announced as (
      select run.id::text as run_id, task, ended.*, (${inQueue(db, 'add_job')}(task, json_build_object(
        'runId', run.id::text, 'issueKey', issue_key, 'status', status, 'code', code, 'comment', comment,
        'findings', told))).id as queue_job_id
      from run, ended, unnest(subscribers) as task
    ),
    -- The payload has the findings without their text. The text is stored here, where forget can erase it.
    held as (
      insert into auto_oncall_run_findings (run_id, task, queue_job_id, issue_keys, findings_json)
      select run_id, task, queue_job_id, issue_key || quoted, findings from announced
      where findings is not null and "isRestricted" is not true
      on conflict (run_id, task) do update set findings_json = excluded.findings_json, issue_keys = excluded.issue_keys
    )
    -- Postgres runs a select-only CTE only if its rows are read.
    select job_id from ended, (select count(*) from announced) as queued`);
  return ended.length > 0;
}

/** Drops the notes, their findings, and analysers' answers from before `horizon`. */
export async function expireNotes(db: Queryable, horizon: Date): Promise<void> {
  await db.query(sql`
    with notes as (delete from auto_oncall_notes where created_at < ${horizon} returning job_id)
    update auto_oncall_ticket_jobs set advice_json = null
    where advice_json is not null
      and (id = any (array(select job_id from notes)) or (status = 'failed' and updated_at < ${horizon}))`);
}
