// The value of a setting that is named like a credential.
import assert from 'node:assert/strict';
import { readInlineTicket } from '../../lib/ticket/inline.js';
import { quotable } from '../../lib/ticket/quote.js';
import { readTicket } from '../../lib/ticket/read.js';
import { mask } from '../../lib/ticket/secrets/mask.js';
import { test } from '../support/suite.js';

const read = (description, more = {}) => readTicket(readInlineTicket({ summary: 'Help', description, ...more }));

/** What must be masked is between ⟦ and ⟧. */
const SETTINGS = [
  'could not connect: host=db user=app password=⟦BlueHarbour⟧ dbname=orders',
  'JWT_SECRET=⟦my-very-secret-signing-key⟧',
  'DB_PASSWORD=⟦correcthorse⟧ SMTP_PASS=⟦x⟧',
  "client_secret: '⟦tiger-lily-blue⟧'",
  '{ smtpPass: "⟦it is \\"not\\" valid⟧", port: 25 }',
  '{\\"apiKey\\":\\"⟦red fox⟧\\",\\"port\\":25}',
  'SECRET_KEY_BASE=⟦oak⟧ rails -e production',
  'API_KEY_STRIPE=⟦oak⟧',
  'dbpass=⟦password⟧;Host=db',
  'TEST_TOKEN=⟦expired⟧',
  'SSH_PASS=⟦1⟧',
  'curl -H "x-api-key: ⟦lantern⟧" fails',
  'Authorization: Bearer ⟦fox⟧',
  'Cookie: ⟦sid=fox; theme=dark⟧',
  "config['password'] = '⟦fox⟧'",
  "'secret' => '⟦fox⟧',",
  'password: str = "⟦fox⟧"',
  'password="⟦cut off in the midd⟧',
  'Pwd=⟦{red fox}⟧;Encrypt=yes',
  '<password>⟦a b⟧</password>',
  'password: |\n  ⟦fox⟧\nport: 25',
  'Password:\n⟦fox⟧',
  'Passphrase: ⟦correct horse battery staple⟧',
  'Password for the kiosk: ⟦fox⟧',
  'KEY_PASSPHRASE=⟦red fox⟧',
  'secret_id=⟦fox⟧',
  'credentials: ⟦admin / fox⟧',
  'api_keys:\n  - ⟦fox⟧\nport: 25',
  'Password (staging): ⟦fox⟧',
  'Mot de passe temporaire : ⟦écureuil⟧. Merci',
  'Wachtwoord: ⟦zon⟧',
  'ПАРОЛЬ=⟦ёж⟧',
  '비밀번호: ⟦무지개⟧',
  '密码：⟦蓝色月亮⟧，请帮忙',
  'Mật khẩu: ⟦mèo⟧',
  'Password: ⟦reset⟧ link expired',
];
const unmarked = (text) => text.replace(/[⟦⟧]/g, '');

test("the value behind a credential's name is masked, whatever it looks like", () => {
  for (const text of SETTINGS) assert.equal(mask(unmarked(text)), text.replace(/⟦.*?⟧/g, '[masked]'));
  assert.doesNotMatch(mask('<add key="SmtpPassword" value="fox" />'), /fox/);
});

test('masking a masked text changes nothing', () => {
  const glued = mask('Bearer passwordkey=a@b.example');
  assert.equal(mask(glued), glued);
  for (const first of SETTINGS) {
    for (const second of SETTINGS) {
      const masked = mask(unmarked(`${first} ${second}`));
      assert.equal(mask(masked), masked);
    }
  }
});

test('a setting about a credential, and a name that only resembles one, keep their values', () => {
  for (const text of [
    'DB_PASSWORD_FILE=/run/secrets/db password_min_length=12 token_type=Bearer max_tokens=4096',
    'bypass=localhost author: pat keyboard: us tests passed: 14',
    'primary key: order_id, PWD=/var/www',
    'at check (/app/auth.js:12:3) on auth-db:5432 and token.example.com:443',
    'at auth.MsiTokenProvider.refresh(MsiTokenProvider.java:45)',
    "KeyError: 'region'",
    'Invalid token: TokenExpiredError',
    'rejected key: no such entry',
    'token-service: connection refused',
    'Password reset: link has expired',
    'DB_PASSWORD=\nPORT=1',
  ]) {
    assert.equal(mask(text), text);
  }
});

test('a value that is masked on suspicion is masked elsewhere too, unless it is a plain word', () => {
  assert.equal(
    read('The reset link is old.', { summary: 'Password: reset fails' }).description,
    'The reset link is old.',
  );
  assert.equal(read('Is north.wind right?', { summary: 'token: north.wind' }).description, 'Is [masked] right?');
});

test('a setting that surely holds a credential is warned of', () => {
  for (const text of [
    ...SETTINGS.slice(0, 4).map(unmarked),
    'COOKIE=sid=u7Hq2Zx9Lk4Mv1Pn8Tc3',
    'SESSION_COOKIE="sid=u7Hq2Zx9Lk4Mv1Pn8Tc3"',
    'Our token is:\n{noformat}\nu7Hq2Zx9Lk4Mv1Pn8Tc3\n{noformat}',
    'The API key that we use:\n\n{code}u7Hq2Zx9Lk4Mv1Pn8Tc3{code}',
    'Wachtwoord: Girasol#4417',
    'Hasło: truskawka',
    'La nueva contraseña es girasol24',
  ]) {
    assert.equal(read(text).secrets.length, 1, text);
  }
  for (const text of [
    'Password: reset link expired',
    'Wachtwoord: vergeten',
    'Our token is:\nexpired',
    'API_KEY=my-key',
  ])
    assert.deepEqual(read(text).secrets, [], text);
});

test('a portal question asks for a credential in any language', () => {
  for (const name of ['Mot de passe', 'Mot de passe actuel', 'Contraseña del equipo', 'Wachtwoord', 'Пароль']) {
    const { fields, secrets } = read('', { fields: { [name]: 'fox' } });
    assert.deepEqual([fields[0].value, secrets.length], ['[masked]', 1], name);
  }
  assert.equal(read('', { fields: { smtpPass: 'fox' } }).fields[0].value, '[masked]');
});

test('a quote knows the same words for a password as the warning', () => {
  for (const word of ['passwd', 'storepass', 'contraseña', 'wachtwoord'])
    assert.deepEqual(
      quotable(`I have changed the ${word} for you and it will be fox from now on.`, { mask }),
      [],
      word,
    );
});

test('a national id number is masked, with or without its label', () => {
  for (const id of [
    '12345678Z',
    '12.345.678-Z',
    'X1234567L',
    'y-1234567-x',
    'RSSMRA85T10A562S',
    '123.456.789-09',
    '44051401359',
    'GOMC850312HDFRRL09',
    'S1234567D',
    'A123456(7)',
    'A123456789',
    'K407312865',
    'ABCPE1234F',
    '131052-308T',
    '1234567FA',
    '12.345.678-K',
    '756.1234.5678.97',
    '85.07.30-033.28',
  ]) {
    assert.equal(mask(`Payslip of ${id} is missing`), 'Payslip of [masked] is missing');
  }
  for (const text of ['DNI ⟦30.123.456⟧', 'BSN: ⟦12345672⟧', 'cédula nº ⟦V-1234567⟧', 'dni_⟦12345678Z⟧.pdf'])
    assert.equal(mask(unmarked(text)), text.replace(/⟦.*?⟧/g, '[masked]'));
  for (const text of ['KB5034441 on SRV0012345', 'Job_12345678 and INC0012345', 'RFC 7231', 'geht nie, Fehler 12345'])
    assert.equal(mask(text), text);
});

test.run();
