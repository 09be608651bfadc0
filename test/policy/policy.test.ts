import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { parse as parseYaml } from 'yaml';
import { loadPolicy } from '../../lib/app/policy.js';
import { coverageGate, l1Gate, qaGate } from '../../lib/policy/gates.js';
import { subjectOf } from '../../lib/policy/match.js';
import { parsePolicy } from '../../lib/policy/parse.js';
import { readInlineTicket } from '../../lib/ticket/inline.js';
import { readTicket } from '../../lib/ticket/read.js';
import { codeBlock } from '../support/docs.js';
import { tempFolder, test } from '../support/suite.js';

const parse = (text) => parsePolicy(text, 'policy.yaml', loadPolicy);
const subject = (ticket) =>
  subjectOf(
    readTicket(readInlineTicket(typeof ticket === 'string' ? { summary: ticket } : { summary: '-', ...ticket })),
  );
const scenarioOf = (policy, ticket) => coverageGate(policy, subject(ticket)).scenario;
const matches = (match, ticket) => scenarioOf(parse(`scenarios: [{ name: hit, match: ${match} }]`), ticket) === 'hit';

test('text matches whole words and phrases, in any case, and Chinese anywhere', () => {
  for (const summary of ['a 401.', '返回401错误', 'HTTP ４０１', 'INVALID\n  Token', '接口鉴权失败了']) {
    assert.ok(matches('{ text: [401, invalid token, 鉴权失败] }', summary), summary);
  }
  for (const summary of ['order 14012', 'invalid tokens', 'token invalid', '鉴权成功']) {
    assert.ok(!matches('{ text: [401, invalid token, 鉴权失败] }', summary), summary);
  }
});

test('a star lets a word begin or go on, and is only a star elsewhere', () => {
  const match = "{ text: ['drucker*', '*passwort', '2*3', '** alarm'] }";
  for (const summary of ['Druckerproblem', 'Startpasswort', '2*3', '** ALARM'])
    assert.ok(matches(match, summary), summary);
  for (const summary of ['Farbdrucker', 'Passwortliste', '23', 'alarm']) assert.ok(!matches(match, summary), summary);
});

test('values stay as they were typed', () => {
  assert.ok(matches('{ text: 007 }', 'code 007'));
  assert.ok(!matches('{ text: 1.10 }', 'version 1.1'));
  assert.ok(matches('{ text: "c++" }', 'the C++ SDK'));
});

test('any entry, every key in it, any value in its list', () => {
  const match = '[{ text: 401, component: [API, SDK] }, { label: auth }]';
  assert.ok(matches(match, { summary: '401', components: ['sdk'] }));
  assert.ok(matches(match, { labels: ['AUTH'] }));
  assert.ok(!matches(match, { summary: '401', components: ['Web'] }));
  assert.ok(
    matches('{ issueType: bug, requestType: Help, priority: high }', {
      issueType: 'Bug',
      requestType: 'help',
      priority: 'High',
    }),
  );
});

test('the text includes the description and the portal answers', () => {
  assert.ok(matches('{ pattern: "E\\\\d{4}" }', { description: 'got e1234' }));
  assert.ok(matches('{ text: production }', { fields: { Environment: 'Production' } }));
});

test('a pattern that would hang a backtracking engine does not', () => {
  assert.ok(!matches('{ pattern: "(a+)+$" }', `${'a'.repeat(20_000)}!`));
});

test('the first scenario wins, no match is general, and coverage chooses among them', () => {
  const policy = parse(
    'scenarios: [{ name: A, match: { text: x } }, { name: b, match: { text: [x, y] } }]\ncoverage: a',
  );
  assert.deepEqual(coverageGate(policy, subject('x y')), {
    decision: 'enqueued',
    scenario: 'A',
    reason: 'A, by rule 1: text "x"',
  });
  assert.equal(coverageGate(policy, subject('y')).decision, 'not_covered');
  assert.equal(scenarioOf(policy, 'z'), 'general');
  assert.equal(coverageGate(policy, subject('z')).decision, 'not_covered');
  assert.equal(coverageGate(parse('# nothing yet'), subject('z')).decision, 'enqueued');
});

test('the Q&A gate skips questions, or everything else', () => {
  const [skip, only] = ['skip', 'Only'].map((action) => parse(`qa: { action: ${action}, match: { label: question } }`));
  assert.match(qaGate(skip, subject({ labels: 'Question' })), /label "question"/);
  assert.equal(qaGate(skip, subject('x')), undefined);
  assert.equal(qaGate(only, subject({ labels: 'question' })), undefined);
  assert.match(qaGate(only, subject('x')), /only/);
});

test('the L1 gate knows people by id, name or email, and says when it cannot tell', () => {
  const gate = (l1, ...assignee) => l1Gate(parse(`l1: ${l1}`), { people: { assignee } })?.code;
  assert.equal(gate('{ people: Ada@example.com }', { accountId: '1', emailAddress: 'ada@example.com' }), undefined);
  assert.equal(gate('{ people: [ada, "712020:ab"] }', { accountId: '712020:ab' }), undefined);
  assert.equal(gate('{ people: ada }', { name: 'ADA' }), undefined);
  assert.equal(gate('{ people: ada }', { name: 'bo' }), 'not_l1');
  assert.equal(gate('{ people: ada@example.com }', { accountId: '1' }), 'l1_unknown');
  assert.equal(gate('{ people: ada }'), undefined);
  assert.equal(gate('{ people: ada, unassigned: skip }'), 'not_l1');
  assert.equal(gate('{ people: ada, field: customfield_1 }'), 'l1_unknown');
});

test('each mistake is named with its line', () => {
  const mistakes = [
    [
      'scenarios:\n  - name: a\n    match:\n      - txt: x',
      /line 4: unknown key "txt"; the keys here are text, pattern/,
    ],
    ['qa:\n  match: {label: x}\nscenario: []', /line 3: unknown key "scenario"/],
    ['scenarios:\n  - name: a\n    match:\n      pattern: "(?<=x"', /line 4: pattern is not an RE2/],
    ['scenarios:\n  - name: a', /line 2: scenarios needs a match/],
    ['scenarios:\n  - match: {text: x}', /line 2: name is missing/],
    ['scenarios:\n  - name: a\n    match:\n      text: x\n      label:', /line 5: label must/],
    [
      'scenarios:\n  - name: a\n    match: {text: x}\n    runbook: javascript:alert(1)',
      /line 4: runbook must be an http/,
    ],
    [
      'scenarios:\n  - name: a\n    match: {text: x}\n    steps:\n      - Check: the key',
      /line 5: steps must be text; put quotes/,
    ],
    ['scenarios: [{name: a, match: {text: x}}, {name: A, match: {text: y}}]', /"a" is used twice/],
    ['\ncoverage: [auth]', /line 2: coverage "auth" is no scenario/],
    ['similar: {threshold: 40}', /threshold must be 1 at most/],
    ['qa:\n\taction: skip', /line 2: Tabs/],
    ['just words', /must be made of the keys extends, disable, ignore, qa, flags, scenarios/],
    ['flags: [{ name: VIP, say: Call }]', /match is missing/],
    ['flags: [{ name: VIP, match: { field: Production } }]', /field must give values by field/],
    ['flags:\n  - name: VIP\n    match:\n      field:\n        Name:', /line 5: name must/],
    ['scenarios: [{ name: a, match: { text: x }, quote: never }]', /quote must be true or false/],
    ['whenEmpty: drop', /whenEmpty must be write or skip/],
    ['coverage: [*.py]', /put quotes/],
  ];
  for (const [text, expected] of mistakes) assert.throws(() => parse(text), expected, text);
});

test('a policy works as Windows saves it, and as people type it', () => {
  const text =
    'Scenarios:  \r\n  - Name: 鉴权\r\n    match:\r\n      - requesttype: " Get help "\r\n    steps:\r\ncoverage:\r\n';
  const file = join(tempFolder(), 'policy.yaml');
  const utf16 = Buffer.from(`\uFEFF${text}`, 'utf16le');
  for (const bytes of [
    text,
    `\uFEFF${text}`,
    text.replaceAll('\n', ''),
    text.replaceAll(' ', '\u00A0'),
    utf16,
    Buffer.from(utf16).swap16(),
  ]) {
    writeFileSync(file, bytes);
    assert.equal(scenarioOf(loadPolicy(file), { requestType: 'get help' }), '鉴权');
  }
  writeFileSync(file, Buffer.from([...Buffer.from('coverage: '), 0xbc, 0xf8, 0xc8, 0xa8]));
  assert.throws(() => loadPolicy(file), /Save the policy as UTF-8/);
});

test("the editors' schema takes what the loader takes, and refuses an unknown key", () => {
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(
    JSON.parse(readFileSync('assets/policy.schema.json', 'utf8')),
  );
  assert.ok(validate(parseYaml(readFileSync('assets/policy.yaml', 'utf8'))), JSON.stringify(validate.errors));
  assert.ok(
    validate(parseYaml('scenarios: { name: a, match: { text: 401 } }\ncoverage: a\nsimilar: { threshold: 0.5 }')),
  );
  assert.ok(!validate(parseYaml('scenarios: [{ name: a, match: [{ txt: x }] }]')));
});

test("the docs' example is a policy", () => {
  assert.equal(
    scenarioOf(parse(codeBlock('policy.md', 'scenarios:')), { summary: '401', components: 'API' }),
    'authentication',
  );
});

test('so is the example of channels and schedules', () => {
  const { scenarios } = parsePolicy(codeBlock('on-call.md', 'refresh:'), 'on-call.md', loadPolicy);
  const { escalate, needs } = scenarios.find(({ name }) => name === 'authentication');
  assert.deepEqual([escalate.schedule, needs.length > 0], ['identity', true]);
});

test.run();
