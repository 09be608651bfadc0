// What holds across languages: word boundaries, an unknown language, and the one list of words for a password.
import assert from 'node:assert/strict';
import { detectLanguage } from '../../lib/language/detect.js';
import { list, type Phrases } from '../../lib/language/language.js';
import { wordPattern } from '../../lib/language/match.js';
import { inLanguage } from '../../lib/ticket/language.js';
import { tableText } from '../../lib/ticket/markup/table.js';
import { mask } from '../../lib/ticket/secrets/mask.js';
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

test.run();
