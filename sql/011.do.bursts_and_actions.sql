-- Following a ticket, bursts, and what is done beside the note. No stored value changes.

alter table auto_oncall_tickets
  add column if not exists seen_fingerprint text,
  add column if not exists seen_updated_at timestamptz,
  add column if not exists seen_done boolean not null default false;
comment on column auto_oncall_tickets.seen_fingerprint is
  'A hash of what the reporter had written, masked, when a poll last saw the ticket. `refresh` acts on a change of it.';
comment on column auto_oncall_tickets.seen_updated_at is 'Of that copy. Search may show an older one again, which is passed over.';

alter table auto_oncall_poll_state add column if not exists followed_at timestamptz;
comment on column auto_oncall_poll_state.followed_at is 'When the last whole search for updated tickets began, by Jira''s clock.';

create table if not exists auto_oncall_bursts (
  first_issue_id bigint primary key,
  first_issue_key text not null,
  project_key text not null,
  kind text not null constraint kind_of_burst_is_known check (kind in ('alike', 'storm', 'outage', 'failure', 'surge')),
  started_at timestamptz not null,
  open_until timestamptz not null,
  usual_per_hour real,
  tickets integer not null default 0,
  reporters integer not null default 0
);
comment on table auto_oncall_bursts is 'Tickets that may be one incident. A burst is known by its first ticket, which never changes.';
comment on column auto_oncall_bursts.open_until is 'Put off while such tickets come unusually fast. Nothing has to close a burst.';
comment on column auto_oncall_bursts.usual_per_hour is 'For such tickets at that time of day. Null if the project has no past yet.';
create index if not exists auto_oncall_bursts_by_end on auto_oncall_bursts (open_until);

create table if not exists auto_oncall_burst_tickets (
  issue_id bigint primary key,
  first_issue_id bigint not null,
  reporter integer
);
comment on table auto_oncall_burst_tickets is 'A ticket is in one burst at most.';
comment on column auto_oncall_burst_tickets.reporter is 'A hash, to count them by.';
create index if not exists auto_oncall_burst_tickets_by_burst on auto_oncall_burst_tickets (first_issue_id);

create table if not exists auto_oncall_actions (
  id bigint primary key generated always as identity,
  issue_id text not null,
  issue_key text not null,
  kind text not null constraint kind_of_action_is_known check (kind in ('label', 'message', 'burst_message', 'burst_event')),
  name text not null,
  reason text not null,
  status text not null constraint status_of_action_is_known check (status in ('pending', 'done', 'shadow', 'failed')),
  detail text,
  tries integer not null default 0,
  busy_until timestamptz,
  caused_at timestamptz not null,
  updated_at timestamptz not null default now(),
  constraint auto_oncall_an_action_is_taken_once unique (issue_id, kind, name)
);
comment on table auto_oncall_actions is 'Labels, messages and events. The row stays, so that a rerun repeats none. A burst''s are on its first ticket.';
comment on column auto_oncall_actions.name is 'The label, or the channel''s name. Never its address.';
comment on column auto_oncall_actions.reason is 'In the policy''s own words. No ticket''s text is kept here.';
comment on column auto_oncall_actions.busy_until is 'A worker is sending it, and no other does until then.';
create index if not exists auto_oncall_actions_undone on auto_oncall_actions (status, updated_at) where status in ('pending', 'failed');
