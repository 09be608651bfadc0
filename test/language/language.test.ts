// What holds across languages: word boundaries, an unknown language, and the one list of words for a password.

import assert from 'node:assert/strict';
import { detectLanguage } from '../../lib/language/detect.js';
import { list, type Phrases } from '../../lib/language/language.js';
import { wordPattern } from '../../lib/language/match.js';
import { inLanguage } from '../../lib/ticket/language.js';
import { tableText } from '../../lib/ticket/markup/table.js';
import { quotable } from '../../lib/ticket/quote.js';
import { mask } from '../../lib/ticket/secrets/mask.js';
import { asksForPersonalData } from '../../lib/ticket/secrets/personal.js';
import { test } from '../support/suite.js';

const finds = (phrases: Phrases, text: string, tag = 'en'): boolean =>
  wordPattern((language) => (language.tag === tag ? phrases : [])).test(text);

test('a word ends where its letters do, in any alphabet', () => {
  assert.ok(finds(list`débloqué`, 'Compte DÉBLOQUÉ.'));
  assert.ok(!finds(list`débloqué`, 'Comptes débloqués.'));
  assert.ok(!finds(list`the`, 'Käthe'));
  assert.ok(finds(list`ошибк\w`, 'Это ошибка.'));
  assert.ok(!finds(list`ошибк`, 'Это ошибка.'));
});

test('a script without spaces has no boundaries', () => {
  assert.ok(finds(list`error`, '出现error了'));
  assert.ok(finds(list`错误`, 'VPN错误809', 'zh'));
});

test('a tilde lets a word go on, and a gap lies between whole words', () => {
  assert.ok(finds(list`~fehler`, 'Druckerfehler'));
  assert.ok(!finds(list`~fehler`, 'Fehlerfrei'));
  assert.ok(finds(list`job…{10}failed`, 'job 7 has failed'));
  assert.ok(!finds(list`job…{10}failed`, 'jobs failed'));
});

test('a language with no file is unknown, and gets the English question', () => {
  for (const text of [
    'Tulostimen ajuri päivitetty.',
    'Bytte nätverkskabel, fungerar nu.',
    'ลืมรหัสผ่าน',
    'VPN',
    '404',
    '',
  ])
    assert.equal(detectLanguage(text), undefined, text);
  assert.equal(inLanguage({ de: 'Was?', en: 'What?' }, undefined), 'What?');
  assert.equal(detectLanguage('로그인이 안 돼요'), 'ko');
});

test('every word for a password counts as a heading, and after its value', () => {
  for (const word of ['Password', 'Kennwort', '密碼', '口令', 'パスフレーズ', 'Mot de passe', 'Пароль']) {
    const rows = [
      ['Host', 'User', word],
      ['db-1', 'ann', 'tournesol'],
    ];
    const table = tableText(rows.map((row) => row.map((text) => ({ text, isHeading: false }))));
    assert.doesNotMatch(mask(table), /tournesol/, word);
  }
  assert.doesNotMatch(mask('sonnenblume42 ist mein Kennwort'), /sonnenblume/);
});

test("one language's endings do not make another's password a state", () => {
  for (const comment of [
    'Ich habe das Passwort auf Frühling zurückgesetzt.',
    'Neues Passwort Frühling',
    'Der WLAN-Schlüssel ist Frühling.',
    'Das Passwort ist Schmetterling.',
    'Der WLAN-Schlüssel ist Schmetterling.',
    'Neues Passwort Schmetterling',
  ])
    assert.deepEqual(quotable(comment, { mask }), [], comment);
  assert.equal(mask('Passwort: Blauer Frühling 2024'), 'Passwort: [masked]');
});

test('a password may have letters beyond ASCII', () => {
  assert.equal(
    mask('Passwort geht nicht, habe Sommer2024Grüße probiert'),
    'Passwort geht nicht, habe [masked] probiert',
  );
  for (const state of ['zurückgesetzt', 'geändert', 'gültig'])
    assert.equal(mask(`Mein Passwort ist ${state}.`), `Mein Passwort ist ${state}.`);
  for (const password of ['Käsekuchen', 'Sommer!Grün', 'Müller123', 'Grüße2024', 'Frühling-2024'])
    assert.equal(
      mask(`Mein Passwort lautet ${password} und geht nicht`),
      'Mein Passwort lautet [masked] und geht nicht',
    );
});

test('every word for a credential keeps its sentence out of a quote', () => {
  for (const comment of [
    'シークレットはsunshineです。',
    '你的token是abcd1234efgh',
    'API key是sunshine',
    'tokenはsunshineです。',
    '秘密鍵はsunshineです。',
    'パスフレーズはひまわりです。',
    '登录信息是向日葵。',
    'Die Kennwörter sind sonnenblume und ringelblume.',
    'Die Geheimzahl ist 4829.',
    'Das Passwort ist im Moment Sonnenblume.',
    'Das Passwort ist nicht Sommer sondern Winterzeit.',
    'Das Passwort ist abgelaufen, nimm bitte Sonnenblume.',
    'Dein neues Passwort im Portal Sonnenblume',
    'passwordはひまわりです。',
    'PWは、sunshineです。',
    'PIN改为abcd',
    'WiFiはsunshineです。',
    'OTP是abcdef',
    '密码重置成功，请使用sunshine。',
    '密码是功夫熊猫。',
  ])
    assert.deepEqual(quotable(comment, { mask }), [], comment);
});

test("a label of a person's data is known in a text and as a portal's question", () => {
  const labels =
    `Téléphone, Teléfono, Reisepassnummer, Kontonummer, Steuer-ID, Handy, Handynummer, Bürotelefon, Tel, Sort code,
    Mobil (privat), Fax number, Account nos, 手機號碼, 携帯の番号,
    护照号码, 護照, 身份證號碼, 手機, 口座番号, マイナンバー, 旅券番号, パスポート番号, 携帯番号`.split(/,\s+/);
  for (const label of labels) {
    assert.ok(asksForPersonalData(label), label);
    assert.equal(mask(`${label}: 1234567`), `${label}: [masked]`);
  }
  for (const label of [
    'IP-Adresse',
    'Contact reason',
    'Affected cell',
    'Handy-Modell',
    '携帯の機種',
    'Fax server',
    'Account notes',
  ])
    assert.ok(!asksForPersonalData(label), label);
});

test('a fix that only mentions a credential, or a word like one, is quoted', () => {
  for (const comment of [
    'WordをOfficeの修復で直しました。',
    'Wi-Fiを5GHzに切り替えて解消しました。',
    'シークレットモードでChromeを開くと解消しました。',
    '已将Word设置为默认程序。',
    '重置PIN成功，可以登录了。',
    '原因是token为null，已修复。',
    'Das Passwort ist in Ordnung, die Ursache war der Proxy.',
  ])
    assert.deepEqual(quotable(comment, { mask }), [comment]);
});

test.run();
