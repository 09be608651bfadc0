// The health and metrics routes. They need no token, so they expose no ticket's text or key.

import { Hono } from 'hono';
import { Gauge, Registry } from 'prom-client';
import type { Context } from '../app/context.js';
import type { Health } from '../app/service.js';
import { sql } from '../db/database.js';
import { WRITE_MODES } from '../db/installation.js';
import { readStatus, type Status } from '../inspect/status/status.js';
import { SECOND } from '../support/clock.js';
import { withTimeLimit } from '../support/time-limit.js';
import { problem } from './problem.js';

/** Under the time-outs of a probe and a scrape, so that a hung database is reported and not just waited for. */
const DATABASE_TIME_LIMIT = 3 * SECOND;

function unlessSlowOrFailed<T>(query: Promise<T>): Promise<T | undefined> {
  return withTimeLimit(DATABASE_TIME_LIMIT, () => query).catch(() => undefined);
}

/** Installation-wide gauges, which are the same on every worker. */
function gauges(status: Status | undefined, tokenExpires?: number): Registry {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `auto_oncall_${name}`, help, labelNames, registers: [registry] });
  gauge('database_up', 'Whether the database answered this scrape.').set(status ? 1 : 0);
  if (tokenExpires) gauge('token_expiry_timestamp_seconds', 'JIRA_API_TOKEN_EXPIRES.').set(tokenExpires / SECOND);
  if (!status) return registry;

  const { mode, workers, projects, pending } = status;
  const polled = gauge('last_good_poll_timestamp_seconds', 'When the last poll succeeded; 0 if none has.', 'project');
  const failing = gauge('poll_failing', 'Whether the latest poll failed.', 'project');
  const lag = gauge(
    'cursor_lag_seconds',
    'The age of the newest decided ticket. It also grows on a quiet day.',
    'project',
  );
  for (const { key, polledAt, lastError, cursorLagSeconds } of projects) {
    polled.labels(key).set((polledAt?.getTime() ?? 0) / SECOND);
    failing.labels(key).set(lastError ? 1 : 0);
    lag.labels(key).set(cursorLagSeconds ?? 0);
  }
  const writeMode = gauge('write_mode', '1 for the current write mode.', 'mode');
  for (const name of WRITE_MODES) writeMode.labels(name).set(name === mode.mode ? 1 : 0);
  const jobs = gauge('jobs', 'Jobs that have not succeeded or been skipped.', 'status');
  for (const name of ['queued', 'waiting', 'failed'] as const) jobs.labels(name).set(pending[name]);
  gauge('paused_automatically', 'Whether writing paused by itself, because Jira made a note public.').set(
    mode.reason ? 1 : 0,
  );
  gauge('open_claims', 'POSTs whose outcome is not known yet.').set(pending.openClaims);
  gauge('public_comments', 'Public notes that have not been withdrawn yet.').set(pending.publicComments);
  gauge('workers', 'Workers with a live heartbeat.').set(workers.length);
  return registry;
}

export function monitoring(context: Context, { isReady, isStalled }: Health): Hono {
  return (
    new Hono()
      .get('/healthz', (c) =>
        isStalled()
          ? problem(503, 'queue_stalled', 'The queue has stopped, and replacing it did not help. The log says why.')
          : c.json({ status: 'ok' }),
      )
      // Readiness ignores Jira, because the dashboard must stay reachable while Jira is down.
      .get('/readyz', async (c) => {
        if (isReady() && (await unlessSlowOrFailed(context.db.query(sql`select from auto_oncall_installation`))))
          return c.json({ status: 'ready' });
        return problem(503, 'database_unavailable', 'The database does not answer.');
      })
      .get('/metrics', async (c) => {
        const status = await unlessSlowOrFailed(readStatus(context));
        const shared = gauges(status, context.settings.JIRA_API_TOKEN_EXPIRES);
        const registry = Registry.merge([context.metrics.registry, shared]);
        return c.body(await registry.metrics(), 200, { 'content-type': registry.contentType });
      })
  );
}
