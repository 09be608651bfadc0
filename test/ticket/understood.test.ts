// Only sentences in a language that we have words for are quoted.
import assert from 'node:assert/strict';
import { quotable } from '../../lib/ticket/quote.js';
import { mask } from '../../lib/ticket/secrets/mask.js';
import { test } from '../support/suite.js';

const quote = (comment) => quotable(comment, { mask }).join(' ');

const FOREIGN = [
  'La nuova password è girasole',
  'È in malattia fino a lunedì.',
  'LEI E IN MALATTIA DA IERI.',
  'Chiudiamo il ticket per mancata risposta.',
  'Està de baixa fins dilluns.',
  'Este în concediu medical.',
  'Logga in med solros.',
  'Ha perso il bambino.',
  'Erik fick en stroke.',
  'Ang password mo ay Mangga.',
  'Nuova Chiave Girasole',
  'Abbiamo fatto un reset della password in Active Directory.',
  'Naka sick leave siya ngayon.',
  'Перезапустил nginx, всё работает.',
  'VPN client 재설치',
  'Usate questa per accedere:\ngirasole',
];

test('a comment in another language is not quoted', () => {
  for (const comment of FOREIGN) assert.equal(quote(comment), '');
});

test('a foreign sentence is left out of an English comment', () => {
  const fix = 'Restarted the print server and cleared its queue.';
  for (const sentence of FOREIGN) assert.equal(quote(`${fix}\n${sentence}`), fix);
  assert.equal(quote('I have unlocked the account for her this morning, lei è ancora in malattia.'), '');
});

test('a password or a private matter in a known language is not quoted', () => {
  for (const comment of [
    'La nueva contraseña es girasol24',
    'ELLE EST EN ARRET MALADIE.',
    'Log in met zonnebloem.',
    'Hij is ziek.',
    'Kollege erlitt Schlaganfall.',
    'Nueva Clave Girasol',
    'Conectem de novo com a senha cafe com leite.',
    'Utilisez ceci pour vous connecter :\ntournesol',
    'No primeiro acesso ela usa a senha cafezinho.',
    'Rejoin with the current passphrase, purple harbour sandwich.',
    'Connect with the password blue harbour from now on.',
  ])
    assert.doesNotMatch(quote(comment), /girasol|malad|schlag|zonne|ziek|cafe|tournesol|harbour/i);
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

test('technical prose with few everyday words is quoted', () => {
  for (const comment of [
    'Upload the logo on a white background, max 512 px wide.',
    'Envie a data no formato AAAA-MM-DD, neste caso 2025-02-03.',
    'Verwijder die en installeer de 64-bits versie van de downloadpagina.',
    'Tijdschema teruggezet naar normale openingstijden.',
    'Limiet teruggezet naar 1200 per minuut.',
    'Hängt der Laptop an der Dockingstation?',
    'A réplica normal cancela consultas longas.',
  ])
    assert.equal(quote(comment), comment);
});

test.run();
