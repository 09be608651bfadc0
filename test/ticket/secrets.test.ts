import assert from 'node:assert/strict';
import { readInlineTicket } from '../../lib/ticket/inline.js';
import { quotable } from '../../lib/ticket/quote.js';
import { readTicket } from '../../lib/ticket/read.js';
import { mask } from '../../lib/ticket/secrets/mask.js';
import { test } from '../support/suite.js';

// Put together here, so that no scanner takes this file for a leak.
const RANDOM = 'Zq8xK2mP9vLw4Rt7Yb3Nc6Hd';

const warnings = (description, more) =>
  readTicket({ ...readInlineTicket({ summary: 'Help', description }), ...more }).secrets;

test('pasted secrets are masked, and what is around them is kept', () => {
  const pasted = [
    ['Password:\n', 'Hunter2024!x', ''],
    ['账号admin 密码', 'Abc@123456', '，谢谢'],
    ['新密码 ', 'Abc@123456', ''],
    ['our API key ', '0123456789abcdef0123456789abcdef', ' stopped working'],
    ['DB_PASS=', 'swordfish', ';Host=db'],
    ['Ocp-Apim-Subscription-Key: ', RANDOM, ''],
    ['<password>', 'swordfish', '</password>'],
    ['mysql -u root -p', 'Hunter2024', ' app'],
    ['token: {{', RANDOM, '}}'],
    ['||Password|', 'Hunter2024', '|'],
    ['password: ', '$ecret(20,24)x', ' ok'],
    ['and ', `${RANDOM}/K7MDENG+bPxRfiC`, ' too'],
    ['our key is ', `sk-${RANDOM}`, ' thanks'],
    ['key ', `sk_live_${RANDOM}`, '.'],
    ['', `AKIA${'IOSFODNN7EXAMPLE'}`, ''],
    ['', `ghp_${RANDOM}`, ''],
    ['密钥是', `sk-${RANDOM}`, '，请检查'],
    ['curl -H "Authorization: Bearer ', RANDOM, '"'],
    ['Authorization: Basic ', 'dXNlcjpwYXNzd29yZA==', ''],
    ['jwt ', `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.${RANDOM}`, ' end'],
    ['postgres://app:', 'p@ss', '@db.example.com/app'],
    ['curl -u ada:', 'letmein', ' https://example.com'],
    ['{"password": "', 'correct horse', '"}'],
    ['{\\"client_secret\\":\\"', RANDOM, '\\"}'],
    ['DB_PASSWORD=', 'swordfish', '\nPORT=1'],
    ['My password is ', 'Hunter2!', ' and it fails'],
    ['密码：', 'abc12345', '，登录失败'],
    ['X-Api-Key: ', RANDOM, ''],
    ['GET /v1?', `key=${RANDOM}`, ' failed'],
    ['Cookie: ', `sid=${RANDOM}; a=b`, '\nHost: x'],
    ['see ', `-----BEGIN RSA PRIVATE${' '}KEY-----\n${RANDOM}\n-----END RSA PRIVATE KEY-----`, ' ok'],
  ];
  for (const [before, secret, after] of pasted) {
    assert.equal(mask(before + secret + after), `${before}[masked]${after}`);
    assert.equal(warnings(before + secret + after).length, 1, before);
  }
});

test('talk about secrets is no secret', () => {
  for (const text of [
    '^XA^PW812^LL1218^FO50,50^XZ prints blank.',
    'My password is wrong, and the token: expired',
    '401 invalid_token on POST /v1/orders, request id req_8f3k2m9q',
    'Bearer authentication fails with api_key=<your key>',
    'password: ******** and token = getToken()',
    'the task-management-and-planning board, at https://example.com:8443/a@b',
    '密码是错误的',
    'My password is expired! Invalid token: TokenExpiredError. Our signature is HMAC-SHA256, and the token is base64 encoded',
    '{"password": "must not be blank", "secret": "********"} password=null',
    'Reset password: https://example.com/reset?lang=en',
    'nextPageToken=CAEaAggD1 with docker run -u 1000:1000 and Bearer YOUR_API_TOKEN_GOES_HERE',
    'commit 0123456789abcdef0123456789abcdef01234567, the tests pass: sometimes, task: ABC-1234',
    'api_key=[masked]',
    'Idempotency-Key: 3f1c9a7e-52bd-4e08-a6d1-0c7b94e2f583',
    'primary_key=1048576',
    'API_KEY=[REDACTED]',
    'postgres://app:****@db/shop',
    'Signature: J.Doe/Finance',
  ]) {
    assert.deepEqual(warnings(text), [], text);
  }
});

test('a credential is warned of however it is written, and wherever', () => {
  for (const text of [
    '{"name": "x-api-key", "value": "c90e4d17ab5248f3b6d1"}',
    "curl https://example.com -b 'sessionid=k2m9x7q4w1e8r5t3y6u0'",
    'jdbc:oracle:thin:scott/Tiger2026x@db',
    'The password for jdoe is Xk9#mQ2vLp',
    'The shared login (dispatch@example.com / Parcel2024$) asks for a code',
    `The channel's token is below.\n${RANDOM}${RANDOM}`,
    'Mein Passwort lautet Sommer2026!',
    '密码：zhangsan',
    '{*}Password{*}: Heron#5521',
    `Bearer\u00A0${RANDOM}`,
    'Thanks\n\nOn Mon, 2 Mar 2026 at 09:12, Pat <pat@example.com> wrote:\n> password: Heron#5521',
  ]) {
    assert.equal(warnings(text).length, 1, text);
  }
  assert.deepEqual(warnings('', { replies: [`It is sk_live_${RANDOM}`] }), [
    { place: 'a comment', kind: 'an API key' },
  ]);
  const kinds = warnings(`password: Heron#5521 and the key sk_live_${RANDOM}`).map(({ kind }) => kind);
  assert.deepEqual(kinds, ['a password', 'an API key']);
});

test('a choice from a list is no secret, whatever the question', () => {
  for (const name of ['Reason for password reset', 'Parking pass']) {
    for (const isChoice of [true, undefined])
      assert.deepEqual(warnings('', { fields: [{ name, value: 'Expired2026', isChoice }] }), [], name);
  }
});

test('names of jobs, hosts, errors and commands stay readable', () => {
  for (const text of [
    'Job_1338 failed in job_scheduler at 10/31/2016 08:05:00 on HostName_776',
    'nightly_billing on i-0a41f7c92be35d618 and db-1.eu-west-1.example.com (10.0.12.7:5432)',
    'org.apache.hadoop.fs.s3a.S3AFileSystem threw ORA-01017, 0x80070005 and AADSTS50126',
    'Run kubectl rollout restart deployment/gateway -n prod, then see /var/log/nginx/error.log',
    'request id req_9Kd82hs7, SDK 3.2.1, Office365, SUP-401',
  ]) {
    assert.equal(mask(text), text);
  }
});

test('a quote keeps a fix that only speaks of credentials', () => {
  for (const text of [
    'Root cause: token cache TTL was 3600 seconds. Set it to 60.',
    'Cleared saved credentials in Credential Manager: that fixes the Outlook prompt.',
    'Fixed in build 20260302, see PR 123456. Run kubectl delete pod api-7d9f8b6c5-x2k4q',
  ]) {
    assert.equal(quotable(text, { mask }).join(' '), text);
  }
});

test('the longest text of near misses is got through', () => {
  for (const unit of [
    '_',
    'aB3$',
    'eyJ',
    'sk-',
    'password ',
    '://a:',
    '-----BEGIN PRIVATE KEY-----',
    'token:"',
    'password=aa',
    'mysql ',
    '密码',
    ' ',
  ]) {
    assert.equal(typeof mask(unit.repeat(100_000 / unit.length)), 'string');
  }
});

test.run();
