import type { Examples } from '../examples.js';

export const examples: Examples = {
  detected: {
    nl: ['De printer op de tweede verdieping doet het niet', 'Ik kan sinds gisteren niet bij mijn bestanden'],
  },
  message: 'De VPN valt elke tien minuten weg.',
  replyHeaders: [
    'Op ma 5 okt 2026 om 09:12 schreef Anna Bos <anna@example.com>:',
    '-----Oorspronkelijk bericht-----',
    'Van: Anna Bos\nVerzonden: maandag 5 oktober 2026 09:12\nAan: Servicedesk\nOnderwerp: VPN',
  ],
  footers: [
    'Met vriendelijke groet,\nAnna Bos\nVoorbeeld B.V.',
    'Verstuurd vanaf mijn iPhone',
    'Dit bericht is uitsluitend bestemd voor de geadresseerde.',
  ],
  handovers: [
    'Beheerderswachtwoord gewijzigd in pindakaas',
    'Accesspoint herstart en de wificode gewijzigd in stroopwafel',
    'Inlogcode gereset naar appeltaart',
    'Netwerksleutel aangepast naar hagelslag',
    'Om nu binnen te komen kunt u de noodcode RK4M-20XP gebruiken.',
    'Ik heb er zonnebloem van gemaakt, bij de eerste login moet je het wijzigen.',
    'Ik heb het op zonnebloem gezet. Wijzig het bij de eerste aanmelding.',
    'Account ontgrendeld en teruggezet naar zonnebloem.',
  ],
  automatic: {
    'auto-reply': ['Afwezig', 'Ik ben tot 9 maart afwezig. Gelieve Kim te bellen.'],
    receipt: ['Gelezen: VPN', 'Uw bericht is gelezen.'],
    bounce: ['Onbestelbaar: VPN', 'Uw bericht kan niet worden bezorgd.'],
  },
  credentials: [
    ['Wachtwoord: Girasol#4417', 'Girasol#4417'],
    ['Je nieuwe wachtwoord is zonnebloem.', 'zonnebloem'],
  ],
  privateMatters: ['Zij is ziek tot maandag, dus ik heb haar mail omgezet.'],
  smallTalk: [
    'Prioriteit aangepast en doorgezet naar de tweede lijn.',
    'Bedankt en een fijne dag!',
    'We gaan ernaar kijken.',
    'Ik sluit de melding, want we kregen geen reactie.',
  ],
  repairs: [
    'Quotum opgehoogd naar 100 GB.',
    'Poort 14 doorgepatcht naar de switch.',
    'Ik heb de printer opnieuw opgestart.',
    'De oorzaak was een volle mailbox.',
  ],
  tones: {
    alert: ['Schijf op db-1 boven de drempel'],
    outage: ['De webshop ligt eruit'],
    failure: ['Foutmelding bij het printen'],
    request: ['Aanvraag nieuwe monitor'],
  },
  sameWords: [
    ['meldingen', 'melding'],
    ['bestellingen', 'bestelling'],
  ],
};
