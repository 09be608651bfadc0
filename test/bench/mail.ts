// Which mail is ignored, and which is taken for an all-clear. test/data/mail/README.md has the format.
import { readFileSync } from 'node:fs';
import { loadPolicy } from '../../lib/app/policy.js';
import { ignoreGate } from '../../lib/policy/gates.js';
import { subjectOf } from '../../lib/policy/match.js';
import { allClearIn } from '../../lib/ticket/all-clear.js';
import { readInlineTicket } from '../../lib/ticket/inline.js';
import { readTicket } from '../../lib/ticket/read.js';
import { report } from './rig.js';

export function mail() {
  const policy = loadPolicy();
  const lines = readFileSync('test/data/mail/test.jsonl', 'utf8').trim().split('\n');
  const results = lines.map((line) => {
    const { kind, summary, description, reporter } = JSON.parse(line);
    const masked = readTicket(readInlineTicket({ summary, description, reporter }));
    return { kind, ignored: ignoreGate(policy, subjectOf(masked)), 'taken for an all-clear': allClearIn(masked) };
  });
  for (const [kind, outcome] of [
    ['person', 'ignored'],
    ['person', 'taken for an all-clear'],
    ['alert', 'taken for an all-clear'],
    ['all-clear', 'taken for an all-clear'],
    ['auto-reply', 'ignored'],
  ]) {
    const some = results.filter((result) => result.kind === kind);
    const count = some.filter((result) => result[outcome]).length;
    report(`Mail: ${kind}, ${outcome}`, count, { digits: 0, note: `of ${some.length}` });
  }
}
