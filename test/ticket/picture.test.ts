// What is copied of the recogniser's words.
import assert from 'node:assert/strict';
import { pictureOf } from '../../lib/ticket/pictures/picture.js';
import { test } from '../support/suite.js';

function errorLineOf(...lines) {
  const wordsOf = (line, row) =>
    line
      .split(' ')
      .map((text, at) => ({ text, confidence: 99, x0: 60 * at, x1: 60 * at + 50, y0: 30 * row, y1: 30 * row + 20 }));
  return pictureOf({ width: 900, height: 400, lines: lines.map(wordsOf) }).errorLine;
}

test('a warning sign that was read as a letter is not copied', () => {
  assert.equal(errorLineOf('A 504 Gateway Timeout'), '504 Gateway Timeout');
  assert.equal(errorLineOf('A\\ Upload failed: 413 Payload Too Large'), 'Upload failed: 413 Payload Too Large');
  assert.equal(errorLineOf('A file failed with 0x80070005'), 'A file failed with 0x80070005');
});

test('an accent that the recogniser cannot have read is not copied', () => {
  assert.equal(
    errorLineOf('Error 1603: Error irrecuperable durante la instalacién'),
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

test.run();
