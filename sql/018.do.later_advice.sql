-- A note may be written before the analyser has answered, and edited afterwards. No stored value changes.

alter table auto_oncall_ticket_jobs add column if not exists advice_rounds integer not null default 0;
comment on column auto_oncall_ticket_jobs.advice_rounds is 'How many generations in a row were requested only to ask the analyser.';

-- A call that the server refused is uncounted, which may leave a day with none.
alter table auto_oncall_model_calls drop constraint if exists calls_are_positive;
alter table auto_oncall_model_calls drop constraint if exists calls_are_not_negative;
alter table auto_oncall_model_calls add constraint calls_are_not_negative check (calls >= 0);
