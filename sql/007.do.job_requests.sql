-- Why a job was requested, and its place in the queue. The defaults are constants, so no row is rewritten.

alter table auto_oncall_ticket_jobs
  add column if not exists cause text not null default 'new',
  add column if not exists priority smallint not null default 0;
comment on column auto_oncall_ticket_jobs.cause is 'Why its latest generation was requested, such as `new` or `retry`.';
comment on column auto_oncall_ticket_jobs.priority is
  'Lower runs first. It counts up through a project''s backlog, so that projects take turns.';
