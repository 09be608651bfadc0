// A note that a person has edited is theirs.

import assert from 'node:assert/strict';
import { readMode } from '../../lib/db/installation.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { BOT } from '../../lib/simulator/site.js';
import { answer, LIST, PUT, storedThen } from '../support/faults.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const ADA = { id: 'ada', name: 'Ada' };

function rewrite(note, isShared) {
  const properties = { ...note.properties, 'sd.public.comment': { internal: !isShared } };
  Object.assign(note, { body: 'My own words', editor: ADA, internal: !isShared, properties });
}

async function rerun(w, issue) {
  await retryTicket(w.context, issue.key);
  await w.drain();
}

async function assertLeftAlone(w, issue, note) {
  assert.deepEqual(
    [await w.outcome(issue), note.body, w.notes(issue).length, (await readMode(w.context.db)).mode],
    ['skipped edited_by_person', 'My own words', 1, 'live'],
  );
}

onBoth('corrected, or rewritten and shared, among few comments or many: nothing is sent', async (deployment) => {
  const w = await createWorld({ deployment });
  for (const isShared of [false, true]) {
    for (const others of [0, 120]) {
      const issue = w.ticket();
      await w.cycle();
      const [note] = issue.comments;
      for (let i = 0; i < others; i++) {
        const other = w.site.addComment(issue, { author: issue.reporter, body: 'Any news?' });
        if (i % 2) issue.comments.unshift(issue.comments.pop() && other);
      }
      rewrite(note, isShared);
      await rerun(w, issue);
      await assertLeftAlone(w, issue, note);
    }
  }
  assert.deepEqual([w.count(PUT), w.count(LIST)], [0, 0]);
  const { status, body } = await (await w.serve())({ issueKey: 'SUP-1', mode: 'dry-run-write' });
  assert.deepEqual([status, body.code], [409, 'edited_by_person']);
});

onBoth('nor after the database was lost', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  await w.cycle();
  rewrite(issue.comments[0], true);
  await w.rows('truncate auto_oncall_comment_claims, auto_oncall_jira_internal_comments');
  await rerun(w, issue);
  await assertLeftAlone(w, issue, issue.comments[0]);
});

onBoth('nor after an edit of ours whose answer was lost', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  await w.cycle();
  w.fault(PUT, storedThen(answer(504)));
  await rerun(w, issue);
  rewrite(issue.comments[0], true);
  await w.drain();
  await assertLeftAlone(w, issue, issue.comments[0]);
});

test('nor if the person edits it during a slow analysis', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.cycle();
  w.context.analyzer = () => rewrite(issue.comments[0], false) ?? new Promise((done) => setTimeout(done, 1100, {}));
  await rerun(w, issue);
  await assertLeftAlone(w, issue, issue.comments[0]);
});

test('a public note that a person mends before we can withdraw it is kept', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  w.site.honoursInternal = false;
  w.fault(/^DELETE/, answer(503));
  await w.cycle();
  rewrite(issue.comments[0], false);
  await w.drain();
  assert.deepEqual([issue.comments[0].body, (await w.claims())[0].state], ['My own words', 'mapped']);
});

test('no new text goes into a note that has turned public by itself', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.cycle();
  issue.comments[0].internal = false;
  await rerun(w, issue);
  assert.deepEqual([await w.outcome(issue), w.noteText(issue), w.count(PUT)], ['failed not_internal', '(removed)', 1]);
});

test('nor while the PUT waits out a 429', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.cycle();
  w.fault(PUT, () => rewrite(issue.comments[0], true) ?? answer(429)());
  await rerun(w, issue);
  await w.drain();
  await assertLeftAlone(w, issue, issue.comments[0]);
});

const APP = { id: 'linker', name: 'Link rewriter', isApp: true };

test('nor if an app touches the comment after the person, whether or not a run came in between', async () => {
  for (const isSeen of [false, true]) {
    const w = await createWorld();
    const issue = w.ticket();
    await w.cycle();
    rewrite(issue.comments[0], false);
    if (isSeen) await rerun(w, issue);
    issue.comments[0].editor = APP;
    await rerun(w, issue);
    await assertLeftAlone(w, issue, issue.comments[0]);
  }
});

test('a note that a person was seen to have shared word for word stays theirs', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.cycle();
  Object.assign(issue.comments[0], { editor: ADA, internal: false });
  await rerun(w, issue);
  issue.comments[0].editor = APP;
  await rerun(w, issue);
  assert.deepEqual([await w.outcome(issue), w.count(PUT)], ['skipped edited_by_person', 0]);
});

test('a note that only an app has touched is still ours', async () => {
  const w = await createWorld();
  w.ticket();
  const issue = w.ticket();
  await w.cycle();
  const [note] = issue.comments;
  const body = JSON.parse(JSON.stringify(note.body).replaceAll('http://127.0.0.1', 'https://links.example.com/?to='));
  assert.notDeepEqual(body, note.body);
  Object.assign(note, { body, editor: APP });
  await rerun(w, issue);
  assert.deepEqual([await w.outcome(issue), w.count(PUT)], ['succeeded', 1]);
});

test('a link that a person has added counts as an edit, after an app too', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.cycle();
  const [note] = issue.comments;
  note.body.content.push({ type: 'paragraph', content: [{ type: 'text', text: 'https://wiki.example.com/runbook' }] });
  note.editor = APP;
  await rerun(w, issue);
  assert.equal(await w.outcome(issue), 'skipped edited_by_person');
});

test("our own edit is no app's, also where our account is one and the note has no hash", async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.cycle();
  Object.assign(issue.comments[0], { editor: { ...BOT, isApp: true }, properties: {} });
  await rerun(w, issue);
  assert.equal(await w.outcome(issue), 'succeeded');
});

test.run();
