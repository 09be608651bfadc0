// How well similar tickets are found, and how fast.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { rememberTickets } from '../../lib/history/remember.js';
import { DEFAULT_THRESHOLD, lookUp, probeOf } from '../../lib/history/similar.js';
import { DAY } from '../../lib/support/clock.js';
import { timed } from './large.js';
import { median, percentile, report, withRig } from './rig.js';
import { ticketTexts } from './texts.js';

const ticket = (id, created, text) => ({
  id: String(id),
  key: `SUP-${id}`,
  projectKey: 'SUP',
  created,
  updated: created,
  done: false,
  fields: [],
  replies: [],
  files: [],
  labels: [],
  components: [],
  ...text,
});

/** A GitBugs export: NAME.csv and NAME-duplicates.csv. Status and resolution are left out: they would leak the answer. */
function readTracker(path) {
  const groups = new Map();
  for (const [id, others] of parse(readFileSync(`${path}-duplicates.csv`), { from: 2 })) {
    const group = new Set([id, ...others.split(/, */)].flatMap((member) => [member, ...(groups.get(member) ?? [])]));
    for (const member of group) groups.set(member, group);
  }
  const tickets = parse(readFileSync(`${path}.csv`), { columns: true })
    .map((row) =>
      ticket(row['Issue id'], Date.parse(`${row.Created.replace(/^(\d+)\/(\w+)\/(\d\d) /, '$1 $2 20$3 ')} UTC`), {
        summary: row.Summary,
        description: row.Description,
      }),
    )
    .sort((a, b) => a.created - b.created || a.id - b.id);
  return { tickets, groups };
}

/** Tickets arrive in their real order, and each is looked up among those before it. */
export function quality(cluster) {
  const path =
    process.env.BENCH_TRACKER ?? (process.env.JIRA_SPECS && join(process.env.JIRA_SPECS, '../tickets/hadoop'));
  if (!path) return console.log('Similar tickets are not measured: BENCH_TRACKER names no export.');
  const { tickets, groups } = readTracker(path);
  let now = tickets.at(-1).created;
  return withRig(cluster, { env: { AUTO_ONCALL_HISTORY_DAYS: '36500' }, clock: () => now }, async ({ context }) => {
    const [queries, others, seen] = [[], [], new Set()];
    for (const next of tickets) {
      now += 1000;
      await rememberTickets(context, 'SUP', [next]);
      const group = groups.get(next.id);
      const shown = (await lookUp(context, probeOf(next), DEFAULT_THRESHOLD)).slice(0, 3);
      if (!group) others.push(shown.length > 0);
      if (group && [...group].some((id) => seen.has(id))) {
        const rank = (await lookUp(context, probeOf(next), 0)).findIndex((hit) => group.has(hit.id)) + 1 || Infinity;
        queries.push({ rank, isShown: shown.some((hit) => group.has(hit.id)) });
      }
      seen.add(next.id);
    }
    const share = (list, test) => list.filter(test).length / list.length;
    const recall = (k) => share(queries, ({ rank }) => rank <= k);
    report('Recall at 5', recall(5), {
      atLeast: 0.85,
      note: `${queries.length} queries; ${recall(1).toFixed(2)} at 1, ${recall(3).toFixed(2)} at 3`,
    });
    report(
      'Known duplicates shown the right ticket',
      share(queries, ({ isShown }) => isShown),
      { atLeast: 0.45, digits: 3, note: `threshold ${DEFAULT_THRESHOLD}` },
    );
    report('Tickets with no known duplicate shown one', share(others, Boolean), {
      atMost: 0.15,
      digits: 3,
      note: `of ${others.length}`,
    });
  });
}

export function lookup(cluster) {
  const SIZE = 100_000;
  return withRig(cluster, {}, async ({ context, query }) => {
    const nextText = ticketTexts(4);
    const start = Date.now() - 170 * DAY;
    const next = (id) => ticket(id, start + id * 140_000, nextText());
    for (let id = 0; id < SIZE; id += 100)
      await rememberTickets(
        context,
        'SUP',
        Array.from({ length: 100 }, (_, i) => next(id + i)),
      );
    const times = [];
    for (let id = SIZE; id < SIZE + 500; id++)
      times.push(await timed(() => lookUp(context, probeOf(next(id)), DEFAULT_THRESHOLD)));
    const [{ mb }] = await query(
      "select (pg_total_relation_size('auto_oncall_history') + pg_total_relation_size('auto_oncall_history_terms')) >> 20 as mb",
    );
    report('A lookup among 100,000 tickets, p95, ms', percentile(times, 0.95), {
      atMost: 50,
      digits: 1,
      note: `median ${median(times).toFixed(1)} ms; ${mb} MB on disk`,
    });
  });
}
