-- The schema after every file of sql/, made by `npm run generate`. For reading only: sql/ installs it.

CREATE TABLE public.auto_oncall_actions (
    id bigint NOT NULL,
    issue_id text NOT NULL,
    issue_key text NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    reason text NOT NULL,
    status text NOT NULL,
    detail text,
    tries integer DEFAULT 0 NOT NULL,
    busy_until timestamp with time zone,
    caused_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    address text,
    alert text,
    burst_id bigint,
    CONSTRAINT alert_is_known CHECK ((alert = ANY (ARRAY['open'::text, 'resolving'::text, 'resolved'::text]))),
    CONSTRAINT kind_of_action_is_known CHECK ((kind = ANY (ARRAY['label'::text, 'team'::text, 'message'::text, 'burst_message'::text, 'burst_event'::text])))
);

COMMENT ON TABLE public.auto_oncall_actions IS 'Labels, messages and events. The row stays, so that a rerun repeats none. A burst''s are on its first ticket.';

COMMENT ON COLUMN public.auto_oncall_actions.name IS 'The label, the team, or the channel''s name. Never its address.';

COMMENT ON COLUMN public.auto_oncall_actions.reason IS 'In the policy''s own words. No ticket''s text is kept here.';

COMMENT ON COLUMN public.auto_oncall_actions.busy_until IS 'A worker is sending it, and no other does until then.';

COMMENT ON COLUMN public.auto_oncall_actions.caused_at IS 'The time of a message''s event, by Jira''s clock. A later event uses the row again.';

COMMENT ON COLUMN public.auto_oncall_actions.address IS 'A hash of where a message goes, which outlasts its channel''s name.';

COMMENT ON COLUMN public.auto_oncall_actions.alert IS 'For a pager: `open` from just before the trigger is sent. One row for both means that no trigger can follow its resolution.';

COMMENT ON COLUMN public.auto_oncall_actions.burst_id IS 'A ticket''s message stands for this burst''s other tickets too.';

ALTER TABLE public.auto_oncall_actions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.auto_oncall_actions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.auto_oncall_articles (
    id bigint NOT NULL,
    source text NOT NULL,
    url text NOT NULL,
    title text NOT NULL,
    version text NOT NULL,
    terms_json json NOT NULL,
    key_terms integer[] NOT NULL
);

COMMENT ON TABLE public.auto_oncall_articles IS 'The articles of the policy''s spaces and folders. The masked title is the only text kept.';

COMMENT ON COLUMN public.auto_oncall_articles.version IS 'Changes whenever the article does.';

ALTER TABLE public.auto_oncall_articles ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.auto_oncall_articles_id_seq
    START WITH -1
    INCREMENT BY -1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.auto_oncall_burst_tickets (
    issue_id bigint NOT NULL,
    first_issue_id bigint NOT NULL,
    reporter integer
);

COMMENT ON TABLE public.auto_oncall_burst_tickets IS 'A ticket is in one burst at most.';

COMMENT ON COLUMN public.auto_oncall_burst_tickets.reporter IS 'A hash, to count them by.';

CREATE TABLE public.auto_oncall_bursts (
    first_issue_id bigint NOT NULL,
    first_issue_key text NOT NULL,
    project_key text NOT NULL,
    kind text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    open_until timestamp with time zone NOT NULL,
    usual_per_hour real,
    tickets integer DEFAULT 0 NOT NULL,
    reporters integer DEFAULT 0 NOT NULL,
    CONSTRAINT kind_of_burst_is_known CHECK ((kind = ANY (ARRAY['alike'::text, 'storm'::text, 'outage'::text, 'failure'::text, 'surge'::text])))
);

COMMENT ON TABLE public.auto_oncall_bursts IS 'Tickets that may be one incident. A burst is known by its first ticket, which never changes.';

COMMENT ON COLUMN public.auto_oncall_bursts.open_until IS 'Put off while such tickets come unusually fast. Nothing has to close a burst.';

COMMENT ON COLUMN public.auto_oncall_bursts.usual_per_hour IS 'For such tickets at that time of day. Null if the project has no past yet.';

CREATE TABLE public.auto_oncall_comment_claims (
    idempotency_key text NOT NULL,
    issue_id text NOT NULL,
    trigger_version text NOT NULL,
    attempt uuid DEFAULT gen_random_uuid() NOT NULL,
    claimed_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    state text DEFAULT 'open'::text NOT NULL,
    public_comment_id text,
    issue_key text,
    written_by_hand_at timestamp with time zone,
    is_edited_by_person boolean DEFAULT false NOT NULL,
    quoted_keys text[],
    CONSTRAINT a_withdrawal_names_its_comment CHECK (((public_comment_id IS NULL) = (state = ANY (ARRAY['open'::text, 'mapped'::text, 'editing'::text])))),
    CONSTRAINT state_is_known CHECK ((state = ANY (ARRAY['open'::text, 'mapped'::text, 'editing'::text, 'to_delete'::text, 'to_blank'::text, 'blanked'::text])))
);

COMMENT ON TABLE public.auto_oncall_comment_claims IS 'Whoever inserts a row may send one POST. The row outlives success: without it, a slow second writer could POST too.';

COMMENT ON COLUMN public.auto_oncall_comment_claims.attempt IS 'Changes when the claim is taken over, so that a late writer cannot release it.';

COMMENT ON COLUMN public.auto_oncall_comment_claims.state IS 'open: the POST''s outcome is unknown. mapped: the comment is known. editing: a PUT is not yet known to have kept it internal. The others: Jira made it public.';

COMMENT ON COLUMN public.auto_oncall_comment_claims.issue_key IS 'As of the latest write. May be null in a claim that is `mapped`.';

COMMENT ON COLUMN public.auto_oncall_comment_claims.written_by_hand_at IS 'The latest dry-run write, which leaves no job and no run.';

COMMENT ON COLUMN public.auto_oncall_comment_claims.is_edited_by_person IS 'It stays true, whoever edits the comment afterwards.';

COMMENT ON COLUMN public.auto_oncall_comment_claims.quoted_keys IS 'The other tickets that a dry-run write named. A job''s are in its own row.';

CREATE TABLE public.auto_oncall_corrections (
    issue_id text NOT NULL,
    target text NOT NULL,
    kind text NOT NULL,
    line text NOT NULL,
    target_id text,
    title text,
    corrected_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT kind_of_correction_is_known CHECK ((kind = ANY (ARRAY['struck'::text, 'named'::text])))
);

COMMENT ON TABLE public.auto_oncall_corrections IS 'The lines that a lead struck from a note, and what they named as missing from it.';

COMMENT ON COLUMN public.auto_oncall_corrections.target IS 'A ticket''s key, an article''s address, or the kind of a line that links nothing.';

COMMENT ON COLUMN public.auto_oncall_corrections.line IS 'The kind of the line.';

COMMENT ON COLUMN public.auto_oncall_corrections.target_id IS 'The id of a named ticket.';

COMMENT ON COLUMN public.auto_oncall_corrections.title IS 'The title of a named article. No ticket''s text is kept here.';

CREATE TABLE public.auto_oncall_feedback (
    issue_id text NOT NULL,
    mark text NOT NULL,
    marked_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT mark_is_known CHECK ((mark = ANY (ARRAY['helpful'::text, 'useless'::text, 'wrong'::text])))
);

COMMENT ON TABLE public.auto_oncall_feedback IS 'Marks given on the dashboard. One overrides a label.';

CREATE TABLE public.auto_oncall_forgotten (
    issue_key text NOT NULL,
    issue_id text,
    reason text NOT NULL,
    forgotten_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT forgetting_has_a_reason CHECK ((reason = ANY (ARRAY['asked'::text, 'gone'::text, 'restricted'::text])))
);

COMMENT ON TABLE public.auto_oncall_forgotten IS 'Tickets whose text is not kept or quoted. A moved ticket has a row for each key.';

COMMENT ON COLUMN public.auto_oncall_forgotten.reason IS '`asked` is for good. The others end if a later edit shows the ticket to be open.';

CREATE TABLE public.auto_oncall_history (
    issue_id bigint NOT NULL,
    issue_key text NOT NULL,
    project_key text NOT NULL,
    summary text NOT NULL,
    is_resolved boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    terms_json json NOT NULL,
    key_terms integer[] NOT NULL,
    read_version smallint DEFAULT 1 NOT NULL,
    trial_json json
);

COMMENT ON TABLE public.auto_oncall_history IS 'The searched projects'' tickets of the last AUTO_ONCALL_HISTORY_DAYS.';

COMMENT ON COLUMN public.auto_oncall_history.terms_json IS 'Hashes of its words, its names, its people, its staff''s replies and what those cite; its team''s name; when it was resolved.';

COMMENT ON COLUMN public.auto_oncall_history.key_terms IS 'This ticket''s rows in auto_oncall_history_terms, which so needs no second index.';

COMMENT ON COLUMN public.auto_oncall_history.read_version IS 'A ticket that was read in an older way is replaced by the next pass.';

COMMENT ON COLUMN public.auto_oncall_history.trial_json IS 'What a search among the earlier tickets would have said of this one. The desk''s cut-offs are set from these.';

CREATE TABLE public.auto_oncall_history_state (
    project_key text NOT NULL,
    days integer NOT NULL,
    synced_at timestamp with time zone,
    pass_started_at timestamp with time zone,
    pass_reached timestamp with time zone,
    read_version smallint DEFAULT 1 NOT NULL,
    team_fields text[] DEFAULT '{}'::text[] NOT NULL,
    checked_at timestamp with time zone,
    CONSTRAINT a_pass_has_a_start CHECK (((pass_reached IS NULL) OR (pass_started_at IS NOT NULL)))
);

COMMENT ON TABLE public.auto_oncall_history_state IS 'A pass reads, newest first, the tickets that changed since the last pass began.';

COMMENT ON COLUMN public.auto_oncall_history_state.days IS 'How far back has been loaded. Raising the setting starts a full pass.';

COMMENT ON COLUMN public.auto_oncall_history_state.synced_at IS 'When the last complete pass began. Null until the first has ended.';

COMMENT ON COLUMN public.auto_oncall_history_state.pass_reached IS 'Where the pass under way resumes: the creation time of its last ticket.';

COMMENT ON COLUMN public.auto_oncall_history_state.read_version IS 'An older one starts a full pass.';

COMMENT ON COLUMN public.auto_oncall_history_state.team_fields IS 'The fields that teams were read from. A change starts a full pass.';

COMMENT ON COLUMN public.auto_oncall_history_state.checked_at IS 'When Jira was last asked whether it still shows every stored ticket.';

CREATE TABLE public.auto_oncall_history_terms (
    term integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    issue_id bigint NOT NULL,
    weight real NOT NULL
);

COMMENT ON TABLE public.auto_oncall_history_terms IS 'Each ticket''s most telling words. In time order, so that a lookup reads a bounded stretch of even the commonest.';

COMMENT ON COLUMN public.auto_oncall_history_terms.issue_id IS 'A ticket''s id, or an article''s. An article''s created_at is the epoch.';

COMMENT ON COLUMN public.auto_oncall_history_terms.weight IS 'Zero for a tag, which finds a ticket by its key, its reporter or what it cites.';

CREATE TABLE public.auto_oncall_installation (
    id boolean DEFAULT true NOT NULL,
    jira_site text,
    write_mode text DEFAULT 'live'::text NOT NULL,
    write_mode_since timestamp with time zone DEFAULT now() NOT NULL,
    pause_reason text,
    is_remasked boolean DEFAULT false NOT NULL,
    was_set_live boolean DEFAULT false NOT NULL,
    mode_before_pause text,
    last_shadow tstzrange,
    is_write_proven boolean DEFAULT false NOT NULL,
    masked_version smallint DEFAULT 1 NOT NULL,
    CONSTRAINT going_live_clears_the_reason CHECK (((pause_reason IS NULL) OR (write_mode <> 'live'::text))),
    CONSTRAINT there_is_one_installation CHECK (id),
    CONSTRAINT write_mode_is_known CHECK ((write_mode = ANY (ARRAY['live'::text, 'shadow'::text, 'paused'::text])))
);

COMMENT ON TABLE public.auto_oncall_installation IS 'One row: what holds for every worker on this database.';

COMMENT ON COLUMN public.auto_oncall_installation.jira_site IS 'Issue and comment ids mean something on this site only.';

COMMENT ON COLUMN public.auto_oncall_installation.pause_reason IS 'Why writing paused by itself. Kept until a person goes live again.';

COMMENT ON COLUMN public.auto_oncall_installation.is_remasked IS 'The text that version 0.1.0 stored has been masked again.';

COMMENT ON COLUMN public.auto_oncall_installation.was_set_live IS 'A person has chosen `live`, so AUTO_ONCALL_INITIAL_MODE has no say.';

COMMENT ON COLUMN public.auto_oncall_installation.mode_before_pause IS 'During an automatic pause, the mode that messages still go by.';

COMMENT ON COLUMN public.auto_oncall_installation.last_shadow IS 'The last period in shadow that has ended. No event of it is told.';

COMMENT ON COLUMN public.auto_oncall_installation.is_write_proven IS 'The latest `doctor --write` since the latest automatic pause has passed.';

COMMENT ON COLUMN public.auto_oncall_installation.masked_version IS 'The way of masking that all stored text has been through. A newer worker masks it again.';

CREATE TABLE public.auto_oncall_jira_internal_comments (
    idempotency_key text NOT NULL,
    comment_id text NOT NULL,
    comment_url text,
    CONSTRAINT comment_id_is_not_blank CHECK ((comment_id ~ '\S'::text))
);

COMMENT ON TABLE public.auto_oncall_jira_internal_comments IS 'The mapping: a key that is here is only ever edited, never posted.';

CREATE TABLE public.auto_oncall_labels (
    issue_id text NOT NULL,
    label text NOT NULL,
    CONSTRAINT label_is_known CHECK ((label = ANY (ARRAY['helpful'::text, 'useless'::text, 'wrong'::text])))
);

COMMENT ON TABLE public.auto_oncall_labels IS 'Marks given in Jira, as the history last saw them.';

CREATE TABLE public.auto_oncall_migrations (
    version bigint NOT NULL,
    name text,
    md5 text,
    run_at timestamp with time zone
);

COMMENT ON TABLE public.auto_oncall_migrations IS 'The files in sql/ that have been applied, with their checksums.';

CREATE TABLE public.auto_oncall_model_calls (
    day date NOT NULL,
    calls integer NOT NULL,
    CONSTRAINT calls_are_not_negative CHECK ((calls >= 0))
);

COMMENT ON TABLE public.auto_oncall_model_calls IS 'Calls begun per UTC day, by all workers: the daily cap.';

CREATE TABLE public.auto_oncall_notes (
    job_id bigint NOT NULL,
    text text NOT NULL,
    document_json jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    findings_json jsonb
);

COMMENT ON TABLE public.auto_oncall_notes IS 'Each job''s latest note, shadow notes too. Expires after AUTO_ONCALL_HISTORY_DAYS.';

COMMENT ON COLUMN public.auto_oncall_notes.findings_json IS 'What the note was made from. Null for a note that version 0.1.0 wrote.';

CREATE TABLE public.auto_oncall_pictures (
    issue_id text NOT NULL,
    attachment_id text NOT NULL,
    result_json jsonb NOT NULL,
    read_at timestamp with time zone DEFAULT now() NOT NULL
);

COMMENT ON TABLE public.auto_oncall_pictures IS 'The masked text around a screenshot''s error. It expires as notes do, and `forget` erases it.';

COMMENT ON COLUMN public.auto_oncall_pictures.result_json IS 'What was kept, or "unreadable", or "unavailable" if the download failed.';

CREATE TABLE public.auto_oncall_poll_state (
    project_key text NOT NULL,
    cursor_at timestamp with time zone NOT NULL,
    floor_at timestamp with time zone NOT NULL,
    configured_jql text DEFAULT ''::text NOT NULL,
    configured_at timestamp with time zone DEFAULT now() NOT NULL,
    accepted_jql text,
    stale_before timestamp with time zone,
    polled_at timestamp with time zone,
    last_error text,
    followed_at timestamp with time zone,
    accepted_at timestamp with time zone,
    followed_rules text
);

COMMENT ON TABLE public.auto_oncall_poll_state IS 'How far each project has been polled.';

COMMENT ON COLUMN public.auto_oncall_poll_state.cursor_at IS 'When the newest decided ticket was created. Only moves forward.';

COMMENT ON COLUMN public.auto_oncall_poll_state.floor_at IS 'No ticket created at or before this is ever picked up.';

COMMENT ON COLUMN public.auto_oncall_poll_state.accepted_jql IS 'The extra filter that Jira last accepted. A mistyped one gets no further than configured_jql, and so is no change.';

COMMENT ON COLUMN public.auto_oncall_poll_state.stale_before IS 'Set when accepted_jql changes: an undecided ticket older than this is only there because the filter changed.';

COMMENT ON COLUMN public.auto_oncall_poll_state.polled_at IS 'The last poll that succeeded.';

COMMENT ON COLUMN public.auto_oncall_poll_state.last_error IS 'Why the latest poll failed. Null if it succeeded.';

COMMENT ON COLUMN public.auto_oncall_poll_state.followed_at IS 'When the last whole search for updated tickets began, by Jira''s clock.';

COMMENT ON COLUMN public.auto_oncall_poll_state.accepted_at IS 'When Jira last showed the project, and accepted the filter.';

COMMENT ON COLUMN public.auto_oncall_poll_state.followed_rules IS 'The same hash. When it changes, every followed ticket is looked at again.';

CREATE TABLE public.auto_oncall_run_findings (
    run_id text NOT NULL,
    task text NOT NULL,
    queue_job_id bigint NOT NULL,
    issue_keys text[] NOT NULL,
    findings_json jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

COMMENT ON TABLE public.auto_oncall_run_findings IS 'A run''s findings, while a subscriber has yet to take them. In the queue''s payload, `forget` could not reach them.';

COMMENT ON COLUMN public.auto_oncall_run_findings.issue_keys IS 'The run''s own ticket, and those that its findings name.';

CREATE TABLE public.auto_oncall_runs (
    id bigint NOT NULL,
    issue_key text NOT NULL,
    status text NOT NULL,
    jira_internal_comment_json jsonb,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    details_json jsonb,
    CONSTRAINT run_status_is_final CHECK ((status = ANY (ARRAY['succeeded'::text, 'skipped'::text, 'failed'::text])))
);

COMMENT ON TABLE public.auto_oncall_runs IS 'The audit trail. Never updated or deleted, and never read to find a comment.';

COMMENT ON COLUMN public.auto_oncall_runs.details_json IS 'The job and generation, the code and reason of a skip or failure, and the model and tokens used. Null in adopted rows.';

ALTER TABLE public.auto_oncall_runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.auto_oncall_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.auto_oncall_sessions (
    cookie_hash text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

COMMENT ON TABLE public.auto_oncall_sessions IS 'Sign-ins to the dashboard. Deleting a row ends one.';

COMMENT ON COLUMN public.auto_oncall_sessions.cookie_hash IS 'Keyed with the API token, so that changing the token ends them all.';

CREATE TABLE public.auto_oncall_source_failures (
    name text NOT NULL,
    failures integer NOT NULL,
    problem text NOT NULL,
    failed_at timestamp with time zone NOT NULL,
    issue_ids text[] DEFAULT '{}'::text[] NOT NULL,
    CONSTRAINT failures_are_positive CHECK ((failures > 0))
);

COMMENT ON TABLE public.auto_oncall_source_failures IS 'A source has a row from a failure until its next answer. After a few in a row, it is rested.';

COMMENT ON COLUMN public.auto_oncall_source_failures.problem IS 'In the worker''s own words. No address or answer is kept.';

COMMENT ON COLUMN public.auto_oncall_source_failures.issue_ids IS 'The last few tickets that it failed for. Each counts once.';

CREATE TABLE public.auto_oncall_ticket_jobs (
    id bigint NOT NULL,
    issue_id text,
    issue_key text NOT NULL,
    trigger_kind text DEFAULT 'initial'::text NOT NULL,
    trigger_version text NOT NULL,
    idempotency_key text GENERATED ALWAYS AS (((((('auto-live:'::text || trigger_version) || ':'::text) || issue_key) || ':'::text) || trigger_kind)) STORED NOT NULL,
    status text DEFAULT 'queued'::text NOT NULL,
    error_code text,
    detail text,
    generation integer DEFAULT 1 NOT NULL,
    waits integer DEFAULT 0 NOT NULL,
    errors integer DEFAULT 0 NOT NULL,
    advice_json jsonb,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    cause text DEFAULT 'new'::text NOT NULL,
    priority smallint DEFAULT 0 NOT NULL,
    scenario text,
    quoted_keys text[],
    refresh_calls integer DEFAULT 0 NOT NULL,
    refresh_calls_on date,
    advice_rounds integer DEFAULT 0 NOT NULL,
    CONSTRAINT a_failure_has_a_code CHECK (((status <> 'failed'::text) OR (error_code IS NOT NULL))),
    CONSTRAINT status_is_known CHECK ((status = ANY (ARRAY['queued'::text, 'waiting'::text, 'succeeded'::text, 'skipped'::text, 'failed'::text])))
);

COMMENT ON TABLE public.auto_oncall_ticket_jobs IS 'One analysis per ticket and trigger version. The queue shows which are running.';

COMMENT ON COLUMN public.auto_oncall_ticket_jobs.issue_id IS 'Null in a row inserted by hand; the ticket is then read by its key.';

COMMENT ON COLUMN public.auto_oncall_ticket_jobs.idempotency_key IS 'Also the job_key of its job in the queue.';

COMMENT ON COLUMN public.auto_oncall_ticket_jobs.error_code IS 'Why the job waits, was skipped or failed. `detail` says it in words.';

COMMENT ON COLUMN public.auto_oncall_ticket_jobs.generation IS 'Raised by `retry`. Each generation ends once, by compare-and-set.';

COMMENT ON COLUMN public.auto_oncall_ticket_jobs.waits IS 'Lengthens the pause between tries. No number of waits fails a job.';

COMMENT ON COLUMN public.auto_oncall_ticket_jobs.errors IS 'Errors that nothing explains. A few of them fail the job.';

COMMENT ON COLUMN public.auto_oncall_ticket_jobs.advice_json IS 'A model''s answer and a hash of its input, kept as long as the note, so that the same input is paid for once.';

COMMENT ON COLUMN public.auto_oncall_ticket_jobs.cause IS 'Why its latest generation was requested, such as `new` or `retry`.';

COMMENT ON COLUMN public.auto_oncall_ticket_jobs.priority IS 'Lower runs first. It counts up through a project''s backlog, so that projects take turns.';

COMMENT ON COLUMN public.auto_oncall_ticket_jobs.scenario IS 'What its latest analysis found. The ledger keeps what the poller found.';

COMMENT ON COLUMN public.auto_oncall_ticket_jobs.quoted_keys IS 'The other tickets that its note names, here or in Jira. Unlike the stored note, it does not expire.';

COMMENT ON COLUMN public.auto_oncall_ticket_jobs.refresh_calls IS 'How often its refreshes asked the analyser on the UTC day refresh_calls_on.';

COMMENT ON COLUMN public.auto_oncall_ticket_jobs.advice_rounds IS 'How many generations in a row were requested only to ask the analyser.';

ALTER TABLE public.auto_oncall_ticket_jobs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.auto_oncall_ticket_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.auto_oncall_tickets (
    issue_id text NOT NULL,
    issue_key text NOT NULL,
    decision text NOT NULL,
    reason text NOT NULL,
    scenario text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    decided_at timestamp with time zone DEFAULT now() NOT NULL,
    seen_fingerprint text,
    seen_updated_at timestamp with time zone,
    seen_done boolean DEFAULT false NOT NULL,
    seen_matches jsonb,
    seen_rules text,
    CONSTRAINT decision_has_a_reason CHECK ((reason <> ''::text))
);

COMMENT ON TABLE public.auto_oncall_tickets IS 'The ledger: what the poller decided about each ticket. Only `error` is ever revised.';

COMMENT ON COLUMN public.auto_oncall_tickets.issue_id IS 'Unlike the key, the id survives a move to another project.';

COMMENT ON COLUMN public.auto_oncall_tickets.created_at IS 'In Jira; for a ticket whose time cannot be read, when it was seen.';

COMMENT ON COLUMN public.auto_oncall_tickets.seen_fingerprint IS 'A hash of what the reporter had written, masked, when a poll last saw the ticket. `refresh` acts on a change of it.';

COMMENT ON COLUMN public.auto_oncall_tickets.seen_updated_at IS 'Of that copy. Search may show an older one again, which is passed over.';

COMMENT ON COLUMN public.auto_oncall_tickets.seen_matches IS 'The flags and scenario with something to do that the ticket matched when a poll last saw it, and since when each did.';

COMMENT ON COLUMN public.auto_oncall_tickets.seen_rules IS 'A hash of the rules behind seen_matches. Under other rules, a new match need not be a change of the ticket.';

-- CREATE VIEW public.auto_oncall_ticket_status AS is as sql/ has it.

COMMENT ON VIEW public.auto_oncall_ticket_status IS 'One row per ticket: its decision, job, comment, note and runs.';

CREATE TABLE public.auto_oncall_workers (
    pool_id text NOT NULL,
    host text NOT NULL,
    pid integer NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    policy_problem text
);

COMMENT ON TABLE public.auto_oncall_workers IS 'Heartbeats. Once a row expires, any worker releases the jobs that its pool holds.';

COMMENT ON COLUMN public.auto_oncall_workers.policy_problem IS 'Why the worker has not taken up its edited policy file.';

CREATE TABLE public.auto_oncall_write_turn (
    is_only_row boolean DEFAULT true NOT NULL,
    issue_id text NOT NULL,
    held_until timestamp with time zone NOT NULL,
    CONSTRAINT there_is_one_turn CHECK (is_only_row)
);

COMMENT ON TABLE public.auto_oncall_write_turn IS 'Until a write has come back internal, only the ticket that holds this turn is written on.';

ALTER TABLE ONLY public.auto_oncall_articles
    ADD CONSTRAINT auto_oncall_a_source_lists_an_article_once UNIQUE (source, url);

ALTER TABLE ONLY public.auto_oncall_history_terms
    ADD CONSTRAINT auto_oncall_a_term_lists_a_ticket_once PRIMARY KEY (term, created_at, issue_id) INCLUDE (weight);

ALTER TABLE ONLY public.auto_oncall_actions
    ADD CONSTRAINT auto_oncall_actions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.auto_oncall_actions
    ADD CONSTRAINT auto_oncall_an_action_is_taken_once UNIQUE (issue_id, kind, name);

ALTER TABLE ONLY public.auto_oncall_articles
    ADD CONSTRAINT auto_oncall_articles_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.auto_oncall_burst_tickets
    ADD CONSTRAINT auto_oncall_burst_tickets_pkey PRIMARY KEY (issue_id);

ALTER TABLE ONLY public.auto_oncall_bursts
    ADD CONSTRAINT auto_oncall_bursts_pkey PRIMARY KEY (first_issue_id);

ALTER TABLE ONLY public.auto_oncall_comment_claims
    ADD CONSTRAINT auto_oncall_comment_claims_pkey PRIMARY KEY (idempotency_key);

ALTER TABLE ONLY public.auto_oncall_corrections
    ADD CONSTRAINT auto_oncall_corrections_pkey PRIMARY KEY (issue_id, target);

ALTER TABLE ONLY public.auto_oncall_feedback
    ADD CONSTRAINT auto_oncall_feedback_pkey PRIMARY KEY (issue_id);

ALTER TABLE ONLY public.auto_oncall_forgotten
    ADD CONSTRAINT auto_oncall_forgotten_pkey PRIMARY KEY (issue_key);

ALTER TABLE ONLY public.auto_oncall_history
    ADD CONSTRAINT auto_oncall_history_pkey PRIMARY KEY (issue_id);

ALTER TABLE ONLY public.auto_oncall_history_state
    ADD CONSTRAINT auto_oncall_history_state_pkey PRIMARY KEY (project_key);

ALTER TABLE ONLY public.auto_oncall_installation
    ADD CONSTRAINT auto_oncall_installation_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.auto_oncall_jira_internal_comments
    ADD CONSTRAINT auto_oncall_jira_internal_comments_pkey PRIMARY KEY (idempotency_key);

ALTER TABLE ONLY public.auto_oncall_labels
    ADD CONSTRAINT auto_oncall_labels_pkey PRIMARY KEY (issue_id);

ALTER TABLE ONLY public.auto_oncall_migrations
    ADD CONSTRAINT auto_oncall_migrations_pkey PRIMARY KEY (version);

ALTER TABLE ONLY public.auto_oncall_model_calls
    ADD CONSTRAINT auto_oncall_model_calls_pkey PRIMARY KEY (day);

ALTER TABLE ONLY public.auto_oncall_notes
    ADD CONSTRAINT auto_oncall_notes_pkey PRIMARY KEY (job_id);

ALTER TABLE ONLY public.auto_oncall_comment_claims
    ADD CONSTRAINT auto_oncall_one_claim_per_issue UNIQUE (issue_id, trigger_version);

ALTER TABLE ONLY public.auto_oncall_ticket_jobs
    ADD CONSTRAINT auto_oncall_one_job_per_issue UNIQUE (issue_id, trigger_kind, trigger_version);

ALTER TABLE ONLY public.auto_oncall_ticket_jobs
    ADD CONSTRAINT auto_oncall_one_job_per_key UNIQUE (issue_key, trigger_kind, trigger_version);

ALTER TABLE ONLY public.auto_oncall_pictures
    ADD CONSTRAINT auto_oncall_pictures_pkey PRIMARY KEY (issue_id, attachment_id);

ALTER TABLE ONLY public.auto_oncall_poll_state
    ADD CONSTRAINT auto_oncall_poll_state_pkey PRIMARY KEY (project_key);

ALTER TABLE ONLY public.auto_oncall_run_findings
    ADD CONSTRAINT auto_oncall_run_findings_pkey PRIMARY KEY (run_id, task);

ALTER TABLE ONLY public.auto_oncall_runs
    ADD CONSTRAINT auto_oncall_runs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.auto_oncall_sessions
    ADD CONSTRAINT auto_oncall_sessions_pkey PRIMARY KEY (cookie_hash);

ALTER TABLE ONLY public.auto_oncall_source_failures
    ADD CONSTRAINT auto_oncall_source_failures_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.auto_oncall_ticket_jobs
    ADD CONSTRAINT auto_oncall_ticket_jobs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.auto_oncall_tickets
    ADD CONSTRAINT auto_oncall_tickets_pkey PRIMARY KEY (issue_id);

ALTER TABLE ONLY public.auto_oncall_workers
    ADD CONSTRAINT auto_oncall_workers_pkey PRIMARY KEY (pool_id);

ALTER TABLE ONLY public.auto_oncall_write_turn
    ADD CONSTRAINT auto_oncall_write_turn_pkey PRIMARY KEY (is_only_row);

ALTER TABLE public.auto_oncall_tickets
    ADD CONSTRAINT decision_is_known CHECK ((decision = ANY (ARRAY['enqueued'::text, 'done'::text, 'ignored'::text, 'qa'::text, 'duplicate'::text, 'not_covered'::text, 'stale'::text, 'error'::text]))) NOT VALID;

ALTER TABLE public.auto_oncall_actions
    ADD CONSTRAINT status_of_action_is_known CHECK ((status = ANY (ARRAY['pending'::text, 'done'::text, 'shadow'::text, 'skipped'::text, 'failed'::text]))) NOT VALID;

CREATE INDEX auto_oncall_actions_by_age ON public.auto_oncall_actions USING btree (updated_at) WHERE (kind = ANY (ARRAY['message'::text, 'burst_message'::text]));

CREATE INDEX auto_oncall_actions_undone ON public.auto_oncall_actions USING btree (status, updated_at) WHERE (status = ANY (ARRAY['pending'::text, 'failed'::text]));

CREATE INDEX auto_oncall_burst_tickets_by_burst ON public.auto_oncall_burst_tickets USING btree (first_issue_id);

CREATE INDEX auto_oncall_bursts_by_end ON public.auto_oncall_bursts USING btree (open_until);

CREATE INDEX auto_oncall_comment_claims_by_quote ON public.auto_oncall_comment_claims USING gin (quoted_keys) WHERE (quoted_keys IS NOT NULL);

CREATE INDEX auto_oncall_comment_claims_unsettled ON public.auto_oncall_comment_claims USING btree (claimed_at) WHERE (state <> 'mapped'::text);

CREATE INDEX auto_oncall_forgotten_by_id ON public.auto_oncall_forgotten USING btree (issue_id);

CREATE INDEX auto_oncall_history_by_time ON public.auto_oncall_history USING btree (project_key, created_at);

CREATE INDEX auto_oncall_notes_by_time ON public.auto_oncall_notes USING btree (created_at);

CREATE INDEX auto_oncall_runs_by_issue_key ON public.auto_oncall_runs USING btree (issue_key);

CREATE INDEX auto_oncall_ticket_jobs_by_quote ON public.auto_oncall_ticket_jobs USING gin (quoted_keys) WHERE (quoted_keys IS NOT NULL);

CREATE INDEX auto_oncall_ticket_jobs_unfinished ON public.auto_oncall_ticket_jobs USING btree (status, id) WHERE (status = ANY (ARRAY['queued'::text, 'waiting'::text, 'failed'::text]));

CREATE INDEX auto_oncall_tickets_by_key ON public.auto_oncall_tickets USING btree (issue_key);

CREATE INDEX auto_oncall_tickets_by_time ON public.auto_oncall_tickets USING btree (created_at) INCLUDE (decision);

CREATE INDEX auto_oncall_tickets_needing_a_person ON public.auto_oncall_tickets USING btree (decision, decided_at) WHERE (decision = ANY (ARRAY['stale'::text, 'error'::text]));
