// How few notes a Jira that has turned against us can make public.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { closeContext, createBaseContext, openContext } from '../../lib/app/setup.js';
import { readMode } from '../../lib/db/installation.js';
import { setMode } from '../../lib/jobs/mode.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { SECOND } from '../../lib/support/clock.js';
import { POST, PUT } from '../support/faults.js';
import { afterwards, onBoth, test } from '../support/suite.js';
import { createWorld, tasks } from '../support/world.js';

/** Its writes are slow enough to overlap. */
async function desk(options) {
  const w = await createWorld(options);
  for (const write of [POST, PUT]) w.fault(write, (_, next) => sleep(100).then(next), Infinity);
  const backlog = (count = 12) => Array.from({ length: count }, () => w.ticket());
  return { w, backlog, mode: async () => (await readMode(w.context.db)).mode };
}

onBoth('a Jira that ignores "internal" gets one note, and one more after a forced resume', async (deployment) => {
  const { w, backlog, mode } = await desk({ deployment });
  w.site.honoursInternal = false;
  backlog();
  await w.cycle();
  assert.deepEqual([w.count(POST), await mode()], [1, 'paused']);
  assert.equal((await w.cli('mode', 'live', '--force')).code, 0);
  await w.drain();
  assert.deepEqual([w.count(POST), await mode()], [2, 'paused']);
});

test('so it does after ten quiet seconds, a restart or a resume', async () => {
  const breaks = [
    (w) => (w.now += 10 * SECOND),
    (w) => w.restart(),
    (w) => setMode(w.context.db, 'paused').then(() => setMode(w.context.db, 'live')),
  ];
  for (const interrupt of breaks) {
    const { w, backlog } = await desk();
    backlog(3);
    await w.cycle();
    await interrupt(w);
    w.site.honoursInternal = false;
    backlog();
    await w.cycle();
    assert.equal(w.count(POST), 3 + 1, String(interrupt));
  }
});

test('so it does when the writes are edits, or come from several workers', async () => {
  const { w, backlog } = await desk();
  const issues = backlog(6);
  await w.cycle();
  w.site.honoursInternal = false;
  for (const { key } of issues) await retryTicket(w.context, key);
  const { settings, log, clock } = w.context;
  await Promise.all(
    issues.map(async (issue) => {
      const worker = await openContext(createBaseContext(settings, log, clock));
      afterwards(() => closeContext(worker));
      await tasks.analyze({ jobId: (await w.job(issue)).id }, { ...worker, helpers: {} });
    }),
  );
  assert.equal(issues.filter((issue) => !w.notes(issue)[0].internal).length, 1);
});

test('after an automatic pause, `mode live` waits for a `doctor --write` that holds', async () => {
  const { w, mode } = await desk({ realTime: true });
  const own = w.ticket();
  assert.equal((await w.cli('doctor', '--write', own.key)).code, 0);
  w.site.honoursInternal = false;
  await w.cycle();
  const refused = await w.cli('mode', 'live');
  assert.deepEqual([refused.code, await mode()], [1, 'paused']);
  assert.match(refused.stderr, /doctor --write.*--force/s);

  assert.equal((await w.cli('doctor', '--write', own.key)).code, 1);
  await setMode(w.context.db, 'shadow');
  assert.equal((await w.cli('mode', 'live')).code, 1);

  w.site.honoursInternal = true;
  assert.equal((await w.cli('doctor', '--write', own.key)).code, 0);
  assert.deepEqual([(await w.cli('mode', 'live')).code, await mode()], [0, 'live']);
});

onBoth('when the account loses its licence, no note is edited, and soon none is posted', async (deployment) => {
  const { w, backlog } = await desk({ deployment });
  const issues = backlog();
  await w.cycle();
  w.site.projects.get('SUP').permissions.delete('SERVICEDESK_AGENT');
  for (const { key } of issues) await retryTicket(w.context, key);
  await w.drain();
  assert.equal(w.count(PUT), 0);

  const later = await desk({ deployment });
  later.backlog(1);
  await later.w.cycle();
  later.w.site.projects.get('SUP').permissions.delete('SERVICEDESK_AGENT');
  later.w.now += 11 * SECOND;
  later.backlog();
  await later.w.cycle();
  assert.equal(later.w.count(POST), 1);
});

test('a new note that came back internal is no proof for edits', async () => {
  const { w, backlog } = await desk();
  const issues = backlog(8);
  await w.cycle();
  w.site.honoursInternal = false;
  for (const { key } of issues) await retryTicket(w.context, key);
  await w.drain();
  assert.equal(issues.filter((issue) => !w.notes(issue)[0].internal).length, 1);
});

test.run();
