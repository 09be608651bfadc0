// Tickets as people write them, under the built-in policy.
import assert from 'node:assert/strict';
import { preview } from '../../lib/analysis/on-demand.js';
import { loadPolicy } from '../../lib/app/policy.js';
import { parsePolicy } from '../../lib/policy/parse.js';
import { readInlineTicket } from '../../lib/ticket/inline.js';
import { richText } from '../../lib/ticket/rich-text.js';
import { doc, paragraph, row, table, text } from '../support/markup.js';
import { test } from '../support/suite.js';

const builtIn = loadPolicy();
const read = (summary, description, policy = builtIn) =>
  preview(policy, readInlineTicket({ summary, description })).analysis;
const missing = (findings) => findings.missing.map(({ name }) => name);

function assertScenarios(cases) {
  for (const [summary, description, scenario] of cases)
    assert.equal(read(summary, description).scenario, scenario, `${summary} / ${description}`);
}

test('a number is a status only where it reads as one', () => {
  assertScenarios([
    ['Need a new keyboard', 'Tel: (503) 555-0142', 'device'],
    ['Need a new keyboard', 'Suite 401', 'device'],
    ['Need a new keyboard', '502室', 'device'],
    ['Help', 'Call (503) 555-0142 or come to Suite 401, 502室', 'general'],
    ['Refund please', 'We were charged $429.00 twice', 'billing'],
    ['It broke', 'Traceback (most recent call last):\n  File "app.py", line 401, in main\nKeyError: 3', 'general'],
    ['It broke', 'index.js:503:17', 'general'],
    ['It broke', 'Same as SUP-401', 'general'],
    ['It broke', 'Then Job_401 failed', 'general'],
    ['Odd totals', 'We get no 401 or 429, all calls return 200', 'general'],
    ['Look', '!photo.png|height=401!', 'general'],
    ['Help', 'Every call returns 401', 'authentication'],
    ['Help', 'We are getting 500s', 'outage'],
    ['求助', '接口报429', 'rate limit'],
  ]);
  const own = parsePolicy('scenarios: { name: auth, match: { text: [401, 1234] } }', 'test');
  const scenarios = ['Room 401', 'HTTP 401', 'Room 1234'].map((summary) => read(summary, '', own).scenario);
  assert.deepEqual(scenarios, ['general', 'auth', 'auth']);
});

test("an e-mail's trimmings choose no scenario", () => {
  const bodies = [
    'The total is off.\n\nThis email has been scanned for viruses and malware.',
    'CAUTION: This email originated from outside of the organization. Report phishing\n\nThe total is off.',
    '金额不对。\n\n本邮件含有保密信息，请勿泄露。',
    'Die Summe stimmt nicht.\n\nMit freundlichen Grüßen\nAnna Beispiel\nVPN und Firewall Service GmbH',
    '金額が違います。\n\n-----元のメッセージ-----\n差出人: a@example.com\n件名: 障害\n\nHTTP 503 が出ます。',
    'The total is off.\n\nGet Outlook for iOS',
  ];
  assertScenarios([
    ...bodies.map((body) => ['Invoice is wrong', body, 'billing']),
    ...bodies.map((body) => ['A request', body, 'general']),
    ['Printer jams', 'Get Outlook for iOS', 'device'],
    [
      'Re: our account',
      'Solved, but our payout is late\n\nOn Mon, 2 Mar 2026 at 09:12, Support <help@example.com> wrote:\n> You get 429 Too Many Requests.',
      'billing',
    ],
  ]);
});

test("the reporter's own words stay, even if they read like trimmings", () => {
  assertScenarios([
    ['Help', 'I received a phishing email that was sent from outside the company and clicked the link.', 'security'],
    ['Help', 'Links in the portal do not open attachments, we get HTTP 500', 'outage'],
    ['Help', 'Hello,\nThis email was flagged as confidential and I get access denied.', 'access'],
    ['Help', 'We moved.\nUnsubscribe from the newsletter gives HTTP 500', 'outage'],
    ['Help', 'Details follow\nProd | EU | payments API returns 503', 'outage'],
    ['Help', 'This one never came:\nFrom: a@example.com\nSubject: Hello\nIs my mailbox full?', 'email'],
    ['求助', '客户数据可能已经外泄，请勿泄露给其他人。', 'security'],
  ]);
});

test('a forwarded message is the content, and its headers are not', () => {
  const header = 'From: Pat <pat@example.com>\nSent: Monday, March 2, 2026 09:12\nTo: Help\nSubject: the shop is down';
  const findings = read('FW: the shop is down', `${header}\n\nCheckout answers 502 Bad Gateway.`);
  assert.deepEqual([findings.scenario, findings.facts], ['outage', ['502 Bad Gateway']]);
  assert.deepEqual(missing(read('FW: help', `${header}\n\nIt is broken.`)), ['what is wrong']);
});

test('the summary counts for more than the body, but not for more than a label', () => {
  assertScenarios([
    ['Printer jams', 'It is slow too, and the VPN was fine.', 'device'],
    ['Help', 'The printer is slow.', 'performance'],
  ]);
  const policy = parsePolicy(
    'scenarios: [{ name: vip, match: { label: vip } }, { name: printer, match: { summary: printer, not: { text: toner } } }]',
    'test',
  );
  const scenarioOf = (ticket) => preview(policy, readInlineTicket(ticket)).analysis.scenario;
  assert.equal(scenarioOf({ summary: 'Printer', labels: 'vip' }), 'vip');
  assert.equal(scenarioOf({ summary: 'Printer' }), 'printer');
  assert.equal(scenarioOf({ summary: 'Help', description: 'printer' }), 'general');
  assert.equal(scenarioOf({ summary: 'Printer', description: 'No toner' }), 'general');
});

test("markup keeps its meaning: a table's headings, a link's target, a date", () => {
  const tables = [
    doc(table(row('tableHeader', 'Call', 'Request ID'), row('tableCell', 'orders', '8f3k2m9q'))),
    '||Call||Request ID||\n|orders|8f3k2m9q|',
  ];
  for (const description of tables) {
    const findings = read('We get 401', description);
    assert.deepEqual([missing(findings), findings.facts], [[], ['Request ID: 8f3k2m9q']]);
  }
  const href = 'https://shop.example.com/events';
  for (const link of [
    doc(paragraph(text('our receiver', [{ type: 'link', attrs: { href } }]))),
    `[our receiver|${href}]`,
  ])
    assert.deepEqual(missing(read('Webhooks are missing', link)), []);
  const date = doc(paragraph('From ', { type: 'date', attrs: { timestamp: '1772442720000' } }));
  assert.deepEqual(missing(read('The shop is down', date)), []);
  assert.equal(richText('h2. *Bold*\u00A0{color:red}red{color}\n{code:js}a *b* c{code}'), 'Bold red\na *b* c');
});

test('a trace is the error and the frames nearest to it, in each language', () => {
  // Lines that begin with + are those that the note shows.
  const traces = [
    '+java.lang.IllegalStateException: closed\n+\tat a.b.Pool.get(Pool.java:12)\n+\tat a.b.Dao.find(Dao.java:40)\n\tat a.b.Main.run(Main.java:3)',
    '+TypeError: x is not a function\n+    at run (/app/index.js:503:17)\n+    at /app/main.js:3:1',
    'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n    main()\n+  File "b.py", line 9, in main\n+    total / count\n+ZeroDivisionError: division by zero',
    '+panic: runtime error: index out of range [3] with length 3\ngoroutine 1 [running]:\n+main.pick(...)\n+\t/app/main.go:12 +0x1d\nmain.main()\n\t/app/main.go:5 +0x18',
    "+app/models/order.rb:12:in `total': undefined method `sum' for nil (NoMethodError)\n+\tfrom app/jobs/bill.rb:4:in `perform'",
    "+thread 'main' panicked at src/main.rs:4:5:\n+index out of bounds: the len is 3\nnote: run with `RUST_BACKTRACE=1`\nstack backtrace:\n   0: rust_begin_unwind\n             at /rustc/library/std/src/panicking.rs:645:5",
    '+System.NullReferenceException: 未将对象引用设置到对象的实例。\n+   在 Shop.Orders.Total(Int32 id) 位置 C:\\src\\Orders.cs:行号 12',
    '+PHP Fatal error: Uncaught RuntimeException: closed in /app/Pool.php:12\nStack trace:\n+#0 /app/Dao.php(40): Pool->get()\n#1 {main}',
  ];
  for (const marked of traces) {
    const shown = marked.split('\n').filter((line) => line.startsWith('+'));
    const { stackHead } = read(
      'It broke',
      `Here it is:\n{noformat}\n${marked.replace(/^\+/gm, '')}\n{noformat}\nThanks`,
    );
    assert.equal(stackHead, shown.map((line) => line.slice(1)).join('\n'));
  }
  for (const host of ['host', 'api.example.com'])
    assert.equal(read('It broke', `We cannot reach the service\nat ${host}:8443 since noon.`).stackHead, undefined);
});

test.run();
