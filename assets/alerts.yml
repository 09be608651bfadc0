# Prometheus alert rules. docs/runbook.md has a section for each symptom.
# They expect the scrape job to be named auto-oncall. The gauges come from the database, so `max` folds the workers.
groups:
  - name: auto-oncall
    rules:
      - alert: AutoOncallDown
        expr: absent(up{job="auto-oncall"} == 1) or max(auto_oncall_database_up) == 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: No worker is up, or none can reach the database.

      - alert: AutoOncallNotPolling
        expr: time() - max by (project) (auto_oncall_last_good_poll_timestamp_seconds) > 300
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.project }} is not being polled. The token may have expired; run auto-oncall status."

      - alert: AutoOncallNoteWasPublic
        expr: max(auto_oncall_paused_automatically + auto_oncall_public_comments) > 0
        labels: { severity: page }
        annotations:
          summary: Jira made a note public, and writing has paused; run auto-oncall status.

      - alert: AutoOncallJobsFailed
        expr: delta(max(auto_oncall_jobs{status="failed"})[1h:1m]) > 0
        labels: { severity: ticket }
        annotations:
          summary: Some tickets got no note in the last hour; run auto-oncall status.

      - alert: AutoOncallJobsWaiting
        expr: max(auto_oncall_jobs{status="waiting"}) > 0
        for: 30m
        labels: { severity: ticket }
        annotations:
          summary: Jobs have been waiting for half an hour, on Jira, a pause or an open claim; run auto-oncall status.

      - alert: AutoOncallTokenExpiresSoon
        expr: min(auto_oncall_token_expiry_timestamp_seconds) - time() < 14 * 86400
        labels: { severity: ticket }
        annotations:
          summary: The Jira token expires within two weeks. Make a new one, and update JIRA_API_TOKEN_EXPIRES.
