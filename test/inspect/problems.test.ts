// The problems that keep coming back.
import assert from 'node:assert/strict';
import { preview } from '../../lib/analysis/on-demand.js';
import { findProblems } from '../../lib/inspect/recurring/problems.js';
import { parsePolicy } from '../../lib/policy/parse.js';
import { readInlineTicket } from '../../lib/ticket/inline.js';
import { addResolved, loadPast } from '../support/past.js';
import { onPostgres, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const FIX = 'Updated the dock firmware: "WD19" was old.';
const DOCK = ['Monitors go black', 'Monitors flicker at my desk', 'Screens turn dark', 'Monitors lose the picture'];

/** SUP-1 to SUP-4 are one problem in other words, and SUP-5 to SUP-7 another, which has an article. */
async function deskWith(policy = 'sources: { name: Articles, kind: knowledge-base, spaces: KB }') {
  const w = await createWorld({ policy });
  w.site.articles = [{ title: 'VPN drops at home', body: '<p>If the VPN drops at home, update the VPN client.</p>' }];
  for (const [index, summary] of DOCK.entries())
    addResolved(w, [80, 20, 9, 5][index], { summary, team: 'Desktop' }, FIX);
  for (const days of [30, 20, 10]) addResolved(w, days, { summary: 'VPN drops at home', team: 'Network' });
  for (const summary of ['Order a chair', 'Payslip is missing', 'Job a_1 failed', 'Job b_2 failed', 'Job c_3 failed'])
    addResolved(w, 7, { summary, team: 'Other' }, 'Done, closing this ticket.');
  await loadPast(w);
  return w;
}

test('each has its figures, fix, team and article, and a scenario that works when it is pasted', async () => {
  const w = await deskWith();
  const { problems } = await findProblems(w.context, 90);
  const [{ title, scenario, fix, ...dock }, vpn] = problems;
  assert.deepEqual(dock, {
    ...{ project: 'SUP', count: 4, trend: { earlier: 1, later: 3 }, issueKeys: ['SUP-4', 'SUP-3', 'SUP-2', 'SUP-1'] },
    ...{ hours: { total: 4, median: 1 }, team: 'Desktop', article: null },
  });
  assert.deepEqual([DOCK.includes(title), fix.text, problems.length], [true, FIX, 2]);
  assert.deepEqual([vpn.fix, vpn.article.title], [undefined, 'VPN drops at home']);

  const policy = parsePolicy(`scenarios:\n${scenario}\n${vpn.scenario}`, 'the pasted policy');
  const { steps, escalate } = preview(policy, readInlineTicket({ summary: 'My monitors are off' })).analysis;
  assert.deepEqual([steps, escalate], [[FIX], 'Desktop']);
  assert.equal((await findProblems(w.context, 15)).problems.length, 0);
});

test('no words come from tickets that Jira no longer shows to all, or that may not be quoted', async () => {
  const hidden = await deskWith();
  for (const issue of hidden.site.issues.filter(({ team }) => team === 'Desktop')) issue.securityLevel = 'HR';
  const unquoted = await deskWith('scenarios: { name: general, quote: false }');
  for (const { context } of [hidden, unquoted])
    assert.doesNotMatch(JSON.stringify(await findProblems(context, 90)), /monitors|screens|firmware/i);
});

onPostgres('the command prints them', async () => {
  const w = await deskWith();
  assert.match(
    (await w.cli('problems')).stdout,
    /^2 problems made up 7 of the 12 tickets.*Usual fix.*No article covers it.*2\. VPN drops at home/s,
  );
  assert.equal(JSON.parse((await w.cli('problems', '--days', '60', '--json')).stdout).problems[0].issueKeys.length, 3);
});

test("a scenario takes no words from the group's unquoted or newly restricted tickets", async () => {
  for (const hide of [{ labels: ['hr'] }, { securityLevel: 'HR' }]) {
    const w = await createWorld({ policy: 'scenarios: { name: hr, match: { label: hr }, quote: false }' });
    const titles = [...Array(4).fill('Payroll portal locked'), ...Array(2).fill('Kowalski dismissal')];
    const issues = titles.map((summary) => addResolved(w, 9, { summary, description: 'payroll portal locked' }, FIX));
    await loadPast(w);
    for (const issue of issues.slice(4)) Object.assign(issue, hide);
    const [{ count, scenario }] = (await findProblems(w.context, 90)).problems;
    assert.deepEqual([count, /payroll/.test(scenario), /kowalski/i.test(scenario)], [6, true, false]);
  }
});

test('a period that is longer than the history makes no trend', async () => {
  const w = await createWorld();
  for (let days = 5; days < 100; days += 10) addResolved(w, days, { summary: 'VPN drops at home' });
  await loadPast(w);
  assert.deepEqual((await findProblems(w.context, 365)).problems[0].trend, { earlier: 5, later: 5 });
});

test.run();
