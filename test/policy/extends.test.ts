import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { parse as parseYaml } from 'yaml';
import { loadPolicy, PolicyFile } from '../../lib/app/policy.js';
import { examine } from '../../lib/note/examine.js';
import { coverageGate, ignoreGate, isUrgent, qaGate, triggersOf } from '../../lib/policy/gates.js';
import { subjectOf } from '../../lib/policy/match.js';
import { parsePolicy } from '../../lib/policy/parse.js';
import { readInlineTicket } from '../../lib/ticket/inline.js';
import { readTicket } from '../../lib/ticket/read.js';
import { codeBlock } from '../support/docs.js';
import { tempFolder, test } from '../support/suite.js';

const builtIn = loadPolicy();
const parse = (text) => parsePolicy(text, 'policy.yaml', () => builtIn);
const extended = (text) => parse(`extends: builtin\n${text}`);
const read = (ticket) => readTicket(readInlineTicket(typeof ticket === 'string' ? { summary: ticket } : ticket));
const subject = (ticket) => subjectOf(read(ticket));
const findings = (policy, ticket) => examine(policy, read(ticket));
const scenarioOf = (policy, ticket) => findings(policy, ticket).scenario;

const AUTO_REPLY = subject('Automatic reply: away');
const QUESTION = subject({ summary: 'Why?', labels: 'question' });

test('`extends` alone is the built-in policy, however it is typed, and a file without it stands alone', () => {
  for (const line of ['extends: builtin', 'Extends: BuiltIn', 'EXTENDS: " Built-in "']) {
    const policy = parse(line);
    for (const summary of ['VPN drops', 'API returns 401', 'help'])
      assert.deepEqual(findings(policy, summary), findings(builtIn, summary));
    assert.ok(ignoreGate(policy, AUTO_REPLY) && qaGate(policy, QUESTION));
  }
  const alone = parse('whenEmpty: skip');
  assert.deepEqual(
    [scenarioOf(alone, 'VPN drops'), ignoreGate(alone, AUTO_REPLY), qaGate(alone, QUESTION)],
    ['general', undefined, undefined],
  );
});

test("the file's scenarios and ignore rules come first, and the built-in ones still apply", () => {
  const policy = extended('ignore: { summary: away }\nscenarios: { name: remote, match: { summary: vpn } }');
  assert.deepEqual([scenarioOf(policy, 'VPN drops'), scenarioOf(policy, 'Wifi drops')], ['remote', 'network']);
  assert.match(ignoreGate(policy, AUTO_REPLY), /rule 1: summary "away"/);
  assert.ok(ignoreGate(policy, subject('Undeliverable: hello')));
});

test('an own scenario that matches in the body beats a built-in one that matches in the summary', () => {
  const policy = extended(
    'scenarios: [{ name: payroll, match: { text: payslip } }, { name: hr, match: { text: hr } }]',
  );
  const description = 'It happens when I open my payslip.';
  assert.equal(scenarioOf(policy, { summary: 'Login fails', description }), 'payroll');
  assert.equal(scenarioOf(policy, { summary: 'HR login fails', description }), 'hr');
});

test("a scenario with a match replaces the built-in one of its name, with all of that one's keys", () => {
  const policy = extended('scenarios: { name: NETWORK, match: { text: switch } }');
  const { scenario, steps } = findings(policy, 'The switch blinks');
  assert.deepEqual([scenario, steps, scenarioOf(policy, 'VPN drops')], ['NETWORK', [], 'general']);
});

test('a scenario without a match sets keys of the built-in one, which keeps its other keys and its place', () => {
  const policy = extended(`channels: { desk: { kind: slack, url: 'https://chat.example.com' } }
scenarios:
  - { name: Email, runbook: 'https://wiki.example.com/mail', escalate: Mail team, notify: Desk, urgent: yes }
  - { name: network, steps: Call us }
  - { name: general, needs: [] }`);
  assert.deepEqual(findings(policy, 'Outlook hangs'), {
    ...findings(builtIn, 'Outlook hangs'),
    runbook: 'https://wiki.example.com/mail',
    escalate: 'Mail team',
  });
  assert.deepEqual(triggersOf(policy, subject('Outlook hangs'))[0].notify, ['desk']);
  assert.ok(isUrgent(policy, subject('Outlook hangs')));
  assert.equal(scenarioOf(policy, 'Phishing email'), 'security');
  assert.deepEqual(findings(policy, 'VPN drops'), { ...findings(builtIn, 'VPN drops'), steps: ['Call us'] });
  assert.deepEqual([findings(policy, 'help').missing.length, findings(builtIn, 'help').missing.length], [0, 1]);
});

test("`disable` switches off built-in rules, and leaves the file's own", () => {
  const policy = extended('Disable: [Network, QA, ignore]\nignore: { label: spam }');
  assert.deepEqual([scenarioOf(policy, 'VPN drops'), scenarioOf(policy, 'Outlook hangs')], ['general', 'email']);
  assert.deepEqual([ignoreGate(policy, AUTO_REPLY), qaGate(policy, QUESTION)], [undefined, undefined]);
  assert.ok(ignoreGate(policy, subject({ summary: 'Buy', labels: 'spam' })));
});

test('`qa` with a match replaces the built-in one, and without one keeps its rules', () => {
  const own = extended('qa: { match: { label: faq } }');
  assert.ok(qaGate(own, subject({ summary: 'Why?', labels: 'faq' })) && !qaGate(own, QUESTION));
  const only = extended('qa: { action: only }');
  assert.ok(qaGate(only, subject('VPN drops')) && !qaGate(only, QUESTION));
});

test('flags come first, replace and are disabled by name, and any other section overrides', () => {
  const flags = (...names) => `flags: [${names.map((name) => `{ name: ${name}, match: { text: x } }`)}]`;
  const base = parse(`${flags('a', 'b', 'c')}\nwhenEmpty: skip\nrefresh: { days: 1 }`);
  const policy = parsePolicy(`extends: builtin\ndisable: A\n${flags('C')}\nrefresh: { days: 2 }`, '', () => base);
  assert.deepEqual(
    [findings(policy, 'x').flags.map(({ name }) => name), policy.whenEmpty, policy.refresh],
    [['C', 'b'], 'skip', { days: 2 }],
  );
});

test('`coverage` and a source may name built-in scenarios', () => {
  const policy = extended('coverage: Network\nsources: { name: KB, kind: knowledge-base, scenarios: Outage }');
  assert.deepEqual(
    ['VPN drops', 'Outlook hangs'].map((summary) => coverageGate(policy, subject(summary)).decision),
    ['enqueued', 'not_covered'],
  );
});

test("each mistake is named with its cause, and its line in the user's file", () => {
  const mistakes = [
    [
      'disable:\n  - qa\n  - biling',
      /line 4: disable "biling" is not built in; there are: ignore, qa, security.*billing/,
    ],
    ['scenarios:\n  - name: outtage\n    urgent: true', /line 3: .*"outtage" needs a match, or the name of .*outage/],
    ['disable: outage\nscenarios:\n  - name: outage', /line 4: .*"outage" needs a match, as .* is disabled/],
    ['disable: outage\ncoverage: outage', /line 3: coverage "outage" is disabled/],
    ['disable: qa\nqa: { action: only }', /line 3: match is missing, and the built-in qa is disabled/],
    ['scenarios:\n  - name: outage\n    notify: desk', /line 4: notify "desk" is not among the channels/],
    ['scenarios:\n  - name: outage\n  - name: Outage', /line 4: name "outage" is used twice/],
    ['qa: off', /line 2: .*write "disable: qa"/],
    ['ignore: false', /line 2: .*write "disable: ignore"/],
  ];
  for (const [text, expected] of mistakes) assert.throws(() => extended(text), expected, text);
  for (const value of ['./base.yaml', '', '[a, b]'])
    assert.throws(() => parse(`\nextends: ${value}\ncoverage: outage`), /:\n {2}line 2: extends must be builtin.*$/);
  assert.throws(() => parse('disable: billing'), /line 1: disable .* needs "extends: builtin"/);
  assert.throws(() => parse('qa: { action: only }'), /line 1: match is missing$/);
});

test('an edit of the file is taken up, and a broken one is not', () => {
  const path = join(tempFolder(), 'policy.yaml');
  writeFileSync(path, 'extends: builtin');
  const file = new PolicyFile({ info() {}, error() {} }, () => undefined, path);
  const after = (text) => {
    writeFileSync(path, `extends: builtin\n${text}`);
    return scenarioOf(file.current(), 'VPN drops');
  };
  assert.deepEqual(['', 'disable: network', 'disable: netwrk', ''].map(after), [
    'network',
    'general',
    'general',
    'network',
  ]);
});

test("the loader and the editors' schema take the docs' example and the template, with its examples switched on", () => {
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(
    JSON.parse(readFileSync('assets/policy.schema.json', 'utf8')),
  );
  const template = readFileSync('assets/policy.example.yaml', 'utf8');
  const uncommented = template.replace(/^( *)# (?=[a-z]+:|- | {2})/gm, '$1');
  assert.equal(scenarioOf(parse(uncommented), 'No payslip'), 'payroll');
  for (const text of [
    template,
    uncommented,
    codeBlock('policy.md', 'extends:'),
    'extends: builtin\nqa: { action: only }',
  ]) {
    parse(text);
    assert.ok(validate(parseYaml(text)), JSON.stringify(validate.errors));
  }
  assert.ok(!validate({ extends: 'other' }));
});

test.run();
