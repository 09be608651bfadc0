import assert from 'node:assert/strict';
import { dryRunWrite } from '../../lib/analysis/on-demand.js';
import { prepareDatabase } from '../../lib/app/database.js';
import { readMode } from '../../lib/db/installation.js';
import { setMode } from '../../lib/jobs/mode.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { BOT } from '../../lib/simulator/site.js';
import { newDatabase } from '../support/databases.js';
import { answer, drop, LIST, POST, PUT, silence, storedLater, storedThen } from '../support/faults.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const DELETE = /^DELETE/;

function chatter(w, issue, count) {
  for (let i = 0; i < count; i++) w.site.addComment(issue, { author: issue.reporter, body: 'Any news?' });
}

async function rerun(w, issue) {
  await retryTicket(w.context, issue.key);
  await w.drain();
}

const NO_CLEAR_ANSWER = {
  'the connection drops': drop,
  '503 comes': answer(503, '<html>Unavailable</html>'),
  'nothing comes': silence,
  'a 201 comes that is not JSON': answer(201, '<html>Created</html>'),
  'a 201 comes with no comment in it': answer(201, '{}'),
};

for (const [what, fault] of Object.entries(NO_CLEAR_ANSWER)) {
  onBoth(
    `a POST is stored and then ${what}: one comment, also behind 150 others in lists without properties`,
    async (deployment) => {
      const w = await createWorld({
        deployment,
        env: { AUTO_ONCALL_JIRA_TIMEOUT_SECONDS: fault === silence ? '2' : '' },
      });
      const issues = [w.ticket(), w.ticket()];
      chatter(w, issues[1], 150);
      w.site.expandsProperties = false;
      w.fault(POST, storedThen(fault), 2);
      await w.cycle();
      await w.ageClaims(301);
      await w.drain();

      assert.deepEqual(await Promise.all(issues.map(w.outcome)), ['succeeded', 'succeeded']);
      assert.deepEqual(
        (await w.mappings()).map((row) => row.comment_id),
        issues.flatMap(w.notes).map(({ id }) => id),
      );
      assert.equal(w.count(POST), 2);
    },
  );
}

onBoth('a POST is stored some time after a 504: one comment', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  const late = storedLater(answer(504));
  w.fault(POST, late);
  await w.cycle();
  await w.drain();
  assert.equal(await w.outcome(issue), 'waiting write_in_progress');

  await late.apply();
  await w.drain();
  assert.deepEqual([await w.outcome(issue), issue.comments.length], ['succeeded', 1]);
});

onBoth(
  'a POST is dropped before being stored: it is sent again after the settle time, and not before',
  async (deployment) => {
    const w = await createWorld({ deployment });
    const issue = w.ticket();
    w.fault(POST, drop);
    await w.cycle();
    await w.ageClaims(280);
    await w.drain();
    assert.equal(w.count(POST), 1);

    await w.ageClaims(300);
    await w.drain();
    assert.deepEqual([await w.outcome(issue), issue.comments.length], ['succeeded', 1]);
  },
);

test("a claim's age is read before the listing, so one that settles meanwhile is not taken over", async () => {
  const w = await createWorld();
  const issue = w.ticket();
  const late = storedLater(drop);
  w.fault(POST, late);
  await w.cycle();
  w.fault(LIST, async (_, next) => {
    await next();
    await late.apply();
    await w.ageClaims(301);
  });
  await w.drain();
  await w.drain();
  assert.deepEqual([await w.outcome(issue), issue.comments.length], ['succeeded', 1]);
});

test('of many writers that find a settled claim, one takes it over', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  w.fault(POST, drop);
  await w.cycle();
  await w.ageClaims(301);
  await Promise.all([1, 2, 3, 4, 5].map(() => dryRunWrite(w.context, issue.key)));
  assert.equal(issue.comments.length, 1);
});

test('a slow writer cannot release a claim that has been taken over', async () => {
  const w = await createWorld();
  w.ticket();
  w.fault(POST, async () => {
    await w.rows('update auto_oncall_comment_claims set attempt = default');
    return answer(400)();
  });
  await w.cycle();
  assert.equal((await w.claims()).length, 1);
});

test('a comment deleted between two pages does not hide ours', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  chatter(w, issue, 50);
  w.fault(POST, storedThen(drop));
  await w.cycle();
  await w.ageClaims(301);
  w.fault(LIST, (_, next) => next().then(() => void issue.comments.splice(0, 3)));
  await w.drain();
  await w.drain();
  assert.deepEqual([await w.outcome(issue), w.notes(issue).length], ['succeeded', 1]);
});

test('a POST that lands after the settle time is a second comment, which is deleted and reported', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  w.fault(POST, async (_, next) => {
    await w.ageClaims(301);
    await dryRunWrite(w.context, issue.key);
    await next();
  });
  await w.cycle();
  assert.deepEqual(
    issue.comments.map(({ id }) => id),
    [(await w.mappings())[0].comment_id],
  );
  assert.deepEqual(
    w.logged(/was a second note/).map((line) => line.issueKey),
    ['SUP-1'],
  );
});

onBoth('a job that is about to be skipped resolves its open claim first, without posting', async (deployment) => {
  const w = await createWorld({ deployment });
  const issues = [w.ticket(), w.ticket()];
  w.fault(new RegExp(`^POST /issue/${issues[0].id}/`), storedThen(drop));
  w.fault(POST, drop);
  await w.poll();
  for (const issue of issues) await w.run(issue);
  for (const issue of issues) w.site.edit(issue, { resolution: 'Fixed' });
  await w.drain();
  assert.deepEqual(await Promise.all(issues.map(w.outcome)), ['skipped done', 'waiting write_in_progress']);

  await w.ageClaims(301);
  await w.drain();
  assert.equal(await w.outcome(issues[1]), 'skipped done');
  assert.deepEqual(
    [(await w.claims()).map((claim) => claim.state), (await w.mappings()).length, w.count(POST)],
    [['mapped'], 1, 2],
  );
});

onBoth('after the database is lost or restored, notes are adopted and not repeated', async (deployment) => {
  const w = await createWorld({ deployment });
  const issues = [w.ticket(), w.ticket()];
  chatter(w, issues[1], 150);
  await w.cycle();
  const mappings = await w.mappings();
  w.site.expandsProperties = false;

  await w.restart((await newDatabase()).settings);
  await prepareDatabase(w.context);
  await w.cycle();
  assert.deepEqual([await w.mappings(), w.count(POST), w.count(PUT)], [mappings, 2, 2]);

  // A backup from before the jobs ran.
  await w.rows(
    "truncate auto_oncall_comment_claims, auto_oncall_jira_internal_comments; update auto_oncall_ticket_jobs set status = 'queued'",
  );
  await w.drain();
  assert.deepEqual([await w.mappings(), w.count(POST), w.count(PUT)], [mappings, 2, 4]);
});

onBoth("a customer's copy of our note is never adopted, nor another comment of our account", async (deployment) => {
  const w = await createWorld({ deployment });
  const [first, second] = [w.ticket(), w.ticket()];
  await dryRunWrite(w.context, first.key);
  const { body, properties } = first.comments[0];
  w.site.addComment(second, { author: second.reporter, body, properties });
  w.site.addComment(second, { author: BOT, body });
  await dryRunWrite(w.context, second.key);
  assert.deepEqual([second.comments.length, w.count(PUT)], [3, 0]);
});

onBoth('a ticket that moves project keeps its decision, its job and its comment', async (deployment) => {
  const w = await createWorld({ deployment, env: { AUTO_ONCALL_PROJECTS: 'SUP,API' } });
  w.site.addProject('API');
  const issue = w.ticket();
  await w.cycle();
  w.site.move(issue, 'API');
  await w.cycle();
  await rerun(w, issue);
  const { comment } = await dryRunWrite(w.context, 'API-1');

  assert.deepEqual([comment.idempotencyKey, issue.comments.length], ['auto-live:v1:SUP-1:initial', 1]);
  assert.equal((await w.rows('select from auto_oncall_ticket_jobs')).length, 1);
});

onBoth(
  'Jira makes a new note public: writing pauses first, the note is deleted, and the operator is told',
  async (deployment) => {
    const w = await createWorld({ deployment });
    const issue = w.ticket();
    w.site.honoursInternal = false;
    w.site.expandsProperties = false;
    let modeAtDelete = '';
    w.fault(DELETE, async (_, next) => {
      modeAtDelete = (await readMode(w.context.db)).mode;
      await next();
    });
    await w.cycle();
    const next = w.ticket();
    await w.cycle();

    assert.deepEqual(
      [await w.outcome(issue), await w.outcome(next), modeAtDelete],
      ['failed not_internal', 'waiting paused', 'paused'],
    );
    assert.deepEqual([issue.comments, await w.claims(), await w.mappings()], [[], [], []]);
    assert.match((await readMode(w.context.db)).reason, /SUP-1 public/);
    assert.equal(w.logged(/Writing is paused/)[0].level, 50);

    w.site.honoursInternal = true;
    await setMode(w.context.db, 'live', { force: true });
    await rerun(w, issue);
    assert.deepEqual(
      [...issue.comments, ...next.comments].map((comment) => comment.internal),
      [true, true],
    );
  },
);

onBoth('a withdrawal is tried again, while paused, until it works', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  w.site.honoursInternal = false;
  const outage = w.fault(DELETE, answer(503), Infinity);
  await w.cycle();
  await w.drain();
  assert.equal(issue.comments.length, 1);

  outage.times = 0;
  await w.drain();
  assert.deepEqual([issue.comments, await w.claims(), (await readMode(w.context.db)).mode], [[], [], 'paused']);
});

onBoth('a public note whose answer was lost is found and withdrawn, even while paused', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  w.site.honoursInternal = false;
  w.fault(POST, storedThen(drop));
  await w.cycle();
  await setMode(w.context.db, 'paused');
  await w.drain();
  assert.deepEqual([await w.outcome(issue), issue.comments], ['failed not_internal', []]);
});

onBoth('an old public note, or one that cannot be deleted, is blanked and never refilled', async (deployment) => {
  const w = await createWorld({ deployment });
  const [old, undeletable] = [w.ticket(), w.ticket()];
  await dryRunWrite(w.context, old.key);
  w.site.honoursInternal = false;
  await rerun(w, old);
  assert.equal(w.count(DELETE), 0);
  w.site.projects.get('SUP').permissions.delete('DELETE_OWN_COMMENTS');
  await setMode(w.context.db, 'live', { force: true });
  await rerun(w, undeletable);

  w.site.honoursInternal = true;
  await setMode(w.context.db, 'live', { force: true });
  for (const issue of [old, undeletable]) {
    await rerun(w, issue);
    assert.equal(await w.outcome(issue), 'failed not_internal');
    assert.equal(issue.comments.length, 1);
    assert.match(w.noteText(issue), /^\\?\(removed\\?\)$/);
  }
});

test("when Data Center's answer is silent and the property cannot be read yet, the check is made later", async () => {
  const w = await createWorld({ deployment: 'datacenter' });
  const issue = w.ticket();
  Object.assign(w.site, { honoursInternal: false, expandsProperties: false });
  w.fault(/properties/, answer(503));
  await w.cycle();
  await w.drain();
  assert.deepEqual([await w.outcome(issue), issue.comments], ['failed not_internal', []]);
});

onBoth('a public note is withdrawn even if what made it public also stops the next try', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  w.fault(POST, (c, next) => {
    w.site.projects.get('SUP').permissions.delete('SERVICEDESK_AGENT');
    return storedThen(answer(504))(c, next);
  });
  await w.cycle();
  await w.restart();
  await w.drain();
  assert.deepEqual(
    [await w.outcome(issue), issue.comments, (await readMode(w.context.db)).mode],
    ['failed not_internal', [], 'paused'],
  );
});

test('a claim that no job has in hand, as after a killed dry-run write, is followed up', async () => {
  const w = await createWorld();
  const issue = w.ticket();
  w.site.honoursInternal = false;
  w.fault(POST, storedThen(drop));
  await w.cycle();
  await w.rows('delete from auto_oncall_ticket_jobs');
  await w.drain();
  assert.deepEqual([issue.comments, await w.claims()], [[], []]);
});

onBoth('an edit whose answer was lost is checked, even if its job is then skipped', async (deployment) => {
  const w = await createWorld({ deployment });
  const issue = w.ticket();
  await w.cycle();
  w.site.honoursInternal = false;
  w.fault(PUT, storedThen(answer(504)));
  await rerun(w, issue);
  w.site.edit(issue, { resolution: 'Fixed' });
  await w.drain();
  assert.match(w.noteText(issue), /removed/);
  assert.deepEqual([await w.outcome(issue), w.count(LIST)], ['failed not_internal', 0]);
});

test.run();
