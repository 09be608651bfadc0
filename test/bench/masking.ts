// The warning, the masking and the quotes, on the labelled sets in test/data and on real tickets.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { LANGUAGES } from '../../lib/language/registry.js';
import { readInlineTicket } from '../../lib/ticket/inline.js';
import { quotable, sentencesOf } from '../../lib/ticket/quote.js';
import { readTicket } from '../../lib/ticket/read.js';
import { mask } from '../../lib/ticket/secrets/mask.js';
import { ticketText } from '../../lib/ticket/ticket.js';
import { understood } from '../../lib/ticket/understood.js';
import { realTickets } from '../support/real-tickets.js';
import { report } from './rig.js';

const read = (summary, description) => readTicket(readInlineTicket({ summary: summary?.trim() || '-', description }));

function reportReadable(what, tickets, pattern) {
  const names = tickets.flatMap((ticket) => {
    const masked = ticketText(ticket);
    return [...new Set(ticketText(ticket.unmasked()).match(pattern))].map((name) => masked.includes(name));
  });
  const share = names.filter(Boolean).length / names.length;
  report(`${what} that stay readable`, share, { atLeast: 0.98, digits: 3, note: `of ${names.length}` });
}

function labelled(name) {
  const lines = readFileSync(`test/data/${name}.jsonl`, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

function reportCount(what, items, isCounted) {
  report(what, items.filter(isCounted).length, { digits: 0, note: `of ${items.length}` });
}

/** An item has a `secret` that must go, or a text to `keep`. */
function reportMasked(name) {
  const items = labelled(name).map((item) => ({ ...item, masked: read('-', item.text).description }));
  const [secrets, harmless] = [items.filter(({ secret }) => secret), items.filter(({ keep }) => keep)];
  reportCount(`${name}: values that are copied`, secrets, ({ masked, secret }) => masked.includes(secret));
  if (harmless.length > 0)
    reportCount(`${name}: look-alikes that are masked`, harmless, ({ masked, keep }) => !masked.includes(keep));
}

/** An item has a `language`. If that is "mixed", it names its `foreign` sentence. */
function reportQuoted(name) {
  const items = labelled(name).map((item) => ({ ...item, quote: quotable(item.text, { mask }) }));
  const known = items.filter(({ language }) => LANGUAGES.some(({ tag }) => tag === language));
  const mixed = items.filter(({ foreign }) => foreign);
  const others = items.filter((item) => !known.includes(item) && !mixed.includes(item));
  reportCount(`${name}: foreign comments that are quoted`, others, ({ quote }) => quote.length > 0);
  if (known.length === 0) return;
  reportCount(`${name}: foreign sentences that are quoted`, mixed, ({ quote, foreign }) =>
    quote.some((sentence) => sentence.includes(foreign) || foreign.includes(sentence)),
  );
  reportCount(`${name}: known comments that lose a sentence`, known, ({ text }) =>
    understood(sentencesOf(text)).includes(false),
  );
}

/** An item has the `secrets` that must go, and the `useful` phrases that should stay. */
function reportHandovers(name) {
  const items = labelled(name).map((item) => {
    const ticket = readTicket({ ...readInlineTicket({ summary: item.summary }), replies: [item.text] });
    const quote = quotable(item.text, ticket).join(' ');
    return { ...item, isQuoted: (phrase) => quote.includes(phrase) };
  });
  const [handovers, harmless] = [true, false].map((has) => items.filter(({ secrets }) => secrets.length > 0 === has));
  reportCount(`${name}: comments whose secret is quoted`, handovers, ({ secrets, isQuoted }) => secrets.some(isQuoted));
  reportCount(
    `${name}: harmless comments that lose their fix`,
    harmless,
    ({ useful, isQuoted }) => !useful.every(isQuoted),
  );
}

/** These desks answer in English, so whatever is taken for foreign counts as lost. */
function reportLostReplies(name) {
  const replies = realTickets(name)
    .flatMap(({ reporter, comments = [] }) => comments.filter(({ author }) => author !== reporter))
    .map(({ body }) => sentencesOf(body))
    .filter((sentences) => sentences.length > 0);
  const start = performance.now();
  const verdicts = replies.map(understood);
  const note = `of ${replies.length}, ${((performance.now() - start) / replies.length).toFixed(2)} ms each`;
  const percent = (isCounted) => (100 * verdicts.filter(isCounted).length) / replies.length;
  report(
    `${name}: replies lost as foreign, %`,
    percent((kept) => !kept.includes(true)),
    { atMost: 2, note },
  );
  report(
    `${name}: replies that lose a sentence, %`,
    percent((kept) => kept.includes(false)),
  );
}

/** Texts that would take minutes if a pattern backtracked. */
function reportSlowest() {
  const units = [
    'key',
    'key=',
    'key="',
    'key=[',
    'pass: a ',
    'key=.',
    'cookie=a=b; ',
    'key:\n',
    'pw for ',
    'DNI ',
    '1.',
  ];
  const seconds = units.map((unit) => {
    const start = performance.now();
    mask(unit.repeat(100_000 / unit.length));
    return (performance.now() - start) / 1000;
  });
  report('Masking 100,000 characters of repeated labels, worst, s', Math.max(...seconds), { atMost: 10 });
}

export function masking() {
  reportSlowest();
  for (const name of ['settings-tune', 'settings-test', 'ids']) reportMasked(name);
  for (const name of ['comments-tune', 'comments-test', 'comments-neighbours']) reportQuoted(name);
  for (const name of ['handovers-tune', 'handovers-test']) reportHandovers(name);
  if (!process.env.REAL_TICKETS) return console.log('Real tickets are not measured: REAL_TICKETS names no folder.');
  for (const name of ['helpdesk-threads', 'redash-forum']) reportLostReplies(name);
  const rows = parse(readFileSync(join(process.env.REAL_TICKETS, 'hadoop.csv')), { columns: true });
  const hadoop = rows.map((row) => read(row.Summary, row.Description));
  const desk = realTickets('it-desk').map(({ summary, description }) => read(summary, description));

  const warned = hadoop.filter(({ secrets }) => secrets.length > 0).length;
  report('Hadoop tickets with a warning, %', (100 * warned) / hadoop.length, {
    atMost: 0.3,
    note: `${warned} tickets`,
  });
  reportReadable('Names of jobs and hosts', desk, /\w*(?:Job|HostName|SID)_\d\w*/g);
  reportReadable('Names of errors', hadoop, /\b[A-Z]\w{1,60}(?:Exception|Error)\b/g);
  reportReadable('Commands', hadoop, /\b(?:hadoop|hdfs|yarn|mvn|git|docker)(?: -{0,2}[A-Za-z][\w=.-]*){1,3}/g);
}
