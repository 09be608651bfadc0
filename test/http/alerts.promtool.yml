rule_files: [../../assets/alerts.yml]
tests:
  - name: a dead token wakes somebody, and a healthy project does not
    interval: 1m
    input_series:
      - { series: 'auto_oncall_last_good_poll_timestamp_seconds{project="SUP"}', values: 0+60x10 600x20 }
      - { series: 'auto_oncall_last_good_poll_timestamp_seconds{project="API"}', values: 0+60x30 }
    alert_rule_test:
      - { eval_time: 19m, alertname: AutoOncallNotPolling }
      - eval_time: 22m
        alertname: AutoOncallNotPolling
        exp_alerts:
          - exp_labels: { severity: page, project: SUP }
            exp_annotations: { summary: SUP is not being polled. The token may have expired; run auto-oncall status. }

  - name: an automatic pause wakes somebody at once
    interval: 1m
    input_series:
      - { series: auto_oncall_paused_automatically, values: 0 0 1 }
      - { series: auto_oncall_public_comments, values: 0 0 0 }
    alert_rule_test:
      - { eval_time: 1m, alertname: AutoOncallNoteWasPublic }
      - eval_time: 2m
        alertname: AutoOncallNoteWasPublic
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: "Jira made a note public, and writing has paused; run auto-oncall status." }

  - name: a token's end is announced two weeks ahead
    interval: 1m
    input_series:
      - { series: auto_oncall_token_expiry_timestamp_seconds, values: 1209900x10 }
    alert_rule_test:
      - { eval_time: 4m, alertname: AutoOncallTokenExpiresSoon }
      - eval_time: 6m
        alertname: AutoOncallTokenExpiresSoon
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations:
              summary: The Jira token expires within two weeks. Make a new one, and update JIRA_API_TOKEN_EXPIRES.
