-- The dashboard's sign-ins and marks, and what keeps `status` true. No stored value changes.

create table if not exists auto_oncall_sessions (
  cookie_hash text primary key,
  expires_at timestamptz not null
);
comment on table auto_oncall_sessions is 'Sign-ins to the dashboard. Deleting a row ends one.';
comment on column auto_oncall_sessions.cookie_hash is 'Keyed with the API token, so that changing the token ends them all.';

create table if not exists auto_oncall_feedback (
  issue_id text primary key,
  mark text not null constraint mark_is_known check (mark in ('helpful', 'wrong')),
  marked_at timestamptz not null default now()
);
comment on table auto_oncall_feedback is 'Marks given on the dashboard. Those given in Jira are labels, and are read there.';

alter table auto_oncall_comment_claims add column if not exists written_by_hand_at timestamptz;
comment on column auto_oncall_comment_claims.written_by_hand_at is 'The latest dry-run write, which leaves no job and no run.';

alter table auto_oncall_installation add column if not exists was_set_live boolean not null default false;
comment on column auto_oncall_installation.was_set_live is 'A person has chosen `live`, so AUTO_ONCALL_INITIAL_MODE has no say.';

alter table auto_oncall_poll_state add column if not exists accepted_at timestamptz;
comment on column auto_oncall_poll_state.accepted_at is 'When Jira last showed the project, and accepted the filter.';
