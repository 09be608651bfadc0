# Which tickets get a note, and what it says. Try a change on past tickets with `auto-oncall backtest`.

# This file's rules come first. The built-in ones follow: they ignore auto-replies, and know the usual IT scenarios.
extends: builtin

# Switch off built-in scenarios by name, or the built-in `ignore` rules. Without the built-in `qa`, questions get a note.
# They are the tickets most likely to have an answer in the desk's past.
disable: [qa]

# Write no note that has nothing to say.
whenEmpty: skip

# Edit the note when the reporter replies, edits or attaches, for this long after the ticket's creation.
refresh: { days: 7 }

# Also look for known bugs in engineering's project, and link the articles of a Confluence space.
# similar: { projects: [DEV] }
# sources: [{ name: Articles, kind: knowledge-base, spaces: [KB] }]

# Every flag that matches adds a line at the top of the note. `urgent` skips the minimum age, `qa` and `coverage`.
flags:
  - name: Top priority
    match: { priority: Highest }
    urgent: true

# Report a burst of tickets to a channel: slack, teams, lark, pagerduty or webhook.
# bursts: { notify: oncall }
# channels: { oncall: { kind: slack, url: '${SLACK_WEBHOOK_URL}' } }

# In a `match`, any one entry is enough; an entry needs all of its keys; a key needs any one of its values.
scenarios:
  # A scenario of your own. With a built-in one's name, it replaces that one.
  # - name: payroll
  #   match: { summary: [payslip, payroll] }
  #   steps: Check whether this month's run has finished.
  #
  # Without a `match`, it adds to the built-in scenario of that name.
  # - name: outage
  #   runbook: https://wiki.example.com/outage
  #   escalate: Platform team
