-- A screenshot is read once, by a task of its own, and what is kept of it waits here for each analysis of its ticket.
-- No stored value changes.

create table if not exists auto_oncall_pictures (
  issue_id text not null,
  attachment_id text not null,
  result_json jsonb not null,
  read_at timestamptz not null default now(),
  primary key (issue_id, attachment_id)
);
comment on table auto_oncall_pictures is 'The masked text around a screenshot''s error. It expires as notes do, and `forget` erases it.';
comment on column auto_oncall_pictures.result_json is 'What was kept, or "unreadable", or "unavailable" if the download failed.';
