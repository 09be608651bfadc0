// The warning and the masking, on real tickets.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { readInlineTicket } from '../../lib/ticket/inline.js';
import { readTicket } from '../../lib/ticket/read.js';
import { ticketText } from '../../lib/ticket/ticket.js';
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

export function masking() {
  if (!process.env.REAL_TICKETS) return console.log('Masking is not measured: REAL_TICKETS names no folder.');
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
