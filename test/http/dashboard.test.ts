import assert from 'node:assert/strict';
import { axisMarks } from '../../lib/http/dashboard/chart.js';
import { setMode } from '../../lib/jobs/mode.js';
import { DECISIONS } from '../../lib/poll/ledger.js';
import { DAY, HOUR, MINUTE } from '../../lib/support/clock.js';
import { inChromium, openPage, signedInAt } from '../support/browser.js';
import { spawnCli } from '../support/cli.js';
import { afterwards, tempFolder, test, until } from '../support/suite.js';
import { API_TOKEN, createWorld } from '../support/world.js';

const ATTACK = '<img src=x onerror=alert(1)></textarea><script>alert(2)</script>';
const JARGON = /enqueued|\bqa\b|floor|cursor|stale|claim|[a-z]_[a-z]/i;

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
      /as of 20.*shadow.*Needs attention.*SUP-2.*auto-oncall retry SUP-2.*2 tickets in the last 24 hours.*Picked up: 1.*Seen too late: 1.*Recent tickets.*401 <img src=x/s,
    );
    assert.equal(await page.locator('svg rect').count(), 2);
    assert.doesNotMatch(await main(), JARGON);
    await tabTo('.chart li');
    assert.match(await page.locator('li .readout:visible').innerText(), /to \d\d:\d\d: \d tickets? \(\w[\w ]+: 1/);

    await tabTo('a.search');
    await press('Enter', /tickets/);
    await page.locator('#find:focus').waitFor();
    await page.keyboard.type('sup-1');
    await press('Enter', /SUP-1$/);
    assert.match(
      await main(),
      /HTTP 401 <img.*Shadow note, not sent.*Missing: request id.*<script>.*What happened.*Picked up.*text "401".*Note stored/s,
    );
    assert.doesNotMatch(await main(), JARGON);

    await tabTo('nav a[href="/preview"]');
    await press('Enter', /preview/);
    await tabTo('textarea');
    await page.keyboard.insertText(`接口鉴权失败\n${ATTACK}`);
    await tabTo('.preview button');
    await page.keyboard.press('Enter');
    await page.locator('.note').waitFor();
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
      ...['/tickets', '/review', '/report', '/problems', '/?range=month'].map((path) => new URL(path, link).href),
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
    await page.goto(new URL('/tickets/API-57', link).href);
    await page.getByRole('link', { name: 'Open the comment in Jira' }).click();
    assert.match(await page.locator('body').innerText(), /Simulated Jira · API-57.*Internal note.*Secret:/s);
    demo.kill('SIGINT');
    assert.deepEqual([(await demo.exited).code, demo.stderr, page.complaints], [0, '', []]);
  },
);

/** Straight into the ledger. Each is [key, age, decision, scenario]. */
function addDecisions(w, tickets) {
  const rows = tickets.map(([key, age, decision = 'qa', scenario], id) => ({
    id,
    key,
    at: new Date(w.now - age),
    decision,
    scenario,
  }));
  return w.rows(
    `insert into auto_oncall_tickets (issue_id, issue_key, created_at, decision, reason, scenario)
     select id, key, at, decision, 'a reason', scenario
     from json_to_recordset($1) as ticket (id text, key text, at timestamptz, decision text, scenario text)`,
    [JSON.stringify(rows)],
  );
}

inChromium('the chart counts its whole period, in distinct colours, and a touch shows a bar', async () => {
  const w = await createWorld();
  await w.serve();
  const edges = [DAY, DAY + 1, 30 * DAY, 30 * DAY + 1, -HOUR].map((age, n) => [`SUP-${n}`, age]);
  await addDecisions(w, [
    ...edges,
    ...DECISIONS.map((decision, n) => [`A_VERY_LONG_PROJECT_KEY_FOR_A_PHONE_SCREEN-10000${n}`, HOUR, decision]),
  ]);
  const page = await signedInAt(`${w.url}/?range=month`, { viewport: { width: 320, height: 700 }, hasTouch: true });
  assert.match(await page.text(), /12 tickets in the last 30 days/);
  await page.getByRole('link', { name: '24 hours' }).tap();
  await page.getByText('10 tickets in the last 24 hours').waitFor();
  const colours = await page.locator('rect').evaluateAll((parts) => parts.map((part) => getComputedStyle(part).fill));
  assert.equal(new Set(colours).size, DECISIONS.length);
  await page.locator('.chart li').first().tap();
  assert.match(await page.locator('li .readout:visible').innerText(), /: 1 ticket \(Question filter: 1\)/);
  assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 320);
});

test('the axis has round marks', () => {
  assert.deepEqual([1, 3, 7, 23, 437, 4546].map(axisMarks), [
    [0, 1],
    [0, 1, 2, 3],
    [0, 2, 4, 6, 8],
    [0, 10, 20, 30],
    [0, 200, 400, 600],
    [0, 2000, 4000, 6000],
  ]);
});

inChromium('the list filters and pages, and an item leads to all of its tickets', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_PROJECTS: 'SUP,API' } });
  await w.serve();
  const late = Array.from({ length: 70 }, (_, n) => [`SUP-${n}`, n * MINUTE, 'stale']);
  await addDecisions(w, [
    ...late,
    ['API-1', 0, 'not_covered', 'billing'],
    ['API-2', 0, 'qa'],
    ['SUP-99', 0, 'not_covered', 'billing'],
  ]);
  const page = await signedInAt(w.url);
  const keysAfter = async (role, name) => {
    await Promise.all([page.waitForEvent('load'), page.getByRole(role, { name, exact: true }).click()]);
    return page.locator('tbody .key').allInnerTexts();
  };
  assert.deepEqual(
    [...(await keysAfter('link', 'All 70')), ...(await keysAfter('link', 'Older'))],
    late.map(([key]) => key),
  );
  await keysAfter('link', 'Show all tickets');
  await page.getByLabel('Scenario').selectOption('billing');
  assert.deepEqual(await keysAfter('button', 'Filter'), ['SUP-99', 'API-1']);
  await page.getByLabel('Project').selectOption('API');
  assert.deepEqual(await keysAfter('button', 'Filter'), ['API-1']);
  await page.getByLabel('Scenario').selectOption('');
  await page.getByLabel('Outcome').selectOption({ label: 'Question filter' });
  assert.deepEqual(await keysAfter('button', 'Filter'), ['API-2']);
});

inChromium('an open overview loads itself again, and takes its headline back if it cannot', async () => {
  const w = await createWorld();
  await w.serve();
  await w.poll();
  const page = await signedInAt(w.url);
  assert.match(await page.text(), /^All is well/);
  await page.evaluate('document.getAnimations().forEach((animation) => animation.finish())');
  assert.doesNotMatch(await page.text(), /All is well/);
  w.site.token = 'expired';
  await w.poll();
  await page.getByText('1 thing needs attention').waitFor({ timeout: 60_000 });
});

inChromium('a wrong address, a wrong key and a refused paste get a page, and the paste keeps its form', async () => {
  const w = await createWorld();
  await w.serve();
  const page = await signedInAt(`${w.url}/preview`);
  for (const [pasted, expected] of [
    [' ', 'There is no text'],
    ['字'.repeat(200_000), 'over 1 MB'],
  ]) {
    await page
      .locator('textarea')
      .evaluate((area, text) => Object.assign(area, { value: text, maxLength: 1e6 }) && 0, pasted);
    await page.getByRole('button', { name: 'Preview' }).click();
    await page.getByRole('alert').getByText(expected).waitFor();
    assert.equal(await page.locator('textarea').count(), 1);
  }
  for (const [path, expected] of [
    ['/nothing/here', /nothing at this address/],
    ['/tickets?key=nonsense', /not a ticket key/],
    ['/tickets?key=example.atlassian.net/servicedesk/customer/portal/1/SUP-9', /SUP-9.*no such ticket/s],
  ]) {
    await page.goto(w.url + path);
    assert.match(await page.text(), expected);
  }
  assert.equal((await (await fetch(`${w.url}/v1/nothing`, { headers: { accept: 'text/html' } })).json()).status, 401);
});

test.run();
