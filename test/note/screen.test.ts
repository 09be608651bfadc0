import assert from 'node:assert/strict';
import { loadPolicy } from '../../lib/app/policy.js';
import { composeNote } from '../../lib/note/compose.js';
import { toText } from '../../lib/note/document.js';
import { examine } from '../../lib/note/examine.js';
import { fitsScreen } from '../../lib/note/screen.js';
import { readPastedTicket } from '../../lib/ticket/inline.js';
import { readTicket } from '../../lib/ticket/read.js';
import { test } from '../support/suite.js';

const filled = (start, length) => `${start} `.padEnd(length, 'lorem ipsum ');
const three = (make) => [1, 2, 3].map(make);
const TICKET = `POST /v1/orders returns 401
api_key=demo-9fK2mQ7xLp4Rt8Vw
java.net.ConnectException: reset${three((n) => `\n  at shop.Pay.step${n}(Pay.java:${n})`).join('')}`;

/** Every line that a note can have. `size` is the share of its limit that each text takes. */
function everything(size) {
  const text = (start, limit) => filled(start, limit * size);
  const past = (n, resolved) => ({
    key: `SUP-${n}`,
    url: `/SUP-${n}`,
    summary: text(`Title ${'abcdefg'[n]}`, 80),
    status: 'Done',
    resolved,
  });
  const findings = {
    ...examine(loadPolicy(), readTicket(readPastedTicket(TICKET))),
    flags: [{ name: 'VIP', say: 'Tell the account manager.' }],
    burst: { kind: 'alike', tickets: 5, reporters: 4, since: '2026-01-01T00:00Z' },
    similar: [
      ...three((n) => ({ ...past(n, true), lastAgentComment: text(`Fix ${n}`, 300) })),
      ...three((n) => past(n + 3, false)),
    ],
    evidence: [
      ...three((n) => ({ source: `Log ${n}`, lines: three((line) => text(`Line ${line}`, 200)) })),
      {
        source: 'Articles',
        lines: [],
        articles: [1, 2].map((n) => ({ title: text(`Article ${n}`, 100), url: `/${n}` })),
      },
      { source: 'Alerts', lines: [], problem: 'it answered 503' },
    ],
    ...{
      suggestedTeam: 'Identity',
      teamVotes: { votes: 9, of: 9 },
      runbook: '/runbook',
      escalate: 'Identity',
      onCall: ['Ada'],
    },
    attachments: [{ name: 'app.log', isRead: true }],
  };
  const advice = {
    model: 'a-model',
    summary: text('In short', 400),
    causes: three((n) => ({ cause: text(`Cause ${n}`, 200), evidence: text('Because', 300) })),
    nextSteps: [1, 2, 3, 4, 5].map((n) => text(`Step ${n}`, 200)),
    draftReply: text('Dear', 800),
  };
  return composeNote(findings, advice);
}

test('with every line at its longest, a note fits one screen, and keeps what is most urgent on top', () => {
  const note = everything(1);
  assert.ok(fitsScreen(note), toText(note));
  assert.match(
    toText(note),
    /^VIP.*\nSecret.*\nBurst.*\nLog 1: Line 1.*\nLog 2.*\nLog 3.*\nSimilar, resolved: SUP-1.*Fix 1.*\nArticles.*Authentication.*Missing.*Runbook.*On call.*Could not check: Alerts.*Shortened/s,
  );
});

test("with texts of a usual length, the model's summary, first cause and draft stay too", () => {
  const note = everything(0.3);
  assert.ok(fitsScreen(note));
  assert.match(toText(note), /Summary: In short.*Cause 1.*Draft reply/s);
});

test('a note that fits is left whole', () => {
  const note = toText(composeNote(examine(loadPolicy(), readTicket(readPastedTicket(TICKET)))));
  assert.deepEqual([/step2/.test(note), /Shortened/.test(note)], [true, false]);
});

test.run();
