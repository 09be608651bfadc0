import assert from 'node:assert/strict';
import { calibrate } from '../../lib/history/calibration/calibrate.js';
import { FLOORS } from '../../lib/history/calibration/tiers.js';
import { DEFAULT_THRESHOLD } from '../../lib/history/threshold.js';
import { addResolvedTickets } from '../support/desk.js';
import { loadPast } from '../support/past.js';
import { test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

/** Trials whose chances are spread evenly from 0 to 1. */
function tiersOf(count, isBorneOut) {
  const chances = Array.from({ length: count }, (_, index) => index / count);
  const { sure, related } = calibrate(
    chances.map((chance) => ({ trial: { chance, score: chance, isBorneOut: isBorneOut(chance), votes: {} } })),
    [],
  );
  return { sure, related };
}
const DEFAULTS = { sure: { chance: FLOORS.sure, score: DEFAULT_THRESHOLD }, related: FLOORS.related };

test('a small desk, and one whose past bears the tiers out, keep the defaults', () => {
  assert.deepEqual(
    tiersOf(299, () => false),
    DEFAULTS,
  );
  assert.deepEqual(
    tiersOf(1000, () => true),
    DEFAULTS,
  );
});

test('a desk whose past bears out only the best matches raises both tiers', () => {
  const { sure, related } = tiersOf(1000, (chance) => chance >= 0.9);
  assert.ok(sure.chance > 0.75 && sure.chance < 0.9 && sure.score > 0.7, JSON.stringify(sure));
  assert.ok(related > 0.4 && related < 0.45, `${related}`);
  assert.equal(tiersOf(1000, () => false).sure.chance, Infinity);
});

test('a load tries each resolved ticket once, and an edited one again', async () => {
  const w = await createWorld();
  const [first] = addResolvedTickets(w, 120);
  w.ticket();
  await loadPast(w);
  const untried = async () =>
    (await w.rows('select issue_key from auto_oncall_history where trial_json is null')).length;
  assert.equal(await untried(), 1);

  await w.rows(
    `update auto_oncall_history set trial_json = '{"chance": 0, "votes": {}, "old": true}' where is_resolved`,
  );
  w.now += 1000;
  w.site.edit(first, { summary: 'Reworded' });
  await loadPast(w);
  const renewed = await w.rows(
    `select issue_key from auto_oncall_history where is_resolved and trial_json -> 'old' is null`,
  );
  assert.deepEqual([renewed, await untried()], [[{ issue_key: first.key }], 1]);
});

test('even a few trials silence a vote that they show to be wrong', () => {
  const vote = { team: 'Network', share: 0.6 };
  const tried = ['Desk', 'Apps', 'Desk', 'Apps', 'Desk', 'Apps'].map((team) => ({
    teams: { team },
    trial: { chance: 0, score: 0, votes: { team: vote } },
  }));
  assert.equal(calibrate(tried, ['team']).routing.trusts(vote), false);
});

test.run();
