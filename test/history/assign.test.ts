// The policy's `routing.assign`.

import assert from 'node:assert/strict';
import { explain } from '../../lib/inspect/explain/explain.js';
import { editFor } from '../../lib/jira/team-field.js';
import { strikeLine } from '../../lib/jobs/correct.js';
import { setMode } from '../../lib/jobs/mode.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { MINUTE } from '../../lib/support/clock.js';
import { addResolvedTickets, TOPICS } from '../support/desk.js';
import { AGENT, loadPast } from '../support/past.js';
import { onBoth, onPostgres, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const VPN = { summary: 'VPN drops every few minutes' };
const EDITS = /^PUT \/issue\/\d+$/;

async function routedWorld({ count = 45, filed, ...options } = {}) {
  const w = await createWorld({
    policy: 'routing: { assign: true }',
    env: { AUTO_ONCALL_START_AT: new Date(Date.now() - 60 * MINUTE).toISOString() },
    ...options,
  });
  addResolvedTickets(w, count, filed);
  await loadPast(w);
  return w;
}

onBoth("the team is set once, and never over a person's choice", async (deployment) => {
  const w = await routedWorld({ deployment });
  const [empty, chosen, cleared, late] = [{}, { team: 'Finance' }, { team: 'Network' }, {}].map((more) =>
    w.ticket({ ...VPN, ...more }),
  );
  w.site.edit(cleared, { team: undefined });
  await w.poll();
  await w.run(late);
  w.site.edit(late, { team: 'Desktop' });
  await w.drain();
  assert.deepEqual(
    [empty, chosen, cleared, late].map(({ team }) => team),
    ['Network', 'Finance', undefined, 'Desktop'],
  );
  assert.match(
    (await explain(w.context, empty.key)).actions.join(),
    /The team "Network", for \d+ of the \d+ most similar tickets, was set/,
  );

  empty.team = undefined;
  empty.changes = [];
  await retryTicket(w.context, empty.key);
  await w.drain();
  assert.deepEqual([empty.team, w.count(EDITS)], [undefined, 1]);
});

test('nothing is set in shadow, without the key, on a short record, or on a poor one', async () => {
  const teams = Object.keys(TOPICS);
  let count = 0;
  const oneInFourWrong = (team) => ({ team: ++count % 4 === 0 ? teams[(teams.indexOf(team) + 1) % 3] : team });
  for (const options of [{ isShadow: true }, { policy: 'routing: team' }, { count: 18 }, { filed: oneInFourWrong }]) {
    const w = await routedWorld(options);
    if (options.isShadow) await setMode(w.context.db, 'shadow');
    const issue = w.ticket(VPN);
    await w.cycle();
    assert.match((await explain(w.context, issue.key)).note, /Usually goes to Network/);
    assert.equal(w.count(EDITS), 0);
  }
});

test('a team that the worker set has no vote, unless a person worked on the ticket', async () => {
  const w = await routedWorld();
  const [closedByRule, resolved] = [w.ticket(VPN), w.ticket(VPN)];
  await w.cycle();
  w.now += MINUTE;
  w.site.edit(closedByRule, { resolution: 'Done' });
  w.site.edit(resolved, { resolution: 'Done', assignee: AGENT });
  await loadPast(w);
  const stored = await w.rows(
    `select terms_json -> 'teams' ->> 'team' as team from auto_oncall_history where issue_id = any ($1) order by issue_id`,
    [[closedByRule.id, resolved.id]],
  );
  assert.deepEqual([closedByRule.team, ...stored.map(({ team }) => team)], ['Network', null, 'Network']);
});

test('each kind of field is set in the form that Jira takes', () => {
  for (const [id, shown, sent] of [
    ['customfield_1', { id: 'a-uuid', name: 'Ops', title: 'Ops' }, 'a-uuid'],
    ['customfield_1', { id: 7, name: 'Ops' }, '7'],
    ['customfield_1', { id: '7', value: 'Ops' }, { id: '7' }],
    ['customfield_1', [{ name: 'Ops', groupId: 'g' }, { name: 'Other' }], [{ name: 'Ops' }]],
    ['customfield_1', 'Ops', 'Ops'],
    ['components', [{ id: '7', name: 'Ops' }], [{ id: '7' }]],
  ])
    assert.deepEqual(editFor('Ops', { [id]: shown }, [id]), { [id]: sent });
  assert.equal(editFor('Ops', { components: [{ id: '7', name: 'Renamed' }] }, ['components']), undefined);
});

onPostgres('doctor checks that the account may set it', async () => {
  const w = await createWorld({ policy: 'routing: { assign: true }' });
  w.site.projects.get('SUP').permissions.delete('EDIT_ISSUES');
  assert.match((await w.cli('doctor')).stdout, /may not set the team \(EDIT_ISSUES\)/);
});

test('a team that a lead has struck is not set', async () => {
  const w = await routedWorld();
  const issue = w.ticket(VPN);
  await w.poll();
  await w.run(issue);
  await strikeLine(w.context, issue.id, 'team');
  await w.drain();
  assert.equal(issue.team, undefined);
});

test.run();
