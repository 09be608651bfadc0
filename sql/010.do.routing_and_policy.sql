-- What suggesting a team, and following an edited policy, need. No stored value changes.

alter table auto_oncall_workers add column if not exists policy_problem text;
comment on column auto_oncall_workers.policy_problem is 'Why the worker has not taken up its edited policy file.';

alter table auto_oncall_history_state add column if not exists team_fields text[] not null default '{}';
comment on column auto_oncall_history_state.team_fields is 'The fields that teams were read from. A change starts a full pass.';

comment on column auto_oncall_history.terms_json is
  'Hashes of its words, sentence by sentence, of its names, its people and its staff''s last sentences; and its team''s name.';
