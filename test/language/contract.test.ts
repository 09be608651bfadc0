// What every language in the registry must do, shown by its examples in examples/<tag>.ts.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { detectLanguage } from '../../lib/language/detect.js';
import { LANGUAGES } from '../../lib/language/registry.js';
import { automaticKindOf } from '../../lib/ticket/email/automatic.js';
import { readMail } from '../../lib/ticket/email/thread.js';
import { fixIn } from '../../lib/ticket/fix/choose.js';
import { readInlineTicket } from '../../lib/ticket/inline.js';
import { quotable, sentencesOf } from '../../lib/ticket/quote.js';
import { readTicket } from '../../lib/ticket/read.js';
import { mask } from '../../lib/ticket/secrets/mask.js';
import { toneOf } from '../../lib/ticket/tone.js';
import { understood } from '../../lib/ticket/understood.js';
import { wordsOf } from '../../lib/ticket/words.js';
import { test } from '../support/suite.js';
import type { Examples } from './examples.js';

const quote = (comment: string): string[] => quotable(comment, { mask });
const fixOf = (comment: string): string | undefined =>
  fixIn([{ isByStaff: true, sentences: quote(comment) }], () => true);

/** Runs a check on each example, and fails if there are none. */
function each<T>(examples: T[] | undefined, check: (example: T) => void): void {
  assert.ok(examples?.length, 'this needs at least one example');
  for (const example of examples) check(example);
}

/** A sentence that is not understood is never quoted, so it would pass without its words being known. */
function assertUnderstood(comment: string): void {
  assert.ok(understood(sentencesOf(comment)).every(Boolean), `taken for an unknown language: ${comment}`);
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : [];
}

const CONTRACT: Record<string, (examples: Examples) => void> = {
  'it is detected': ({ detected }) =>
    each(Object.entries(detected), ([tag, texts]) =>
      each(texts, (text) => assert.equal(detectLanguage(text), tag, text)),
    ),

  'the thread below a reply header is dropped': ({ message, replyHeaders }) =>
    each(replyHeaders, (header) => assert.equal(readMail(`${message}\n\n${header}\n\nEarlier text.`).body, message)),

  'footers are dropped': ({ message, footers }) =>
    each(footers, (footer) => assert.equal(readMail(`${message}\n\n${footer}`).body, message)),

  'mail that a program wrote is told': ({ automatic }) =>
    each(Object.entries(automatic), ([kind, [summary, description]]) =>
      assert.equal(automaticKindOf(readInlineTicket({ summary, description })), kind, summary),
    ),

  'a credential is warned of, masked and not quoted': ({ message, credentials }) =>
    each(credentials, ([sentence, secret]) => {
      const ticket = readTicket(readInlineTicket({ summary: message, description: sentence }));
      assert.ok(sentence.includes(secret) && ticket.secrets.length > 0, `no warning: ${sentence}`);
      assert.ok(!ticket.description.includes(secret), `not masked: ${sentence}`);
      assert.deepEqual(quote(sentence), []);
    }),

  'a private matter or an unnamed password is not quoted': ({ privateMatters, handovers = [] }) =>
    each([...privateMatters, ...handovers], (sentence) => {
      assertUnderstood(sentence);
      assert.deepEqual(quote(sentence), []);
    }),

  'small talk is no fix': ({ smallTalk }) =>
    each(smallTalk, (comment) => {
      assertUnderstood(comment);
      assert.equal(fixOf(comment), undefined);
    }),

  // With no test of the topic, only a word of cause or repair makes a fix.
  'a repair is quoted': ({ repairs }) =>
    each(repairs, (comment) => assert.equal(fixIn([{ isByStaff: true, sentences: quote(comment) }]), comment)),

  'each tone is told': ({ tones }) => {
    for (const tone of ['alert', 'outage', 'failure', 'request'] as const)
      each(tones[tone], (summary) => assert.equal(toneOf(readInlineTicket({ summary })), tone, summary));
  },

  'stop words and endings make no difference to a search': ({ sameWords }) =>
    each(sameWords, ([one, other]) => {
      assert.notDeepEqual(wordsOf(one), []);
      assert.deepEqual(wordsOf(one).sort(), wordsOf(other).sort());
    }),
};

for (const language of LANGUAGES) {
  const { tag } = language;
  const hasExamples = existsSync(`test/language/examples/${tag}.ts`);
  test(`${tag}: it has examples`, () => assert.ok(hasExamples, `write test/language/examples/${tag}.ts`));

  test(`${tag}: no entry is empty, or has a \\b or a capturing group`, () => {
    const { jiraExport, search, ...patterns } = language;
    for (const entry of stringsIn([patterns, { ...jiraExport, columns: {} }]))
      assert.doesNotMatch(entry, /^~*$|\\b|(?<![\\[])\((?!\?(?:[:=!]|<[=!]))/);
  });

  for (const [promise, check] of hasExamples ? Object.entries(CONTRACT) : [])
    test(`${tag}: ${promise}`, async () => check((await import(`./examples/${tag}.js`)).examples));
}

test.run();
