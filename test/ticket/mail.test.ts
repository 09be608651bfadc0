// Mail as desks get it: forwards, old threads, footers, bounces and all-clears.

import assert from 'node:assert/strict';
import { preview } from '../../lib/analysis/on-demand.js';
import { loadPolicy } from '../../lib/app/policy.js';
import { ignoreGate } from '../../lib/policy/gates.js';
import { subjectOf } from '../../lib/policy/match.js';
import { parsePolicy } from '../../lib/policy/parse.js';
import { allClearIn, mayClear } from '../../lib/ticket/all-clear.js';
import { readInlineTicket, readPastedTicket } from '../../lib/ticket/inline.js';
import { readTicket } from '../../lib/ticket/read.js';
import { doc, row, table } from '../support/markup.js';
import { test } from '../support/suite.js';

const policy = loadPolicy();
const read = (summary, description) => preview(policy, readInlineTicket({ summary, description })).analysis;
const gist = ({ scenario, facts }) => [scenario, ...facts];
const isIgnored = (summary, description, reporter) =>
  Boolean(ignoreGate(policy, subjectOf(readTicket(readInlineTicket({ summary, description, reporter })))));

const HEADERS = 'From: Pat <pat@example.com>\nSent: Monday, March 2, 2026 09:12\nTo: Kim\nSubject: stock';
const ERROR = 'The stock sync answers 503 Service Unavailable.';
const OUTAGE = ['outage', '503 Service Unavailable'];

test('a forwarded error is the content, whatever stands before "FW:" or in its place', () => {
  for (const summary of ['EXTERNAL: FW: stock', 'RE: FW: stock', '[EXT] RV: stock', 'TR : stock', 'Warehouse'])
    assert.deepEqual(gist(read(summary, `Could you look at this?\n\n${HEADERS}\n\n${ERROR}`)), OUTAGE, summary);
});

test('a mail that may be an old thread gives its facts, and chooses no scenario', () => {
  for (const [summary, written] of [
    ['Supplier', 'Our Leeds depot got this from the supplier portal during the evening delivery run.'],
    ['RE: stock', 'The stock sync is odd again on the Leeds depot.'],
    ['RE: stock', 'Again today.'],
    ['Warehouse', 'Our customer is complaining, can you help?'],
    ['Almacén', 'Os paso lo que me manda el cliente.'],
    ['Entrepôt', 'Je vous transmets le message du client.'],
    ['Magazijn', 'Kunnen jullie hier even naar kijken?'],
  ])
    assert.deepEqual(gist(read(summary, `${written}\n\n${HEADERS}\n\n${ERROR}`)), ['general', OUTAGE[1]], written);
});

test('the mails below a forwarded one, or below the mail of somebody whom the reporter names, give their facts', () => {
  const cover = `From: Maria <maria@example.com>\nDate: Mon, 2 Mar 2026 at 09:30\nSubject: Re: Sage\n\nJoe, please open a case quickly, month end looms.`;
  for (const [summary, description] of [
    [
      'Fwd: Sage',
      `See below.\n\n---------- Forwarded message ---------\n${cover}\n\nOn Mon, 2 Mar 2026 at 08:00, Pat <pat@example.com> wrote:\n> ${ERROR}`,
    ],
    ['TR: RE: Sage', `Voir ci-dessous.\n\n${cover}\n\n${cover}\n\n${HEADERS}\n\n${ERROR}`],
    ['Payroll export', `Pat in finance wants a case opened. It blocks month end.\n\n${HEADERS}\n\n${ERROR}`],
  ])
    assert.deepEqual(read(summary, description).facts, [OUTAGE[1]], summary);
});

test('an old thread on another matter is dropped, under the header of any language', () => {
  for (const header of [
    'De: Pat <pat@example.com>\nEnviado el: lunes, 2 de marzo de 2026 9:12\nPara: Kim\nAsunto: stock',
    'De : Pat <pat@example.com>\nEnvoyé : lundi 2 mars 2026 09:12\nÀ : Kim\nObjet : stock',
    'De: Pat <pat@example.com>\nEnviada em: segunda-feira, 2 de março de 2026 09:12\nPara: Kim\nAssunto: stock',
    'Van: Pat <pat@example.com>\nVerzonden: maandag 2 maart 2026 09:12\nAan: Kim\nOnderwerp: stock',
    'El lun, 2 mar 2026 a las 9:12, Pat (<pat@example.com>) escribió:',
    'Le lun. 2 mars 2026 à 09:12, Pat <pat@example.com> a\nécrit :',
    'Em seg., 2 de mar. de 2026 às 09:12, Pat <pat@example.com> escreveu:',
    'Op ma 2 mrt 2026 om 09:12 schreef Pat <pat@example.com>:',
    'From: Pat Example, Warehouse and Logistics\n<pat@example.com>\nSent: Monday, March 2, 2026 09:12\nTo: Kim; Lee;\nSam\nSubject: stock',
  ])
    assert.deepEqual(
      gist(read('Printer jams', `Hi Pat,\nTray two jams on every page.\n\n${header}\n\n${ERROR}`)),
      ['device'],
      header,
    );
});

test('what follows a signature or a disclaimer is read, if it is content', () => {
  for (const footer of ['Thanks\nPat', 'Regards\nPat\nExample Ltd\n\nThis email is confidential.'])
    assert.deepEqual(read('Help', `Checkout is odd.\n\n${footer}\n\nThe log:\nHTTP 503, req_7Hh29sk1`).facts, [
      'req_7Hh29sk1',
    ]);
  assert.equal(read('Help', 'It is odd.\n\nThanks\nPat\n\nI also get access denied.').scenario, 'access');
  assert.deepEqual(read('Help', 'It stopped.\nThanks\nPat\nORA-12154').facts, ['ORA-12154']);
  const booking = 'No se guarda.\n\nDe: 10:00\nA: 11:00\nFecha: 12/03/2026 10:00\n\nSale ORA-12154.';
  assert.deepEqual(read('Reserva de sala', booking).facts, ['ORA-12154']);
});

test('a reply that turns to a new matter is read by that, unless the old one is back', () => {
  assert.equal(read('Re: Re: Getting 429', 'That is solved. Now our payout is late').scenario, 'billing');
  assert.equal(read('RE: Erreur 429', "C'est réglé. Autre sujet : notre facture est fausse.").scenario, 'billing');
  assert.equal(
    read('Re: Invoice for April', 'The printer in reception leaves a black stripe on each page.').scenario,
    'device',
  );
  for (const body of ['We thought that was solved, but it is back again.', 'Still so. I attached the mail.'])
    assert.equal(read('Re: Getting 429', body).scenario, 'rate limit', body);
  for (const body of [
    'Please tell me when this is resolved, we are losing money every minute.',
    'Nothing loads. Last time it was fixed by restarting the gateway.',
    'Customers report white pages during checkout since nine, payment provider confirms nothing arrives.',
  ])
    assert.equal(read('Re: Shop is down', body).scenario, 'outage', body);
});

test("a mail filter's link gives the address behind it", () => {
  const target = 'https://api.example.com/v1/orders';
  for (const link of [
    `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(`${target}?key=hunter2`)}&data=05%7C02&reserved=0`,
    `https://urldefense.com/v3/__${target}__;!!AbCdEf!GhIj$`,
    `https://www.google.com/url?q=${target}&source=gmail`,
  ])
    assert.deepEqual(read('Help', `It fails at ${link} today.`).facts, ['/v1/orders'], link);
});

test('a pasted mail, or one long paragraph, gets its note', () => {
  for (const pasted of [`${HEADERS}\n\n${ERROR}`, `${'We have looked into it for a while. '.repeat(40)}${ERROR}`])
    assert.deepEqual(gist(preview(policy, readPastedTicket(pasted)).analysis), OUTAGE);
});

test('auto-replies, receipts and bounces are ignored, and people who write of them are not', () => {
  for (const ticket of [
    ['Read: your request'],
    ['Gelezen: uw melding', 'Uw bericht is gelezen op maandag 2 maart 2026.'],
    ['Resposta automática: pedido', 'Estou de férias.'],
    ['Automatisch antwoord: melding', 'Ik ben afwezig.'],
    ['[EXTERNAL] Réponse automatique : demande'],
    ['Re: your request (Automatic Response)', 'I am away.'],
    ['Absence du bureau', "Je suis absente jusqu'au 9 mars."],
    ['No se puede entregar: solicitud'],
    ['Non remis : demande'],
    ['Out of the office until Monday', 'I am out until Monday.'],
    ['Afwezig Re: Storing', 'Ik ben afwezig tot 9 maart en lees mijn mail niet.'],
    ['Afwezig van 3 tot 14 maart', 'Ik ben afwezig.'],
    ['Out of office: your request', 'I am away until Monday.'],
    ['Warning: could not send message for past 4 hours', 'This is a warning message only. Your message is queued.'],
    ['Mail delivery failed'],
    ['Automatic reply: VPN is down', "I'm at a conference and can't answer right away."],
    ['Réponse automatique : VPN en panne', 'Je ne fais plus partie de la société.'],
    ['Vakantie Re: VPN', 'Ik ben op vakantie tot 9 maart.'],
    ['Congés Re: VPN', "Je suis en congés jusqu'au 9 mars."],
    ['Férias Re: VPN', 'Estou de férias até 9 de março.'],
    ['Automatic reply: VPN is down', 'I am out of the office and cannot read mail.'],
    ['Out of office', 'I am out of office until Monday. If you need anything urgent, please contact Kim.'],
    ['Undeliverable', 'We were unable to deliver your message to bob@example.com.'],
    [
      'Out of office',
      'I am out of the office until Monday. If you need immediate assistance, please call the front desk.',
    ],
    ['Out of office', 'I am on leave until 4 August. I will not have access to email. Responses may be delayed.'],
    ['Abwesend: Ihr Ticket', 'Ich bin bis zum 12.05. nicht im Büro.'],
    ['Afwezig', 'Ik ben afwezig tot 12 mei. Uw mail wordt niet gelezen of doorgestuurd.'],
    ['Undelivered Mail Returned to Sender', "This is the gateway at mx1.\n\nI'm sorry to say that it was returned."],
    ['failure notice', 'Hi. The MTA program at mx1 was unable to deliver it.'],
    ['Undeliverable Mail', 'undeliverable to sales@example.com\n\nOriginal message follows.'],
    ['Unzustellbar: Ihr Ticket', 'Fehler bei der Nachrichtenzustellung an folgende Empfänger oder Gruppen:'],
    ['Non remis : demande', "Nous n'avons pas pu remettre votre message à bob@example.com."],
    ['Automatische Antwort: Ihr Ticket', 'Unser Büro ist vom 23.12. bis 02.01. nicht besetzt.'],
    ['Out of Office: Your ticket', 'I am out of the office until Monday and will not be checking email.'],
    ['Postmaster notify: see transcript for details'],
    ['Delivery failure', 'Sorry, we were unable to deliver your message to the following address.'],
    ['Processing error', 'Mailbox full', 'MAILER-DAEMON@example.com'],
  ])
    assert.ok(isIgnored(...ticket), ticket[0]);
  for (const ticket of [
    ['Read: only access', 'I need it on the finance share.'],
    ['Mail delivery failed', 'Hi, I get this whenever I write to our supplier.'],
    ['FW: Undeliverable: offer', 'Why does this bounce?'],
    ['Cannot mail our supplier', 'Your message could not be delivered to sales@example.com.'],
    ['Emails to our supplier are rejected', 'Your message could not be delivered to sales@example.com.'],
    ['Mail delivery problem', 'Hi team,\nI get this: your message could not be delivered.'],
    ['Delivery failure', 'The courier did not bring the laptop.'],
    ['Respuesta automática no funciona', 'No puedo activarla.'],
    ['Email delivery failure for all customers', 'None of our invoices go out. The mail server is down.'],
    ['Your message about the outage', 'Hi Tom, the shop is down again and customers cannot reach checkout.'],
    ['Email delayed by hours', 'Mail server queue is growing since 8am, whole company affected.'],
    ['Delivery failed for order 5512', 'The courier was unable to deliver the laptop to our new starter.'],
    ['On holiday and phone stolen', 'I am away in Spain and my work phone was stolen. Wipe it now.'],
    ['On leave, locked out', 'I am currently on leave and my account is locked. Please unlock it.'],
    ['Ausencia de conexión VPN', 'Estoy fuera de la oficina y la VPN no conecta. Urgente.'],
    ['Absence de réseau au 2e étage', 'Plus de réseau depuis 9h. Je serai absent cet après-midi.'],
    ['Afwezigheidsassistent instellen', 'Ik ben volgende week afwezig, kunnen jullie dit instellen?'],
    ['Delivered: wrong laptop model'],
    ['Help setting up out of office (auto-reply)', 'How do I do this? It fails with an error.'],
    ['On holiday - phone stolen', 'I am away in Spain and my work phone was stolen.'],
    ['On leave: account locked', 'I am currently on leave and my account is locked.'],
    ['Afwezig - laptop gestolen', 'Ik ben afwezig en mijn laptop is gestolen.'],
    ['Absence du 3 au 14 mars : transfert de mes mails', 'Je serai absent, merci de transférer mes mails.'],
    ['Email delivery failure to Gmail addresses', 'Invoices are not delivered to any Gmail recipient since Monday.'],
    ['Delivery problem with new laptop', 'The courier was unable to deliver, the address on the label is wrong.'],
    ['Out of office today', 'I am out of the office and the VPN does not connect.'],
    ['Auto: deploy stopped (exit 1)', 'See the log.'],
    ['Certificate expires', 'Renew it by Friday.', 'postmaster@example.com'],
  ])
    assert.ok(!isIgnored(...ticket), ticket[0]);
});

test('an all-clear meets no rule by the words of its alert, and an alert that mentions an end is none', () => {
  for (const summary of [
    '[RESOLVED] Shop is down',
    '** RECOVERY Service Alert: shop is OK **',
    'OK: "HighCPU" in eu-west-1',
    '[Resuelto] Tienda caída',
    'RESOLVED - Shop is down',
    'Zabbix [RECOVERY] Host db1 is down',
    '[P1] [Recovered on {host:kafka-2}] Broker is down',
    "Alert 'Gateway is down' was resolved",
    'RESOLVED Problem P-2603121: Service unavailable on Booking',
    'Azure: Deactivated Severity: 1 shop is down',
    '[Shop is down] [✅ Up] 200 - OK',
  ])
    assert.deepEqual([read(summary, 'HTTP 503').scenario], ['general'], summary);
  for (const summary of [
    'Not resolved: shop is down',
    'Resolved yesterday, but the shop is down',
    'RE: [RESOLVED] Shop is down',
    'Production is down - need ETA for when it is back up',
    'Checkout is down but the database is UP',
    'Shop is down although status page says everything is OK',
    '[Recovery] Restore is stuck, ERP is down',
    '[Closed] ticket reopened: shop is down again',
    'Why is this marked [Resolved]? Shop is down',
    'OK - so the shop is down again',
    'Resolved - closed by mistake, the shop is down',
    'Recovered - and then the shop is down',
  ])
    assert.equal(read(summary, 'It is down again.').scenario, 'outage', summary);
  for (const summary of ['Please confirm VPN is back up', 'Tell me when Jira is back up'])
    assert.equal(allClearIn(readInlineTicket({ summary })), undefined);
  const own = parsePolicy(
    'flags: { name: down, match: { text: is down } }\nscenarios: { name: over, match: { summary: resolved } }',
    'test',
  );
  const { flags, scenario } = preview(own, readInlineTicket({ summary: '[RESOLVED] Shop is down' })).analysis;
  assert.deepEqual([flags, scenario], [[], 'over']);
});

test("an error's code is a fact, and a time stamp is none", () => {
  const event = 'app.exe, time stamp: 0x5f3a1b2c\nntdll.dll, time stamp: 0x6a4b2c3d\nException code: 0xc0000005';
  for (const stamp of [
    'time stamp',
    'Zeitstempel',
    'marca de tiempo',
    'horodatage ',
    'carimbo de data/hora',
    'tijdstempel',
  ])
    assert.deepEqual(read('Crash', event.replaceAll('time stamp', stamp)).facts, ['0xc0000005'], stamp);
  assert.deepEqual(read('SQL', 'Error: 18456, Severity: 14, State: 8.').facts, ['Error: 18456']);
  assert.match(readTicket(readInlineTicket({ summary: 'ERROR 1045 (28000): Access denied' })).summary, /1045 \(28000/);
  assert.deepEqual(read('Mail bounces', "Remote Server returned '550 5.7.1 Rejected by SPF'").facts, ['550 5.7.1']);
  assert.deepEqual(read('SAP', 'It ends in RFC_COMMUNICATION_FAILURE.').facts, ['RFC_COMMUNICATION_FAILURE']);
  for (const rows of [
    [row('tableCell', 'Request ID'), row('tableCell', 'a81f20c97d')],
    [row('tableCell', 'Request ID', 'Time'), row('tableCell', 'a81f20c97d', '09:12')],
  ]) {
    const { facts, missing } = read('We get 401', doc(table(...rows)));
    assert.deepEqual([facts, missing], [['Request ID: a81f20c97d'], []]);
  }
});

test("a person's ticket is read, though its summary is an auto-reply's, a bounce's or an all-clear's", () => {
  for (const ticket of [
    ['Out of office', 'I am out of the office until Monday. My laptop refuses the hotel wifi.'],
    ['On leave until 3 March', 'I am on leave until 3 March and my password runs out on 24 February.'],
    ['Abwesend bis 17. März', 'Ich bin bis dahin abwesend. Frau Krüger kommt nicht an meinen Kalender.'],
    ['Fuera de la oficina', 'Estoy fuera hasta el viernes y el portátil no reconoce ninguna impresora.'],
    ['Out of office', 'My out of office is not working.'],
    ['Out of office', 'I am away from Monday. Can you turn on the out of office for me?'],
    ['Abwesenheit Herr Meier', 'Herr Meier ist bis 30.03. abwesend. Bitte Postfach an Frau Schulz weiterleiten.'],
    ['Absence de réseau'],
    ['Holiday calendar is empty Re: Outlook', 'It shows no days at all.'],
    ['On vacation - need VPN', 'I am on vacation and need VPN.'],
    ['On maternity leave', 'I am on maternity leave from 3 June. Please send a return label for my laptop.'],
    ['Undeliverable mail', 'The message to our supplier keeps coming back.'],
    ['Undeliverable', 'Hi team, a message to the bank came back twice today. Can you check?'],
    ['Email delivery problem', 'This email was not delivered to the client, please investigate.'],
    ['Out of office setup'],
    ['Respuesta automática', '¿Pueden activar la respuesta automática en el buzón de ventas?'],
    ['自动回复', '请帮我设置休假期间的自动回复。'],
    ['Mail delivery failure', 'Customers are not receiving order confirmations since 9am.'],
    ['Delayed mail', 'Mail from outside takes two hours to arrive today.'],
    ['Unzustellbar', 'Mails an die Firma Huber kommen seit gestern zurück. Bitte prüfen.'],
    ['Email not delivered', 'A message I sent to the bank was not delivered. Can you trace it?'],
    ['Undeliverable: Signed contract', 'Everything I send to our solicitor comes back with 550 5.7.1.'],
  ])
    assert.ok(!isIgnored(...ticket), ticket[0]);
  for (const [summary, description] of [
    ['[RECOVERY] Need my deleted files restored'],
    ['[CLOSED] ticket 4412 needs reopening'],
    ['[RECOVERY] Drawings folder', 'I dragged it to the bin around noon.'],
    ['[OK on staging, fails on prod] Checkout', 'Checkout returns 500 on prod.'],
    ['Azure: Deactivated user cannot sign in'],
    ['[Resolved] Docking station', 'The second screen still goes black.'],
    ['[Resolved] VPN outage', 'It says resolved but I cannot connect.'],
    ['VPN is back up', 'The VPN is back up but the shared drive is missing.'],
    ['Resolved: printer', 'The printer is jammed again, can you come?'],
    ['Resolved: Shop is down', 'Not resolved. Nobody can order.'],
    ['Cannot save: Options -> Apply -> OK', 'Error 500 appears.'],
    ['Backup NOT OK (was: OK)', 'Backup failed with exit code 1'],
  ])
    assert.equal(allClearIn(readInlineTicket({ summary, description })), undefined, summary);
});

test("a status page's words, or an alert's own text, leave an all-clear one", () => {
  for (const description of [
    'Prometheus could not scrape the node exporter.',
    'Customers may see slow pages. Check the runbook and page the payments team.',
    'This incident has been resolved. Some requests failed, but no data was lost.',
    'We have fixed the issue and all systems are operational.',
    'Our engineers have deployed a fix. This incident has been resolved.',
    'Shop is down! If it is still down after 5 minutes, page the on-call.',
  ])
    assert.ok(allClearIn(readInlineTicket({ summary: '[Recovered] Shop is down', description })), description);
  for (const [summary, description] of [
    ['[OK] Checkout latency alert', 'Checkout is down\nView your Alert rule'],
    ['[RESOLVED] Latency', 'This alert fires when the checkout service is down or fails its health check.'],
    ['Password reset service is UP'],
  ])
    assert.ok(allClearIn(readInlineTicket({ summary, description })), summary);
});

test('a line that is tagged as external is a banner unless it is the message, and an afterthought is kept', () => {
  const bodyOf = (description) => readTicket(readInlineTicket({ summary: 'Help', description })).description;
  assert.equal(bodyOf('[EXTERNO] Verifique el remitente antes de responder.\n\nNo imprime.'), 'No imprime.');
  assert.match(bodyOf('[EXTERNAL] The portal shows last year’s prices.\n\nPlease look.'), /prices/);
  assert.match(bodyOf('Se apaga solo.\n\nUn abrazo,\nXoán\n\nAh, y la tapa está abombada.'), /abombada/);
  for (const message of [
    'External users cannot open the links we share.',
    'Externe gebruikers kunnen de links niet openen.',
    'Extern gesendete Anhänge kommen nicht an.',
    'Ce message apparaît automatiquement au lancement de SAP : accès refusé.',
    'Este correo se reenvía automáticamente a un buzón equivocado.',
    'Dit is een automatisch bericht: back-up van SRV01 is mislukt.',
    'La web falla.\nAl consultar la política de privacidad sale una página en blanco.',
  ])
    assert.equal(bodyOf(message), message);
});

test("an all-clear clears only its own host's alert", () => {
  const clears = (ours, theirs) => mayClear({ summary: '', description: ours }, { summary: '', description: theirs });
  assert.equal(clears('Host: db-1', 'Host: db-2'), false);
  assert.equal(clears('instance = 10.0.0.1:9100', 'instance = 10.0.0.2:9100'), false);
  assert.equal(clears('Host: db-1', 'Host: db-1.corp.example'), true);
  assert.equal(clears('Host: UP', 'Host: DOWN'), true);
  assert.equal(clears('Device: online', 'Device: offline'), true);
});

test.run();
