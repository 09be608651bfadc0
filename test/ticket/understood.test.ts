// Only sentences in a language that we have words for are quoted.
import assert from 'node:assert/strict';
import { quotable } from '../../lib/ticket/quote.js';
import { mask } from '../../lib/ticket/secrets/mask.js';
import { test } from '../support/suite.js';

const quote = (comment) => quotable(comment, { mask }).join(' ');

const FOREIGN = [
  'Votre nouveau mot de passe est tournesol',
  'La nueva contraseña es girasol24',
  "Elle est en arrêt maladie jusqu'à lundi.",
  'ELLE EST EN ARRET MALADIE.',
  'Cerramos el ticket por falta de respuesta.',
  'Log in met zonnebloem.',
  'Hij is ziek.',
  'Usted tiene girasol.',
  'Nueva Clave Girasol',
  'On a fait un reset du password dans Active Directory.',
  'Naka sick leave siya ngayon.',
  'Перезапустил nginx, всё работает.',
  'VPN client 재설치',
  'Utilisez ceci pour vous connecter :\ntournesol',
];

test('a comment in another language is not quoted', () => {
  for (const comment of FOREIGN) assert.equal(quote(comment), '');
});

test('a foreign sentence is left out of an English comment', () => {
  const fix = 'Restarted the print server and cleared its queue.';
  for (const sentence of FOREIGN) assert.equal(quote(`${fix}\n${sentence}`), fix);
  assert.equal(quote('I have unlocked the account for her this morning, elle est en arrêt maladie.'), '');
});

test('terse jargon, and the other known languages, are quoted', () => {
  for (const comment of [
    'Bounced tomcat, cleared tmp.',
    'Ran gwctl cache flush on db-1.',
    'Proxy config error. Rebuilt index.',
    'Run this: sudo systemctl restart apache2',
    'The café kiosk in São Paulo needed a new power supply.',
    'sudo pip install redis==2.10.6',
    'Restarted the spooler. No luck.',
    'Cache geleert.',
    'Drucker neu gestartet, läuft.',
    'nginx 配置里的 upstream 端口写错了。',
    'Outlook のプロファイルを再作成しました。',
  ]) {
    assert.equal(quote(comment), comment);
  }
});

test.run();
