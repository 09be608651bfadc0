-- Messages go by the time of their event, and alerts are resolved. No stored value changes.

alter table auto_oncall_tickets
  add column if not exists seen_matches jsonb,
  add column if not exists seen_rules text;
comment on column auto_oncall_tickets.seen_matches is
  'The flags and scenario with something to do that the ticket matched when a poll last saw it, and since when each did.';
comment on column auto_oncall_tickets.seen_rules is
  'A hash of the rules behind seen_matches. Under other rules, a new match need not be a change of the ticket.';

alter table auto_oncall_poll_state add column if not exists followed_rules text;
comment on column auto_oncall_poll_state.followed_rules is 'The same hash. When it changes, every followed ticket is looked at again.';

alter table auto_oncall_actions
  add column if not exists address text,
  add column if not exists alert text constraint alert_is_known check (alert in ('open', 'resolving', 'resolved')),
  add column if not exists burst_id bigint,
  drop constraint if exists status_of_action_is_known,
  -- Every row met the narrower rule, so the table need not be read again.
  add constraint status_of_action_is_known check (status in ('pending', 'done', 'shadow', 'skipped', 'failed')) not valid;
comment on column auto_oncall_actions.caused_at is 'The time of a message''s event, by Jira''s clock. A later event uses the row again.';
comment on column auto_oncall_actions.address is 'A hash of where a message goes, which outlasts its channel''s name.';
comment on column auto_oncall_actions.alert is
  'For a pager: `open` from just before the trigger is sent. One row for both means that no trigger can follow its resolution.';
comment on column auto_oncall_actions.burst_id is 'A ticket''s message stands for this burst''s other tickets too.';
create index if not exists auto_oncall_actions_by_age on auto_oncall_actions (updated_at) where kind in ('message', 'burst_message');

alter table auto_oncall_installation
  add column if not exists mode_before_pause text,
  add column if not exists last_shadow tstzrange;
comment on column auto_oncall_installation.mode_before_pause is 'During an automatic pause, the mode that messages still go by.';
comment on column auto_oncall_installation.last_shadow is 'The last period in shadow that has ended. No event of it is told.';
update auto_oncall_installation set mode_before_pause = 'live' where write_mode = 'paused' and pause_reason is not null;
