// Screenshots, read by the real recogniser.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { dryRun } from '../../lib/analysis/on-demand.js';
import { cleanUp } from '../../lib/app/clean-up.js';
import { candidatesOf } from '../../lib/jira/pictures.js';
import { forgetTicket } from '../../lib/jobs/forget.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { DAY } from '../../lib/support/clock.js';
import { answer } from '../support/faults.js';
import { completion, worldWithModel } from '../support/model.js';
import { addResolved, ask, loadPast } from '../support/past.js';
import { onBoth, test, until } from '../support/suite.js';
import { gate, workHere } from '../support/worker.js';
import { createWorld } from '../support/world.js';

const drawn = (name) => readFileSync(`test/data/screenshots/tune/${name}`);
const [DIALOG, TERMINAL, PHONE, LOGO] = ['03.png', '04.png', '05.png', '09.png'].map(drawn);
const FROM_DIALOG = /From the picture a\.png: "Fehler bei Vorgang: 0x0000011b\."/;
const DOWNLOAD = /\/attachment\//;
const URGENT = 'flags: { name: P1, match: { priority: Highest }, urgent: true }';

function ticketWith(w, files, details) {
  const issue = w.ticket({ summary: 'See attached', ...details });
  for (const [name, bytes] of Object.entries(files)) w.site.attach(issue, name, bytes);
  return issue;
}
const stored = (w) => w.rows('select result_json from auto_oncall_pictures');

onBoth("a picture's error is copied, finds its fix, and is read once", async (deployment) => {
  const w = await createWorld({ deployment });
  addResolved(w, 9, { summary: 'Cannot add the printer, 0x0000011b' }, 'Installed the patch on the print server.');
  await loadPast(w);
  const issue = ticketWith(w, { 'a.png': DIALOG });
  await w.cycle();
  assert.match(w.noteText(issue), FROM_DIALOG);
  assert.match(w.noteText(issue), /SUP-1 .*Cannot add the printer/);
  assert.equal(w.count(/^PUT/), 0);
  await retryTicket(w.context, issue.key);
  await w.drain();
  assert.deepEqual([FROM_DIALOG.test(w.noteText(issue)), w.count(DOWNLOAD)], [true, 1]);
});

test('tickets that only point to their pictures are not alike for that', async () => {
  for (const summary of [
    'See attached',
    'Screenshot',
    'Ver adjunto',
    'Voir pièce jointe',
    'Segue em anexo',
    'Zie bijlage',
  ]) {
    const w = await createWorld();
    addResolved(w, 9, { summary }, 'Reinstalled the printer driver.');
    addResolved(w, 8, { summary: 'Cannot see attachments' }, 'Repaired Office.');
    const { similar, related } = await ask(w, { summary });
    assert.deepEqual([similar, related], [[], []], summary);
    assert.equal((await ask(w, { summary: 'I cannot see attachments' })).similar.length, 1);
  }
});

test("a screen's password is warned of, and it and the bystanders reach no note, table or model", async () => {
  const { w, server } = await worldWithModel(completion({ picks: [] }));
  const issue = ticketWith(w, { 'a.png': TERMINAL, 'b.png': PHONE });
  await w.cycle();
  assert.match(w.noteText(issue), /the picture a\.png seems to hold a password.*ORA-12154.*Cannot Get Mail/s);
  assert.deepEqual([server.calls.length, /ORA-12154/.test(server.calls[1].sent)], [2, true]);
  const labels = readFileSync('test/data/screenshots/tune/labels.jsonl', 'utf8').trim().split('\n').map(JSON.parse);
  const everything = JSON.stringify([w.noteText(issue), await stored(w), w.logs, server.calls]);
  for (const phrase of labels.slice(3, 5).flatMap((label) => label.private))
    assert.ok(!everything.includes(phrase), phrase);
});

test('the newest three are read, not counting logos, and a broken or huge one is named as not read', async () => {
  const w = await createWorld();
  const huge = await sharp({ create: { width: 6000, height: 5000, channels: 3, background: 'white' } })
    .png()
    .toBuffer();
  const drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400"/>';
  const files = {
    'old.png': TERMINAL,
    'a.png': DIALOG,
    'huge.png': huge,
    'bad.png': drawing,
    'image001.png': LOGO,
    'logo.png': 'x',
  };
  const { text } = await dryRun(w.context, ticketWith(w, files).key);
  assert.match(text, /\nAttached: a\.png · old\.png \(not read\) · huge\.png \(not read\) · bad\.png \(not read\)\n/);
});

test('nothing is copied of a picture that is too blurred to be sure of', async () => {
  const w = await createWorld();
  const blurred = await sharp(DIALOG).resize(230).jpeg({ quality: 50 }).toBuffer();
  const { pictures, facts } = (await dryRun(w.context, ticketWith(w, { 'a.jpg': blurred }).key)).analysis;
  assert.deepEqual([pictures, facts], [[], []]);
});

test('while pictures hang, other tickets get their notes, and an urgent one is written first and edited afterwards', async () => {
  const w = await createWorld({ policy: URGENT, env: { AUTO_ONCALL_CONCURRENCY: '1' } });
  const downloads = gate();
  w.fault(DOWNLOAD, (_, next) => downloads.opened.then(next), Infinity);
  const waiting = [1, 2].map(() => ticketWith(w, { 'a.png': DIALOG }));
  const [urgent, plain] = [ticketWith(w, { 'a.png': DIALOG }, { priority: 'Highest' }), w.ticket()];
  await w.poll();
  workHere(w);
  await until(() => w.notes(urgent).length > 0 && w.notes(plain).length > 0);
  assert.match(w.noteText(urgent), /a\.png \(not read\)/);
  assert.deepEqual(waiting.flatMap(w.notes), []);
  downloads.open();
  await until(() => [urgent, ...waiting].every((issue) => FROM_DIALOG.test(w.noteText(issue))));
  assert.equal(w.notes(urgent).length, 1);
});

test('a note waits only once, and a failed download is tried again by the next analysis', async () => {
  const w = await createWorld();
  const issue = ticketWith(w, { 'a.png': DIALOG });
  const failing = w.fault(DOWNLOAD, answer(503), Infinity);
  await w.poll();
  await w.run(issue);
  assert.equal(await w.outcome(issue), 'waiting reading_pictures');
  await w.run(issue);
  assert.match(w.noteText(issue), /a\.png \(not read\)/);
  await w.drain();
  assert.equal(w.count(DOWNLOAD), 1);
  failing.times = 0;
  await retryTicket(w.context, issue.key);
  await w.drain();
  assert.match(w.noteText(issue), FROM_DIALOG);
});

test('what is kept of a picture expires, is forgotten, and is dropped at once if its ticket is restricted', async () => {
  const w = await createWorld();
  const [forgotten, , restricted] = [{}, {}, { securityLevel: 'HR' }].map((more) =>
    ticketWith(w, { 'a.png': DIALOG }, more),
  );
  await w.cycle();
  assert.match(w.noteText(restricted), FROM_DIALOG);
  assert.equal((await stored(w)).length, 2);
  await forgetTicket(w.context, forgotten.key);
  assert.equal((await stored(w)).length, 1);
  w.now += 181 * DAY;
  await cleanUp(w.context);
  assert.deepEqual(await stored(w), []);
});

test('AUTO_ONCALL_SCREENSHOTS=false downloads none', async () => {
  const w = await createWorld({ env: { AUTO_ONCALL_SCREENSHOTS: 'false' } });
  const issue = ticketWith(w, { 'a.png': DIALOG });
  await w.cycle();
  await dryRun(w.context, issue.key);
  assert.deepEqual([/a\.png \(not read\)/.test(w.noteText(issue)), w.count(DOWNLOAD)], [true, 0]);
});

test("of a screen, only a program's words are kept: no value below a label, no command, and no person's message", async () => {
  const w = await createWorld();
  const screen = (...lines) => {
    const texts = lines.map(
      (line, row) => `<text x="30" y="${60 + 34 * row}" font-family="sans-serif" font-size="22">${line}</text>`,
    );
    const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="240"><rect width="100%" height="100%" fill="white"/>${texts.join('')}</svg>`;
    return sharp(Buffer.from(drawing)).png().toBuffer();
  };
  const error = 'Error: could not connect to the server';
  for (const lines of [
    ['Password:', 'sunflower', '', error],
    ['$ mysql -u root -p sunflower orders', '', error],
    ['Karen White: Payment failed for the account of John Smith'],
    ['Sarah is being let go on Friday, keep it quiet', 'Her bonus goes to the new team lead'],
  ])
    ticketWith(w, { 'a.png': await screen(...lines) });
  await w.cycle();
  assert.deepEqual((await stored(w)).map(({ result_json: { text } }) => text).sort(), ['', '', error, error]);
});

test('a picture is not taken for a logo by a part of its name', () => {
  const names = ['logon.png', 'dialogo.png', 'signature error.png', 'icon missing.png'];
  const attachments = [...names, 'logo.png', 'acme-logo_2.png', 'Facebook.png'].map((name) => ({ name, size: 9000 }));
  assert.deepEqual(
    candidatesOf({ attachments }).map(({ name }) => name),
    names.toReversed(),
  );
});

test.run();
