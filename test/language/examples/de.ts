import type { Examples } from '../examples.js';

export const examples: Examples = {
  detected: { de: ['Der Drucker im zweiten Stock geht nicht', 'Passwort vergessen'] },
  message: 'Das VPN bricht alle zehn Minuten ab.',
  replyHeaders: [
    'Am 05.10.2026 um 09:12 schrieb Anna Berg <anna@example.com>:',
    '-----Ursprüngliche Nachricht-----',
    'Von: Anna Berg\nGesendet: Montag, 5. Oktober 2026 09:12\nAn: Helpdesk\nBetreff: VPN',
  ],
  footers: [
    'Mit freundlichen Grüßen\nAnna Berg\nMuster GmbH',
    'Von meinem iPhone gesendet',
    'Diese E-Mail enthält vertrauliche Informationen.',
  ],
  handovers: ['Konto entsperrt und auf Sonnenblume gesetzt.'],
  automatic: {
    'auto-reply': ['Abwesend bis 9. März', 'Ich bin bis 9. März nicht im Büro. Meine Vertretung ist Kim.'],
    receipt: ['Gelesen: VPN', 'Ihre Nachricht wurde gelesen.'],
    bounce: ['Unzustellbar: VPN', 'Ihre Nachricht konnte nicht zugestellt werden.'],
  },
  credentials: [
    ['Mein Kennwort lautet sonnenblume42 und geht nicht.', 'sonnenblume42'],
    ['Zugangsdaten: ringelblume77', 'ringelblume77'],
  ],
  privateMatters: ['Sie ist bis Montag krankgeschrieben, ich habe das Postfach umgestellt.'],
  smallTalk: ['Vielen Dank und einen schönen Tag!', 'Wir prüfen das und melden uns.', 'Ich schließe das Ticket.'],
  repairs: ['Ich habe den Drucker neu gestartet.', 'Die Ursache war ein volles Postfach.'],
  tones: {
    alert: ['Alarm: Festplatte auf db-1 fast voll'],
    outage: ['Der Shop ist nicht erreichbar', 'Kunden können nicht bezahlen'],
    failure: ['Druckerfehler beim Start'],
    request: ['Neuen Monitor bestellen'],
  },
  sameWords: [
    ['Rechnungen', 'Rechnung'],
    ['Anhänge', 'Anhang'],
  ],
};
