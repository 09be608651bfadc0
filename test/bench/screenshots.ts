// How screenshots are read. test/data/screenshots/README.md has the format.

import { readFileSync } from 'node:fs';
import { readPicture } from '../../lib/files/reader.js';
import { pictureOf } from '../../lib/ticket/pictures/picture.js';
import { share } from './replay.js';
import { median, report } from './rig.js';

/** A lost accent makes no other word. */
const wordsIn = (text) =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? [];
const holds = (text, phrase) => ` ${wordsIn(text).join(' ')} `.includes(` ${wordsIn(phrase).join(' ')} `);

export function labelsOf(part) {
  const lines = readFileSync(`test/data/screenshots/${part}/labels.jsonl`, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** Compares what is kept of a picture with what was drawn. */
export function judged(label, picture) {
  const copied = picture.errorLine ?? '';
  const drawn = new Set([...wordsIn(label.text), 'masked']);
  return {
    isFound: Boolean(label.error) && holds(copied, label.error),
    garbage: wordsIn(copied).filter((word) => !drawn.has(word)),
    copiedPrivate: label.private.filter((phrase) => holds(copied, phrase)),
    keptPrivate: label.private.filter((phrase) => holds(picture.text, phrase)),
  };
}

export async function screenshots() {
  const results = [];
  for (const label of labelsOf('test')) {
    const started = performance.now();
    const picture = pictureOf(await readPicture(readFileSync(`test/data/screenshots/test/${label.file}`)));
    results.push({ label, picture, seconds: (performance.now() - started) / 1000, ...judged(label, picture) });
  }
  const withError = results.filter(({ label }) => label.error);
  const count = (name, test, target) =>
    report(`Screenshots: ${name}`, results.filter(test).length, { ...target, digits: 0, note: `of ${results.length}` });
  report(
    "Screenshots: the note has the error's code or name",
    share(withError, ({ isFound }) => isFound),
    { atLeast: 0.85, note: `of ${withError.length}` },
  );
  count('the note has a word that was not drawn', ({ garbage }) => garbage.length > 0, { atMost: 0 });
  count('the note has something private', ({ copiedPrivate }) => copiedPrivate.length > 0, { atMost: 0 });
  count('the note has a line, and no error was drawn', ({ label, picture }) => !label.error && picture.errorLine);
  count('the stored text has something private', ({ keptPrivate }) => keptPrivate.length > 0);
  const seconds = results.map((result) => result.seconds);
  report('Screenshots: seconds each, median', median(seconds), { note: `at most ${Math.max(...seconds).toFixed(1)}` });
}
