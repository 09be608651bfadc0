import assert from 'node:assert/strict';
import { HOUR, MINUTE, SECOND } from '../../lib/support/clock.js';
import { ANY, answer, POST } from '../support/faults.js';
import { startService } from '../support/service.js';
import { afterwards, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const SECRET = 'ATOA-client-secret';

/** The token server gives token-1, token-2 and so on. Jira takes those that `grant` has named. */
async function oauthWorld() {
  const server = await startService();
  afterwards(server.close);
  server.answers = [1, 2, 3, 4].map((n) => [200, { access_token: `token-${n}`, expires_in: 3600 }]);
  const oauth = { JIRA_OAUTH_CLIENT_ID: 'id', JIRA_OAUTH_CLIENT_SECRET: SECRET, JIRA_OAUTH_TOKEN_URL: server.url };
  const w = await createWorld({ env: { JIRA_API_TOKEN: '', JIRA_EMAIL: '', ...oauth } });
  const grant = (...numbers) => {
    w.site.accessTokens.clear();
    for (const n of numbers) w.site.accessTokens.add(`token-${n}`);
  };
  grant(1, 2);
  return { w, server, grant, errors: async () => Object.values((await w.poll()).errors).join() };
}

test('one token serves every request, and is renewed five minutes before it ends', async () => {
  const { w, server, grant, errors } = await oauthWorld();
  const issues = [w.ticket(), w.ticket()];
  await w.cycle();
  assert.deepEqual(
    issues.map((issue) => w.notes(issue).length),
    [1, 1],
  );
  assert.equal(server.calls[0].sent, `grant_type=client_credentials&client_id=id&client_secret=${SECRET}`);
  w.now += 55 * MINUTE - 1;
  assert.deepEqual([await errors(), server.calls.length], ['', 1]);
  w.now += 1;
  grant(2);
  const before = w.count(/myself/);
  assert.deepEqual([await errors(), server.calls.length, w.count(/myself/) - before], ['', 2, 1]);
});

test('a rejected token is renewed once, and a 401 that stays asks for no more', async () => {
  const { w, server, grant, errors } = await oauthWorld();
  await w.poll();
  grant(2);
  assert.deepEqual([await errors(), server.calls.length], ['', 2]);

  w.now += MINUTE;
  w.fault(ANY, answer(401, '{"code":401,"message":"Unauthorized; scope does not match"}'), 100);
  for (let polls = 0; polls < 3; polls++) assert.match(await errors(), /lacks a scope/);
  assert.equal(server.calls.length, 3);
});

test('a POST that meets a 401 is not repeated in place, and its job then writes one note', async () => {
  const { w } = await oauthWorld();
  const issue = w.ticket();
  w.fault(POST, answer(401));
  await w.cycle();
  assert.deepEqual([await w.outcome(issue), w.count(POST)], ['waiting login_rejected', 1]);
  await w.drain();
  assert.equal(w.notes(issue).length, 1);
});

test('while the token server is away the old token is used to its end, and no secret is told', async () => {
  const { w, server, errors } = await oauthWorld();
  await w.poll();
  server.answers = [[503], [503], [401, { error: 'access_denied', error_description: SECRET }]];
  w.now += 56 * MINUTE;
  assert.equal(await errors(), '');
  w.now += HOUR;
  assert.match(await errors(), /OAuth server is unavailable: it answered 503/);
  w.now += 5 * SECOND;
  assert.match(await errors(), /rejected the login.*JIRA_OAUTH_CLIENT_SECRET/);
  assert.doesNotMatch(JSON.stringify(w.logs), /ATOA|token-1/);
});

test.run();
