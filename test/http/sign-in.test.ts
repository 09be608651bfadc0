import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOUR } from '../../lib/support/clock.js';
import { hasChromium, signedInAt } from '../support/browser.js';
import { createCertificate } from '../support/certificate.js';
import { codeBlock } from '../support/docs.js';
import { findProgram, freePort } from '../support/postgres.js';
import { afterwards, needs, tempFolder, test, until } from '../support/suite.js';
import { API_TOKEN, createWorld } from '../support/world.js';

const post = (w, path, form, headers = {}) =>
  fetch(w.url + path, { method: 'POST', body: new URLSearchParams(form), headers, redirect: 'manual' });

async function signIn(w) {
  return (await post(w, '/login', { token: API_TOKEN })).headers.get('set-cookie');
}

test('every page needs a sign-in, whose HttpOnly cookie cannot write, be forged or outlive twelve hours', async () => {
  const w = await createWorld();
  const call = await w.serve();
  const issue = w.ticket();
  const status = async (path, cookie = '', init = {}) =>
    (await fetch(w.url + path, { headers: { cookie }, ...init })).status;
  assert.deepEqual(
    [await status('/'), await status('/tickets/SUP-1'), await status('/preview', '', { method: 'POST' })],
    [401, 401, 401],
  );
  assert.equal(await status('/login', '', { method: 'POST', body: new URLSearchParams({ token: 'wrong' }) }), 401);

  const setCookie = await signIn(w);
  const [cookie] = setCookie.split(';');
  assert.match(setCookie, /HttpOnly; SameSite=Lax/);
  assert.ok(!cookie.includes(API_TOKEN));
  assert.deepEqual([await status('/', cookie), await status('/', `${cookie}x`)], [200, 401]);

  const write = { issueKey: issue.key, mode: 'dry-run-write' };
  assert.equal(await status('/v1/tickets/analyze', cookie, { method: 'POST', body: JSON.stringify(write) }), 401);
  assert.equal((await call(write, cookie.split('=')[1])).status, 401);

  w.now += 12 * HOUR - 1;
  assert.equal(await status('/', cookie), 200);
  w.now += 1;
  assert.equal(await status('/', cookie), 401);
});

test('without a token the dashboard is closed, and every page has a strict CSP', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_API_TOKEN: '' } });
  await w.serve();
  const response = await fetch(`${w.url}/login`, { method: 'POST', body: new URLSearchParams({ token: '' }) });
  assert.deepEqual([response.status, response.headers.get('set-cookie')], [401, null]);
  assert.match(await response.text(), /Set AUTO_ONCALL_API_TOKEN/);
  assert.match(response.headers.get('content-security-policy'), /^default-src 'none'; style-src 'self';/);
});

test('signing out ends that session on the server, and a new token ends the others', async () => {
  const w = await createWorld();
  await w.serve();
  const [mine, yours] = [await signIn(w), await signIn(w)].map((header) => header.split(';')[0]);
  const status = async (cookie) => (await fetch(w.url, { headers: { cookie } })).status;
  await post(w, '/logout', {}, { cookie: mine });
  assert.deepEqual([await status(mine), await status(yours)], [401, 200]);
  assert.ok(!JSON.stringify(await w.rows('select * from auto_oncall_sessions')).includes(yours.split('=')[1]));
  await w.restart({ AUTO_ONCALL_API_TOKEN: 'another-long-token' });
  await w.serve();
  assert.equal(await status(yours), 401);
});

test('wrong tokens are slowed down, on the form and the API together, and a session is not', async () => {
  const w = await createWorld();
  const call = await w.serve();
  const [cookie] = (await signIn(w)).split(';');
  const guesses = Array.from({ length: 30 }, (_, n) =>
    n % 2 ? post(w, '/login', { token: `guess-${n}` }) : call({}, `guess-${n}`),
  );
  assert.equal((await fetch(w.url, { headers: { cookie } })).status, 200);
  const statuses = (await Promise.all(guesses)).map(({ status }) => status);
  const tried = statuses.filter((status) => status === 401).length;
  assert.ok(
    tried >= 5 && tried < 15 && statuses.filter((status) => status === 429).length === 30 - tried,
    statuses.join(),
  );
  assert.ok(await signIn(w));
});

test('sign-in leads on to a page of ours, and nowhere else', async () => {
  const w = await createWorld();
  await w.serve();
  const after = async (from) => (await post(w, '/login', { token: API_TOKEN, from })).headers.get('location');
  for (const from of ['/tickets?outcome=failed&page=2', '/?range=month', '/tickets/sup-1', '/report'])
    assert.equal(await after(from), from);
  for (const from of ['//example.com', '/\\example.com', 'https://example.com', '/logout', '/?a\r\nx: y'])
    assert.equal(await after(from), '/');
});

test("a mark needs the session's own form, from our own origin", async () => {
  const w = await createWorld();
  await w.serve();
  const issue = w.ticket();
  await w.cycle();
  const [cookie, other] = [await signIn(w), await signIn(w)].map((header) => header.split(';')[0]);
  const review = await (await fetch(`${w.url}/review`, { headers: { cookie } })).text();
  const form = { issueId: issue.id, mark: 'wrong', formKey: /name="formKey" value="(.+?)"/.exec(review)[1] };
  const status = async (sent, headers) => (await post(w, '/feedback', sent, headers)).status;
  assert.deepEqual(
    [
      await status(form, {}),
      await status({ ...form, formKey: '' }, { cookie }),
      await status(form, { cookie: other }),
      await status(form, { cookie, origin: 'https://example.com' }),
      await status(form, { cookie, 'sec-fetch-site': 'same-site' }),
      await status({ ...form, mark: 'other' }, { cookie }),
      await w.rows('select from auto_oncall_feedback'),
    ],
    [401, 403, 403, 403, 403, 400, []],
  );
  assert.equal(await status(form, { cookie }), 303);
});

const nginx = findProgram('nginx');
needs('nginx and Chromium', nginx && hasChromium)(
  "behind the docs' TLS proxy the cookie is Secure, and marking works",
  async () => {
    const w = await createWorld();
    await w.serve();
    w.ticket();
    await w.cycle();
    const [folder, port] = [tempFolder(), await freePort()];
    await createCertificate(folder);
    const server = codeBlock('security.md', 'proxy_pass')
      .replace('443', `127.0.0.1:${port}`)
      .replaceAll('/etc/ssl/oncall', folder)
      .replace('http://127.0.0.1:8787', w.url);
    const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
      .map((name) => `${name}_temp_path ${name};`)
      .join(' ');
    const config = `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary} ${server} }`;
    writeFileSync(join(folder, 'nginx.conf'), config);
    const proxy = spawn(nginx, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
    afterwards(() => proxy.kill() && once(proxy, 'close'));
    await until(() => fetch(`http://127.0.0.1:${port}`).catch(() => false));

    const page = await signedInAt(`https://localhost:${port}/review`, { ignoreHTTPSErrors: true });
    assert.deepEqual(
      (await page.context().cookies()).map(({ secure, httpOnly }) => [secure, httpOnly]),
      [[true, true]],
    );
    await page.getByRole('button', { name: 'Helpful' }).click();
    await page.getByText('No ticket is left').waitFor();
    assert.doesNotMatch(await signIn(w), /Secure/);
  },
);

test.run();
