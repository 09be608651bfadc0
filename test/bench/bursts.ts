// Both sides of bursts: how many are false, and how soon true ones are seen.
import { digestOf } from '../../lib/history/digest.js';
import { MemoryPast } from '../../lib/history/memory-past.js';
import { DEFAULT_THRESHOLD } from '../../lib/history/threshold.js';
import { DAY, HOUR, MINUTE } from '../../lib/support/clock.js';
import { readTicket } from '../../lib/ticket/read.js';
import { arrivalTimes, INCIDENT } from '../support/desk.js';
import { seededRandom } from '../support/random.js';
import { realTickets } from '../support/real-tickets.js';
import { ticket } from './replay.js';
import { median, report } from './rig.js';

const MONTHS = 6;
const INCIDENTS = 20;
const START = Date.parse('2026-01-05T00:00Z');
const WARM_UP = 28 * DAY;

const digests = new WeakMap();
function digest(text) {
  if (!digests.has(text)) digests.set(text, digestOf(ticket(0, 0, text), readTicket(ticket(0, 0, text)), []));
  return digests.get(text);
}

/** Each arrival, oldest first, with the burst that it was in when it came. */
async function detect(arrivals) {
  const past = new MemoryPast({ historyDays: 180, threshold: DEFAULT_THRESHOLD });
  const placed = [];
  for (const [index, { created, text, reporter, ...rest }] of arrivals
    .toSorted((a, b) => a.created - b.created)
    .entries()) {
    const id = String(index);
    past.project('SUP').add({ id, key: id, created, digest: { ...digest(text), ...(reporter && { reporter }) } });
    placed.push({ ...rest, created, burst: await past.burstOf({ id, projectKey: 'SUP' }) });
  }
  return placed;
}

const countBursts = (placed) => new Set(placed.flatMap(({ burst }) => burst?.first.id ?? [])).size;

/** The real desk's texts and reporters, drawn at random, so that any burst is a false one. */
function simulatedDesk(texts, perDay, days, seed) {
  const random = seededRandom(seed);
  return arrivalTimes(START, days, perDay, random).map((created) => ({
    created,
    text: texts[Math.floor(random() * texts.length)],
  }));
}

async function plantedIncidents(texts, perDay) {
  for (const [size, minutes] of [
    [6, 30],
    [15, 42],
    [40, 30],
  ]) {
    const random = seededRandom(size);
    // One every three days, at any hour.
    const planted = Array.from({ length: INCIDENTS }, (_, day) => {
      const start = START + WARM_UP + 3 * day * DAY + random() * 23 * HOUR;
      const first = Math.floor(random() * INCIDENT.length);
      return Array.from({ length: size }, (_, n) => ({
        ...{ incident: day, n: n + 1, reporter: 1 + n, created: start + (n * minutes * MINUTE) / (size - 1) },
        text: INCIDENT[(first + n) % INCIDENT.length],
      }));
    });
    const placed = await detect([...simulatedDesk(texts, perDay, 28 + INCIDENTS * 3, 7), ...planted.flat()]);
    const seenAt = planted.map(
      (_, day) => placed.find(({ incident, burst }) => incident === day && burst)?.n ?? Infinity,
    );
    const seen = seenAt.filter(Number.isFinite);
    report(`  ${size} tickets in ${minutes} minutes: share seen`, seen.length / seenAt.length, {
      note: seen.length > 0 ? `at ticket ${median(seen)} in the median, ${Math.max(...seen)} at the latest` : '',
    });
  }
}

export async function bursts() {
  const texts = realTickets('it-desk');
  if (!texts) return console.log('Bursts are not measured: REAL_TICKETS is not set.');

  let [found, tickets] = [0, 0];
  for (const name of ['hdfs', 'activemq', 'zookeeper']) {
    const rows = realTickets(name);
    found += countBursts(await detect(rows.map((text) => ({ text, created: Date.parse(text.created) }))));
    tickets += rows.length;
  }
  report('Bursts per 1,000 tickets of the three trackers', (1000 * found) / tickets, {
    atMost: 1,
    note: `${found} in ${tickets}`,
  });

  const placed = await detect(simulatedDesk(texts, 400, 28 + 30 * MONTHS, 1));
  const afterWarmUp = placed.filter(({ created }) => created > START + WARM_UP);
  report('False bursts a month at 400 tickets a day', countBursts(afterWarmUp) / MONTHS, {
    atMost: 1,
    note: `over ${MONTHS} months; ${countBursts(placed) - countBursts(afterWarmUp)} in the four weeks before, from no past`,
  });

  const quiet = (await detect(simulatedDesk(texts, 40, 28 + 30 * MONTHS, 1))).filter(
    ({ created }) => created > START + WARM_UP,
  );
  report('False bursts a month at 40 tickets a day', countBursts(quiet) / MONTHS);

  for (const perDay of [40, 400]) {
    console.log(`Incidents planted among ${perDay} tickets a day`);
    await plantedIncidents(texts, perDay);
  }
}
