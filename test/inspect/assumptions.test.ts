import assert from 'node:assert/strict';
import { tryAssumptions } from '../../lib/inspect/doctor/assumptions.js';
import { answer, POST, PUT, storedThen } from '../support/faults.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

async function broken(w, { key }) {
  const { assumptions, mayBeLeft } = await tryAssumptions(w.context, key);
  const lines = assumptions
    .filter(({ held }) => !held)
    .map(({ assumption, error = '' }) => `${assumption} ${error}`.trim());
  return [...lines, ...(mayBeLeft ? ['left'] : [])];
}

onBoth(
  'doctor --write writes, edits and deletes one comment, leaves the note alone, and names nothing',
  async (deployment) => {
    const w = await createWorld({ deployment });
    const issue = w.ticket({ summary: 'Payroll is down' });
    await w.cycle();
    const before = structuredClone(issue.comments);
    w.requests.length = 0;
    const { code, stdout, stderr } = await w.spawn(['doctor', '--write', 'sup-1'], {
      DATABASE_URL: '',
      AUTO_ONCALL_DATA_DIR: '',
    }).exited;
    assert.deepEqual([code, stderr, issue.comments], [0, '', before]);
    assert.deepEqual([w.count(POST), w.count(PUT), w.count(/^DELETE/)], [1, 1, 1]);
    assert.match(stdout, /held +A new comment is internal.*held +A deleted comment/s);
    assert.doesNotMatch(stdout, /NOT HELD|SUP|127\.0|bot|Payroll|1000\d|simulated/);
  },
);

test('a comment that comes out public is deleted at once, and not edited', async () => {
  const w = await createWorld();
  w.site.honoursInternal = false;
  const issue = w.ticket();
  assert.deepEqual([await broken(w, issue), w.count(PUT), issue.comments], [['A new comment is internal.'], 0, []]);
  assert.equal((await w.cli('doctor', '--write', issue.key)).code, 1);
});

test('nothing is written where it would be public or could not be deleted, or in an unwatched project', async () => {
  for (const permission of ['SERVICEDESK_AGENT', 'DELETE_OWN_COMMENTS']) {
    const w = await createWorld();
    w.site.projects.get('SUP').permissions.delete(permission);
    w.site.addProject('HR');
    assert.equal((await broken(w, w.ticket())).length, 1);
    await assert.rejects(broken(w, w.ticket({ project: 'HR' })), /no ticket HR-1 in AUTO_ONCALL_PROJECTS/);
    assert.equal(w.count(POST), 0);
  }
});

test("whatever fails, the comment is taken back or said to be left, and Jira's words are not repeated", async () => {
  const w = await createWorld();
  const issue = w.ticket();
  const refusal = answer(400, '{"errorMessages":["Ada may not"]}');
  w.fault(POST, storedThen(answer(504)));
  assert.deepEqual(await broken(w, issue), ['A comment can be added, with properties. Jira answered 504']);
  w.fault(PUT, refusal, 2);
  assert.deepEqual(await broken(w, issue), ['An edit keeps the comment and its id. Jira answered 400']);
  assert.deepEqual(issue.comments, []);
  w.fault(/^DELETE/, refusal);
  assert.deepEqual(await broken(w, issue), ['The account can delete it. Jira answered 400', 'left']);
  assert.deepEqual([await broken(w, issue), issue.comments], [[], []]);
});

test('a new ticket is given time to show in search', async () => {
  const w = await createWorld({ realTime: true });
  assert.deepEqual(await broken(w, w.ticket({ created: Date.now(), searchableAt: Date.now() + 1000 })), []);
});

test('a date that Jira reads in another zone is found out', async () => {
  const w = await createWorld();
  await w.context.jira.site();
  w.site.timeZone = 'Asia/Tokyo';
  assert.deepEqual(await broken(w, w.ticket()), ["A date in a search is read in the account's time zone."]);
});

test.run();
