import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';
import { setMode } from '../../lib/jobs/mode.js';
import { HOUR } from '../../lib/support/clock.js';
import { spawnCli } from '../support/cli.js';
import { findProgram } from '../support/postgres.js';
import { afterwards, needs, tempFolder, test, until } from '../support/suite.js';
import { API_TOKEN, createWorld } from '../support/world.js';

const executablePath = findProgram('chromium') ?? findProgram('google-chrome');
const inChromium = needs('Chromium', executablePath);
const ATTACK = '<img src=x onerror=alert(1)></textarea><script>alert(2)</script>';

async function openPage(options) {
  const browser = await chromium.launch({ executablePath, args: ['--disable-quic'] });
  afterwards(() => browser.close());
  const page = await browser.newPage(options);
  page.complaints = [];
  page.on('console', (message) => /Content Security/i.test(message.text()) && page.complaints.push(message.text()));
  page.on('dialog', (dialog) => page.complaints.push(dialog.message()));
  page.on(
    'request',
    (request) => new URL(request.url()).hostname !== '127.0.0.1' && page.complaints.push(request.url()),
  );
  return page;
}

async function signIn(w) {
  const response = await fetch(`${w.url}/login`, {
    method: 'POST',
    body: new URLSearchParams({ token: API_TOKEN }),
    redirect: 'manual',
  });
  return response.headers.get('set-cookie');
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
  assert.deepEqual([await status('/', cookie), await status('/', cookie.replace('=1', '=2'))], [200, 401]);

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

inChromium(
  'by keyboard alone: sign in, see what needs attention, find a ticket, read its shadow note, and preview another',
  async () => {
    const w = await createWorld();
    await w.serve();
    await setMode(w.context.db, 'shadow');
    w.ticket({ summary: `HTTP 401 ${ATTACK}`, description: `${ATTACK}\n at a.B.c(B.java:1)` });
    await w.cycle();
    w.ticket({ created: w.now - HOUR / 3, updated: w.now });
    await w.poll();

    const page = await openPage();
    const press = async (key, url) => Promise.all([page.waitForURL(url), page.keyboard.press(key)]);
    const tabTo = (selector) =>
      until(() => page.keyboard.press('Tab').then(() => page.locator(`${selector}:focus`).count()), 30_000);
    await page.goto(`${w.url}/login`);
    await page.locator('#token:focus').waitFor();
    await page.keyboard.type(API_TOKEN);
    await press('Enter', `${w.url}/`);
    const main = () => page.locator('main').innerText();
    assert.match(
      await main(),
      /shadow.*Needs attention.*SUP-2.*auto-oncall retry SUP-2.*Decisions.*1 enqueued.*1 stale.*Recent tickets.*401 <img src=x/s,
    );
    assert.equal(await page.locator('svg rect').count(), 2);

    await tabTo('input[name=key]');
    await page.keyboard.type('sup-1');
    await press('Enter', /SUP-1$/);
    assert.match(
      await main(),
      /Shadow note, not sent.*Authentication.*<script>.*Trail.*enqueued.*text "401".*skipped/s,
    );

    await page.goto(w.url);
    await tabTo('textarea');
    await page.keyboard.insertText(`接口鉴权失败\n${ATTACK}`);
    await tabTo('.preview button');
    await press('Enter', /preview/);
    assert.match(await main(), /Matched "鉴权失败"/);
    assert.deepEqual(
      [await page.locator('img, script').count(), page.complaints, await page.evaluate('document.cookie')],
      [0, [], ''],
    );
  },
);

inChromium(
  "the demo's link opens the dashboard, which fits a phone, has a dark mode, and sees tickets arrive",
  async () => {
    const demo = spawnCli(['demo'], { cwd: tempFolder() });
    afterwards(() => demo.kill('SIGKILL'));
    const link = await until(() => /http\S+pass=\S+/.exec(demo.stdout)?.[0]);
    const page = await openPage({ viewport: { width: 340, height: 700 }, colorScheme: 'dark' });

    for (const url of [
      new URL('/login', link).href,
      link,
      new URL('/tickets/API-17', link).href,
      new URL('/?range=month', link).href,
    ]) {
      await page.goto(url);
      assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 340, url);
    }
    const background = () => page.evaluate('getComputedStyle(document.documentElement).backgroundColor');
    assert.equal(await background(), 'rgb(15, 18, 24)');
    await page.emulateMedia({ colorScheme: 'light' });
    assert.equal(await background(), 'rgb(245, 246, 248)');

    const newest = () => page.locator('tbody .key').first().innerText();
    const before = await newest();
    await until(async () => (await page.waitForTimeout(1000).then(() => page.reload())) && (await newest()) !== before);
    demo.kill('SIGINT');
    assert.deepEqual([(await demo.exited).code, demo.stderr, page.complaints], [0, '', []]);
  },
);

test.run();
