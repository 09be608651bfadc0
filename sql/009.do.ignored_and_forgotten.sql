-- The decision `ignored`, and what `forget` needs.

-- Every row met the narrower rule, so the table need not be read again.
alter table auto_oncall_tickets
  drop constraint if exists decision_is_known,
  add constraint decision_is_known
    check (decision in ('enqueued', 'done', 'ignored', 'qa', 'duplicate', 'not_covered', 'stale', 'error')) not valid;

create table if not exists auto_oncall_forgotten (
  issue_key text primary key,
  issue_id text,
  reason text not null constraint forgetting_has_a_reason check (reason in ('asked', 'gone', 'restricted')),
  forgotten_at timestamptz not null default now()
);
comment on table auto_oncall_forgotten is 'Tickets whose text is not kept or quoted. A moved ticket has a row for each key.';
comment on column auto_oncall_forgotten.reason is '`asked` is for good. The others end if a later edit shows the ticket to be open.';
create index if not exists auto_oncall_forgotten_by_id on auto_oncall_forgotten (issue_id);

alter table auto_oncall_ticket_jobs add column if not exists quoted_keys text[];
comment on column auto_oncall_ticket_jobs.quoted_keys is
  'The other tickets that its note names, here or in Jira. Unlike the stored note, it does not expire.';
update auto_oncall_ticket_jobs as job set quoted_keys = quoted.keys
from (
  select job_id, array_agg(distinct link #>> '{}') as keys
  from auto_oncall_notes, jsonb_path_query(document_json, 'strict $.**.link') as link
  where text ~ 'Similar:|Burst:' and link #>> '{}' ~ '-[0-9]+$'
  group by job_id
) as quoted
where job.id = quoted.job_id and job.quoted_keys is null;
create index if not exists auto_oncall_ticket_jobs_by_quote on auto_oncall_ticket_jobs using gin (quoted_keys)
  where quoted_keys is not null;

-- Masking needs the worker, so these only mark what version 0.1.0 stored.

alter table auto_oncall_installation add column if not exists is_remasked boolean not null default false;
comment on column auto_oncall_installation.is_remasked is 'The text that version 0.1.0 stored has been masked again.';

alter table auto_oncall_history add column if not exists read_version smallint not null default 1;
alter table auto_oncall_history_state add column if not exists read_version smallint not null default 1;
comment on column auto_oncall_history.read_version is 'A ticket that was read in an older way is replaced by the next pass.';
comment on column auto_oncall_history_state.read_version is 'An older one starts a full pass.';
