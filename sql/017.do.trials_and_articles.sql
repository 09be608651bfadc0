-- What the wider search needs: each resolved ticket's trial, and an index of articles. The stored tickets stay, and are
-- searched as they are until the next pass has replaced them.

alter table auto_oncall_history add column if not exists trial_json json;
comment on column auto_oncall_history.trial_json is
  'What a search among the earlier tickets would have said of this one. The desk''s cut-offs are set from these.';
comment on column auto_oncall_history.terms_json is
  'Hashes of its words, its names, its people, its staff''s replies and what those cite; its team''s name; when it was resolved.';
comment on table auto_oncall_history is
  'The searched projects'' tickets of the last AUTO_ONCALL_HISTORY_DAYS.';

-- A pass now reads the newest tickets first, so one that is under way starts again.
update auto_oncall_history_state set pass_started_at = null, pass_reached = null;
comment on table auto_oncall_history_state is 'A pass reads, newest first, the tickets that changed since the last pass began.';

create table if not exists auto_oncall_articles (
  -- Negative, so that an article's rows in auto_oncall_history_terms are never taken for a ticket's.
  id bigint generated always as identity (start with -1 increment by -1) primary key,
  source text not null,
  url text not null,
  title text not null,
  version text not null,
  terms_json json not null,
  key_terms integer[] not null,
  constraint auto_oncall_a_source_lists_an_article_once unique (source, url)
);
comment on table auto_oncall_articles is 'The articles of the policy''s spaces and folders. The masked title is the only text kept.';
comment on column auto_oncall_articles.version is 'Changes whenever the article does.';
comment on column auto_oncall_history_terms.issue_id is 'A ticket''s id, or an article''s. An article''s created_at is the epoch.';
comment on column auto_oncall_history_terms.weight is 'Zero for a tag, which finds a ticket by its key, its reporter or what it cites.';
