import { Counter, Histogram, Registry } from 'prom-client';

/** This process's metrics. Those of the whole installation are read from the database at each scrape. */
export class Metrics {
  readonly registry = new Registry();

  readonly decisions = new Counter({
    name: 'auto_oncall_decisions_total',
    help: 'Decisions recorded by the poller.',
    labelNames: ['decision'],
    registers: [this.registry],
  });

  readonly jobs = new Counter({
    name: 'auto_oncall_job_outcomes_total',
    help: 'Jobs that ended or were made to wait.',
    labelNames: ['status', 'code'],
    registers: [this.registry],
  });

  readonly jiraRequests = new Counter({
    name: 'auto_oncall_jira_requests_total',
    help: 'Requests to Jira, by HTTP status; "none" if there was no answer.',
    labelNames: ['status'],
    registers: [this.registry],
  });

  readonly timeToNote = new Histogram({
    name: 'auto_oncall_time_to_note_seconds',
    help: "From a ticket's creation to its new note, the minimum age included.",
    buckets: [1, 5, 15, 60, 180, 310, 360, 600, 1800, 3600, 14_400],
    registers: [this.registry],
  });

  constructor() {
    // A series that appears only with its first event cannot be graphed or alerted on until then.
    this.decisions.inc({ decision: 'enqueued' }, 0);
    this.jobs.inc({ status: 'succeeded', code: '' }, 0);
    this.jiraRequests.inc({ status: 429 }, 0);
  }
}
