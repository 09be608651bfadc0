import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { diagnose } from '../../lib/inspect/doctor/diagnose.js';
import { explain } from '../../lib/inspect/explain/explain.js';
import { readStatus } from '../../lib/inspect/status/status.js';
import { setMode } from '../../lib/jobs/mode.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { parsePolicy } from '../../lib/policy/parse.js';
import { HOUR } from '../../lib/support/clock.js';
import { answer } from '../support/faults.js';
import { startService } from '../support/service.js';
import { afterwards, onBoth, rejection, test } from '../support/suite.js';
import { createWorld, tasks } from '../support/world.js';

const SECRET_PATH = '/hook/T0KEN-s3cr3t';
const LABEL = /^PUT \/issue\/\d+$/;
const variable = (name) => `'$\{${name}}'`;

async function desk({ kind = 'slack', usual, more = '', ...options } = {}) {
  const service = await startService(usual);
  afterwards(service.close);
  const token = ['pagerduty', 'lark', 'webhook'].includes(kind) ? `, token: ${variable('KEY')}` : '';
  const policy = `
flags:
  - { name: VIP, match: { label: vip }, say: Tell the account manager., notify: OnCall, labels: [gold] }
  - { name: Big, match: { label: vip }, notify: oncall }
bursts: { notify: oncall, labels: burst }
channels: { oncall: { kind: ${kind}, url: ${variable('HOOK')}${token} } }
${more}`;
  const w = await createWorld({ policy, env: { HOOK: service.url + SECRET_PATH, KEY: 'r0uting-key' }, ...options });
  const vip = (details) => w.ticket({ summary: 'Export is broken', labels: ['vip'], ...details });
  const actions = async (issue) => (await explain(w.context, issue.key)).actions.join('\n');
  return { w, service, vip, actions };
}

const SERVICES = {
  slack: [[200, 'ok'], ({ json }) => json.text],
  teams: [[202], ({ json }) => json.attachments[0].content.body.map(({ text }) => text).join('\n')],
  lark: [[200, { code: 0, msg: 'success' }], ({ json }) => json.content.text],
  pagerduty: [[202, { status: 'success' }], ({ json }) => json.payload.summary],
  webhook: [[204], ({ json }) => json.text],
};

for (const [kind, [usual, textOf]] of Object.entries(SERVICES)) {
  test(`${kind} gets one message for a flagged ticket, however often it reruns, and the ticket's words are inert`, async () => {
    const { w, service, vip } = await desk({ kind, usual });
    const issue = vip({
      summary: '<!channel> @here <at user_id="all"></at> [x](https://evil.example) password=Xk9#mQ2vLp',
    });
    await w.cycle();
    await retryTicket(w.context, issue.key);
    await w.drain();

    const [call, ...others] = service.calls;
    assert.deepEqual([call.url, others], [SECRET_PATH, []]);
    assert.match(textOf(call), /^SUP-1: VIP and Big\. Tell the account manager\.\s".*channel.*masked/);
    assert.doesNotMatch(call.sent, /<!|<at|@here|\]\(|evil\.example|Xk9/);
    assert.ok(call.sent.includes(`${w.env.JIRA_BASE_URL}/browse/SUP-1`));
    const { json, headers } = call;
    if (kind === 'pagerduty')
      assert.deepEqual(
        [json.routing_key, json.event_action, json.dedup_key],
        ['r0uting-key', 'trigger', 'auto-oncall:ticket:SUP-1'],
      );
    if (kind === 'lark')
      assert.equal(json.sign, createHmac('sha256', `${json.timestamp}\nr0uting-key`).digest('base64'));
    if (kind === 'webhook') assert.equal(headers.authorization, 'Bearer r0uting-key');
  });
}

test('a burst gets one message and a label on each of its tickets', async () => {
  const { w, service } = await desk();
  const issues = [];
  for (const id of 'abcde') {
    issues.push(w.ticket({ summary: 'Checkout returns 502', reporter: { id, name: id } }));
    await w.cycle();
  }
  assert.equal(service.calls.length, 1);
  assert.match(
    service.calls[0].json.text,
    /^Burst: 3 similar tickets from 3 reporters .* First: SUP-1\n"Checkout returns 502"/,
  );
  assert.deepEqual(
    issues.map(({ labels }) => labels),
    Array(5).fill(['burst']),
  );
});

test("a restricted ticket's words are left out, and so are those of one that Jira cannot show", async () => {
  const { w, service, vip } = await desk();
  vip({ securityLevel: 'Legal' });
  await w.cycle();
  vip();
  await w.poll();
  w.fault(/GET \/issue/, answer(503), Infinity);
  await w.drain();
  assert.deepEqual(
    service.calls.map(({ json }) => [json.text.slice(0, 5), json.text.includes('Export')]),
    [
      ['SUP-1', false],
      ['SUP-2', false],
    ],
  );
});

test('a message is retried through an outage, and its address reaches no log, table or page', async () => {
  const { w, service, vip, actions } = await desk();
  service.answers.push([429, 'rate_limited', { 'retry-after': '30' }], [503, `No upstream for ${SECRET_PATH}`], 'drop');
  const issue = vip();
  await w.cycle();
  assert.deepEqual(
    await w.rows(
      "select run_at > now() + '25 s' as later from auto_oncall_queue.jobs where task_identifier = 'notify'",
    ),
    [{ later: true }],
  );
  assert.match(await actions(issue), /waiting to be sent: it answered 429 \(rate_limited\)/);
  for (let i = 0; i < 4; i++) await w.drain();
  assert.deepEqual([service.calls.length, await w.outcome(issue)], [4, 'succeeded']);
  assert.match(await actions(issue), /The message to "oncall", for VIP and Big, was sent\./);
  const tables = await w.rows(
    "select schemaname, tablename from pg_tables where schemaname in ('public', 'auto_oncall_queue')",
  );
  const stored = await Promise.all(
    tables.map((table) => w.rows(`select * from ${table.schemaname}.${table.tablename}`)),
  );
  assert.doesNotMatch(JSON.stringify([stored, w.logs, w.context.settings]), new RegExp(`s3cr3t|${service.url}`));
});

test('a refusal is final and shows in `status`, and a stale message is dropped with a warning', async () => {
  const cases = [
    ['slack', [404, 'no_service'], 0, /it answered 404 \(no_service\)/],
    ['lark', [200, { code: 19021, msg: 'sign match fail' }], 0, /the code 19021/],
    ['pagerduty', [400, { status: 'invalid event', errors: ['Invalid routing key'] }], 0, /it answered 400/],
    ['teams', [302, '', { location: '/elsewhere' }], 0, /it answered 302/],
    ['lark', [200, { code: 11232 }], 4 * HOUR, /stale.*11232/],
  ];
  for (const [kind, usual, wait, expected] of cases) {
    const { w, service, vip } = await desk({ kind, usual });
    vip();
    await w.cycle();
    w.now += wait;
    await w.drain();
    await w.drain();
    assert.deepEqual([service.calls.length, w.logged(/Dropped the message/).length], [1, 1]);
    assert.match((await readStatus(w.context)).attention.find(({ kind }) => kind === 'notify').problem, expected);
  }
});

test('`status` lists the tickets of a refusing channel newest first', async () => {
  const { w, vip } = await desk({ usual: [404, 'no_service'] });
  for (const _ of [1, 2, 3]) {
    vip();
    await w.cycle();
    await w.drain();
  }
  const { issueKeys } = (await readStatus(w.context)).attention.find(({ kind }) => kind === 'notify');
  assert.deepEqual(issueKeys, ['SUP-3', 'SUP-2', 'SUP-1']);
});

test('once the channel is mended, `retry` sends what it refused', async () => {
  const { w, service, vip } = await desk();
  service.answers.push([404, 'no_service']);
  const issue = vip();
  await w.cycle();
  await retryTicket(w.context, issue.key);
  await w.drain();
  assert.deepEqual(
    service.calls.map(({ status }) => status),
    [404, 200],
  );
});

test('a password that only a file shows to be one is masked in the title', async () => {
  const { w, service, vip } = await desk();
  w.site.attach(vip({ summary: 'Login with bluefalcon fails' }), 'app.log', 'password=bluefalcon');
  await w.cycle();
  assert.match(service.calls[0].json.text, /"Login with \(masked\) fails"/);
});

test('two workers with the same action send it once', async () => {
  const { w, service, vip } = await desk();
  vip();
  await w.poll();
  const { id } = await w.row("select id from auto_oncall_actions where kind = 'message'");
  await Promise.all([1, 2].map(() => tasks.notify({ actionId: String(id) }, w.context)));
  await w.drain();
  assert.equal(service.calls.length, 1);
});

onBoth('a label is added once, beside the others, and not again after a person removes it', async (deployment) => {
  const { w, vip } = await desk({ deployment });
  const issue = vip();
  w.fault(LABEL, answer(503));
  await w.cycle();
  await w.drain();
  assert.deepEqual(issue.labels, ['vip', 'gold']);
  w.site.edit(issue, { labels: ['vip'] });
  await retryTicket(w.context, issue.key);
  await w.drain();
  assert.deepEqual(issue.labels, ['vip']);
});

test('a refused label fails no note, and `doctor` names the permission and posts nothing', async () => {
  const { w, service, vip, actions } = await desk();
  w.site.projects.get('SUP').permissions.delete('EDIT_ISSUES');
  const checks = [];
  for await (const { level, topic, message } of diagnose(w.context, w.env.AUTO_ONCALL_POLICY))
    checks.push(`${level} ${topic}: ${message}`);
  assert.match(checks.join('\n'), /fault project SUP: .*EDIT_ISSUES.*ok channel oncall/s);
  assert.deepEqual([service.calls, checks.join().includes('s3cr3t')], [[], false]);

  const issue = vip();
  await w.cycle();
  assert.equal(await w.outcome(issue), 'succeeded');
  assert.match(await actions(issue), /The label "gold", for VIP, was not added: Jira answered 400/);
});

test('in shadow and while paused nothing is sent or added, and `explain` says what would have been', async () => {
  const { w, service, vip, actions } = await desk();
  await setMode(w.context.db, 'shadow');
  const shadowed = vip();
  await w.cycle();
  assert.match(
    (await w.cli('explain', shadowed.key)).stdout,
    /"gold", for VIP, would have been added.*"oncall", for VIP and Big, would have been sent/s,
  );

  await setMode(w.context.db, 'paused');
  const held = vip({ summary: 'Another thing' });
  await w.cycle();
  assert.deepEqual([service.calls, w.count(LABEL)], [[], 0]);
  assert.match(await actions(held), /is waiting to be sent/);

  await setMode(w.context.db, 'live');
  await w.drain();
  assert.deepEqual(
    [service.calls.map(({ json }) => json.text.slice(0, 5)), held.labels, shadowed.labels],
    [['SUP-2'], ['vip', 'gold'], ['vip']],
  );
});

test('a ticket that the L1 gate stops tells nobody', async () => {
  const { w, service, vip } = await desk({ more: 'l1: { people: ada, unassigned: skip }' });
  vip();
  vip({ assignee: { id: 'ada', name: 'Ada' } });
  await w.cycle();
  assert.deepEqual(
    service.calls.map(({ json }) => json.text.slice(0, 5)),
    ['SUP-2'],
  );
});

test('a mistake in a channel is named, and its secret is not', async () => {
  const mistakes = [
    ['bursts: { notify: ops }', /notify "ops" is not among the channels \(none\)/],
    ['channels: { a: { kind: irc, url: x } }', /kind must be slack or teams/],
    ['channels: { a: { kind: slack } }', /"a" needs a url/],
    ['channels: { a: { kind: slack, url:https://x.example/s3cr3t } }', /^(?!.*s3cr3t).*unknown key \(not repeated/s],
    ['channels: { a: { kind: pagerduty } }', /routing key/],
    ['channels: { a: { kind: slack, link: x } }', /unknown key "link"; the keys here are kind, url, token/],
    ['bursts: { labels: two words }', /labels must have no space/],
    ['l1: { schedule: rota }', /"rota" is not among the schedules/],
    ['l1: { unassigned: skip }', /needs people or a schedule/],
  ];
  for (const [text, expected] of mistakes) assert.throws(() => parsePolicy(text, 'policy.yaml'), expected, text);
  const policy = `channels: { a: { kind: slack, url: ${variable('HOOK')} } }`;
  assert.match((await rejection(createWorld({ policy }))).message, /Fix "a" in .*HOOK is not set/);
  assert.match(
    (await rejection(createWorld({ policy, env: { HOOK: 'hooks.example/s3cr3t' } }))).message,
    /url is not an http or https address\.$/,
  );
});

test.run();
