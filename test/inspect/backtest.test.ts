import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dryRun } from '../../lib/analysis/on-demand.js';
import { readFromJira } from '../../lib/backtest/from-jira.js';
import { replay } from '../../lib/backtest/replay.js';
import { backtest } from '../../lib/backtest/report.js';
import { syncProject } from '../../lib/history/sync.js';
import { parsePolicy } from '../../lib/policy/parse.js';
import { DAY, HOUR, MINUTE } from '../../lib/support/clock.js';
import { addResolvedTickets, TOPICS } from '../support/desk.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const ADA = { id: 'ada', name: 'Ada' };
const source = (w, days) => readFromJira(w.context, days, () => {});
const run = async (w, days, options) => backtest(w.context, await source(w, days), options);

onBoth('it counts decisions and scenarios, names unused rules, shows notes, and writes nothing', async (deployment) => {
  const policy =
    'qa: { match: [{ label: question }, { label: never }] }\nscenarios: [{ name: auth, match: { text: 401 } }, { name: disk, match: { text: [disk, ssd] } }]\ncoverage: [auth, disk]';
  const w = await createWorld({ deployment, policy, empty: true, realTime: true });
  const daysAgo = (days, details) => w.ticket({ created: w.now - days * DAY, ...details });
  daysAgo(8, { summary: 'Nothing alike' });
  daysAgo(6, { summary: 'Orders return 401 after rotation', resolution: 'Fixed' });
  daysAgo(5, { summary: 'Orders return 401 after key rotation' });
  daysAgo(4, { labels: ['question'], summary: 'Why?' });
  daysAgo(3, { summary: 'Hello' });

  const { samples, tickets, decisions, scenarios, withSimilar, unusedRules } = await run(w, 7);
  assert.deepEqual(
    { tickets, decisions, scenarios, withSimilar, unusedRules },
    {
      tickets: 4,
      decisions: { enqueued: 2, qa: 1, not_covered: 1 },
      scenarios: { auth: 2, general: 1 },
      withSimilar: 1,
      unusedRules: ['qa, rule 2: label never', 'disk, rule 1: text disk, ssd'],
    },
  );
  assert.match(samples[0].note, /Similar, resolved: SUP-2/);
  assert.match(
    (await w.cli('backtest', '--days', '7')).stdout,
    /^4 tickets.*enqueued +2 +50%.*similar ticket.* 1 +50%.*never fired.*│ Similar/s,
  );
  const writes = w.requests.filter((request) => !/^GET|search|jql/.test(request));
  assert.deepEqual([writes, await w.rows("select from pg_tables where tablename ~ 'oncall'")], [[], []]);
});

test("with `extends`, it names only the file's own unused rules", async () => {
  const policy = `extends: builtin
ignore: { label: spam }
scenarios:
  - { name: outage, escalate: Platform }
  - { name: billing, match: [{ text: dunning }, { text: voucher }] }`;
  const w = await createWorld({ policy });
  for (const summary of ['VPN drops', 'Dunning letter']) w.ticket({ summary, created: w.now - DAY });
  const { scenarios, unusedRules } = await run(w, 7);
  assert.deepEqual(scenarios, { network: 1, billing: 1 });
  assert.deepEqual(unusedRules, ['ignore, rule 1: label spam', 'billing, rule 2: text voucher']);
});

test("its notes are the worker's, with tickets from before its period and outside the extra JQL", async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_JQL: 'labels = "new"' } });
  const old = addResolvedTickets(w, 120, (team) => ({ team, assignee: ADA }));
  w.site.addComment(old[5], { author: ADA, body: 'The cause was a loose cable. Replaced it.' });
  w.ticket({ summary: 'Bicycle rack is full', created: w.now - 200 * DAY });
  const recent = [
    ...Object.values(TOPICS).flat(),
    'Bicycle rack is full',
    ...Array(3).fill('Checkout page is down'),
  ].map((summary, index) =>
    w.ticket({
      summary,
      labels: ['new'],
      created: w.now - HOUR + index * (index < 10 ? 0 : MINUTE) - (index < 10 ? (10 - index) * HOUR : 0),
      reporter: { id: `r${index}`, name: 'R' },
    }),
  );
  for await (const _ of syncProject(w.context, 'SUP'));

  const notes = [];
  for await (const { note } of replay(w.context, await source(w, 1))) notes.push(await note());
  const workers = [];
  for (const { key } of recent) workers.push((await dryRun(w.context, key)).text);
  assert.deepEqual(notes, workers);
  for (const line of ['Staff wrote', 'Usually goes to', 'still open', 'Burst', 'Nothing to add'])
    assert.ok(notes.join().includes(line), line);
});

test('a ticket is judged by what was known when it came in', async () => {
  const w = await createWorld();
  const details = { summary: 'VPN drops at home', resolution: 'Fixed', assignee: ADA };
  const first = w.ticket({ ...details, created: w.now - 3 * DAY, resolved: w.now - DAY });
  w.site.addComment(first, { author: ADA, body: 'Replaced the router.' });
  const second = w.ticket({ ...details, created: w.now - 2 * DAY, resolved: w.now });
  w.site.addComment(second, { author: second.reporter, body: 'It says ECONNRESET.', created: second.created + MINUTE });
  w.site.addComment(second, { author: second.reporter, body: 'Now ETIMEDOUT.', created: second.created + HOUR });
  const { withFix, samples } = await run(w, 7, { notes: 1 });
  assert.equal(withFix, 0);
  assert.match(samples[0].note, /^Same reporter, still open: SUP-1 .*Facts: ECONNRESET\n/s);
});

test("it reports the team's record, lists tickets, and compares two policies", async () => {
  const policy = 'scenarios:\n  - name: vpn\n    match: { text: vpn }\n';
  const w = await createWorld({ policy, realTime: true });
  const all = addResolvedTickets(w, 200);
  const recent = all.filter(({ created }) => created > w.now - 10 * DAY);
  recent.at(-1).team = 'Somebody else';
  recent.at(-2).securityLevel = 'Legal';
  const known = recent.length - 1;
  assert.deepEqual((await run(w, 10)).team, { field: 'team', tickets: known, suggested: known, right: known - 1 });

  const listed = (await w.cli('backtest', '--days', '10', '--list', 'VPN')).stdout;
  assert.deepEqual(
    listed.match(/SUP-\d+/g),
    recent.filter(({ summary }) => /VPN/.test(summary)).map(({ key }) => key),
  );
  assert.match((await w.cli('backtest', '--days', '10', '--list', 'enqueued')).stdout, /\(restricted\)/);
  const unknown = await w.cli('backtest', '--list', 'vnp');
  assert.deepEqual([unknown.code, /"vnp" is no scenario.*vpn, general, enqueued/.test(unknown.stderr)], [2, true]);

  const { changes, scenarios } = await run(w, 10, {
    other: parsePolicy(`${policy}  - { name: other, match: { text: [printer, invoice] } }`, 'with another'),
  });
  assert.ok(changes.length === scenarios.general && changes.every(({ from }) => from === 'general'));
  const reworded = await run(w, 10, { other: parsePolicy(`${policy}    steps: Look\n`, 'with a step') });
  assert.deepEqual(
    reworded.changes.map(({ to }) => to),
    Array(scenarios.vpn).fill('another note'),
  );
  writeFileSync(join(w.folder, 'next.yaml'), `${policy}coverage: general`);
  assert.match(
    (await w.cli('backtest', '--days', '10', '--compare', 'next.yaml')).stdout,
    new RegExp(`^With next.yaml, ${scenarios.vpn} of \\d+ tickets would change.\\n +SUP-\\d+ +VPN.* vpn → not_covered`),
  );
});

test("where only earlier tickets have a team, it reports the team's record on those", async () => {
  const w = await createWorld({ realTime: true });
  for (const issue of addResolvedTickets(w, 150))
    Object.assign(issue, { created: issue.created - 7 * DAY, resolved: issue.resolved - 7 * DAY });
  w.ticket({ summary: 'Printer jams' });
  assert.match(
    (await w.cli('backtest', '--days', '7')).stdout,
    /A team is suggested for 9\d% of the 150 earlier tickets whose team is set, and is right for 100%/,
  );
});

test.run();
