import assert from 'node:assert/strict';
import { dryRunWrite } from '../../lib/analysis/on-demand.js';
import { targetOf } from '../../lib/comments/key.js';
import { unlink } from '../../lib/comments/unlink.js';
import { setMode } from '../../lib/jobs/mode.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { BOT } from '../../lib/simulator/site.js';
import { answer, LIST, POST, PUT } from '../support/faults.js';
import { onBoth, rejection, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const KEY = 'auto-live:v1:SUP-1:initial';

async function rerun(w, issue) {
  await retryTicket(w.context, issue.key);
  await w.drain();
}

onBoth('checklist: existing mapping causes Jira PUT, never GET body scan or POST', async (deployment) => {
  const w = await createWorld({ deployment });
  for (const others of [0, 30]) {
    const issue = w.ticket();
    const { id } = w.site.addComment(issue, { author: others ? BOT : { ...BOT }, body: 'old', internal: true });
    for (let i = 0; i < others; i++) w.site.addComment(issue, { author: issue.reporter, body: 'hello' });
    await w.rows('insert into auto_oncall_jira_internal_comments values ($1, $2)', [
      `auto-live:v1:${issue.key}:initial`,
      id,
    ]);
    await w.cycle();
    assert.equal(w.requests.at(-1), `PUT /issue/${issue.id}/comment/${id}`);
  }
  assert.deepEqual([w.count(PUT), w.count(POST), w.count(LIST)], [2, 0, 0]);
  assert.deepEqual(
    (await w.claims()).map((claim) => claim.state),
    ['mapped', 'mapped'],
  );
});

onBoth('checklist: missing mapping causes Jira POST and persists its returned comment ID', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  await w.cycle();

  const [note] = issue.comments;
  const comment_url = `${w.env.JIRA_BASE_URL}/browse/SUP-1?focusedCommentId=${note.id}`;
  assert.deepEqual(await w.mappings(), [{ idempotency_key: KEY, comment_id: note.id, comment_url }]);
  assert.equal(w.count(POST), 1);
  assert.equal(note.internal, true);
  assert.deepEqual(note.properties['auto-oncall'], { triggerKind: 'initial', triggerVersion: 'v1' });
  assert.doesNotMatch(JSON.stringify(note.body), /auto-live|idempotency/);
});

onBoth('checklist: repeated write reuses the persisted ID', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  const first = await dryRunWrite(w.context, issue.key);
  w.site.edit(issue, { summary: 'HTTP 429 Too Many Requests' });
  await w.cycle();
  const third = await dryRunWrite(w.context, issue.key);

  assert.deepEqual([first.comment.action, third.comment.action], ['created', 'updated']);
  assert.deepEqual(
    issue.comments.map(({ id, internal }) => [id, internal]),
    [[first.comment.commentId, true]],
  );
  assert.match(w.noteText(issue), /Facts: 429 Too Many/);
  assert.equal((await w.runs()).length, 1);
});

onBoth('checklist: a stale mapped ID fails without creating a replacement comment', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  await w.cycle();
  const mappings = await w.mappings();
  issue.comments.length = 0;
  await rerun(w, issue);

  assert.equal(await w.outcome(issue), 'failed stale_comment');
  assert.deepEqual([issue.comments, w.count(POST), w.count(LIST), await w.mappings()], [[], 1, 0, mappings]);
});

onBoth(
  'checklist: live worker records the same comment ID in both the canonical mapping and run audit',
  async (deployment) => {
    const w = await createWorld({ deployment });
    const issue = w.ticket();
    await w.cycle();
    await rerun(w, issue);

    const [mapping] = await w.mappings();
    const written = { idempotencyKey: KEY, commentId: mapping.comment_id, commentUrl: mapping.comment_url };
    assert.deepEqual(
      (await w.runs()).map((run) => [run.issue_key, run.status, run.jira_internal_comment_json]),
      ['created', 'updated'].map((action) => ['SUP-1', 'succeeded', { ...written, action }]),
    );
  },
);

onBoth('unlink lets retry post again, but only once Jira confirms that the comment is gone', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  await w.cycle();
  const ticket = await w.context.jira.ticket(issue.key);
  const unlinkIt = () => unlink(w.context, targetOf(ticket, issue.key, 'v1'));
  assert.match((await rejection(unlinkIt())).message, /still exists/);

  issue.comments.length = 0;
  await unlinkIt();
  assert.deepEqual([await w.claims(), await w.mappings()], [[], []]);
  await rerun(w, issue);
  assert.equal(issue.comments.length, 1);
});

test('many writers at once leave one comment', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.poll();
  const writes = Array.from({ length: 8 }, () => dryRunWrite(w.context, issue.key));
  const [, ...answers] = await Promise.all([w.drain(), ...writes]);
  assert.equal(w.count(POST), 1);
  assert.deepEqual(new Set(answers.map(({ comment }) => comment.commentId)), new Set([issue.comments[0].id]));
});

test('a new trigger version gets a comment of its own', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.cycle();
  await w.restart({ AUTO_ONCALL_TRIGGER_VERSION: 'v2' });
  await w.cycle();
  assert.equal(issue.comments.length, 1);
  await rerun(w, issue);
  assert.deepEqual(
    issue.comments.map((comment) => comment.properties['auto-oncall'].triggerVersion),
    ['v1', 'v2'],
  );
});

onBoth('nothing is sent where "internal" would mean nothing', async (deployment) => {
  const w = await createWorld({ deployment, env: { AUTO_ONCALL_PROJECTS: 'SUP,DEV' } });
  w.site.addProject('DEV', 'software');
  const { permissions } = w.site.projects.get('SUP');
  permissions.delete('SERVICEDESK_AGENT');
  const issues = [w.ticket(), w.ticket({ project: 'DEV' })];
  await w.cycle();
  assert.deepEqual(await Promise.all(issues.map(w.outcome)), ['failed not_internal', 'failed not_internal']);
  assert.deepEqual([w.count(POST), await w.claims()], [0, []]);

  // A no is not remembered.
  permissions.add('SERVICEDESK_AGENT');
  await rerun(w, issues[0]);
  assert.equal(await w.outcome(issues[0]), 'succeeded');
});

test('a yes is remembered for ten seconds', async () => {
  const w = await createWorld();
  for (const [wait, checks] of [
    [0, 1],
    [10_000, 1],
    [1, 2],
  ]) {
    w.now += wait;
    w.ticket();
    await w.cycle();
    assert.equal(w.count(/mypermissions/), checks);
  }
});

onBoth('a refused POST releases its claim, and fails the job', async (deployment) => {
  const w = await createWorld({ deployment });
  w.site.projects.get('SUP').permissions.delete('ADD_COMMENTS');
  const issue = w.ticket();
  await w.cycle();
  assert.equal(await w.outcome(issue), 'failed jira_refused');
  assert.deepEqual(await w.claims(), []);
});

onBoth('a refused edit is not taken for a deleted comment', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  await w.cycle();
  w.site.projects.get('SUP').permissions.delete('EDIT_OWN_COMMENTS');
  await rerun(w, issue);
  assert.equal(await w.outcome(issue), 'failed jira_refused');
});

test('an edit that may not be silent is made with a notification', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  await w.cycle();
  w.fault(PUT, (c, next) => (c.req.query('notifyUsers') ? answer(403)() : next()), 2);
  await rerun(w, issue);
  assert.deepEqual([await w.outcome(issue), w.count(PUT)], ['succeeded', 2]);
});

test('a pause that comes during the analysis still stops the POST', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  w.fault(/mypermissions/, (_, next) => setMode(w.context.db, 'paused').then(next));
  await w.cycle();
  assert.deepEqual([await w.outcome(issue), w.count(POST), await w.claims()], ['waiting paused', 0, []]);
});

test.run();
