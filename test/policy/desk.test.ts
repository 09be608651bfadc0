// A policy that describes a desk: who asks, flags, empty notes, and edits while it runs.
import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { dryRun } from '../../lib/analysis/on-demand.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { onBoth, onPostgres, test, until } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const FLAGS = `
flags:
  - name: VIP
    match: [{ organization: wayne enterprises }, { reporter: '*@Wayne.example' }]
    say: Tell the account manager.
  - name: Production
    match: { project: sup, field: { Environment: [Production, 'prod-*'], customfield_10001: Payments } }
  - name: Elsewhere
    match: { project: HR }`;

onBoth('every flag that matches is said first, by project, reporter, organization or field', async (deployment) => {
  const w = await createWorld({ deployment, policy: FLAGS });
  const analyze = (details) => dryRun(w.context, w.ticket(details).key);
  const reporter = (email) => ({ reporter: { id: 'r', name: 'R', email, isCustomer: true } });
  const choice = (value) => ({ team: 'Payments', rawFields: { customfield_10051: value } });
  const cases = [
    [{ organizations: ['Acme', 'Wayne Enterprises'] }, ['VIP']],
    [{ organizations: ['Wayne Enterprises Fan Club'] }, []],
    [reporter('bruce@wayne.example'), ['VIP']],
    [reporter('bruce@wayne.example.org'), []],
    [reporter('bruce@waynexexample'), []],
    [choice({ value: 'Production' }), ['Production']],
    [choice([{ value: 'Test' }, { value: 'prod-eu' }]), ['Production']],
    [choice({ value: 'Production', child: { value: 'EU' } }), ['Production']],
    [choice({ value: 'Pre-Production' }), []],
    [{ team: 'Payments', environment: 'production' }, ['Production']],
    [{ environment: 'Production' }, []],
  ];
  for (const [details, expected] of cases) {
    assert.deepEqual(
      (await analyze(details)).analysis.flags.map(({ name }) => name),
      expected,
      JSON.stringify(details),
    );
  }
  const both = await analyze({ ...reporter('bruce@wayne.example'), ...choice({ value: 'Production' }) });
  assert.match(both.text, /^VIP: Tell the account manager\.\nFlag: Production\n/);
  assert.doesNotMatch(JSON.stringify(both), /bruce/);
});

test('a preview takes a project, a reporter and organizations, and an analyser is told none of them', async () => {
  const w = await createWorld({ policy: FLAGS });
  const call = await w.serve();
  for (const [ticket, name] of [
    [{ reporter: 'a@wayne.example' }, 'VIP'],
    [{ Organization: 'Wayne Enterprises' }, 'VIP'],
    [{ project: 'hr' }, 'Elsewhere'],
  ])
    assert.equal((await call({ ticket: { summary: 'Hello', ...ticket } })).body.analysis.flags[0].name, name);

  let told = '';
  w.context.analyzer = ({ ticket }) => {
    told = JSON.stringify(ticket);
    return {};
  };
  await dryRun(w.context, w.ticket({ organizations: ['Acme'], reporter: { id: 'pat', name: 'Pat' } }).key);
  assert.match(told, /Calls return 401/);
  assert.doesNotMatch(told, /Acme|pat/i);
});

test('`whenEmpty: skip` writes no empty note, but empties one that is there', async () => {
  const w = await createWorld({ policy: 'whenEmpty: skip\nflags: { name: VIP, match: { label: vip } }' });
  const empty = w.ticket({ summary: 'A dark theme, please', environment: 'Web' });
  w.site.attach(empty, 'sketch.png', '');
  const flagged = w.ticket({ summary: 'Parking permit', labels: ['vip'] });
  await w.cycle();
  assert.deepEqual([await w.outcome(empty), w.notes(empty)], ['skipped nothing_to_say', []]);
  assert.match(w.noteText(flagged), /VIP/);

  w.site.edit(flagged, { labels: [] });
  await retryTicket(w.context, flagged.key);
  await w.drain();
  assert.match(w.noteText(flagged), /^Nothing to add/);
});

const saying = (say) => `flags: { name: Note, match: { project: SUP }, say: ${say} }`;

test('the next job and request use an edited policy, and a broken, empty or missing file changes nothing', async () => {
  const w = await createWorld({ policy: saying('first') });
  const file = w.env.AUTO_ONCALL_POLICY;
  const call = await w.serve();
  const nextNote = async () => {
    const issue = w.ticket();
    await w.cycle();
    return w.noteText(issue);
  };
  assert.match(await nextNote(), /^Note: first/);
  writeFileSync(file, saying('again'));
  assert.match((await call({ ticket: { summary: 'x', project: 'SUP' } })).body.text, /^Note: again/);

  for (const edit of [() => writeFileSync(file, 'flags: [oops'), () => writeFileSync(file, ''), () => rmSync(file)]) {
    edit();
    assert.match(await nextNote(), /^Note: again/);
  }
  assert.equal(w.logged(/earlier policy stays in use/).length, 3);
  writeFileSync(file, saying('mended'));
  assert.match(await nextNote(), /^Note: mended/);
});

onPostgres("`status` shows a worker's broken policy from any machine, until it is mended", async () => {
  const w = await createWorld({
    policy: saying('first'),
    realTime: true,
    env: { AUTO_ONCALL_WORKER_TIMEOUT_SECONDS: '3' },
  });
  const status = async (env) => (await w.spawn(['status'], env).exited).stdout;
  const elsewhere = { AUTO_ONCALL_POLICY: undefined };
  const worker = await w.start();
  writeFileSync(w.env.AUTO_ONCALL_POLICY, '\nflagz: []');
  assert.match(await status(), /keep their earlier policy.*line 2: unknown key "flagz"/);
  await until(async () => /flagz/.test(await status(elsewhere)));
  writeFileSync(w.env.AUTO_ONCALL_POLICY, saying('mended'));
  await until(async () => /Nothing needs a person/.test(await status(elsewhere)));
  assert.equal(worker.code, undefined);
});

test.run();
