-- Text leaves every table with its ticket, and one ticket cannot use up what all share. No stored value changes.

create table if not exists auto_oncall_run_findings (
  run_id text not null,
  task text not null,
  queue_job_id bigint not null,
  issue_keys text[] not null,
  findings_json jsonb not null,
  created_at timestamptz not null default now(),
  primary key (run_id, task)
);
comment on table auto_oncall_run_findings is
  'A run''s findings, while a subscriber has yet to take them. In the queue''s payload, `forget` could not reach them.';
comment on column auto_oncall_run_findings.issue_keys is 'The run''s own ticket, and those that its findings name.';

alter table auto_oncall_history_state add column if not exists checked_at timestamptz;
comment on column auto_oncall_history_state.checked_at is 'When Jira was last asked whether it still shows every stored ticket.';

alter table auto_oncall_ticket_jobs
  add column if not exists refresh_calls integer not null default 0,
  add column if not exists refresh_calls_on date;
comment on column auto_oncall_ticket_jobs.refresh_calls is 'How often its refreshes asked the analyser on the UTC day refresh_calls_on.';

alter table auto_oncall_source_failures add column if not exists issue_ids text[] not null default '{}';
comment on column auto_oncall_source_failures.issue_ids is 'The last few tickets that it failed for. Each counts once.';

alter table auto_oncall_installation add column if not exists masked_version smallint not null default 1;
comment on column auto_oncall_installation.masked_version is 'The way of masking that all stored text has been through. A newer worker masks it again.';
