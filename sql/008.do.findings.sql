-- Keeps what an analysis found, and a claim's ticket key. No stored value changes.

alter table auto_oncall_notes add column if not exists findings_json jsonb;
comment on column auto_oncall_notes.findings_json is 'What the note was made from. Null for a note that version 0.1.0 wrote.';

alter table auto_oncall_ticket_jobs add column if not exists scenario text;
comment on column auto_oncall_ticket_jobs.scenario is 'What its latest analysis found. The ledger keeps what the poller found.';

alter table auto_oncall_comment_claims add column if not exists issue_key text;
comment on column auto_oncall_comment_claims.issue_key is 'As of the latest write. May be null in a claim that is `mapped`.';
-- Only a claim that needs following up is ever asked for its key, so the many others are not rewritten.
update auto_oncall_comment_claims set issue_key = split_part(idempotency_key, ':', 3)
where state <> 'mapped' and issue_key is null;

-- As in 006, but `scenario` follows the latest run.
create or replace view auto_oncall_ticket_status as
select
  ticket.issue_id,
  ticket.issue_key,
  ticket.created_at,
  ticket.decision,
  ticket.reason,
  coalesce(job.scenario, ticket.scenario) as scenario,
  ticket.decided_at,
  job.trigger_version,
  job.status as job_status,
  job.error_code,
  job.detail,
  job.updated_at as job_updated_at,
  claim.state as claim_state,
  mapping.comment_id,
  mapping.comment_url,
  note.text as note,
  note.document_json as note_json,
  (
    select coalesce(jsonb_agg(
      jsonb_build_object('id', id, 'status', status, 'createdAt', created_at, 'comment', jira_internal_comment_json)
        || coalesce(details_json, '{}')
      order by created_at, id), '[]')
    -- A ticket that has moved may have runs under the key that its job was made with.
    from auto_oncall_runs where issue_key in (ticket.issue_key, job.issue_key)
  ) as runs
from (
  select issue_id, issue_key, created_at, decision, reason, scenario, decided_at from auto_oncall_tickets
  union all
  -- `retry` can give a job to a ticket that was never polled.
  select distinct issue_id, issue_key, null::timestamptz, null, null, null, null::timestamptz
  from auto_oncall_ticket_jobs as job
  where not exists (select from auto_oncall_tickets where issue_id = job.issue_id or issue_key = job.issue_key)
) as ticket
-- The newest job and claim, if there are several trigger versions.
left join lateral (
  select * from auto_oncall_ticket_jobs where issue_id = ticket.issue_id or issue_key = ticket.issue_key
  -- The sum keeps the planner from walking the whole primary key backwards.
  order by id + 0 desc limit 1
) as job on true
left join lateral (
  select * from auto_oncall_comment_claims
  where issue_id = ticket.issue_id and trigger_version = coalesce(job.trigger_version, trigger_version)
  order by claimed_at desc limit 1
) as claim on true
left join auto_oncall_jira_internal_comments as mapping
  on mapping.idempotency_key = coalesce(claim.idempotency_key, job.idempotency_key)
left join auto_oncall_notes as note on note.job_id = job.id;
