// What is copied of the recogniser's words.
import assert from 'node:assert/strict';
import { pictureOf } from '../../lib/ticket/pictures/picture.js';
import { test } from '../support/suite.js';

/** A word with a "~" was read with doubt. */
function errorLineOf(...lines) {
  const wordsOf = (line, row) =>
    line.split(' ').map((text, at) => ({
      text: text.replace('~', ''),
      confidence: text.includes('~') ? 92 : 99,
      x0: 60 * at,
      x1: 60 * at + 50,
      y0: 30 * row,
      y1: 30 * row + 20,
    }));
  return pictureOf({ width: 900, height: 400, lines: lines.map(wordsOf) }).errorLine;
}

test('a warning sign that was read as a letter is not copied', () => {
  assert.equal(errorLineOf('A 504 Gateway Timeout'), '504 Gateway Timeout');
  assert.equal(errorLineOf('A\\ Upload failed: 413 Payload Too Large'), 'Upload failed: 413 Payload Too Large');
  assert.equal(errorLineOf('A file failed with 0x80070005'), 'A file failed with 0x80070005');
});

test('an accent that the recogniser cannot have read is not copied', () => {
  assert.equal(
    errorLineOf('Error 1603: Error irrecuperable durante la desfragmentacién'),
    'Error 1603: Error irrecuperable durante la …',
  );
  assert.doesNotMatch(errorLineOf('La aplicacién no se pudo iniciar correctamente (0xc000007b).'), /é/);
  assert.match(errorLineOf('Erreur 1603 : une erreur est survenue pendant la réparation'), /réparation/);
  assert.match(errorLineOf('Erro 1603: o arquivo da instalação não é válido'), / é /);
});

test("an error's code is copied with its label, and from a line of its own", () => {
  assert.equal(errorLineOf('ERROR 1045 (28000): Access denied (using password: YES)'), 'ERROR 1045');
  assert.match(errorLineOf('SQLSTATE[23000]: Integrity constraint violation'), /SQLSTATE\[23000]/);
  assert.match(errorLineOf('Systemfehler 53 aufgetreten.'), /53/);
  assert.match(errorLineOf('Error retrieving information from server.', '[DF-DFERH-01]'), /server\. \[DF-DFERH-01]$/);
  assert.doesNotMatch(errorLineOf('Error retrieving information from server.', '(Dana Whitlock)'), /Dana/);
});

test('a line that denies an error is none', () => {
  assert.equal(errorLineOf('Backup report', 'Files with errors: 0', 'Failed: ~0'), undefined);
  assert.equal(errorLineOf('No errors found on the disk'), undefined);
  assert.match(errorLineOf('Upload failed: 0 of 3 files sent'), /0 of 3/);
  assert.match(errorLineOf('Backup failed, no errors were logged'), /failed/);
});

test("a doubtful word at a line's start is marked", () => {
  assert.equal(errorLineOf('~Cxdigo de error: 0x80070005'), '… de error: 0x80070005');
});

test('a common word gets back the accents that the recogniser does not know', () => {
  for (const [read, shown] of [
    ['Nao foi possivel conectar ao servidor.', 'Não foi possível conectar ao servidor.'],
    ['No se pudo establecer la ~conexién con el servidor.', 'No se pudo establecer la conexión con el servidor.'],
    ['Die Datei konnte nicht ~gedffnet werden.', 'Die Datei konnte nicht geöffnet werden.'],
    ['Error: el archivo no es ~valido', 'Error: el archivo no es válido'],
    ['Failed to open the resume file on the server.'],
  ])
    assert.equal(errorLineOf(read), shown ?? read);
});

test("each language's stock error dialog is copied", () => {
  for (const line of [
    'Kan Microsoft Outlook niet starten.',
    'Er is iets misgegaan.',
    'Algo salió mal.',
    'Algo deu errado.',
    'Un problème est survenu.',
  ])
    assert.equal(errorLineOf(line), line);
});

test("a signature's banner does not count as a screenshot", () => {
  const words = 'Our offices are closed from 24 Dec to 2 Jan, happy holidays'.split(' ');
  const line = words.map((text, at) => ({ text, confidence: 99, x0: 45 * at, x1: 45 * at + 40, y0: 0, y1: 20 }));
  assert.ok(pictureOf({ width: 600, height: 144, lines: [line] }).isLogo);
});

test('a Dutch dialog\'s "kan geen" is a failure', () => {
  assert.equal(errorLineOf('Kan geen verbinding maken met de server.'), 'Kan geen verbinding maken met de server.');
});

test.run();
