import type { Examples } from '../examples.js';

export const examples: Examples = {
  detected: { en: ['The printer on the second floor does not work', 'I cannot open my mailbox since this morning'] },
  message: 'The VPN drops every ten minutes.',
  replyHeaders: [
    'On Mon, 5 Oct 2026 at 09:12, Ann Lee <ann@example.com> wrote:',
    '-----Original Message-----',
    'From: Ann Lee\nSent: Monday, 5 October 2026 09:12\nTo: Help Desk\nSubject: VPN',
  ],
  footers: [
    'Kind regards,\nAnn Lee\nSenior Analyst',
    'Sent from my iPhone',
    'This e-mail and its attachments are confidential.',
  ],
  handovers: [
    'You are kanane, and for the first login use Tr4m-Lantern-Fig',
    'The padlock opens at 4096.',
    'Unlocked the account and put sunflower, change it at first login.',
  ],
  automatic: {
    'auto-reply': ['Out of office', 'I am away until 9 March. For urgent matters, please contact Kim.'],
    receipt: ['Read: VPN', 'Your message was read on Monday.'],
    bounce: ['Undeliverable: VPN', 'Your message could not be delivered.'],
  },
  credentials: [
    ['My password is sunflower42 and it fails.', 'sunflower42'],
    ['Passphrase: marigold77', 'marigold77'],
    ['The backup code is 4471-9920-1183', '4471-9920-1183'],
  ],
  privateMatters: [
    'I reassigned this as Tom is off with stress.',
    'Tom from IT was fired, so I disabled the account.',
    'Tom is still off with a bad back, so I moved his queue.',
    'Redirected her mailbox to Marta because she has covid.',
    'Closed the account, as Pat was fired.',
    'She is on sick leave until Monday, so I moved her mailbox.',
  ],
  smallTalk: [
    'I have updated our documentation.',
    'Sorry, nothing more we can do.',
    'Thanks for your patience, have a nice day!',
    'We are looking into it.',
    'Closing this ticket now.',
  ],
  repairs: [
    'Fixed in release 4.12.1, workaround no longer needed.',
    'Outlook asked for the password because of error 0x8004010F, so I recreated the profile.',
    'Renewed the token on server SRV01PRD and restarted the service.',
    'Cleaned the corona wire and the stripe is gone.',
    'The trigger was fired twice, so I removed the second one.',
    'The popup was dismissed, so I re-enabled it in Settings.',
    'Switched the feature off with the admin toggle.',
    'Restarted the print server and cleared its queue.',
    'The root cause was a full disk.',
  ],
  tones: {
    alert: ['Disk usage above 95% on db-1'],
    outage: ['The shop is down', 'Customers cannot pay'],
    failure: ['Excel crashes on start'],
    request: ['Please install Visio'],
  },
  sameWords: [
    ['adding aged licences', 'add age licence'],
    ['rotated the keys', 'key rotation'],
    ['Please help, disconnecting', 'disconnects'],
  ],
};
