// One ticket harms no other, and a refresh never makes a note poorer.
import assert from 'node:assert/strict';
import { forgetTicket } from '../../lib/jobs/forget.js';
import { DAY, MINUTE } from '../../lib/support/clock.js';
import { everythingStored } from '../support/dump.js';
import { answer, SEARCH } from '../support/faults.js';
import { startService } from '../support/service.js';
import { afterwards, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const completion = (summary) => [
  200,
  { choices: [{ message: { content: JSON.stringify({ summary }) } }] },
  { 'content-type': 'application/json' },
];

async function desk(env = {}) {
  const model = await startService(completion('The gateway caches keys.'));
  const log = await startService([200, { lines: ['key not in cache'] }]);
  afterwards(model.close);
  afterwards(log.close);
  const w = await createWorld({
    policy: `refresh: { days: 7 }\nsources: { name: Log, kind: http, url: '${log.url}/?key={key}', lines: lines }`,
    env: { AUTO_ONCALL_ANALYZER: 'model', AUTO_ONCALL_MODEL_BASE_URL: model.url, AUTO_ONCALL_MODEL_NAME: 'm', ...env },
  });
  const noted = async (details) => {
    const issue = w.ticket(details);
    await w.cycle();
    return issue;
  };
  const reply = async (issue, body) => {
    w.now += 1.5 * MINUTE;
    w.site.addComment(issue, { author: issue.reporter, body });
    await w.cycle();
  };
  return { w, model, log, noted, reply };
}

test("an auto-responder gets a small share of the model's daily cap, and its note keeps the last answer", async () => {
  const { w, model, noted, reply } = await desk({ AUTO_ONCALL_MODEL_DAILY_LIMIT: '10' });
  const looping = await noted();
  for (let n = 0; n < 12; n++) await reply(looping, `I am away until day ${n}.`);
  assert.equal(model.calls.length, 4);
  assert.match(w.noteText(looping), /The gateway caches keys.*from an earlier version/s);
  assert.match(w.noteText(await noted({ summary: 'Printer jams' })), /The gateway caches keys/);
});

test('a refresh keeps the summary and the log line that it cannot get again, until it can', async () => {
  const { w, model, log, noted, reply } = await desk();
  const issue = await noted();
  model.usual = log.usual = [500];
  for (const code of ['ECONNRESET', 'ETIMEDOUT']) {
    await reply(issue, `Now it says ${code}`);
    assert.match(w.noteText(issue), new RegExp(`The gateway caches keys.*key not in cache.*${code}`, 's'));
  }
  [model.usual, log.usual] = [completion('The network is down.'), [200, { lines: ['no route'] }]];
  await reply(issue, 'Any news?');
  assert.match(w.noteText(issue), /The network is down.*no route/s);
  assert.doesNotMatch(w.noteText(issue), /earlier version|caches keys|not in cache/);
});

test('an answer that is kept still goes when a ticket that the model saw is forgotten', async () => {
  const { w, model, noted, reply } = await desk();
  const past = await noted({ summary: 'Orders API returns 401 after key rotation', created: w.now - DAY });
  model.usual = completion('It is the zebra cache again.');
  const issue = await noted({ summary: past.summary });
  model.usual = [500];
  w.site.edit(issue, { summary: 'Printer jams' });
  await reply(issue, 'Wrong title, sorry.');
  assert.match(w.noteText(issue), /zebra/);
  await forgetTicket(w.context, past.key);
  await w.drain();
  assert.doesNotMatch(w.noteText(issue) + (await everythingStored(w)), /zebra/);
});

test("oversized answers, and one ticket's repeated failure, rest the source for nobody else", async () => {
  const { w, log, noted, reply } = await desk();
  const usual = log.usual;
  log.usual = [200, { lines: ['x'.repeat(1_100_000)] }];
  for (let n = 0; n < 4; n++) await noted();
  log.usual = [500];
  const failing = await noted();
  for (let n = 0; n < 3; n++) await reply(failing, `Try ${n}`);
  log.usual = usual;
  assert.match(w.noteText(await noted()), /key not in cache/);
});

test('a refresh keeps what a file said, if the file cannot be had just then', async () => {
  const { w, reply } = await desk();
  const issue = w.ticket();
  w.site.attach(issue, 'app.log', 'ERROR ECONNRESET password=Xk9#mQ2vLp');
  await w.cycle();
  w.fault(/attachment/, answer(503), Infinity);
  await reply(issue, 'Also ETIMEDOUT');
  for (const kept of [/Secret: the file app\.log/, /ECONNRESET/, /ETIMEDOUT/]) assert.match(w.noteText(issue), kept);
});

test('a refresh waits for the similar tickets that its note has, however long they cannot be rechecked', async () => {
  const { w, noted } = await desk();
  await noted({ summary: 'Orders API returns 401 after key rotation' });
  const issue = await noted({ summary: 'Orders API returns 401 after key rotation' });
  w.site.addComment(issue, { author: issue.reporter, body: 'Also ETIMEDOUT' });
  await w.poll();
  const outage = w.fault(SEARCH, answer(503), Infinity);
  for (let n = 0; n < 5; n++) await w.drain();
  outage.times = 0;
  await w.drain();
  assert.match(w.noteText(issue), /SUP-1.*ETIMEDOUT/s);
});

test("staff's comments, however many, do not push the reporter's reply out of the note", async () => {
  const { w, noted, reply } = await desk();
  w.site.embeddedComments = 20;
  const issue = await noted();
  await reply(issue, 'It fails with ECONNRESET. My password is Xk9#mQ2vLp');
  w.now += MINUTE;
  for (let n = 0; n < 125; n++) w.site.addComment(issue, { author: { id: 'ada', name: 'Ada' }, body: 'Looking.' });
  await w.cycle();
  assert.equal((await w.job(issue)).generation, 2);
  await reply(issue, 'Now ETIMEDOUT');
  assert.match(w.noteText(issue), /Secret: a comment.*ECONNRESET · ETIMEDOUT/s);
});

test.run();
