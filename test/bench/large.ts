// Whether a database that has seen a million tickets is any slower than a new one.

import assert from 'node:assert/strict';
import { startServer } from '../../lib/http/server.js';
import analyze from '../../tasks/analyze.js';
import { pollNow } from '../../tasks/poll.js';
import { median, report, withRig } from './rig.js';
import { ticketTexts } from './texts.js';

const MILLION = `generate_series(1, 1000000) as n, concat('SUP-', n + 1000000) as key, concat(n + 1000000) as id,
  concat('auto-live:v1:', key, ':initial') as idempotency_key, lateral (select now() - n * '30 s'::interval) as time (at)`;

const SEED = `
  insert into auto_oncall_tickets select id, key, 'enqueued', 'general, as no scenario matched', 'general', at, at from ${MILLION};
  insert into auto_oncall_ticket_jobs (issue_id, issue_key, trigger_version, status, updated_at) select id, key, 'v1', 'succeeded', at from ${MILLION};
  insert into auto_oncall_runs (issue_key, status, jira_internal_comment_json, created_at)
    select key, 'succeeded', jsonb_build_object('idempotencyKey', idempotency_key, 'commentId', id), at from ${MILLION};
  insert into auto_oncall_comment_claims (idempotency_key, issue_id, trigger_version, state) select idempotency_key, id, 'v1', 'mapped' from ${MILLION};
  insert into auto_oncall_jira_internal_comments select idempotency_key, id from ${MILLION};`;

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A poll that finds ten tickets, and their ten jobs. */
async function round(rig, nextText, times) {
  const created = Date.now() - 20 * 3_600_000 + times.polls.length * 20 * 60_000;
  for (let i = 0; i < 10; i++) rig.site.addIssue({ project: 'SUP', created: created + i, ...nextText() });
  times.polls.push(await timed(() => pollNow(rig.context)));
  for (const { id } of await rig.query("select id from auto_oncall_ticket_jobs where status = 'queued'")) {
    times.jobs.push(await timed(() => analyze({ jobId: id }, { ...rig.context, helpers: {} })));
  }
}

export function large(cluster) {
  return withRig(cluster, {}, (empty) =>
    withRig(cluster, { env: { AUTO_ONCALL_API_TOKEN: 'a-token-for-the-bench' } }, async (full) => {
      await full.query(SEED);
      await full.query('vacuum analyze');
      await full.query('checkpoint');
      const sides = [empty, full].map((rig) => ({ rig, nextText: ticketTexts(3), polls: [], jobs: [] }));
      // In turns, so that whatever else the machine does falls on both.
      for (let i = 0; i < 55; i++)
        for (const side of i % 2 ? sides : sides.toReversed()) await round(side.rig, side.nextText, side);
      const server = await startServer(full.context, { isReady: () => true });
      for (const path of ['/', '/?range=month', '/tickets/SUP-1500000', '/metrics']) {
        const load = async () =>
          assert.equal(
            (await fetch(server.url + path, { headers: { authorization: 'Bearer a-token-for-the-bench' } })).status,
            200,
          );
        const times = [];
        for (let i = 0; i < 11; i++) times.push(await timed(load));
        report(`GET ${path} with a million tickets, ms`, median(times), { digits: 0 });
      }
      await server.close();
      for (const [name, what] of [
        ['A poll', 'polls'],
        ['A job', 'jobs'],
      ]) {
        const [before, after] = sides.map((side) => median(side[what]));
        report(`${name} with a million rows, over one with none`, after / before, {
          atMost: 1.2,
          note: `${after.toFixed(1)} ms and ${before.toFixed(1)} ms`,
        });
      }
    }),
  );
}
