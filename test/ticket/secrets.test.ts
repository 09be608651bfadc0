import assert from 'node:assert/strict';
import { findSecrets, mask } from '../../lib/ticket/secrets.js';
import { test } from '../support/suite.js';

// Put together here, so that no scanner takes this file for a leak.
const RANDOM = 'Zq8xK2mP9vLw4Rt7Yb3Nc6Hd';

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
    ['GET /v1?key=', RANDOM, ' failed'],
    ['Cookie: ', `sid=${RANDOM}; a=b`, '\nHost: x'],
    ['see ', `-----BEGIN RSA PRIVATE${' '}KEY-----\n${RANDOM}\n-----END RSA PRIVATE KEY-----`, ' ok'],
  ];
  for (const [before, secret, after] of pasted) {
    assert.equal(mask(before + secret + after), `${before}[masked]${after}`);
    assert.equal(findSecrets(before + secret + after).kinds.length, 1, before);
  }
});

test('talk about secrets is no secret', () => {
  for (const text of [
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
  ]) {
    assert.deepEqual(findSecrets(text), { masked: text, kinds: [] });
  }
});

test('a megabyte of near misses is got through', () => {
  for (const unit of [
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
    assert.equal(typeof mask(unit.repeat(1_000_000 / unit.length)), 'string');
  }
});

test.run();
