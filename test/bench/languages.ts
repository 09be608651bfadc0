// How tickets and threads are read in each language. test/data/languages/README.md has the format.
import { readFileSync } from 'node:fs';
import { loadPolicy } from '../../lib/app/policy.js';
import { maskOf } from '../../lib/history/describe.js';
import { topicTest } from '../../lib/history/digest.js';
import { examine } from '../../lib/note/examine.js';
import { fixIn } from '../../lib/ticket/fix/choose.js';
import { quotable } from '../../lib/ticket/quote.js';
import { readingOf } from '../../lib/ticket/read.js';
import { plainText, richText } from '../../lib/ticket/rich-text.js';
import { share, ticket } from './replay.js';
import { report } from './rig.js';

const OTHERS = ['es', 'fr', 'pt', 'nl'];
const policy = loadPolicy();

export function readLabelled(tag, part) {
  const lines = readFileSync(`test/data/languages/${tag}-${part}.jsonl`, 'utf8').trim().split('\n');
  return lines.map((line, index) => {
    const item = JSON.parse(line);
    const remarks = item.comments.map(({ text }) => ({ body: text }));
    const reading = readingOf(ticket(index, 0, { summary: item.summary, description: item.description, remarks }));
    const { masked } = reading;
    const mask = maskOf(reading);
    const thread = item.comments.map(({ by, text }) => ({
      isByStaff: by === 'staff',
      sentences: by === 'staff' ? quotable(richText(text), { ...reading.ticket, mask }) : [text],
    }));
    const quote = fixIn(thread, topicTest(masked)) ?? '';
    const { description, earlierMail = '' } = masked.unmasked();
    const read = `${description}\n${earlierMail}`;
    const { scenario, facts } = examine(policy, masked);
    // A model is offered every quotable sentence.
    const copied = [masked.summary, ...facts, ...thread.flatMap((turn) => (turn.isByStaff ? turn.sentences : []))];
    const holds = (text) => (phrase) => text.includes(plainText(phrase));
    return {
      ...{ item, quote, scenario },
      kept: item.trimmings.filter(holds(read)),
      lost: item.content.filter((phrase) => !holds(read)(phrase)),
      leaked: item.secrets.filter(holds(copied.join('\n'))),
      isFixQuoted: item.fix?.phrases.every(holds(quote)),
    };
  });
}

function figuresOf(read) {
  const total = (count) => read.reduce((sum, one) => sum + count(one).length, 0);
  return {
    'trimmings kept': total(({ kept }) => kept) / total(({ item }) => item.trimmings),
    'content lost': total(({ lost }) => lost) / total(({ item }) => item.content),
    'fixes not quoted': share(
      read.filter(({ item }) => item.fix),
      ({ isFixQuoted }) => !isFixQuoted,
    ),
    'quotes where no fix is told': share(read, ({ item, quote }) => !item.fix && quote),
    // "general" adds no line, so it misleads nobody.
    'scenarios wrong': share(read, ({ item, scenario }) => scenario !== 'general' && !item.scenario.includes(scenario)),
    'scenarios missed': share(
      read,
      ({ item, scenario }) => scenario === 'general' && !item.scenario.includes(scenario),
    ),
  };
}

export function languages(_cluster, part = 'test') {
  const english = figuresOf(readLabelled('en', part));
  for (const tag of ['en', ...OTHERS]) {
    const read = readLabelled(tag, part);
    const secrets = { atMost: 0, digits: 0, note: `of ${read.flatMap(({ item }) => item.secrets).length}` };
    report(`${tag}: secrets quoted`, read.flatMap(({ leaked }) => leaked).length, secrets);
    for (const [name, value] of Object.entries(figuresOf(read))) {
      const atMost = tag === 'en' || name === 'scenarios missed' ? undefined : Math.round(100 * english[name]) + 10;
      report(`${tag}: ${name}, %`, Math.round(100 * value), { atMost, digits: 0 });
    }
  }
}
