import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { dryRun } from '../../lib/analysis/on-demand.js';
import { syncProject } from '../../lib/history/sync.js';
import { addResolvedTickets, TOPICS } from '../support/desk.js';
import { addResolved } from '../support/past.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

async function analyze(w, details = {}) {
  for await (const _ of syncProject(w.context, 'SUP'));
  return dryRun(w.context, w.ticket({ summary: 'The VPN drops again', ...details }).key);
}
const teamFor = async (w, details) => (await analyze(w, details)).analysis.suggestedTeam;

onBoth(
  'the team that took the most similar tickets is suggested, with the evidence, and nothing is assigned',
  async (deployment) => {
    const w = await createWorld({ deployment });
    addResolvedTickets(w, 40);
    assert.equal(await teamFor(w), 'Network');
    assert.equal(await teamFor(w, { summary: 'Where can I park my bicycle?' }), undefined);
    assert.equal(await teamFor(w, { team: 'Network' }), undefined);

    const issue = w.ticket({ summary: 'Printer jams', team: 'Network' });
    await w.cycle();
    assert.match(w.noteText(issue), /Usually goes to Desktop: (\d+) of the \1 most similar tickets\./);
    assert.deepEqual(
      w.requests.filter((request) => !/^GET|search|jql|comment$/.test(request)),
      [],
    );
  },
);

const silentDesks = {
  'teams take tickets at random': (_, pick) => ({ team: pick(Object.keys(TOPICS)) }),
  'one team takes two tickets in three, of any kind': (_, pick) => ({ team: pick(['Desk', 'Desk', 'Apps']) }),
  'one team takes everything': () => ({ team: 'Desk' }),
  'the field is empty': () => ({}),
  'the field is seldom set': (team, pick) => ({ team: pick([team, ...Array(7).fill(undefined)]) }),
  'no ticket is resolved': (team) => ({ team, resolution: undefined }),
};
for (const [when, filed] of Object.entries(silentDesks)) {
  test(`no team is suggested where ${when}`, async () => {
    const w = await createWorld();
    addResolvedTickets(w, 300, filed);
    for (const summary of Object.values(TOPICS).flat()) assert.equal(await teamFor(w, { summary }), undefined, summary);
  });
}

test('the Team field comes before the component, unless it is unused', async () => {
  for (const [filed, expected] of [
    [(team) => ({ team, components: [`${team} stuff`] }), 'Network'],
    [(team) => ({ components: [`${team} stuff`] }), 'Network stuff'],
  ]) {
    const w = await createWorld();
    addResolvedTickets(w, 40, filed);
    assert.equal(await teamFor(w), expected);
  }
});

test("`routing` names another field, by name or id, and the history follows the policy's edits", async () => {
  const w = await createWorld({ policy: 'routing: { field: off }' });
  addResolvedTickets(w, 40, (team) => ({
    team,
    components: [`${team} stuff`],
    rawFields: { customfield_10051: { value: `${team} group` } },
  }));
  assert.equal(await teamFor(w), undefined);
  for (const [field, expected] of [
    ['Component', 'Network stuff'],
    ['customfield_10051', 'Network group'],
    ['team', 'Network'],
  ]) {
    writeFileSync(w.env.AUTO_ONCALL_POLICY, `routing: { field: ${field} }`);
    w.context.policy = w.context.policyFile.current();
    assert.equal(await teamFor(w), expected);
  }
});

test('a field that staff fill in afterwards does not flatter the trials', async () => {
  const w = await createWorld();
  addResolvedTickets(w, 200, (_, pick) => {
    const team = pick(Object.keys(TOPICS));
    return { team, answer: `${team} ${team}ish ${team}like` };
  });
  for (const summary of Object.values(TOPICS).flat()) assert.equal(await teamFor(w, { summary }), undefined);
});

test('one ticket that shares one word suggests no team', async () => {
  const w = await createWorld();
  const past = {
    Network: ['VPN drops', 'Wifi slow upstairs', 'VPN will not connect', 'No wifi in canteen', 'VPN certificate error'],
    Desktop: [
      'Printer jams',
      'Laptop will not boot',
      'Printer offline',
      'Laptop screen cracked',
      'Printer prints stripes',
    ],
    Apps: ['SAP posting error', 'CRM report empty', 'SAP login fails', 'SAP is slow', 'CRM duplicate contacts'],
  };
  for (const [team, summaries] of Object.entries(past))
    for (const summary of summaries) addResolved(w, 40, { summary, team }, 'Done.');
  assert.equal(await teamFor(w, { summary: 'Lift is slow', description: '' }), undefined);
  assert.equal(await teamFor(w, { summary: 'SAP slow today', description: '' }), 'Apps');
});

test.run();
