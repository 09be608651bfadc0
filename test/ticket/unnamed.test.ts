// Passwords and codes that staff hand over without calling them so.
import assert from 'node:assert/strict';
import { quotable } from '../../lib/ticket/quote.js';
import { mask } from '../../lib/ticket/secrets/mask.js';
import { test } from '../support/suite.js';

const REPAIR = 'Merged the two records.';
const quote = (summary, sentence) => quotable(`${REPAIR} ${sentence}`, { mask, summary });

test('a made-up word or a loose number is not quoted, whatever the ticket is about', () => {
  for (const sentence of [
    'You are on Copper-Finch-47 until you pick your own.',
    'The settings screen wants 2468 if you ever have to go in there.',
    'Te he puesto de momento Alcachofa.Gris47',
    'Zur Not kommen Sie mit 8053 rein.',
    'Die Tür öffnet mit der Kombination 8053.',
    'Your temporary one is Welcome 1234.',
  ])
    assert.deepEqual(quote('Tablet is stuck', sentence), [REPAIR], sentence);
});

test('an unknown word where a password would stand is not quoted, on a ticket about getting in', () => {
  for (const sentence of [
    'Try marmalade for now.',
    'I reset it, try marmalade for now.',
    'I reset it and gave you marmalade.',
    'Workaround: use marmalade for now.',
    'Je vous ai mis clafoutis en attendant.',
    'I went with sunflower5 for you.',
    'First time in, she should type plum tractor window.',
  ])
    assert.deepEqual(quote('Cannot open the payroll portal', sentence), [REPAIR], sentence);
  assert.equal(quote('Charts look odd', 'Try incognito for now.').length, 2);
});

test('ports, settings, years, errors and commands are still quoted there', () => {
  for (const sentence of [
    'The client must use port 8443 from now on.',
    'Lowered the MTU to 1350.',
    'Renewed the certificate with certbot and reloaded nginx.',
    'Fix: reinstalled the authenticator app.',
    'Updated the BIOS on the Latitude 5420.',
    'It was listening on 5433 instead of 5432.',
    '已在防火墙开放8443端口，登录恢复正常。',
    'It needs Office 2021 or later.',
    'That was the cause of error 1603.',
    'Then type ipconfig /flushdns and try again.',
  ])
    assert.deepEqual(quote('Cannot sign in to the VPN', sentence), [REPAIR, sentence]);
});

test.run();
