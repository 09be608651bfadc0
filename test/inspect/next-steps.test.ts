// Every command that `status` or `explain` shows is run as it is shown, and must clear its item.
import assert from 'node:assert/strict';
import { dryRunWrite } from '../../lib/analysis/on-demand.js';
import { explain } from '../../lib/inspect/explain/explain.js';
import { readStatus } from '../../lib/inspect/status/status.js';
import { setMode } from '../../lib/jobs/mode.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { MINUTE } from '../../lib/support/clock.js';
import { answer, POST, READ, SEARCH } from '../support/faults.js';
import { onBoth, onPostgres, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const items = async (w) => (await readStatus(w.context)).attention;

async function follow(w, next) {
  for (const command of next.split(' && ')) {
    const { code, stderr } = await w.cli(...command.split(' ').slice(1));
    assert.equal(code, 0, `${command}: ${stderr}`);
  }
  await w.drain();
}

/** Tickets whose note was deleted, and whose rerun has failed on that. */
async function withDeletedNotes(w, count = 1) {
  const issues = Array.from({ length: count }, () => w.ticket());
  await w.cycle();
  for (const issue of issues) {
    issue.comments.length = 0;
    await retryTicket(w.context, issue.key);
  }
  await w.drain();
  return issues;
}

async function seenTooLate(w, count = 1) {
  w.ticket();
  await w.cycle();
  const issues = Array.from({ length: count }, () => w.ticket({ created: w.now - 20 * MINUTE, updated: w.now }));
  await w.poll();
  return issues;
}

const UNREADABLE = { rawFields: { labels: 7 } };

/** Each makes trouble, and gives the tickets that must have one note in the end. */
/** After an automatic pause there is no step to paste until `doctor --write` has passed. */
async function mendAndProve(w, { key }) {
  const [{ advice, next }] = await items(w);
  assert.deepEqual([/doctor --write/.test(advice), next], [true, undefined]);
  w.site.honoursInternal = true;
  assert.equal((await w.cli('doctor', '--write', key)).code, 0);
}

const TROUBLES = {
  'a deleted note': (w) => withDeletedNotes(w),
  'many deleted notes': (w) => withDeletedNotes(w, 7),
  async 'a deleted note, after unlink alone'(w) {
    const issues = await withDeletedNotes(w);
    await w.cli('unlink', 'SUP-1');
    return issues;
  },
  async 'a deleted note on a ticket that is then deleted'(w) {
    w.site.remove((await withDeletedNotes(w))[0]);
    return [];
  },
  async 'a deleted note on a ticket that has moved away'(w) {
    w.site.addProject('HR');
    w.site.move((await withDeletedNotes(w))[0], 'HR');
    return [];
  },
  async 'failures under an earlier trigger version'(w) {
    const issues = await withDeletedNotes(w, 6);
    await w.restart({ AUTO_ONCALL_TRIGGER_VERSION: 'v2' });
    return issues;
  },
  async 'refused notes'(w) {
    const issues = [w.ticket(), w.ticket()];
    w.fault(POST, answer(400), 2);
    await w.cycle();
    return issues;
  },
  'many tickets seen too late': (w) => seenTooLate(w, 8),
  async 'a ticket seen too late, and then deleted'(w) {
    w.site.remove((await seenTooLate(w))[0]);
    return [];
  },
  async 'an unreadable ticket'(w) {
    w.ticket(UNREADABLE);
    await w.poll();
    return [];
  },
  async 'a ticket that became unreadable before its analysis'(w) {
    const issue = w.ticket();
    await w.poll();
    Object.assign(issue, UNREADABLE);
    for (let tries = 0; tries < 5; tries++) await w.drain();
    return [];
  },
  async 'a pause by hand'(w) {
    await setMode(w.context.db, 'paused');
    const issues = [w.ticket(), w.ticket()];
    await w.cycle();
    return issues;
  },
  async 'an automatic pause'(w) {
    w.site.honoursInternal = false;
    const issues = [w.ticket()];
    await w.cycle();
    issues.push(w.ticket());
    await w.cycle();
    await mendAndProve(w, issues[0]);
    return issues;
  },
  async 'a note that was emptied, once it is deleted as advised'(w) {
    const issue = w.ticket();
    await w.cycle();
    w.site.honoursInternal = false;
    await retryTicket(w.context, issue.key);
    await w.drain();
    await mendAndProve(w, issue);
    assert.match((await items(w))[1].advice, /Delete the emptied comment/);
    issue.comments.length = 0;
    return [issue];
  },
};

for (const [name, makeTrouble] of Object.entries(TROUBLES)) {
  onPostgres(`the next step clears ${name}`, async () => {
    const w = await createWorld();
    const noted = await makeTrouble(w);
    const before = await items(w);
    assert.equal(before.length, /automatic|emptied/.test(name) ? 2 : 1);
    if (before[0].issueKey) assert.equal((await explain(w.context, before[0].issueKey)).next, before[0].next);
    for (const { next } of before) await follow(w, next);
    assert.deepEqual([await items(w), noted.filter((issue) => w.notes(issue).length !== 1)], [[], []]);
  });
}

onPostgres(
  "explain's step gives a note after its deletion, an unlink, a reopening, a rule and shadow mode",
  async () => {
    const w = await createWorld();
    const [deleted, unlinked, reopened] = [w.ticket(), w.ticket(), w.ticket({ resolution: 'Done' })];
    const question = w.ticket({ requestType: 'Ask a question' });
    await w.cycle();
    await setMode(w.context.db, 'shadow');
    const shadowed = w.ticket();
    await w.cycle();
    assert.deepEqual(
      [(await explain(w.context, shadowed.key)).next, (await explain(w.context, reopened.key)).next],
      [undefined, undefined],
    );
    await setMode(w.context.db, 'live');
    deleted.comments.length = 0;
    unlinked.comments.length = 0;
    await w.cli('unlink', unlinked.key);
    reopened.resolution = undefined;

    for (const [issue, expected] of [
      [deleted, /^Its note was deleted in Jira.$/],
      [unlinked, /^Its note was deleted in Jira.$/],
      [reopened, /had been resolved before.*reopened since/],
      [question, /it is a question, by rule 1: request type/],
      [shadowed, /stored and not sent/],
    ]) {
      const { answer, next } = await explain(w.context, issue.key);
      assert.match(answer, expected);
      await follow(w, next);
      assert.equal((await explain(w.context, issue.key)).answer, 'It has its note.');
    }
  },
);

test('an unreadable ticket that was retried in vain still gets its note once it can be read', async () => {
  const w = await createWorld();
  const issue = w.ticket(UNREADABLE);
  await w.poll();
  await retryTicket(w.context, issue.key);
  await w.drain();
  assert.equal(await w.outcome(issue), 'skipped unreadable');
  issue.rawFields = undefined;
  await w.poll({ wide: true });
  await w.drain();
  assert.equal(w.notes(issue).length, 1);
});

test('a note written by hand clears its ticket too', async () => {
  const w = await createWorld();
  const [late] = await seenTooLate(w);
  const refused = w.ticket();
  w.fault(POST, answer(400));
  await w.cycle();
  assert.equal((await items(w)).length, 2);
  for (const { key } of [late, refused]) {
    await dryRunWrite(w.context, key);
    assert.equal((await explain(w.context, key)).answer, 'It has its note.');
  }
  assert.deepEqual(await items(w), []);
});

onBoth(
  'the first poll after the account loses sight of a project says so, and the next good one clears it',
  async (deployment) => {
    const w = await createWorld({ deployment });
    w.ticket();
    await w.cycle();
    const { permissions } = w.site.projects.get('SUP');
    permissions.delete('BROWSE_PROJECTS');
    await w.poll();
    assert.match((await items(w))[0].problem, /Polls of SUP are failing/);
    assert.match(
      (await explain(w.context, 'SUP-1')).answer,
      /A note was written. Jira could not be asked.*cannot see the project/,
    );
    permissions.add('BROWSE_PROJECTS');
    await w.poll();
    assert.deepEqual(await items(w), []);
  },
);

test('so does a poll within three minutes, for a project that has had no ticket yet', async () => {
  const w = await createWorld();
  await w.poll();
  w.site.projects.get('SUP').permissions.delete('BROWSE_PROJECTS');
  w.now += 3 * MINUTE;
  assert.match((await w.poll()).errors.SUP, /no project SUP that the account may see/);
});

test('one cause is one item with the true count, however many projects and jobs it holds up', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_PROJECTS: 'SUP,API' } });
  w.site.addProject('API');
  for (let count = 0; count < 40; count++) w.ticket();
  await w.poll();
  w.fault(READ, answer(503), Infinity);
  await w.drain();
  assert.deepEqual(await items(w), []);
  await w.drain();
  await w.drain();
  const summary = async () =>
    (await items(w)).map(({ kind, count, issueKeys }) => [kind, count, new Set(issueKeys).size]);
  assert.deepEqual(await summary(), [['waiting', 40, 40]]);
  w.fault(SEARCH, answer(503), Infinity);
  await w.poll();
  assert.deepEqual(await summary(), [['poll', 40, 40]]);
});

test('beside a live worker, a poll that never was and jobs that stand in line are told of', async () => {
  const w = await createWorld();
  await w.rows("insert into auto_oncall_workers (pool_id, host, pid, expires_at) values ('a', 'b', 1, now() + '1 h')");
  assert.match((await items(w))[0].problem, /Polls of SUP are late.*first poll has not finished/);
  w.ticket();
  await w.poll();
  const kindsAfter = async (age) => {
    await w.rows('update auto_oncall_ticket_jobs set updated_at = now() - $1::interval', [age]);
    return (await items(w)).map(({ kind }) => kind);
  };
  assert.deepEqual([await kindsAfter('170 s'), await kindsAfter('181 s')], [[], ['late']]);
});

test.run();
