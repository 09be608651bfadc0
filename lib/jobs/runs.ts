// The SQL that ends jobs, and of the notes and runs that they leave.
import { batched } from '../db/batch.js';
import { json, type Queryable, sql } from '../db/database.js';
import { type Document, toText } from '../note/document.js';
import { remask } from '../note/remask.js';
import { inQueue } from '../worker/enqueue.js';
import type { Ending } from './outcome.js';
import { type Job, UNFINISHED } from './store.js';

interface JobEnd extends Ending {
  job: Job;
  subscribers: string[];
}

function rowOf({ job, ...ending }: JobEnd, place: number): object {
  const { id, issueKey, generation, cause, advice } = job;
  const { code, detail, findings, note } = ending;
  const usage = { model: advice?.model, tokens: advice?.tokens, analyzerProblem: advice?.problem };
  const { scenario, rule, suggestedTeam } = findings ?? {};
  return {
    ...ending,
    place,
    job_id: id,
    job_key: issueKey,
    job_generation: generation,
    text: note && toText(note),
    quoted: findings && [
      ...findings.similar.map(({ key }) => key),
      ...(findings.burst?.first ? [findings.burst.first.key] : []),
    ],
    details: { jobId: id, generation, cause, code, detail, scenario, rule, suggestedTeam, ...usage },
  };
}

/**
 * One statement, so that the job's end, its note, its run and the subscribers' jobs commit together. False if that
 * generation of the job had ended, or been retried, meanwhile.
 */
export const endJob = batched(
  ({ job }: JobEnd) => job.issueKey,
  async (db, ends): Promise<boolean[]> => {
    const ended = await db.query<{ place: number }>(sql`
      with ending as (
        select * from jsonb_to_recordset(${json(ends.map(rowOf))}) as ending (
          place int, job_id bigint, job_key text, job_generation int, status text, code text, detail text,
          comment jsonb, findings jsonb, note jsonb, text text, details jsonb, subscribers text[], quoted text[])
      ),
      ended as (
        update auto_oncall_ticket_jobs as job
        set status = ending.status, error_code = code, detail = ending.detail, updated_at = now(),
          scenario = coalesce(findings ->> 'scenario', scenario),
          -- Unless the comment was written, it still says what it said.
          quoted_keys = nullif(case when comment is null then quoted_keys || quoted else quoted end, '{}'),
          -- An answer stays with the note that it is in, and its tokens are counted by this run.
          advice_json = case
            when ending.status = 'failed' then advice_json
            when note is not null or (code = 'unchanged' and exists (select from auto_oncall_notes where job_id = job.id))
              then advice_json - 'tokens' || '{"isUsed": true}'
          end
        from ending
        -- The list of ids says nothing new, but it keeps the planner on the primary key.
        where id = any (${ends.map(({ job }) => job.id)})
          -- The id is not enough: after a failover it may be another ticket's.
          and (id, issue_key, generation) = (job_id, job_key, job_generation) and job.${UNFINISHED}
        returning issue_id, issue_key, ending.*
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
        returning id, issue_key
      ),
      announced as (
        select ${inQueue(db, 'add_job')}(task, json_build_object(
          'runId', run.id::text, 'issueKey', issue_key, 'status', status, 'code', code, 'comment', comment,
          'findings', findings))
        from run join ended using (issue_key), unnest(subscribers) as task
      )
      -- A step that only selects is run only if it is read.
      select place from ended, (select count(*) from announced) as queued`);
    return ends.map((_, place) => ended.some((row) => row.place === place));
  },
);

/** Drops the notes, their findings, and analysers' answers from before `horizon`. */
export async function expireNotes(db: Queryable, horizon: Date): Promise<void> {
  await db.query(sql`
    with notes as (delete from auto_oncall_notes where created_at < ${horizon} returning job_id)
    update auto_oncall_ticket_jobs set advice_json = null
    where advice_json is not null
      and (id = any (array(select job_id from notes)) or (status = 'failed' and updated_at < ${horizon}))`);
}

/** Masks version 0.1.0's notes again, and drops the analysers' answers that it held. A job that needs one asks again. */
export async function remaskNotes(db: Queryable): Promise<void> {
  await db.query(sql`update auto_oncall_ticket_jobs set advice_json = null where advice_json is not null`);
  for (let after: string | undefined = '0'; after; ) {
    const notes: { id: string; note: Document }[] = await db.query(sql`
      select job_id as id, document_json as note from auto_oncall_notes
      where job_id > ${after} and findings_json is null order by job_id limit 500`);
    const masked = notes.map(({ id, note }) => ({ id, note: remask(note) }));
    await db.query(sql`
      update auto_oncall_notes set text = masked.text, document_json = masked.note
      from jsonb_to_recordset(${json(masked.map((row) => ({ ...row, text: toText(row.note) })))})
        as masked (id bigint, note jsonb, text text)
      where job_id = masked.id and findings_json is null and document_json <> masked.note`);
    after = notes.at(-1)?.id;
  }
}
