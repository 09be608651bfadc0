import assert from 'node:assert/strict';
import { preview } from '../../lib/analysis/on-demand.js';
import { loadPolicy } from '../../lib/app/policy.js';
import { readPastedTicket } from '../../lib/ticket/inline.js';
import { test } from '../support/suite.js';

const policy = loadPolicy();
const note = (text) => preview(policy, readPastedTicket(text));
const asks = (text) => note(text).analysis.missing.map(({ ask }) => ask);

test('it sorts what desks get, in English, both Chinese scripts, German and Japanese', () => {
  const expected = {
    'sign-in': [
      'Please reset password for jdoe',
      'I can’t log in',
      '无法登录系统',
      '無法登入',
      'Anmeldung nicht möglich',
      'パスワードを忘れました',
    ],
    outage: [
      'Production down. All payments are failing',
      'We are getting 500s',
      'Server down since Mon',
      'MI dashboard is down',
      'Impressions API is down',
      'Users cannot hear calls, call centre dead\nall calls fail',
      'Nobody can open the intranet',
      '服务不可用，返回503',
      '系統掛了',
      'Totalausfall im Lager',
      'Web caída',
      'Notre site est en panne',
      'Le site web est en panne',
      'Red caída, sin tráfico en la sede',
      'SAP indisponible, écran blanc',
      'Se cayó el sistema',
      'Sistema caiu',
      'Plus rien ne marche',
      'Site\nLe site est en panne pour tout le monde.',
      'Site\nO site está fora do ar para todos.',
      '全社でシステム障害',
    ],
    'failed job': [
      'Job nightly_billing failed in the scheduler',
      '定时任务执行失败',
      '排程失敗',
      'Datensicherung fehlgeschlagen',
      '夜間バッチが異常終了',
    ],
    alert: [
      '[FIRING:1] DiskSpaceLow db-1',
      'web-2: CPU usage is above the threshold',
      '磁盘使用率告警',
      '【アラート】メモリ不足',
    ],
    security: [
      'Odd mail\nI clicked a link in a mail from DHL and entered my details.',
      'Correo raro\nMe llegó un correo del banco, pinché en el enlace y metí mis datos.',
      "Mail bizarre\nJ'ai cliqué sur un lien dans un mail de Chronopost et saisi mes identifiants.",
      'Email estranho\nCliquei num link de um e-mail dos Correios e digitei minha senha.',
      'Rare mail\nIk heb op een link in een mail van PostNL geklikt en mijn gegevens ingevuld.',
      'Mail\nI clicked a link in a suspicious mail.',
      'Correo\nHe hecho clic en un enlace de un correo sospechoso.',
      "I can read other merchants' payments",
      'I clicked a phishing link',
      'Correo raro\nPinché en el enlace y metí mis datos. ¿Podéis restablecer mi contraseña?',
      'Strange email\nThis suspicious email got past the quarantine and I opened the attachment.',
      'Phishing mail pretending to be awareness training',
      'Scam text while I was off sick',
      'I typed my work login into a page from a parcel mail',
      'Oops\nI clicked the link in a text and entered my password.',
      '密钥泄露',
      '收到釣魚郵件',
      'Laptop gestohlen',
      '不審なメールを開いた',
    ],
    install: [
      'Please install Visio',
      '申请安装 Python',
      '請協助安裝軟體',
      'Lizenz für Acrobat',
      'Zoom をインストールしたい',
    ],
    access: [
      'Access denied to the finance share',
      'Every call is 403 Forbidden',
      '申请权限',
      '申請資料夾權限',
      'Zugriffsrechte für den Ordner',
      '共有フォルダの権限',
    ],
    onboarding: ['New hire in Sales', '新员工入职', '新同事到職', 'Neuer Mitarbeiter im Einkauf', '入社の準備'],
    offboarding: ['Pat has left the company', '员工离职', 'Austritt Pat Beispiel', '退職者のアカウント停止'],
    authentication: ['API returns 401 Unauthorized', '调用接口提示鉴权失败'],
    'rate limit': ['Getting Too Many Requests', '接口被限流了'],
    network: ['VPN keeps dropping', '办公室断网', 'WLAN bricht ab'],
    performance: ['Reports time out: request timed out', '查询很慢'],
    billing: ['Please refund order 1234', '发票开错了'],
    device: ['Desligamento inesperado do notebook', 'Printers jam', '笔记本蓝屏', 'Farbdrucker defekt'],
    general: [
      'Import 500 users',
      'Pirate Bay',
      'Trend Micro',
      'Vision insurance',
      'Ad impression counts',
      '建议增加深色主题',
      'Post a job opening',
      'Memory leaked in the worker',
      'Last day of month report is wrong',
      'Nobody told me how I can book a desk',
      '障害者手帳の提出について',
      'Sales are down this week',
      'Query in my Access database',
    ],
  };
  for (const [scenario, titles] of Object.entries(expected)) {
    for (const title of titles) assert.equal(note(title).analysis.scenario, scenario, title);
  }
});

test('a link that was expected is no attack, and one broken device no outage', () => {
  for (const ticket of [
    'Link de redefinição de senha\nCliquei no link de redefinição e digitei minha senha nova, mas dá erro.',
    'Teams meeting link not working\nI clicked the link and entered my details but the page stays blank.',
    'Out sick with a virus, please forward my calls',
    'Phishing training link does not open',
    'Souris : plus rien ne fonctionne',
    'Tráfego do site caiu',
    'Cámara web caída',
  ])
    assert.doesNotMatch(note(ticket).analysis.scenario, /security|outage/, ticket);
});

test('it asks for nothing that is said already, or not needed', () => {
  const complete = [
    'Please reset password for jdoe',
    '無法登入',
    'Anmeldung nicht möglich',
    'Need a new keyboard',
    "Remove all of this leaver's access right now",
    'Laptop damaged\nIt is LT-4471.',
    'New hire starts on 3 March',
    'VPN drops\nOnly from home.',
    'VPN access for Pat',
    'Checkout is down\nSince 09:10.',
    'How do I create an API key?',
    'Please send a copy of our invoices',
    'Add a dark theme to the console',
  ];
  for (const ticket of complete) assert.deepEqual(asks(ticket), [], ticket);
});

test("a general note has no stock step, and a vague ticket gets one question in its reporter's language", () => {
  assert.equal(
    note('Add a dark theme to the console').text,
    'Nothing to add to this ticket.\nAutomated, internal, no model. To rate it, add the label oncall-helpful, oncall-useless or oncall-wrong.',
  );
  assert.match(note('Help').text, /^Missing: what is wrong\. Ready to send: "What exactly [^"]+\?"\nAutomated/);
  const questions = {
    'It does not work': /^What/,
    'Hilfe, es geht nicht': /^Was/,
    系统有问题: /^请问/,
    系統有問題: /^請問/,
    動きません: /教えて/,
  };
  for (const [ticket, expected] of Object.entries(questions)) assert.match(asks(ticket).join('|'), expected, ticket);
});

test('every question is there in every language', () => {
  for (const { name, ask } of policy.scenarios.flatMap(({ needs }) => needs))
    assert.deepEqual(Object.keys(ask), ['en', 'de', 'es', 'fr', 'pt', 'nl', 'zh', 'zh-Hant', 'ja'], name);
});

test('a scenario with nothing to say has no line, and a bare status is no fact', () => {
  for (const ticket of ['Coffee on my keyboard', 'VPN drops', 'We get HTTP 500', 'Please reset my password'])
    assert.match(note(ticket).text, /^Nothing to add to this ticket\.\nAutomated/, ticket);
  assert.deepEqual(note('清关失败\n提交时报 DUTY_CODE_MISSING，JAVA_HOME 已设置').analysis.facts, [
    'DUTY_CODE_MISSING',
  ]);
});

test('the words that matched are not shown if they may hold a password', () => {
  for (const ticket of [
    'I typed my login (jsmith / Sunflower) into a page from a parcel mail',
    'I entered my password sunflower on a site linked from a DHL text',
  ])
    assert.match(note(ticket).text, /^Security(?!.*sunflower)/is, ticket);
});

test.run();
