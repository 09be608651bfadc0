-- Labels are stored beside the dashboard's marks, a lead can correct a note, and the worker can set a team.
-- No stored value changes.

alter table auto_oncall_feedback
  drop constraint if exists mark_is_known,
  add constraint mark_is_known check (mark in ('helpful', 'useless', 'wrong'));
comment on table auto_oncall_feedback is 'Marks given on the dashboard. One overrides a label.';

create table if not exists auto_oncall_labels (
  issue_id text primary key,
  label text not null constraint label_is_known check (label in ('helpful', 'useless', 'wrong'))
);
comment on table auto_oncall_labels is 'Marks given in Jira, as the history last saw them.';

create table if not exists auto_oncall_corrections (
  issue_id text not null,
  target text not null,
  kind text not null constraint kind_of_correction_is_known check (kind in ('struck', 'named')),
  line text not null,
  target_id text,
  title text,
  corrected_at timestamptz not null default now(),
  primary key (issue_id, target)
);
comment on table auto_oncall_corrections is 'The lines that a lead struck from a note, and what they named as missing from it.';
comment on column auto_oncall_corrections.target is 'A ticket''s key, an article''s address, or the kind of a line that links nothing.';
comment on column auto_oncall_corrections.line is 'The kind of the line.';
comment on column auto_oncall_corrections.target_id is 'The id of a named ticket.';
comment on column auto_oncall_corrections.title is 'The title of a named article. No ticket''s text is kept here.';

alter table auto_oncall_actions
  drop constraint if exists kind_of_action_is_known,
  add constraint kind_of_action_is_known check (kind in ('label', 'team', 'message', 'burst_message', 'burst_event'));
comment on column auto_oncall_actions.name is 'The label, the team, or the channel''s name. Never its address.';
