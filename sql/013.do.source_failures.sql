-- Sources that keep failing, and a model's answer that outlasts its run. No stored value changes.

create table if not exists auto_oncall_source_failures (
  name text primary key,
  failures integer not null constraint failures_are_positive check (failures > 0),
  problem text not null,
  failed_at timestamptz not null
);
comment on table auto_oncall_source_failures is 'A source has a row from a failure until its next answer. After a few in a row, it is rested.';
comment on column auto_oncall_source_failures.problem is 'In the worker''s own words. No address or answer is kept.';

comment on column auto_oncall_ticket_jobs.advice_json is
  'A model''s answer and a hash of its input, kept as long as the note, so that the same input is paid for once.';
