// What marks and corrections do to a note, and to the notes on tickets like it.

import assert from 'node:assert/strict';
import { explain } from '../../lib/inspect/explain/explain.js';
import { report } from '../../lib/inspect/report/report.js';
import { markNote, nameWhatHelps, strikeLine, undoCorrection } from '../../lib/jobs/correct.js';
import { forgetTicket } from '../../lib/jobs/forget.js';
import { setMode } from '../../lib/jobs/mode.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { DAY, HOUR } from '../../lib/support/clock.js';
import { completion, worldWithModel } from '../support/model.js';
import { AGENT, addResolved, ask, customer, keysOf, loadPast } from '../support/past.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const STRIPE = { summary: 'The printer leaves a black stripe on each page' };
const like = { ...STRIPE, reporter: customer('Lee') };

/** SUP-3's note quotes SUP-1, and knows nothing of SUP-2. */
async function notedWorld(options = {}) {
  const w = await createWorld(options);
  addResolved(w, 9, STRIPE, 'Replaced the drum.');
  addResolved(w, 8, { summary: 'Copies come out smudged' }, 'Cleaned the scanner glass.');
  await loadPast(w);
  const issue = w.ticket({ ...STRIPE, created: w.now - 5 * HOUR });
  await w.cycle();
  return { w, issue };
}

onBoth(
  'a link on a wrong note is no longer sure, there or on tickets like it, until the label goes',
  async (deployment) => {
    const { w, issue } = await notedWorld({ deployment });
    w.site.edit(issue, { labels: ['oncall-wrong'] });
    const doubted = await ask(w, like);
    assert.deepEqual([keysOf(doubted.related), /drum/.test(doubted.text)], [['SUP-1'], false]);
    assert.deepEqual(doubted.lessons, [{ kind: 'wrong', target: 'SUP-1', from: 'SUP-3' }]);
    assert.deepEqual(keysOf((await ask(w, { summary: 'Copies come out smudged' })).similar), ['SUP-2']);

    // The lesson must outlast the note that it was drawn from.
    for (const _ of [1, 2]) await retryTicket(w.context, issue.key).then(() => w.drain());
    assert.match(w.noteText(issue), /^Perhaps related: SUP-1/m);
    assert.match((await explain(w.context, issue.key)).lessons.join(), /SUP-1 is no longer sure.*marked wrong/);
    assert.doesNotMatch((await ask(w, like)).text, /drum/);

    w.site.edit(issue, { labels: [] });
    assert.match((await ask(w, like)).text, /Replaced the drum/);
  },
);

test('a useless or helpful note changes no other', async () => {
  const { w, issue } = await notedWorld();
  await markNote(w.context, issue.id, 'useless');
  assert.match((await ask(w, like)).text, /Replaced the drum/);
});

test('a struck link leaves its note, also on a resolved ticket, and comes back with an undo', async () => {
  const { w, issue } = await notedWorld();
  w.site.edit(issue, { resolution: 'Fixed' });
  await strikeLine(w.context, issue.id, 'SUP-1');
  await w.drain();
  assert.doesNotMatch(w.noteText(issue), /SUP-1/);
  assert.doesNotMatch((await ask(w, like)).text, /drum/);
  await undoCorrection(w.context, issue.id, 'SUP-1');
  await w.drain();
  assert.deepEqual([/Replaced the drum/.test(w.noteText(issue)), w.notes(issue).length], [true, 1]);
});

test('a named ticket is quoted there and on tickets like it, until it is restricted or forgotten', async () => {
  const { w, issue } = await notedWorld();
  await nameWhatHelps(w.context, issue.id, ' sup-2 ');
  await w.drain();
  assert.match(w.noteText(issue), /SUP-2 .*Cleaned the scanner glass/);
  assert.match((await ask(w, like)).text, /Cleaned the scanner glass/);

  w.site.issues[1].securityLevel = 'HR';
  assert.doesNotMatch((await ask(w, like)).text, /SUP-2/);
  w.site.issues[1].securityLevel = undefined;
  await forgetTicket(w.context, 'SUP-2');
  await w.drain();
  assert.deepEqual([/SUP-2/.test(w.noteText(issue)), await w.outcome(issue)], [false, 'succeeded']);
});

test("only the desk's own tickets and articles can be named", async () => {
  const { w, issue } = await notedWorld();
  w.site.addProject('HR');
  const [other, restricted] = [w.ticket({ project: 'HR' }), w.ticket({ securityLevel: 'HR' })];
  for (const [typed, problem] of [
    [other.key, /another project/],
    [restricted.key, /cannot be linked/],
    ['SUP-99', /cannot be linked/],
    [issue.key, /itself/],
    ['https://elsewhere.example/wiki/spaces/KB/pages/7', /Give a ticket's key/],
  ])
    await assert.rejects(nameWhatHelps(w.context, issue.id, typed), problem);
  await nameWhatHelps(w.context, issue.id, `${w.env.JIRA_BASE_URL}/wiki/spaces/KB/pages/7/Clean+the+drum?x=1`);
  await w.drain();
  assert.match((await ask(w, like)).text, /Articles: Clean the drum \(\S+\/pages\/7\)/);
});

test('a title that two articles have is refused, and the address of either is taken', async () => {
  const w = await createWorld({ policy: 'sources: { name: Articles, kind: knowledge-base, spaces: KB }' });
  w.site.articles = ['Windows', 'macOS'].map((system) => ({ title: 'Set up the VPN', body: `<p>On ${system}.</p>` }));
  await loadPast(w);
  const issue = w.ticket(STRIPE);
  await w.cycle();
  await assert.rejects(nameWhatHelps(w.context, issue.id, 'set up the VPN'), /2 articles have that title/);
  const { url } = (await w.rows('select url from auto_oncall_articles order by id')).at(-1);
  await nameWhatHelps(w.context, issue.id, url);
  await w.drain();
  assert.ok((await explain(w.context, issue.key)).note.includes(url));
});

test('where equally similar tickets teach opposite things, the newest is followed', async () => {
  for (const [isNamedOnNewest, expected] of [
    [true, /Cleaned the scanner glass/],
    [false, /^(?!.*SUP-2)/s],
  ]) {
    const { w, issue } = await notedWorld();
    const newest = w.ticket({ ...STRIPE, created: w.now - 3 * HOUR });
    await w.cycle();
    for (const { id } of [newest, issue]) await nameWhatHelps(w.context, id, 'SUP-2');
    await w.drain();
    await strikeLine(w.context, (isNamedOnNewest ? issue : newest).id, 'SUP-2');
    await w.drain();
    // Tickets that tell their fix do not grow old, so these two score the same.
    for (const one of [issue, newest]) {
      w.site.addComment(one, { author: AGENT, body: 'Replaced the drum.' });
      w.site.edit(one, { resolution: 'Fixed', assignee: AGENT });
    }
    w.now += 9 * DAY;
    await loadPast(w);
    assert.match((await ask(w, like)).text, expected);
  }
});

test('correcting a shadow note never sends it', async () => {
  const { w, issue } = await notedWorld({ env: { AUTO_ONCALL_INITIAL_MODE: 'shadow' } });
  await setMode(w.context.db, 'live');
  await strikeLine(w.context, issue.id, 'SUP-1');
  await w.drain();
  const { note, isShadow } = await explain(w.context, issue.key);
  assert.deepEqual([/SUP-1/.test(note), isShadow, w.notes(issue)], [false, true, []]);
});

test('a wrong mark holds beside a strike, and its trace leaves the note when it is taken back', async () => {
  const { w, issue } = await notedWorld();
  await markNote(w.context, issue.id, 'wrong');
  await nameWhatHelps(w.context, issue.id, 'SUP-2');
  await w.drain();
  await strikeLine(w.context, issue.id, 'SUP-2');
  await w.drain();
  assert.doesNotMatch((await ask(w, like)).text, /drum/);
  await markNote(w.context, issue.id);
  await w.drain();
  assert.match(w.noteText(issue), /Replaced the drum/);
});

test('hindsight judges the note that staff saw, whatever a lead makes of it later', async () => {
  const { w, issue } = await notedWorld();
  w.now += HOUR;
  w.site.edit(issue, { resolution: 'Fixed' });
  await loadPast(w);
  await strikeLine(w.context, issue.id, 'SUP-1');
  await nameWhatHelps(w.context, issue.id, 'SUP-2');
  await w.drain();
  const { helped, lines } = (await report(w.context, 1)).hindsight;
  assert.deepEqual([helped, lines], [0, [{ line: 'fix', shown: 1, right: 0, cited: 0 }]]);
});

test('a strike made in shadow reaches Jira on going live, and one on a deleted note fails nothing', async () => {
  const { w, issue } = await notedWorld();
  await setMode(w.context.db, 'shadow');
  await strikeLine(w.context, issue.id, 'SUP-1');
  await w.drain();
  await retryTicket(w.context, issue.key).then(() => w.drain());
  assert.match(w.noteText(issue), /SUP-1/);
  await setMode(w.context.db, 'live');
  await w.drain();
  assert.doesNotMatch(w.noteText(issue), /SUP-1/);

  issue.comments = [];
  await undoCorrection(w.context, issue.id, 'SUP-1');
  await w.drain();
  assert.deepEqual([await w.outcome(issue), issue.comments], ['skipped stale_comment', []]);
});

test("a model's advice goes with the pick that it rests on", async () => {
  const { w } = await worldWithModel(
    completion({ picks: [{ key: 'SUP-1' }], firstStep: 'Replace the drum.', question: 'Was the drum replaced?' }),
  );
  addResolved(w, 9, STRIPE, 'Swapped a part.');
  await loadPast(w);
  const issue = w.ticket(STRIPE);
  await w.cycle();
  assert.match(w.noteText(issue), /Replace the drum/);
  await strikeLine(w.context, issue.id, 'SUP-1');
  await w.drain();
  assert.doesNotMatch(w.noteText(issue), /drum|SUP-1/);
});

test.run();
