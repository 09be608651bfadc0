// How well similar tickets are found, and how fast.
import { rememberTickets } from '../../lib/history/remember.js';
import { findPool } from '../../lib/history/search/pool.js';
import { choose } from '../../lib/history/similar.js';
import { DAY } from '../../lib/support/clock.js';
import { readingOf } from '../../lib/ticket/read.js';
import { realTickets } from '../support/real-tickets.js';
import { timed } from './large.js';
import { replayed, share, ticket } from './replay.js';
import { median, percentile, report, withRig } from './rig.js';
import { ticketTexts } from './texts.js';

const TRACKERS = ['hdfs', 'activemq', 'zookeeper'];

/** Each ticket that is a duplicate, or is linked to none, is looked up among those before it. */
async function measure(name, days) {
  const rows = realTickets(name);
  const byKey = new Map(rows.map((row) => [row.id, row]));
  const tickets = rows.map(({ id, summary, description, created, resolved, reporter }, index) =>
    ticket(index, Date.parse(created), {
      ...{ key: id, summary, description, reporter },
      resolvedAt: resolved && Date.parse(resolved),
    }),
  );
  const originals = ({ key }) => byKey.get(key).duplicate_of;
  const isRight = (trial) => (past) => originals(trial.ticket).includes(past.key);

  const started = performance.now();
  const shown = await replayed(tickets, { days, isJudged: (one) => originals(one) || !byKey.get(one.key).linked });
  const seconds = (performance.now() - started) / 1000;
  const ranked = await replayed(tickets, { days, isJudged: originals, policy: 'similar: { threshold: 0.01 }' });
  const bestFive = ({ findings }) => findings.similar.toSorted((a, b) => b.score - a.score).slice(0, 5);
  return {
    seconds,
    tickets: tickets.length,
    right: shown.filter((trial) => originals(trial.ticket)).map((trial) => trial.findings.similar.some(isRight(trial))),
    noise: shown.filter((trial) => !originals(trial.ticket)).map(({ findings }) => findings.similar.length > 0),
    recall: ranked.map((trial) => bestFive(trial).some(isRight(trial))),
  };
}

export async function quality() {
  if (!process.env.REAL_TICKETS) return console.log('Similar tickets are not measured: REAL_TICKETS is not set.');
  const results = [];
  for (const name of TRACKERS) results.push(await measure(name, 36_500));
  const pooled = (measure, title, target) => {
    const all = results.flatMap((result) => result[measure]);
    const each = results.map((result, index) => `${TRACKERS[index]} ${share(result[measure]).toFixed(3)}`);
    report(title, share(all), { ...target, digits: 3, note: `of ${all.length}; ${each.join(', ')}` });
  };
  pooled('right', 'Duplicates shown the right ticket as sure', { atLeast: 0.34 });
  pooled('noise', 'Tickets with no known duplicate shown one as sure', { atMost: 0.1 });
  pooled('recall', 'Recall at 5', { atLeast: 0.75 });
  const total = (name) => results.reduce((sum, result) => sum + result[name], 0);
  report('A backtest of 10,000 of these tickets, s', (10_000 * total('seconds')) / total('tickets'), {
    atMost: 60,
    digits: 0,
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
        Array.from({ length: 100 }, (_, i) => readingOf(next(id + i))),
      );
    const times = [];
    for (let id = SIZE; id < SIZE + 500; id++) {
      const reading = readingOf(next(id));
      times.push(
        await timed(async () => choose(context, reading, await findPool(context, reading), { isPolled: true })),
      );
    }
    const [{ mb }] = await query(
      "select (pg_total_relation_size('auto_oncall_history') + pg_total_relation_size('auto_oncall_history_terms')) >> 20 as mb",
    );
    report('A lookup among 100,000 tickets, p95, ms', percentile(times, 0.95), {
      atMost: 100,
      digits: 1,
      note: `median ${median(times).toFixed(1)} ms; ${mb} MB on disk`,
    });
  });
}
