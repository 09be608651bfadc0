// Which comment of a resolved ticket a note quotes.

import assert from 'node:assert/strict';
import { dryRun } from '../../lib/analysis/on-demand.js';
import { removeTickets } from '../../lib/history/store.js';
import { syncProject } from '../../lib/history/sync.js';
import { BOT } from '../../lib/simulator/site.js';
import { DAY } from '../../lib/support/clock.js';
import { fixIn } from '../../lib/ticket/fix/choose.js';
import { sentencesOf } from '../../lib/ticket/quote.js';
import { answer } from '../support/faults.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const ROTATION = {
  summary: 'Orders API returns 401 after key rotation',
  description: 'POST /v1/orders says invalid_token.',
};
const ADA = { id: 'ada', name: 'Ada' };
const BO = { id: 'bo', name: 'Bo' };
const COLLEAGUE = { id: 'cy', name: 'Cy' };
const CAUSE = 'Root cause: the gateway caches keys. Run `gwctl cache flush`';

/** A comment is a text by the assignee, or [author, text, details]. */
function resolved(w, comments, details = {}) {
  const issue = w.ticket({ ...ROTATION, resolution: 'Fixed', assignee: ADA, created: w.now - 9 * DAY, ...details });
  for (const comment of comments) {
    const [author, body, more] = typeof comment === 'string' ? [ADA, comment] : comment;
    w.site.addComment(issue, { author: author ?? issue.reporter, body, ...more });
  }
  return issue;
}

async function analyze(w, details = ROTATION) {
  for await (const _ of syncProject(w.context, 'SUP'));
  return dryRun(w.context, w.ticket(details).key);
}
const quoteIn = async (w) => (await analyze(w)).analysis.similar[0].lastAgentComment;
const internal = { internal: true, properties: { 'sd.public.comment': { internal: true } } };

onBoth('the fix is quoted, and not the goodbye, a restricted comment or our own note', async (deployment) => {
  const w = await createWorld({ deployment });
  const comments = [
    'Looking into it.',
    [BO, CAUSE, internal],
    [ADA, 'Root cause: what only admins may know. Replaced it all.', { role: 'Administrators' }],
    [BOT, 'Root cause: our own guess. Restarted everything.', internal],
    'Glad to hear it works now!',
  ];
  resolved(w, comments, { resolved: Date.parse('2026-11-12T15:00Z') });
  assert.equal(
    (await analyze(w)).text.split('\n')[0],
    `Similar, resolved: SUP-1 "${ROTATION.summary}", Fixed 12 Nov 2026. Staff wrote: "${CAUSE}"`,
  );
});

onBoth('a colleague is not quoted, and somebody who is the assignee elsewhere is', async (deployment) => {
  const w = await createWorld({ deployment });
  resolved(w, [[COLLEAGUE, 'Works for me too. The cause was my old key, so I cleared the cache.']]);
  assert.equal(await quoteIn(w), undefined);
  resolved(w, [], { summary: 'Printer jams', description: null, assignee: COLLEAGUE, updated: w.now });
  w.now += 1000;
  await analyze(w);
  w.now += 1000;
  assert.match(await quoteIn(w), /cleared the cache/);
});

test('of a thread, only what explains or repairs is quoted', async () => {
  const w = await createWorld();
  const threads = [
    [
      [
        'Restarted the gateway.',
        [null, 'Still the same error.'],
        'The key was for the sandbox and not for production.',
        'Closing.',
      ],
      'The key was for the sandbox and not for production.',
    ],
    [
      ['Can you try clearing the token cache?', [null, 'That worked, thanks!'], 'Happy to help.'],
      'Can you try clearing the token cache?',
    ],
    [['Hi Pat,\nThanks for waiting. Reissued the key. Have a nice day!\nAda\nService Desk'], 'Reissued the key.'],
    [
      ['收到，正在处理中。', '网关缓存了旧密钥，已清除缓存。', '问题已解决，感谢您的反馈。'],
      '网关缓存了旧密钥，已清除缓存。',
    ],
    [
      ['Wir prüfen das.', 'Ursache war ein abgelaufenes Zertifikat.', 'Ich schließe den Vorgang.'],
      'Ursache war ein abgelaufenes Zertifikat.',
    ],
    [['確認いたします。', 'キャッシュを削除しました。', '本件はクローズいたします。'], 'キャッシュを削除しました。'],
    [
      ['Could you send a request id?', 'Escalating to the gateway team.', 'Closing, as we have had no response.'],
      undefined,
    ],
    [['Port 443 was closed on the firewall.', 'Closing.'], 'Port 443 was closed on the firewall.'],
    [
      [
        'Could you power-cycle the hub?',
        [null, 'helps for a minute'],
        "Flashed the hub's firmware. The hub is stable now.",
      ],
      "Flashed the hub's firmware. The hub is stable now.",
    ],
    ...[
      'Windows moved the reader to COM7. Put it back on COM2 in Device Manager.',
      'The adapter became COM7. Set it back to COM3 in Device Manager.',
    ].map((whole) => [[whole], whole]),
    [
      ['Root cause: a bad route.', 'Deleted it on the firewall.'],
      'Root cause: a bad route. Deleted it on the firewall.',
    ],
    [['Nous clôturons la demande, faute de réponse de votre part.'], undefined],
    [['Cerramos el ticket porque no hemos recibido respuesta.'], undefined],
    [['Please run the diagnostics next time.', 'No logs received, closing.'], undefined],
    [['You can use this snippet to export the orders:'], undefined],
    [['Can you check how many keys you have?', [null, 'Thanks, three.']], undefined],
    [['Restarted the tablet.', [null, 'Same as before.']], undefined],
    [['Reinstalled the driver. That did not help. The gateway is an older model.'], undefined],
    [['Updated the BIOS.', 'That made no difference. It was the cable.'], 'That made no difference. It was the cable.'],
    [
      [
        'This is caused by a stale cache, so I cleared it.',
        [null, 'Still broken.'],
        'Replaced the cable.',
        [null, 'ok'],
      ],
      'Replaced the cable.',
    ],
    [
      ['Re-added the calendar.', 'Moved this ticket to the Desktop queue and updated the category.'],
      'Re-added the calendar.',
    ],
    [
      ['The driver was corrupt. Sorry for the delay.\n1. Remove the printer\n2. Pick London\n\nKind regards,\nAda'],
      'The driver was corrupt. 1. Remove the printer 2. Pick London',
    ],
    [['The certificate had expired.'], 'The certificate had expired.'],
    [
      [
        'Deleted the stale record.',
        'I went through all of the orders with the user on the phone for a good long while today.',
      ],
      'Deleted the stale record.',
    ],
    [['Cleared the cache.', 'Let me know.', [null, 'Still broken.']], undefined],
    [
      ['Moved to the Network queue.', 'The root cause is still unknown.', 'I have not restarted the server yet.'],
      undefined,
    ],
    [['This customer is always rude, so give them no discount.'], undefined],
    [['Reset the key for her, as she is on sick leave.', 'Reset it, she can get in with sunflower.'], undefined],
    [['This issue has been resolved. Let us know if it comes back.'], undefined],
  ];
  for (const [comments, expected] of threads) {
    const issue = resolved(w, comments, { created: w.now - DAY + w.site.issues.length });
    assert.equal(await quoteIn(w), expected, comments.join(' / '));
    w.site.remove(issue);
    await removeTickets(w.context.db, [issue.id]);
  }
});

test('a ticket that was answered in an unknown language is linked and not quoted', async () => {
  const w = await createWorld();
  const issue = resolved(w, ["Elle est en arrêt maladie, donc j'ai refait la rotation de sa clé pour Orders API."]);
  const { text } = await analyze(w);
  assert.match(text, new RegExp(`Similar, resolved: ${issue.key} `));
  assert.doesNotMatch(text, /Staff wrote|maladie/);
});

test('a sentence that closes unlike tickets is a macro, and a fix that alike ones share is not', async () => {
  const w = await createWorld();
  const macro = (name) => `Our engineers applied a permanent correction to the affected service, ${name}.`;
  for (const summary of ['Printer jams', 'VPN drops']) resolved(w, [macro('Pat')], { summary, description: null });
  for (const name of ['Kim', 'Lee', 'Max']) resolved(w, ['Flushed the cache.', macro(name)]);
  const { text } = await analyze(w);
  assert.match(text, /^Similar, resolved: SUP-5 .* Staff wrote: "Flushed the cache\." See also SUP-4, SUP-3\n/);
  assert.doesNotMatch(text, /engineers/);
});

test('an old ticket that tells its fix comes before newer ones that do not', async () => {
  const w = await createWorld();
  const old = resolved(w, [CAUSE], { created: w.now - 170 * DAY });
  for (let i = 0; i < 8; i++) resolved(w, ['Closing.']);
  assert.equal((await analyze(w)).analysis.similar[0].key, old.key);
});

test('a long thread is read to its end, or not quoted at all', async () => {
  const w = await createWorld();
  resolved(w, ['Restarted the gateway.', ...Array(25).fill([null, 'Any news?']), CAUSE]);
  assert.equal(await quoteIn(w), CAUSE);
  w.fault(/GET \/issue\/\d+\/comment/, answer(500));
  assert.equal(await quoteIn(w), undefined);
});

test('`quote: false` keeps the words of such a ticket out of other notes, and theirs out of its own', async () => {
  const w = await createWorld({ policy: 'scenarios: { name: hr, match: { label: hr }, quote: No }' });
  for (const [theirs, ours] of [
    [['hr'], []],
    [[], ['hr']],
  ]) {
    const issue = resolved(w, [CAUSE], { labels: theirs });
    const result = await analyze(w, { ...ROTATION, labels: ours });
    assert.match(result.text, new RegExp(`Similar, resolved: ${issue.key}, Fixed`));
    assert.doesNotMatch(JSON.stringify(result.analysis.similar[0]), /gateway|rotation/);
    w.site.remove(issue);
  }
});

test('a long answer is cut around its repair, at the ends of sentences', async () => {
  const w = await createWorld();
  const story = 'There is a long story about how the orders of that shop came to be in this state.';
  resolved(w, [
    `${Array(6).fill(story).join(' ')} Reissued the key. Then restart the client. ${Array(6).fill(story).join(' ')}`,
  ]);
  assert.match(await quoteIn(w), /^… There [^…]+ Reissued the key\. Then restart the client\. [^…]+ state\. …$/);
});

test('advice is quoted though its sentence begins as small talk', () => {
  const staff = (...sentences) => ({ isByStaff: true, sentences });
  const advice = 'Now that it works again, delete it from the suppressed recipients.';
  assert.equal(
    fixIn([staff(advice)], () => false),
    advice,
  );
});

test('a thread that ends in a promise or a hand-over tells no fix, unless it names a repair', () => {
  const fixOf = (...comments) =>
    fixIn(
      comments.map((sentences) => ({ isByStaff: true, sentences })),
      () => true,
    );
  assert.equal(fixOf(['One query accounts for 38 seconds.'], ['Escalated to the vendor.']), undefined);
  assert.equal(fixOf(['It may be the disk in that machine.', 'I will be on site on Monday.']), undefined);
  const answer = 'The export button is under Reports, in the menu at the top right.';
  assert.equal(fixOf([answer, 'I will close this ticket now.']), answer);
  assert.equal(fixOf(['Restarted the spooler.', 'We will keep an eye on it.']), 'Restarted the spooler.');
});

test('a cause is not taken for giving up, and a request or a promise is no fix', () => {
  const fixOf = (...comments) =>
    fixIn(
      comments.map((text) => ({ isByStaff: true, sentences: sentencesOf(text) })),
      () => false,
    );
  for (const whole of [
    'Delete the duplicate mount.',
    'Reinstall the house fonts, then reopen Keynote.',
    "It won't restart by itself. Press Re-enable.",
    'Bitte den Cache löschen!',
    '请在Excel中另存为CSV。',
  ])
    assert.equal(fixOf(whole), whole);
  for (const none of [
    'Please specify the asset tag.',
    "We'll investigate and update this ticket shortly.",
    'Routing: Service Desk > Hardware.',
    'Reopened as the problem is back.',
    '请把错误截图发给我。',
    'Wir werden den Treiber morgen installieren.',
    'Por favor, añade una captura de pantalla.',
    'Abra um chamado com o fornecedor.',
  ])
    assert.equal(fixOf(none), undefined, none);
  assert.equal(fixOf('Replaced the disk.', 'Please return the loan laptop to reception.'), 'Replaced the disk.');
});

test('news of waiting for others is no fix, though the reporter says thanks', () => {
  const fixOf = (text, ...replies) =>
    fixIn(
      [
        { isByStaff: true, sentences: sentencesOf(text) },
        ...replies.map((one) => ({ isByStaff: false, sentences: [one] })),
      ],
      () => true,
    );
  for (const news of [
    'Logged with the carrier as a suspected fibre break.',
    'Pedí visita al proveedor para la impresora.',
    "J'ai sollicité la direction financière, propriétaire du rapport.",
    'Pedi ao departamento financeiro que analise o caso.',
    'Dan laat ik de leverancier komen voor de printer.',
  ])
    assert.equal(fixOf(news, 'Thanks.'), undefined, news);
  assert.equal(fixOf('Nothing in the logs explains that spike.'), undefined);
  assert.ok(fixOf('The vendor replaced the fuser.'));
  for (const fix of [
    'Updated it with the vendor tool.',
    'Rebooted AP-12.',
    'There was no paper in tray 2 of the printer.',
  ])
    assert.equal(fixOf(fix), fix);
  for (const fix of [
    'The mail might be in your Junk folder.',
    'You cannot see the calendar until you accept the invite.',
  ])
    assert.equal(fixOf(fix, 'That was it.'), fix);
  assert.ok(fixOf('Safari is not supported for uploads, only Chrome is.', 'That worked.'));
});

test.run();
