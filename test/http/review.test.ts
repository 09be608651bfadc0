// What a lead does on the dashboard.
import assert from 'node:assert/strict';
import { setMode } from '../../lib/jobs/mode.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { addIncident } from '../../lib/simulator/tickets.js';
import { DAY, HOUR, MINUTE } from '../../lib/support/clock.js';
import { inChromium, signedInAt } from '../support/browser.js';
import { addResolved, loadPast } from '../support/past.js';
import { test } from '../support/suite.js';
import { API_TOKEN, createWorld } from '../support/world.js';

const STRIPE = 'The printer leaves a black stripe on each page';
const click = (page, role, name) =>
  Promise.all([page.waitForEvent('load'), page.getByRole(role, { name, exact: true }).click()]);
const keysOn = (page) => page.locator('tbody .key').allInnerTexts();
const get = async (w, path) =>
  (await fetch(w.url + path, { headers: { authorization: `Bearer ${API_TOKEN}` } })).text();

inChromium(
  'review shows each ticket beside its note, newest first, with Back, undo and no harm from a double click',
  async () => {
    const w = await createWorld({ env: { AUTO_ONCALL_PROJECTS: 'SUP,API' } });
    w.site.addProject('API');
    await w.serve();
    await setMode(w.context.db, 'shadow');
    w.ticket({ summary: 'Calls from abroad', labels: ['question'] });
    w.ticket({ project: 'API' });
    w.ticket({ description: 'Since noon. password=Tr0ub4dor-x9', labels: ['oncall-useless'] });
    await w.cycle();
    const page = await signedInAt(`${w.url}/review`);
    assert.match(
      await page.text(),
      /SUP-2 Calls.*Since noon\. password=\[masked\].*not sent.*Labelled oncall-useless/s,
    );

    const wrong = page.getByRole('button', { name: 'Wrong' });
    const { x, y } = await wrong.boundingBox();
    await click(page, 'button', 'Wrong');
    await page.evaluate('document.getAnimations().forEach((one) => { one.currentTime = 200; one.pause(); })');
    await page.mouse.click(x + 5, y + 5);
    assert.match(await page.text(), /API-1 Calls.*You marked SUP-2 wrong/s);
    await page.goBack();
    assert.match(await page.text(), /SUP-2 Calls/);
    await page.goForward();
    await click(page, 'button', 'Undo');
    assert.deepEqual(
      [/SUP-2 Calls/.test(await page.text()), await wrong.getAttribute('aria-pressed')],
      [true, 'false'],
    );

    for (const name of ['Wrong', 'Helpful']) await click(page, 'button', name);
    assert.match(await page.text(), /SUP-1 Calls.*No note.*it is a question/s);
    await click(page, 'button', 'It needed no note');
    assert.match(await page.text(), /No ticket is left/);
    await click(page, 'link', 'Wrong');
    assert.deepEqual(await keysOn(page), ['SUP-2']);
    await page.goto(`${w.url}/report?days=7`);
    assert.match(
      await page.text(),
      /Notes\s+2.*Helpful\s+1.*Wrong\s+1.*1 of 2 wrong: authentication, rule 1: text "401"\s+SUP-2/s,
    );
    assert.match(await page.getByRole('link', { name: 'authentication' }).getAttribute('href'), /days=7/);
    assert.equal(w.count(/^(PUT|DELETE|POST \/issue)/), 0);
  },
);

inChromium('a lead strikes a line, names a ticket, takes that back, and asks the past a question', async () => {
  const w = await createWorld();
  await w.serve();
  addResolved(w, 9, { summary: STRIPE }, 'Replaced the drum.');
  addResolved(w, 8, { summary: 'Copies come out smudged' }, 'Cleaned the scanner glass.');
  await loadPast(w);
  const issue = w.ticket({ summary: STRIPE });
  await w.cycle();
  const page = await signedInAt(`${w.url}/tickets/SUP-3`);
  await click(page, 'button', 'Strike Similar, resolved: SUP-1');
  await page.fill('#helps', 'sup-2');
  await click(page, 'button', 'Name it');
  await w.drain();
  await page.reload();
  assert.match(await page.text(), /scanner glass.*struck from this note.*SUP-2 is shown, because it was named/s);
  assert.doesNotMatch(w.noteText(issue), /drum/);
  await click(page, 'button', 'Undo Would have helped: SUP-2');
  await w.drain();
  assert.doesNotMatch(w.noteText(issue), /SUP-2/);

  await page.goto(`${w.url}/preview`);
  await page.fill('textarea', 'Why do copies come out smudged?');
  await click(page, 'button', 'Preview');
  assert.match(await page.text(), /from the past of SUP.*SUP-2.*Cleaned the scanner glass/s);
});

test("the API's dry run takes a ticket and a project, and its preview reads nothing", async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_PROJECTS: 'SUP,API' } });
  w.site.addProject('API');
  const call = await w.serve();
  addResolved(w, 9, { summary: STRIPE }, 'Replaced the drum.');
  await loadPast(w);
  const ask = (more, mode = 'dry-run') => call({ mode, ticket: { summary: STRIPE, ...more } });
  assert.match((await ask({ project: 'sup' })).body.text, /Replaced the drum/);
  assert.doesNotMatch((await ask({ project: 'API' })).body.text, /drum/);
  for (const project of [undefined, 'HR'])
    assert.match((await ask({ project })).body.detail, /"project" to search: SUP or API/);
  const before = w.requests.length;
  assert.deepEqual([(await ask({ project: 'SUP' }, 'preview')).body.analysis.similar, w.requests.length], [[], before]);
  assert.equal((await w.rows('select from auto_oncall_history')).length, 1);
});

test('the list has the tickets that only a retry brought in, and a moved one under its new project', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_PROJECTS: 'SUP,API' } });
  w.site.addProject('API');
  await w.serve();
  const [old, moved] = [w.ticket({ created: w.now - 9 * DAY }), w.ticket({ created: w.now - HOUR })];
  await w.cycle();
  await retryTicket(w.context, old.key);
  w.now += MINUTE;
  w.site.move(moved, 'API');
  await w.cycle();
  const keysIn = async (project) => (await get(w, `/tickets?project=${project}`)).match(/(?<=>)[A-Z]+-\d+/g);
  assert.deepEqual(await keysIn(''), ['SUP-1', 'API-1']);
  await loadPast(w);
  assert.deepEqual([await keysIn('SUP'), await keysIn('API')], [['SUP-1'], ['API-1']]);
});

test('an open burst is the headline, says what it is about, and leads to its tickets', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_PROJECTS: 'API', AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: '0' } });
  w.site.addProject('API');
  await w.serve();
  w.ticket({ project: 'API', summary: 'Order a chair', created: w.now - 5 * HOUR });
  addIncident(w.site);
  await w.cycle();
  const overview = await get(w, '/');
  assert.match(overview, /1 burst of tickets is open.*Open bursts.*Zahlungen schlagen fehl.*All 5 tickets/s);
  assert.doesNotMatch(overview, /All is well|<input/);
  const list = await get(w, /\/tickets\?burst=\d+/.exec(overview)[0]);
  assert.deepEqual([list.match(/>API-\d/g).length, /chair/.test(list)], [5, false]);
});

test('a pause that was taken from shadow leads back there, and a token works on its last day', async () => {
  const w = await createWorld({ env: { JIRA_API_TOKEN_EXPIRES: '2100-01-15' } });
  await w.serve();
  for (const [mode, other] of [
    ['shadow', 'live'],
    ['live', 'shadow'],
  ]) {
    await setMode(w.context.db, mode);
    await setMode(w.context.db, 'paused');
    const overview = await get(w, '/');
    assert.deepEqual(
      [overview.includes(`auto-oncall mode ${mode}`), overview.includes(`auto-oncall mode ${other}`)],
      [true, false],
    );
  }
  w.now = Date.parse('2100-01-15T18:00Z');
  assert.match(await get(w, '/'), /expires on 2100-01-15, today/);
  w.now += DAY;
  assert.match(await get(w, '/'), /expired on 2100-01-15/);
});

test.run();
