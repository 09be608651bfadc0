// `backtest --csv`, on exports as Jira and spreadsheets write them.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { orderOf, parseDate } from '../../lib/backtest/csv-dates.js';
import { readFromCsv } from '../../lib/backtest/from-csv.js';
import { spawnCli } from '../support/cli.js';
import { needs, tempFolder, test } from '../support/suite.js';

const HEADER = [
  'Summary',
  'Issue key',
  'Status',
  'Resolution',
  'Assignee',
  'Assignee Id',
  'Created',
  'Resolved',
  'Labels',
  'Labels',
  'Description',
  'Custom field (Request Type)',
  'Custom field (Rank)',
  'Custom field (Region)',
  'Security Level',
  'Comment',
  'Comment',
];
const ROWS = [
  [
    'Orders API returns 401; since the "rotation"',
    'SUP-3',
    'Open',
    '',
    '',
    '',
    '14/Nov/26 1:05 PM',
    '',
    'api',
    'eu',
    'We rotated the key,\nand calls fail. password=Xk9#mQ2vLp',
    'Get help',
    '0|i0001z:',
    'EU',
    '',
    '',
    '',
  ],
  [
    'How do I export?',
    'SUP-4',
    'Open',
    '',
    '',
    '',
    '14/Nov/26 2:00 PM',
    '',
    'api',
    'question',
    '',
    '',
    '',
    '',
    '',
    '',
    '',
  ],
  [
    'Orders API returns 401 since the rotation, for the merger',
    'SUP-2',
    'Done',
    'Fixed',
    '',
    '',
    '13/Nov/26 9:00 AM',
    '13/Nov/26 9:30 AM',
    '',
    '',
    '',
    '',
    '',
    '',
    'Legal',
    '',
    '',
  ],
  [
    'Orders API returns 401 since key rotation',
    'SUP-1',
    'Done',
    'Fixed',
    'Ada L',
    '712020:ada',
    '02/Nov/26 9:00 AM',
    '03/Nov/26 4:30 PM',
    '',
    '',
    'Calls fail.',
    '',
    '',
    '',
    '',
    '03/Nov/26 4:00 PM;712020:ada;The gateway cached the key; flushed it.',
    '03/Nov/26 4:30 PM;712020:ada;Glad to hear it works now!',
  ],
];

const csv = (rows, delimiter = ',') =>
  rows
    .map((row) => row.map((cell) => (/[",;|\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(delimiter))
    .join('\n');

function saved(bytes) {
  const file = join(tempFolder(), 'export.csv');
  writeFileSync(file, bytes);
  return file;
}
const cli = (file, ...args) => spawnCli(['backtest', '--csv', file, ...args], { cwd: tempFolder() }).exited;

test('an export gives notes with no token and no database, and nothing secret or restricted', async () => {
  const { code, stdout } = await cli(saved(csv([HEADER, ...ROWS])));
  assert.equal(code, 0);
  assert.match(stdout, /^4 tickets of 13 days.*enqueued +3 .*qa +1 /s);
  assert.match(
    stdout,
    /Similar, resolved: SUP-1 .*Fixed 3 Nov 2026\. Staff wrote: "The gateway cached the key; flushed it\."/,
  );
  assert.match(stdout, /Facts: Region: EU\n/);
  assert.doesNotMatch(stdout, /Xk9|merger|SUP-2/);
  assert.equal(JSON.parse((await cli(saved(csv([HEADER, ...ROWS])), '--days', '1', '--json')).stdout).tickets, 2);
});

test('it reads the same however it was saved', () => {
  const clean = csv([HEADER, ...ROWS]);
  const { tickets } = readFromCsv(saved(clean));
  assert.deepEqual(
    [tickets[0].labels, tickets[0].requestType, tickets[3].remarks.length],
    [['api', 'eu'], 'Get help', 2],
  );
  const withoutIds = (list) => list.map((ticket) => ({ ...ticket, id: undefined }));
  const variants = [
    `\uFEFF${clean.replaceAll('\n', '\r\n')}\r\n\r\n`,
    csv([HEADER, ...ROWS], ';'),
    `sep=;\n${csv([HEADER, ...ROWS], ';')}`,
    csv([HEADER, ...ROWS], '|'),
    `\`\`\`csv\n${clean}\n\`\`\`\n`,
    Buffer.from(`\uFEFF${csv([HEADER, ...ROWS], '\t')}`, 'utf16le'),
    csv([HEADER.map((name) => (name.includes('(') ? name : ` ${name.toUpperCase()} `)), ...ROWS]),
    `${clean}\n\uFEFF${clean}`,
  ];
  for (const bytes of variants) {
    const read = readFromCsv(saved(bytes));
    assert.deepEqual([withoutIds(read.tickets), read.unreadable], [withoutIds(tickets), 0], String(bytes).slice(0, 30));
  }
});

test('dates are read in the usual spellings', () => {
  const spellings = [
    '03/Oct/26 17:20',
    '3/Oct/26 5:20 PM',
    '03/Okt/26 5:20 nachm.',
    '03/oct./26 17:20',
    '03/十月/26 5:20 下午',
    '03/10月/26 17:20',
    '2026-10-03 17:20:00.0',
    '2026/10/03 17:20',
    '2026年10月3日 17:20',
    '03.10.2026 17:20',
    '03-Oct-2026 17:20',
    'Oct 3, 2026 5:20 PM',
    '10/3/2026 5:20 PM',
    '03/10/2026 17:20',
  ];
  for (const text of spellings)
    assert.equal(parseDate(text, orderOf([text])), new Date(2026, 9, 3, 17, 20).getTime(), text);
  assert.equal(parseDate('2026-10-03T17:20:00.000+0800', 'dmy'), Date.parse('2026-10-03T09:20Z'));
  assert.equal(parseDate('03/Oct/26 12:05 AM', 'dmy'), new Date(2026, 9, 3, 0, 5).getTime());
  const files = [
    ['10/3/2026', '10/13/2026'],
    ['3/1/2026', '3/8/2026'],
    ['1/3/2026', '8/3/2026'],
    ['26/03/25', '26/04/02'],
  ];
  assert.deepEqual(files.map(orderOf), ['mdy', 'mdy', 'dmy', 'ymd']);
  for (const text of ['yesterday', '31/Feb/26 10:00', '']) assert.equal(parseDate(text, 'dmy'), undefined, text);
});

test('a file that is no export is refused, with the cause', async () => {
  const mistakes = [
    ['', /no Summary column/],
    ['<html>Log in</html>', /no Summary column/],
    ['Summary,Status\nHello,Open', /no Created column/],
    ['Summary,Created\nHello,03/Oct/26 17:20\nAgain,soon', /row 3 .*"soon" is not a date/],
    ['Summary,Created\n"Hello,03/Oct/26 17:20', /not valid CSV \(Quote Not Closed/],
    [Buffer.from('Summary,Created\nGrüße,03/Oct/26 17:20', 'latin1'), /as UTF-8/],
  ];
  for (const [bytes, expected] of mistakes) assert.throws(() => readFromCsv(saved(bytes)), expected);
  const { code, stderr } = await cli('none.csv');
  assert.deepEqual([code, /Cannot read the export at none.csv/.test(stderr)], [2, true]);
});

needs('REAL_TICKETS', process.env.REAL_TICKETS)('a real export works as it is', () => {
  const { tickets } = readFromCsv(join(process.env.REAL_TICKETS, 'hadoop.csv'));
  assert.deepEqual([tickets.length, tickets.filter(({ done }) => done).length], [2503, 1733]);
});

test('a title above the header is skipped, and headings are read in each language', () => {
  const headers = [
    'Resumen,Clave de incidencia,Creada,Resolución,Persona asignada,ID de la persona asignada,Comentario',
    'Résumé,Clé de ticket,Création,Résolution,Personne assignée,ID de la personne assignée,Commentaire',
    'Resumo,Chave da item,Criado,Resolução,Responsável,ID do responsável,Comentar',
    'Samenvatting,Issuesleutel,Aangemaakt,Oplossing,Uitvoerder,Uitvoerder-ID,Opmerking',
    'Zusammenfassung,Vorgangsschlüssel:,Erstellt,Lösung,Zugewiesene Person,ID der zugewiesenen Person,Kommentar',
    'Summary,,\n"Exported by Ada, on Monday"\n\nSummary,Issue key,Created,Resolution,Assignee,Assignee Id,Comment',
  ];
  for (const header of headers) {
    const row = 'VPN,SUP-1,02/11/26 9:00,Fixed,Ada L,712020:ada,02/11/26 9:30;712020:ada;Restarted it.';
    const [{ key, summary, done, remarks }] = readFromCsv(saved(`${header}\n${row}`)).tickets;
    assert.deepEqual([key, summary, done, remarks[0].by], ['SUP-1', 'VPN', true, 'staff'], header);
  }
});

test("a field's default is left out, from the export's first ticket on", async () => {
  const rows = Array.from({ length: 20 }, (_, n) => [
    `Thing ${n}`,
    `SUP-${n + 1}`,
    `${n + 1}/Nov/26 9:00`,
    'TBD',
    `Hall ${n % 2}`,
  ]);
  const header = ['Summary', 'Issue key', 'Created', 'Custom field (Applicable?)', 'Custom field (Site)'];
  const { stdout } = await cli(saved(csv([header, ...rows])), '--notes', '20');
  assert.deepEqual([/TBD/.test(stdout), /Site: Hall/.test(stdout)], [false, true]);
});

test.run();
