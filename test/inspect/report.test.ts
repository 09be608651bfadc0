import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { dryRunWrite } from '../../lib/analysis/on-demand.js';
import { saveMark } from '../../lib/feedback/store.js';
import { syncProject } from '../../lib/history/sync.js';
import { report } from '../../lib/inspect/report/report.js';
import { setMode } from '../../lib/jobs/mode.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { addSampleTickets } from '../../lib/simulator/tickets.js';
import { DAY, HOUR, MINUTE } from '../../lib/support/clock.js';
import { AGENT, addResolved, loadPast } from '../support/past.js';
import { onBoth, onPostgres, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const POLICY = `
qa: { match: { label: question } }
scenarios:
  - { name: printing, match: { text: [printer, paper] }, steps: [Look at the tray.] }
  - { name: network, match: { text: VPN }, steps: [Check the client.] }`;

/** Two notes are wrong by one rule, one is helpful, and one is unmarked and in shadow. */
async function markedWorld(options) {
  const w = await createWorld({ policy: POLICY, ...options });
  const issues = ['A paper for the board', 'Review my paper', 'The printer jams'].map((summary) =>
    w.ticket({ summary }),
  );
  w.ticket({ summary: 'How?', labels: ['question', 'oncall-wrong'] });
  await w.cycle();
  await setMode(w.context.db, 'shadow');
  w.ticket({ summary: 'The VPN drops' });
  await w.cycle();
  w.site.edit(issues[0], { labels: ['oncall-helpful', 'Oncall-Wrong'] });
  await saveMark(w.context.db, issues[1].id, 'wrong');
  await saveMark(w.context.db, issues[2].id, 'helpful');
  w.site.edit(issues[2], { labels: ['oncall-wrong'] });
  await loadPast(w);
  return { w, issues };
}

onBoth(
  'the report counts each note once, by its mark or else its label, and names the worst rule',
  async (deployment) => {
    const { w, issues } = await markedWorld({ deployment });
    assert.match(w.noteText(issues[0]), /add the label oncall-helpful, oncall-useless or oncall-wrong\.$/);
    await retryTicket(w.context, 'SUP-1');
    await w.drain();
    const { tickets, notes, shadowNotes, helpful, wrong, scenarios, worstRules, timeToNote } = await report(
      w.context,
      30,
    );
    assert.deepEqual([tickets, notes, shadowNotes, helpful, wrong], [5, 4, 1, 1, 2]);
    assert.deepEqual(scenarios, [
      { scenario: 'printing', notes: 3, helpful: 1, useless: 0, wrong: 2 },
      { scenario: 'network', notes: 1, helpful: 0, useless: 0, wrong: 0 },
    ]);
    assert.deepEqual(worstRules, [
      {
        scenario: 'printing',
        rule: 'rule 1: text "paper"',
        notes: 2,
        helpful: 0,
        useless: 0,
        wrong: 2,
        wrongKeys: ['SUP-1', 'SUP-2'],
      },
    ]);
    assert.ok(timeToNote.medianSeconds >= 599 && timeToNote.p95Seconds < 700);

    w.site.edit(issues[0], { labels: ['oncall-useless'] });
    await loadPast(w);
    const relabelled = await report(w.context, 30);
    assert.deepEqual([relabelled.wrong, relabelled.useless], [1, 1]);
    w.site.edit(issues[0], { labels: [] });
    await loadPast(w);
    assert.equal((await report(w.context, 30)).useless, 0);
    w.now += DAY - 9 * MINUTE;
    assert.equal((await report(w.context, 1)).tickets, 0);
  },
);

test('the report asks Jira nothing', async () => {
  const { w } = await markedWorld();
  const before = w.requests.length;
  assert.deepEqual([(await report(w.context, 30)).wrong, w.requests.length], [2, before]);
});

const DOCK = { summary: 'Both monitors go black at the docking station' };
const DOCK_FIX = 'Updated the dock firmware and unplugged its power supply for 30 seconds.';

/** Four tickets get the same note. Staff then use its fix, cite it, do something else, and write nothing. */
async function resolvedWorld() {
  const w = await createWorld({ policy: POLICY });
  addResolved(w, 9, DOCK, DOCK_FIX);
  await loadPast(w);
  const issues = [1, 2, 3, 4].map((n) => w.ticket({ ...DOCK, created: w.now - n * 10 * HOUR }));
  await w.cycle();
  w.now += MINUTE;
  const endings = ['The dock firmware was old, so I updated it.', 'Same as SUP-1.', 'Replaced a broken HDMI cable.'];
  for (const [index, issue] of issues.entries()) {
    if (endings[index]) w.site.addComment(issue, { author: AGENT, body: endings[index] });
    w.site.edit(issue, { resolution: 'Fixed', resolved: w.now, assignee: AGENT });
  }
  await loadPast(w);
  return { w, issues };
}

onPostgres('hindsight needs no marks, and a backtest gives the same figures, also for another policy', async () => {
  const { w } = await resolvedWorld();
  const { hindsight } = await report(w.context, 5);
  const { resolved, told, helped, weeks, lines } = hindsight;
  assert.deepEqual([resolved, told, helped, lines[0]], [4, 3, 2, { line: 'fix', shown: 4, right: 2, cited: 1 }]);
  assert.ok(weeks.every(({ week }) => new Date(week).getUTCDay() === 1));
  assert.match(
    (await w.cli('report')).stdout,
    /^Tickets created.*\n\nThe note showed .* on 2 of 4 resolved tickets.*\n\n +Week of/,
  );

  const past = JSON.parse((await w.cli('backtest', '--days', '5', '--json')).stdout).hindsight;
  assert.deepEqual([past.weeks, past.lines[0]], [weeks, lines[0]]);
  writeFileSync(`${w.folder}/other.yaml`, `${POLICY}\nignore: { summary: monitors }`);
  assert.match(
    (await w.cli('backtest', '--days', '5', '--compare', 'other.yaml')).stdout,
    /In hindsight it is .*fewer lines are borne out.*Tickets helped +2 of 4 \(50%\) +–/s,
  );
});

test("a wrong quote is blamed, and not the scenario's word", async () => {
  const w = await createWorld({ policy: POLICY });
  const summary = 'The printer leaves a black stripe';
  addResolved(w, 9, { summary }, 'Replaced the drum.');
  await loadPast(w);
  const issue = w.ticket({ summary });
  await w.cycle();
  await saveMark(w.context.db, issue.id, 'wrong');
  const { worstLines, worstRules } = await report(w.context, 1);
  assert.deepEqual([worstLines, worstRules], [[{ line: 'fix', target: 'SUP-1', wrong: 1, wrongKeys: ['SUP-2'] }], []]);
});

test('a note that was only written by hand counts too', async () => {
  const w = await createWorld();
  await dryRunWrite(w.context, w.ticket({ labels: ['oncall-helpful'] }).key);
  await loadPast(w);
  const { tickets, notes, helpful } = await report(w.context, 30);
  assert.deepEqual([tickets, notes, helpful], [1, 1, 1]);
});

test('a suggestion is judged by the team that resolved the ticket, also after a note that no longer makes it', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_PROJECTS: 'API' } });
  const [right, , , wrong] = addSampleTickets(w.site);
  const sync = async () => {
    for await (const _ of syncProject(w.context, 'API'));
  };
  await sync();
  await w.cycle();
  w.now += MINUTE;
  w.site.edit(right, { team: 'Identity' });
  await retryTicket(w.context, right.key);
  await w.drain();
  w.site.edit(right, { resolution: 'Fixed' });
  w.site.edit(wrong, { resolution: 'Fixed', team: 'Network' });
  await sync();
  assert.deepEqual((await report(w.context, 1)).team, { suggested: 7, resolved: 2, right: 1 });
});

onPostgres('report prints it, and backtest shows what the wrong ones would get from an edited policy', async () => {
  const { w } = await markedWorld();
  assert.match(
    (await w.cli('report')).stdout,
    /Notes +4 .*Wrong +2 .*printing +3 +1 +0 +2.*2 of 2 wrong +printing, rule 1/s,
  );
  assert.equal(JSON.parse((await w.cli('report', '--json', '--days', '7')).stdout).helpful, 1);
  assert.equal((await w.cli('report', '--days', 'week')).code, 2);

  writeFileSync(w.env.AUTO_ONCALL_POLICY, POLICY.replace(', paper', ''));
  assert.match(
    (await w.cli('backtest')).stdout,
    /3 tickets whose note was marked wrong.*SUP-4 +How\? +qa\n +SUP-2 +Review my paper +general\n +SUP-1 .* general.*SUP-2 "Review my paper"\n +│/s,
  );
});

test.run();
