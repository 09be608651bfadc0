// A model finds the fix by its search words, and judges the pool.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { forgetTicket } from '../../lib/jobs/forget.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { DAY, MINUTE } from '../../lib/support/clock.js';
import { completion, worldWithModel } from '../support/model.js';
import { addResolved, ask, customer, keysOf, loadPast } from '../support/past.js';
import { onPostgres, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const ASKED = { summary: 'Bildschirme werden schwarz', reporter: customer('Pat') };
const DOCK_WORDS = completion({ words: ['monitor', 'dock firmware'] });
const CAUSE = 'The dock had old firmware.';
const REPAIR = 'Updated it with the vendor tool.';
const picking = (picks, more) => completion({ picks, ...more });
const NONE = picking([]);

async function desk(options) {
  const world = await worldWithModel(NONE, options);
  const dock = addResolved(world.w, 40, { summary: 'Monitors flicker' }, 'Which desk is it?', `${CAUSE} ${REPAIR}`);
  const twin = addResolved(world.w, 30, { summary: ASKED.summary }, 'Cleaned the screens.');
  await loadPast(world.w);
  return { ...world, dock, twin };
}

test("the model's words find the ticket, its pick is quoted from the source, and what it rejects is not shown", async () => {
  const { server, noteAfter, dock, twin } = await desk();
  const picks = [{ key: dock.key, sentences: ['1: The dock is haunted.', 2, 9] }, { key: 'SUP-99' }];
  const note = await noteAfter(picking(picks, { translation: 'The screens go black.' }), ASKED, DOCK_WORDS);
  assert.match(server.calls[1].json.messages[0].content, new RegExp(`${dock.key}.*"2: ${REPAIR}".*${twin.key}`, 's'));
  assert.deepEqual(
    note
      .split('\n')
      .slice(0, -1)
      .map((line) => line.replace(/ \(http\S+\)|Fixed [^.]+/g, '')),
    [
      'Translation: The screens go black.',
      `Similar, resolved: ${dock.key} "Monitors flicker", . Staff wrote: "${CAUSE} ${REPAIR}"`,
    ],
  );
});

test("if the first call fails, the second runs on the ticket's own words", async () => {
  const { noteAfter, twin } = await desk({ env: { AUTO_ONCALL_ANALYZER_TIMEOUT_SECONDS: '3' } });
  for (const failure of [[400], completion('Hm.'), 'hang'])
    assert.match(await noteAfter(picking([twin.key]), ASKED, failure), /Cleaned the screens.*model \(stand-in\)/s);
});

test('picks that cannot be read reject nothing, and sentences that cannot be read leave the built-in quote', async () => {
  const { noteAfter, dock, twin } = await desk();
  for (const picks of [[{ id: dock.key }], ['SUP-99'], [{ key: twin.key, sentences: [7] }]])
    assert.match(await noteAfter(picking(picks), ASKED), /Cleaned the screens/);
  const note = await noteAfter(picking([{ key: dock.key, sentences: '1, 2' }]), ASKED, DOCK_WORDS);
  assert.ok(note.includes(`"${CAUSE} ${REPAIR}"`), note);
});

test('an answer that does not judge leaves the built-in tiers as they are', async () => {
  const { noteAfter } = await desk();
  assert.match(
    await noteAfter(completion({ summary: 'A graphics fault.' }), ASKED),
    /Summary: A graphics.*Cleaned the/s,
  );
});

test('its other lines are shown, but not a summary that repeats a short ticket, or a filler', async () => {
  const { noteAfter } = await desk();
  const said = { urgency: 'It may catch fire.', firstStep: 'Unplug it.', question: 'Which room are you in?' };
  const answer = picking([], { ...said, summary: 'The laptop battery is swollen.', translation: 'N/A' });
  assert.deepEqual((await noteAfter(answer, { summary: 'My laptop battery is swollen' })).split('\n').slice(0, -1), [
    'More urgent than it looks: It may catch fire.',
    'Try first: Unplug it.',
    'Ask: "Which room are you in?"',
  ]);
});

test("it is offered articles, the reporter's open tickets and the last hour's, and may pick them", async () => {
  const policy = "sources: { name: Runbooks, kind: folder, path: ., url: 'https://git.example.com/{path}' }";
  const { w, server, noteAfter } = await desk({ policy });
  writeFileSync(join(w.folder, 'dock.md'), '# Docks\nUpdate the dock firmware.');
  const mine = w.ticket({
    summary: 'Chair is loose',
    reporter: ASKED.reporter,
    created: w.now - 4 * DAY,
    updated: w.now,
  });
  const recent = w.ticket({ summary: 'Power cut in hall B', created: w.now - 30 * MINUTE, updated: w.now });
  w.ticket({ summary: 'Parking permit', created: w.now - 90 * MINUTE });
  await loadPast(w);
  const note = await noteAfter(picking([mine.key, recent.key, 'article-1']), ASKED, DOCK_WORDS);
  assert.match(note, /^Same reporter, still open: .*Chair.*\nRunbooks: Docks.*\nSimilar, still open: .*Power cut/);
  assert.doesNotMatch(server.calls[1].sent, /Parking/);
});

test("restricted, forgotten and `quote: false` tickets, secrets, and other projects' text stay out of its sight", async () => {
  const policy = 'similar: { projects: DEV }\nscenarios: { name: hr, match: { label: hr }, quote: false }';
  const { w, server, noteAfter, dock } = await desk({ policy });
  w.site.addProject('DEV', 'software');
  const add = (name, details) =>
    addResolved(w, 9, { summary: `Monitor dock ${name}`, updated: w.now, ...details }, `Swapped the ${name} unit.`);
  const [locked, forgotten] = [add('aardvark'), add('badger')];
  add('coyote', { labels: ['hr'] });
  add('bug', { project: 'DEV', description: 'Only in the dingo build.' });
  addResolved(
    w,
    9,
    { summary: 'Dock login', description: 'My password is falcon.', updated: w.now },
    'Your new password is gazelle.',
  );
  await loadPast(w);
  locked.securityLevel = 'Legal';
  await forgetTicket(w.context, forgotten.key);

  const note = await noteAfter(picking([locked.key, forgotten.key, 'DEV-1']), ASKED, DOCK_WORDS);
  assert.match(server.calls[1].sent, /Monitor dock bug/);
  assert.doesNotMatch(JSON.stringify([server.calls, note]), /aardvark|badger|coyote|bug unit|dingo|falcon|gazelle/);
  assert.match(note, /^Known in DEV: DEV-1/);

  await noteAfter(picking([dock.key]), { ...ASKED, labels: ['hr'] }, DOCK_WORDS);
  assert.doesNotMatch(server.calls.at(-1).sent, /firmware|Cleaned/);
});

test('a stored pick is rechecked before it is used again, and goes when its ticket is forgotten', async () => {
  const { w, server, noteAfter, dock } = await desk();
  await noteAfter(picking([dock.key]), ASKED, DOCK_WORDS);
  const issue = w.site.issues.at(-1);
  assert.doesNotMatch(JSON.stringify((await w.job(issue)).advice_json), /vendor tool|flicker/);
  dock.securityLevel = 'Legal';
  await retryTicket(w.context, issue.key);
  await w.run(issue);
  assert.deepEqual([server.calls.length, /firmware|flicker/.test(w.noteText(issue))], [2, false]);
  await forgetTicket(w.context, dock.key);
  assert.equal((await w.job(issue)).advice_json, null);
});

test('a ticket that was only offered takes an answer with it if that has words of its own', async () => {
  const { w, noteAfter, dock } = await desk();
  await noteAfter(NONE, ASKED, DOCK_WORDS);
  await noteAfter(picking([], { firstStep: 'Try a cloth.' }), ASKED, DOCK_WORDS);
  await forgetTicket(w.context, dock.key);
  const jobs = await Promise.all(w.site.issues.slice(-2).map((issue) => w.job(issue)));
  assert.deepEqual(
    jobs.map((job) => job.advice_json === null),
    [false, true],
  );
});

test("a developer's analyser gets the same pool, and may pick", async () => {
  const w = await createWorld();
  const old = addResolved(w, 40, { summary: 'Monitors flicker' }, `${CAUSE} ${REPAIR}`);
  w.context.analyzer = ({ pool }) => ({ picks: [{ key: pool[0].key, sentences: [1] }] });
  const { similar, related } = await ask(w, { summary: 'Replace the monitor arm' });
  assert.deepEqual([keysOf(similar), similar[0].lastAgentComment, related], [[old.key], REPAIR, []]);
});

test('an urgent note is written without the model, and edited when it has answered', async () => {
  const { w, server, dock } = await desk({ policy: 'flags: { name: P1, match: { priority: Highest }, urgent: true }' });
  server.answers = [DOCK_WORDS, picking([dock.key])];
  const issue = w.ticket({ ...ASKED, priority: 'Highest' });
  await w.poll();
  await w.run(issue);
  assert.deepEqual([server.calls.length, /Cleaned.*the analyser may add to it/s.test(w.noteText(issue))], [0, true]);
  assert.deepEqual(
    await w.rows("select task_identifier as task from auto_oncall_queue.jobs where key like 'auto-live%'"),
    [{ task: 'analyze' }],
  );
  await w.drain();
  assert.match(w.noteText(issue), /old firmware.*model \(stand-in\)/s);
  assert.deepEqual([w.notes(issue).length, server.calls.length, await w.outcome(issue)], [1, 2, 'succeeded']);
});

test("a retry of an urgent ticket asks a developer's analyser again", async () => {
  const w = await createWorld({ policy: 'flags: { name: P1, match: { priority: Highest }, urgent: true }' });
  let asked = 0;
  w.context.analyzer = () => ({ firstStep: `Try lever ${++asked}.` });
  const issue = w.ticket({ priority: 'Highest' });
  await w.cycle();
  await w.drain();
  await retryTicket(w.context, issue.key);
  await w.drain();
  await w.drain();
  assert.match(w.noteText(issue), /Try lever 2/);
});

test('a busy server is asked again later, for no part of the cap, and not for ever', async () => {
  const { w, server, noteAfter, dock } = await desk();
  const spent = async () => (await w.row('select calls from auto_oncall_model_calls')).calls;
  const busy = [429, '', { 'retry-after': '120' }];
  assert.match(await noteAfter(busy, ASKED, [503]), /Cleaned the screens.*built-in note.*answered 429/s);
  const { wait } = await w.row(
    "select extract(epoch from run_at - now())::int as wait from auto_oncall_queue.jobs where key like 'auto-live%'",
  );
  assert.deepEqual([await spent(), wait > 100], [0, true]);
  server.answers = [DOCK_WORDS, picking([dock.key])];
  await w.drain();
  assert.match(w.noteText(w.site.issues.at(-1)), /old firmware/);
  assert.equal(await spent(), 2);

  server.usual = busy;
  const issue = w.ticket({ securityLevel: 'HR' });
  await w.cycle();
  for (let round = 0; round < 12; round++) await w.drain();
  assert.deepEqual(
    [(await w.job(issue)).generation, await w.outcome(issue), w.notes(issue).length, await spent()],
    [10, 'skipped unchanged', 1, 2],
  );
});

test('a call that the server turns down is not counted', async () => {
  const { w, noteAfter } = await desk();
  assert.match(await noteAfter([401], ASKED, [401]), /Cleaned the screens.*answered 401/s);
  assert.equal((await w.row('select calls from auto_oncall_model_calls')).calls, 0);
});

onPostgres(
  '`explain` shows the words, the pool and the picks, `report` the tokens, and `backtest --model` both notes',
  async () => {
    const { w, server, noteAfter, dock, twin } = await desk({ realTime: true });
    const answers = [DOCK_WORDS, picking([dock.key])];
    await noteAfter(answers[1], ASKED, answers[0]);
    const { key } = w.site.issues.at(-1);
    assert.match(
      (await w.cli('explain', key)).stdout,
      new RegExp(`Search words +monitor, dock firmware\n +Pool +${twin.key}, ${dock.key}\n +Picks +${dock.key}\n`),
    );
    assert.match((await w.cli('report')).stdout, /Model tokens +240 +200 in and 40 out, for 1 ticket/);

    const compared =
      /Without a model +│ With it \(200 tokens in and 40 out\)\n.*Bildschirme[^\n]*│[^\n]*Monitors.*firmware.*\n1 ticket, 200/s;
    server.answers = [...answers];
    assert.match((await w.cli('backtest', '--model', '1')).stdout, compared);
    await forgetTicket(w.context, dock.key);
    server.answers = [...answers];
    await w.cli('backtest', '--model', '1');
    assert.deepEqual([server.calls.length, /old firmware/.test(server.calls.at(-1).sent)], [6, false]);

    const comment = (text) => `01/Jan/26 10:00 AM;ada;${text}`;
    writeFileSync(
      join(w.folder, 'export.csv'),
      `Issue key,Summary,Created,Resolved,Resolution,Assignee,Comment
${dock.key},Monitors flicker,01/Jan/26 9:00 AM,01/Jan/26 11:00 AM,Done,ada,${comment(`${CAUSE} ${REPAIR}`)}
${twin.key},${ASKED.summary},01/Jan/26 9:30 AM,01/Jan/26 11:00 AM,Done,ada,${comment('Cleaned the screens.')}
${key},${ASKED.summary},05/Jan/26 9:00 AM,,,,`,
    );
    server.answers = [...answers];
    const offline = { JIRA_BASE_URL: undefined, JIRA_API_TOKEN: undefined, DATABASE_URL: undefined };
    const args = ['backtest', '--csv', 'export.csv', '--model', '1'];
    assert.match((await w.spawn(args, offline).exited).stdout, compared);
    assert.match(
      (await w.spawn(args, { AUTO_ONCALL_MODEL_NAME: undefined }).exited).stderr,
      /MODEL_NAME is not set; --model needs it/,
    );
  },
);

test('if only the second call is refused, the first is not repeated', async () => {
  const { w, server, noteAfter, dock } = await desk();
  await noteAfter([429], ASKED, DOCK_WORDS);
  server.answers = [[503], picking([dock.key])];
  await w.drain();
  await w.drain();
  assert.match(w.noteText(w.site.issues.at(-1)), /old firmware/);
  assert.deepEqual([server.calls.length, (await w.row('select calls from auto_oncall_model_calls')).calls], [4, 2]);
});

test.run();
