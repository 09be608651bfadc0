import assert from 'node:assert/strict';
import { diagnose } from '../../lib/inspect/doctor/diagnose.js';
import { MINUTE } from '../../lib/support/clock.js';
import { startService } from '../support/service.js';
import { afterwards, onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const ADA = { id: '712020:ada', name: 'Ada L', email: 'ada@example.com' };
const BO = { id: '712020:bo', name: 'Bo M', email: 'bo@example.com' };

const entry = ({ id, name, email }, level) => ({
  escalation_level: level,
  schedule: null,
  user: { id, summary: name, name, email },
});
const pagerDuty = (first) => [
  200,
  { oncalls: [entry(first, 1), entry(first, 1), entry({ id: 'x', name: 'The boss' }, 2)], more: false, total: null },
];
const operations = ({ id }) => [
  200,
  { onCallParticipants: [{ id: 't', type: 'team', onCallParticipants: [{ id, type: 'user' }] }, { type: 'noone' }] },
];

async function desk(kind, { more = '', ...options } = {}) {
  const service = await startService((kind === 'jsm' ? operations : pagerDuty)(ADA));
  afterwards(service.close);
  const policy = `
schedules: { rota: { kind: ${kind}, id: P1, url: '${service.url}/v1'${kind === 'jsm' ? '' : ", token: '$" + "{PD}'"} } }
scenarios: { name: auth, match: { text: 401 }, escalate: { team: Identity, schedule: rota } }
${more}`;
  const w = await createWorld({ policy, env: { PD: 'pd-s3cr3t' }, ...options });
  w.site.users = [ADA, BO];
  const analyzed = async (details) => {
    const issue = w.ticket(details);
    await w.cycle();
    return issue;
  };
  return { w, service, analyzed };
}

for (const kind of ['pagerduty', 'jsm']) {
  test(`the note names who is on call by ${kind}, as text, and the answer is kept for a minute`, async () => {
    const { w, service, analyzed } = await desk(kind);
    const issue = await analyzed();
    assert.match(w.noteText(issue), /Escalate to: Identity\nOn call: Ada L\n/);
    assert.doesNotMatch(JSON.stringify(issue.comments), /mention|ada@/);
    const [{ url, headers }] = service.calls;
    if (kind === 'jsm')
      assert.deepEqual(
        [url, headers.authorization],
        ['/v1/schedules/P1/on-calls?flat=false', await w.context.jira.authorization()],
      );
    else
      assert.deepEqual(
        [decodeURI(url).split('&limit')[0], headers.authorization],
        ['/v1/oncalls?schedule_ids[]=P1&include[]=users', 'Token token=pd-s3cr3t'],
      );

    service.usual = (kind === 'jsm' ? operations : pagerDuty)(BO);
    assert.match(w.noteText(await analyzed()), /On call: Ada L/);
    w.now += MINUTE + 1;
    assert.match(w.noteText(await analyzed()), /On call: Bo M/);
    assert.equal(service.calls.length, 2);
  });
}

test('if the schedule cannot be read, the note goes without the name, and `doctor` says why', async () => {
  const { w, service, analyzed } = await desk('pagerduty');
  for (const failure of [[401, ''], [404, { error: { message: 'Not Found', code: 2100 } }], [200, '<html>'], 'drop']) {
    service.usual = failure;
    w.now += MINUTE;
    assert.match(w.noteText(await analyzed()), /Escalate to: Identity\nMatched/);
  }
  const checks = [];
  for await (const { level, topic, message } of diagnose(w.context, w.env.AUTO_ONCALL_POLICY))
    checks.push(`${level} ${topic}: ${message}`);
  assert.match(checks.join('\n'), /fault schedule rota: .*did not answer/);
  assert.doesNotMatch(JSON.stringify([checks, w.logs]), /s3cr3t/);
});

onBoth(
  'the L1 gate follows the rota, also where emails are hidden, and waits while that cannot be read',
  async (deployment) => {
    const { w, service, analyzed } = await desk('pagerduty', {
      deployment,
      more: 'l1: { schedule: rota, people: cy }',
    });
    const hidden = (user) => ({ assignee: { ...user, email: undefined } });
    assert.equal(await w.outcome(await analyzed(hidden(ADA))), 'succeeded');
    assert.equal(await w.outcome(await analyzed(hidden(BO))), 'skipped not_l1');

    service.usual = [503, ''];
    w.now += MINUTE + 1;
    const waiting = await analyzed(hidden(BO));
    assert.equal(await w.outcome(await analyzed({ assignee: { id: 'cy', name: 'Cy' } })), 'succeeded');
    assert.equal(await w.outcome(waiting), 'waiting schedule_unavailable');
    service.usual = pagerDuty(BO);
    w.now += MINUTE;
    await w.drain();
    assert.equal(await w.outcome(waiting), 'succeeded');
  },
);

test("a site that is not on atlassian.net is not sent to Atlassian's host", async () => {
  const w = await createWorld({ policy: 'schedules: { rota: { kind: jsm, id: x } }\nl1: { schedule: rota }' });
  const issue = w.ticket({ assignee: ADA });
  await w.cycle();
  assert.match((await w.job(issue)).detail, /give the schedule a url/);
});

test('a team whose people are not listed, or some other JSON, is not taken for nobody', async () => {
  const { w, service, analyzed } = await desk('jsm', { more: 'l1: { schedule: rota }' });
  for (const [body, outcome] of [
    [{ onCallParticipants: [{ id: 't', type: 'team' }] }, 'waiting schedule_unavailable'],
    [{ message: 'hello' }, 'waiting schedule_unavailable'],
    [{ onCallParticipants: [] }, 'skipped not_l1'],
  ]) {
    service.usual = [200, body];
    w.now += MINUTE;
    assert.equal(await w.outcome(await analyzed({ assignee: ADA })), outcome);
  }
});

test('a JSM rota that holds a team is asked for its people', async () => {
  const { w, service, analyzed } = await desk('jsm', { more: 'l1: { schedule: rota }' });
  service.answers.push([
    200,
    {
      onCallParticipants: [
        { id: 't', type: 'team' },
        { id: BO.id, type: 'user' },
      ],
    },
  ]);
  service.usual = [200, { onCallUsers: [ADA.id, BO.id] }];
  const issue = await analyzed({ assignee: ADA });
  assert.match(w.noteText(issue), /On call: Bo M, Ada L\n/);
  assert.match(service.calls[1].url, /flat=true$/);
});

test.run();
