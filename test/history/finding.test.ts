// Finding a fix that was told in other words, and showing it in two tiers.

import assert from 'node:assert/strict';
import { citationsOf } from '../../lib/history/citations.js';
import { findPool } from '../../lib/history/search/pool.js';
import { forgetTicket } from '../../lib/jobs/forget.js';
import { DAY } from '../../lib/support/clock.js';
import { readingOf } from '../../lib/ticket/read.js';
import { SEARCH } from '../support/faults.js';
import { AGENT, addResolved, ask, customer, keysOf, loadPast } from '../support/past.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const DOCK_FIX = 'Updated the dock firmware, which made both external monitors flicker.';
const FLICKER = { summary: 'External monitors flicker on the dock' };
const linked = ({ similar, related }) => keysOf([...similar, ...related]);

async function desk(options) {
  const w = await createWorld(options);
  const others = ['Payslip is missing', 'Badge does not open the garage', 'Need a licence for the drawing tool'];
  for (const summary of others) addResolved(w, 50, { summary }, 'Done.');
  return w;
}

test("a ticket is found by its staff's replies, and a secret in them is not stored", async () => {
  const w = await desk();
  const old = addResolved(w, 700, { summary: 'Help, it went dark again' }, DOCK_FIX, 'Your new password is zucchini.');
  const { similar } = await ask(w, FLICKER);
  assert.deepEqual([keysOf(similar), similar[0].lastAgentComment], [[old.key], DOCK_FIX]);
  assert.deepEqual(linked(await ask(w, { summary: 'New password zucchini' })), []);
});

onBoth('a citation leads to the ticket that holds the fix', async (deployment) => {
  for (const cite of [(fixed) => [{}, `Same as ${fixed.key}.`], (fixed) => [{ duplicateOf: fixed }]]) {
    const w = await desk({ deployment });
    const fixed = addResolved(w, 90, { summary: 'Bild ist weg' }, 'Replaced the power supply with a 130 W one.');
    const [details, ...comments] = cite(fixed);
    addResolved(w, 20, { ...FLICKER, ...details }, ...comments);
    assert.match((await ask(w, FLICKER)).text, new RegExp(`^Similar, resolved: ${fixed.key} .*130 W`));
  }
});

test('a key alone points to the same problem, and a key with other words need not', () => {
  const sameAs = (body) => citationsOf({ key: 'SUP-20', projectKey: 'SUP', remarks: [{ by: 'staff', body }] }).sameAs;
  assert.deepEqual(
    ['-> SUP-12', 'Not SUP-12.', 'Blocks SUP-12'].map((body) => sameAs(body).length),
    [1, 0, 0],
  );
});

test('a cited ticket that is restricted by now is not named', async () => {
  const w = await desk();
  const fixed = addResolved(w, 90, { summary: 'Bild ist weg' }, 'Replaced the power supply with a 130 W one.');
  addResolved(w, 20, FLICKER, `Same as ${fixed.key}.`);
  await loadPast(w);
  fixed.securityLevel = 'Legal';
  assert.doesNotMatch((await ask(w, FLICKER)).text, new RegExp(`${fixed.key}|Bild|130 W`));
});

test('typos, compounds, single letters and error codes find their ticket', async () => {
  const w = await desk();
  const pairs = [
    ['Outlook calendar crashes', 'Outlok calender crashs'],
    ['Drucker zieht Etiketten schief ein', 'Etikettendrucker zieht schief'],
    ['Scaner wont conect to wharehouse wifi', 'Warehouse scanner will not connect'],
    ['P drive has vanished', 'Where is my P: drive'],
    ['Customs filing fails with DUTY_CODE_MISSING', '清关申报失败', '提交时报 DUTY_CODE_MISSING'],
  ];
  for (const [before, summary, description] of pairs) {
    const old = addResolved(w, 40, { summary: before, updated: w.now }, 'Restored the earlier setting.');
    assert.deepEqual(keysOf((await ask(w, { summary, description })).similar), [old.key], summary);
  }
});

test("small words of another language, and the reporter's name, make nothing similar", async () => {
  const w = await desk();
  const reporter = customer('Marta Wielgosz');
  for (const summary of ['Erro ao abrir o calendário', 'Keyboard broken - Marta Wielgosz'])
    addResolved(w, 2, { summary, reporter }, 'Replaced it.');
  for (const summary of ['Erro ao gerar faturas', 'Parking permit - Wielgosz, Marta'])
    assert.deepEqual(linked(await ask(w, { summary, reporter })), [], summary);
});

const LOOSELY = {
  summary: 'Meeting notes',
  description: 'Since the move to the new building, my chair wobbles and one monitor at my desk is black.',
};

test('what is only likely to help is a title under "Perhaps related", unless a threshold is set', async () => {
  for (const [policy, isShown] of [
    [undefined, true],
    ['similar: { threshold: 0.9 }', false],
  ]) {
    const w = await desk({ policy });
    const old = addResolved(w, 30, { summary: 'Screens go black now and then' }, DOCK_FIX);
    const { similar, related, text } = await ask(w, LOOSELY);
    assert.deepEqual([similar, keysOf(related)], [[], isShown ? [old.key] : []]);
    assert.equal(text.includes(`Perhaps related: ${old.key} "Screens go black now and then"\n`), isShown);
    assert.doesNotMatch(JSON.stringify(related), /firmware/);
  }
});

test('both tiers link three resolved tickets at most, for one request', async () => {
  const w = await desk();
  for (const days of [500, 400, 300, 250]) addResolved(w, days, FLICKER, DOCK_FIX);
  for (const thing of ['lamp', 'phone', 'chair'])
    addResolved(w, 200, { summary: `The ${thing} beside the monitors` }, 'Moved the dock.');
  await loadPast(w);
  w.ticket(FLICKER);
  await w.poll();
  w.requests.length = 0;
  await w.drain();
  assert.equal(w.count(SEARCH), 1);
  assert.equal(new Set(w.noteText(w.site.issues.at(-1)).match(/SUP-\d+/g)).size, 3);
});

test('forgetting a ticket takes it out of "Perhaps related" too', async () => {
  const w = await desk();
  const old = addResolved(w, 30, { summary: 'Screens go black now and then' }, DOCK_FIX);
  await loadPast(w);
  const issue = w.ticket(LOOSELY);
  await w.cycle();
  assert.match(w.noteText(issue), /Perhaps related/);
  await forgetTicket(w.context, old.key);
  await w.drain();
  assert.doesNotMatch(JSON.stringify([w.noteText(issue), await w.rows('select * from auto_oncall_notes')]), /Screens/);
});

test("the reporter's open ticket is named if the new one chases it or is like it, and not otherwise", async () => {
  const w = await desk();
  const reporter = customer('Pat');
  const open = w.ticket({ summary: 'Scanner in goods-in is dead', reporter, created: w.now - DAY });
  w.ticket({ summary: 'Chair is broken', reporter: customer('Kim'), created: w.now - DAY });
  addResolved(w, 3, { summary: 'Need a mouse', reporter });
  const chasing = [
    'Any news on my mail from yesterday?',
    'Nachfrage zu meinem Ticket',
    '昨天提交的工单有进展吗',
    `About ${open.key}`,
    'The scanner is still dead',
    'Scanner still silent',
    'Still waiting to hear from you',
    'Scanner is working again, please close',
    'Nobody has got back to me',
    'When is somebody coming?',
  ];
  for (const summary of chasing) {
    const { fromReporter, text } = await ask(w, { summary, reporter });
    assert.deepEqual(keysOf(fromReporter), [open.key], summary);
    assert.deepEqual(text.match(/^.*SUP-\d+.*/gm), [`Same reporter, still open: ${open.key} "${open.summary}"`]);
  }
  for (const summary of [
    'Please order toner',
    'The supplier got back to me with a price',
    'Windows update still waiting to install',
    'Follow up flags missing in Outlook',
    'Any news on when the canteen reopens?',
  ])
    assert.deepEqual((await ask(w, { summary, reporter })).fromReporter, [], summary);
  assert.deepEqual((await ask(w, { summary: chasing[0], reporter: customer('Lee') })).fromReporter, []);
  open.securityLevel = 'Legal';
  assert.deepEqual((await ask(w, { summary: chasing[0], reporter })).fromReporter, []);
});

test('a problem that keeps coming back is counted, with how its last fix held', async () => {
  const w = await desk();
  const reporter = customer('Pat');
  addResolved(w, 31, FLICKER, DOCK_FIX);
  addResolved(w, 29, FLICKER, DOCK_FIX);
  assert.equal((await ask(w, FLICKER)).recurring, undefined);

  // Tickets of one hour are one occurrence.
  for (const days of [20, 12, 12.01]) addResolved(w, days, { ...FLICKER, updated: w.now }, DOCK_FIX);
  const last = addResolved(w, 4, { ...FLICKER, reporter, updated: w.now }, 'Closing.');
  const lineFor = async (details) => /^Recurring.*/m.exec((await ask(w, { ...FLICKER, ...details })).text)?.[0];
  const start = `Recurring: the 5th time in 30 days. Last resolved 3 days ago in ${last.key},`;
  assert.equal(await lineFor({ reporter }), `${start} for this same reporter.`);
  w.now += 1000;
  w.site.addComment(last, { author: AGENT, body: DOCK_FIX });
  assert.equal(await lineFor({ reporter }), `${start} for this same reporter, so that fix did not hold.`);
  assert.equal(await lineFor({}), `${start} for another reporter.`);
});

onBoth(
  'a known bug in `similar.projects` is linked with its status, and never quoted or given a note',
  async (deployment) => {
    const w = await desk({ deployment, policy: 'similar: { projects: dev }' });
    w.site.addProject('DEV', 'software');
    const bug = (days, details) => w.ticket({ project: 'DEV', created: w.now - days * DAY, ...details });
    const open = bug(2, { summary: 'CSV export drops umlauts in customer names' });
    bug(2, { summary: 'CSV export drops umlauts, says our lawyer', securityLevel: 'Legal' });
    const fixed = addResolved(
      w,
      9,
      { project: 'DEV', summary: 'Invoice PDF is blank on Safari' },
      'Root cause: a font.',
    );

    const { text, similar } = await ask(w, { summary: 'Umlauts are dropped in the CSV export' });
    assert.deepEqual(keysOf(similar), [open.key]);
    assert.match(text, new RegExp(`^Known in DEV: ${open.key} "${open.summary}", Waiting for support\n`));
    const other = await ask(w, { summary: 'Blank invoice PDF in Safari' });
    assert.match(other.text, new RegExp(`^Known in DEV: ${fixed.key} "${fixed.summary}", Fixed`));
    assert.doesNotMatch(JSON.stringify(other), /font/);

    await w.cycle();
    assert.deepEqual([w.notes(open), await w.decision(open)], [[], undefined]);
    w.site.move(open, 'SUP');
    assert.doesNotMatch((await ask(w, { summary: 'Umlauts are dropped in the CSV export' })).text, /Known in/);
  },
);

test('a desk of a dozen tickets gets its team, with the votes', async () => {
  const w = await createWorld();
  const topics = { Network: 'VPN tunnel drops', Desktop: 'Printer jams', Finance: 'Invoice is wrong' };
  for (const place of ['Leeds', 'Porto', 'Graz', 'Lyon'])
    for (const [team, summary] of Object.entries(topics))
      addResolved(w, 40, { summary: `${summary} in ${place}`, team });
  assert.match((await ask(w, { summary: 'The printer jams again' })).text, /Usually goes to Desktop: 4 of the 4 most/);
});

test("one reporter's different problems under the same words do not recur", async () => {
  const w = await desk();
  const store = { description: 'Store 114 Leeds Briggate, ask for the duty manager.', reporter: customer('Kim') };
  for (const [days, what] of [
    [20, 'Printer jams'],
    [13, 'Till frozen'],
    [7, 'Card reader dead'],
  ])
    addResolved(w, days, { ...store, summary: `${what} in Leeds store` }, 'Rebooted it.');
  assert.equal((await ask(w, { ...store, summary: 'Printer jams in Leeds store' })).recurring, undefined);
});

test('a request that is made again and again is not a recurring problem', async () => {
  const w = await desk();
  const request = (name) => ({ summary: `Laptop for new starter ${name}`, reporter: customer('HR') });
  for (const [days, name] of [
    [21, 'Anna'],
    [14, 'Ben'],
    [7, 'Carl'],
  ])
    addResolved(w, days, request(name), 'Issued a laptop.');
  assert.equal((await ask(w, request('Dora'))).recurring, undefined);
});

test('a chain of citations is followed, and a denied or passing mention is not', async () => {
  for (const [comment, isFollowed] of [
    ['Duplicate of KEY, closing.', true],
    ['see key', true],
    ['Applied the fix from KEY.', true],
    ['Fix is in KEY.', true],
    ['This is KEY again.', true],
    ['Followed the steps in KEY and it works now.', true],
    ['This was solved in KEY, I applied the same steps here.', true],
    ['Unrelated to KEY, I checked.', false],
    ['Closing this one. We will deal with your chair in KEY.', false],
  ]) {
    const w = await desk();
    const fixed = addResolved(w, 90, { summary: 'Bild ist weg' }, 'Replaced the power supply with a 130 W one.');
    const { key } = addResolved(w, 60, { summary: 'Nothing to look at' }, `Same as ${fixed.key}.`);
    addResolved(w, 20, FLICKER, comment.replace('KEY', key).replace('key', key.toLowerCase()));
    assert.deepEqual(
      (await ask(w, FLICKER)).text.match(/Staff wrote.*/)?.[0].includes('130 W'),
      isFollowed || undefined,
      comment,
    );
  }
});

test('a fix is not sure if only a part of each title agrees', async () => {
  const w = await desk();
  addResolved(w, 9, { summary: 'Printer on 2nd floor not working' }, 'Cleaned the pickup roller.');
  addResolved(
    w,
    9,
    { summary: 'Teams camera shows black', description: 'People cannot see me in meetings.' },
    'Opened the privacy shutter.',
  );
  for (const [summary, description] of [
    ['Coffee machine on 2nd floor not working'],
    ['Teams microphone is silent', 'People cannot hear me in meetings.'],
  ])
    assert.deepEqual((await ask(w, { summary, description })).similar, [], summary);
});

test('a typo is corrected however many long words come before it', async () => {
  const w = await desk();
  const footer = 'Alpha bravo charlie delta foxtrot hotel india juliet oscar quebec romeo sierra tango.';
  for (const summary of ['Chair', 'Lamp', 'Badge']) addResolved(w, 9, { summary, description: footer });
  const past = addResolved(w, 5, { summary: 'Projector flickers' }, 'Replaced the lamp.');
  const { similar, related } = await ask(w, { summary: 'Help', description: `${footer} The projetcor flikcers.` });
  assert.equal(keysOf([...similar, ...related])[0], past.key);
});

test('to be in German is no likeness on an English desk, where every German word is rare', async () => {
  const usual = {
    en: 'The order has not arrived, and we would like to know where it is',
    de: 'Die Bestellung ist nicht angekommen, und wir möchten wissen, wo sie ist',
  };
  const chances = {};
  for (const [language, summary] of Object.entries(usual)) {
    const w = await desk();
    for (let n = 0; n < 30; n++) addResolved(w, 60, { summary }, 'Done.');
    const earlier = {
      summary: 'Rechnung vom Portal abgelehnt',
      description: 'Unsere Rechnung an den Kunden wurde gestern geschickt und vom Portal abgelehnt. Bitte prüfen.',
    };
    addResolved(w, 40, earlier, 'Added the missing routing id to the account, and sent it again.');
    await loadPast(w);
    const { key } = w.ticket({
      summary: 'Rechnung an falschen Kunden',
      description:
        'Wir haben unsere Rechnung an den falschen Kunden geschickt. Bitte prüfen, wie man die Buchung im System storniert.',
    });
    const { candidates } = await findPool(w.context, readingOf(await w.context.jira.ticket(key)));
    chances[language] = candidates[0].chance;
  }
  assert.ok(chances.en < chances.de - 0.1, JSON.stringify(chances));
});

test('what a dozen people report in a month is routine, and recurs only for one who has had it twice before', async () => {
  const w = await desk();
  const RESET = { summary: 'Locked out of the payroll portal' };
  const reporter = customer('Kim');
  for (let days = 2; days < 16; days++) addResolved(w, days, RESET, 'Unlocked the account.');
  // Two tickets within minutes are one occurrence.
  for (const days of [18, 18.001]) addResolved(w, days, { ...RESET, reporter }, 'Unlocked the account.');
  assert.equal((await ask(w, { ...RESET, reporter })).recurring, undefined);

  addResolved(w, 17, { ...RESET, reporter, updated: w.now }, 'Unlocked the account.');
  const { recurring } = await ask(w, { ...RESET, reporter });
  assert.deepEqual([recurring.times, recurring.last.key], [17, 'SUP-4']);
});

test('beside a fix that is sure, a loose match is left out', async () => {
  const w = await desk();
  const fixed = addResolved(w, 300, FLICKER, DOCK_FIX);
  addResolved(
    w,
    200,
    { summary: 'Where is the lamp that stood on the shelf beside the monitors?' },
    'Moved it to the dock at the window.',
  );
  assert.deepEqual(linked(await ask(w, FLICKER)), [fixed.key]);
});

test('a ticket that was resolved only after the new one came is not the fix that failed', async () => {
  const w = await desk();
  const reporter = customer('Kim');
  for (const days of [9, 5]) addResolved(w, days, { ...FLICKER, reporter, resolved: w.now - 1000 }, DOCK_FIX);
  assert.equal((await ask(w, { ...FLICKER, reporter })).recurring, undefined);
});

test('one shared word makes no ticket sure', async () => {
  const w = await desk();
  addResolved(w, 20, { summary: 'Patient cannot get on' }, 'Enabled the guest network for the patient.');
  assert.deepEqual(keysOf((await ask(w, { summary: 'No patients' })).similar), []);
});

test('on a busy desk, what a few other people report does not recur', async () => {
  const w = await desk();
  const reporter = customer('Kim');
  for (const days of [12, 4]) addResolved(w, days, { ...FLICKER, reporter }, DOCK_FIX);
  assert.equal((await ask(w, FLICKER)).recurring.times, 3);
  for (let n = 0; n < 320; n++) w.ticket({ summary: `Order ${n}`, created: w.now - 2 * DAY, updated: w.now });
  await loadPast(w);
  w.context.past.relearn('SUP');
  assert.equal((await ask(w, FLICKER)).recurring, undefined);
  assert.equal((await ask(w, { ...FLICKER, reporter })).recurring.times, 3);
});

test('a ticket that the reporter calls the same is shown, and the letters of its key match nothing else', async () => {
  const w = await desk();
  const fixed = addResolved(w, 90, FLICKER, DOCK_FIX);
  const other = addResolved(
    w,
    60,
    { summary: 'Beamer stays dark' },
    'Replaced the lamp, as SUP-1 and SUP-2 had waited.',
  );
  const again = await ask(w, { summary: 'It is back', description: `Same problem as ${fixed.key}, please help.` });
  assert.deepEqual([linked(again), again.similar[0].lastAgentComment], [[fixed.key], DOCK_FIX]);
  for (const description of [
    'Same as last week, duplicate of KEY',
    'Same issue as SUP-900 and KEY.',
    'Same issue as: KEY',
    'Same problem as in my ticket KEY',
    'Gleiches Problem wie im Ticket KEY',
    'Même problème que le ticket KEY',
  ]) {
    const found = await ask(w, { summary: 'It is back', description: description.replace('KEY', fixed.key) });
    assert.deepEqual(linked(found), [fixed.key], description);
  }
  for (const aside of [
    'Unrelated to KEY.',
    "This isn't the same as KEY.",
    'I would like one, and thanks for KEY.',
    'Same laptop as in KEY.',
    'Same as always, thanks for KEY.',
  ])
    assert.deepEqual(linked(await ask(w, { summary: 'New chair', description: aside.replace('KEY', other.key) })), []);
});

test('between two terse tickets, a shared place or symptom makes a fix no more than perhaps related', async () => {
  const w = await desk();
  const past = { summary: 'Printer on 2nd floor prints blank pages', description: 'It is the one by the kitchen.' };
  const { key } = addResolved(w, 30, past, 'Removed the tape from the toner cartridge.');
  for (const [summary, description] of [
    ['Coffee machine on 2nd floor is leaking', 'There is water all over the kitchen.'],
    ['Website shows blank pages', 'The intranet is blank in Chrome.'],
  ])
    assert.deepEqual((await ask(w, { summary, description })).similar, [], summary);
  assert.deepEqual(keysOf((await ask(w, { summary: 'Blank pages from the printer' })).similar), [key]);
  const camera = { summary: 'Teams camera not working', description: 'Black picture in meetings.', updated: w.now };
  const same = addResolved(w, 20, camera, 'Reinstalled the webcam driver.');
  const again = await ask(w, {
    summary: camera.summary,
    description: 'Colleagues and customers cannot see my face in meetings.',
  });
  assert.deepEqual(keysOf(again.similar), [same.key]);
});

test('the opposite request is no more than perhaps related', async () => {
  const w = await desk();
  addResolved(w, 30, { summary: 'Add Maria Lopez to the finance approvers group' }, 'Added her to FIN-Users.');
  assert.deepEqual((await ask(w, { summary: 'Remove Maria Lopez from the finance approvers group' })).similar, []);
  assert.equal((await ask(w, { summary: 'Add Maria Lopez to the finance approvers group again' })).similar.length, 1);
});

test('a fault and the request to undo it are no opposites', async () => {
  const w = await desk();
  addResolved(w, 30, { summary: 'Payroll portal account blocked' }, 'Unblocked it in the payroll portal.');
  assert.equal((await ask(w, { summary: 'Please unblock my payroll portal account' })).similar.length, 1);
});

test('a password that is forgotten again is no fix that failed', async () => {
  const w = await desk();
  const ticket = { summary: 'Forgot my password', reporter: customer('Pat Lee') };
  for (const days of [20, 12, 4]) addResolved(w, days, ticket, 'Reset it in AD.');
  assert.equal((await ask(w, ticket)).recurring, undefined);
});

test.run();
