-- What keeps a second note from turning public, and a person's edit from being overwritten. No stored value changes.

create table if not exists auto_oncall_write_turn (
  is_only_row boolean primary key default true constraint there_is_one_turn check (is_only_row),
  issue_id text not null,
  held_until timestamptz not null
);
comment on table auto_oncall_write_turn is 'Until a write has come back internal, only the ticket that holds this turn is written on.';

alter table auto_oncall_installation add column if not exists is_write_proven boolean not null default false;
comment on column auto_oncall_installation.is_write_proven is 'The latest `doctor --write` since the latest automatic pause has passed.';

alter table auto_oncall_comment_claims
  add column if not exists is_edited_by_person boolean not null default false,
  add column if not exists quoted_keys text[];
comment on column auto_oncall_comment_claims.is_edited_by_person is 'It stays true, whoever edits the comment afterwards.';
comment on column auto_oncall_comment_claims.quoted_keys is 'The other tickets that a dry-run write named. A job''s are in its own row.';
create index if not exists auto_oncall_comment_claims_by_quote on auto_oncall_comment_claims using gin (quoted_keys)
  where quoted_keys is not null;
