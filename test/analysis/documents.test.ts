// Attached mails, archives and PDFs.
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { dryRun } from '../../lib/analysis/on-demand.js';
import { DAY } from '../../lib/support/clock.js';
import { msgOf, pdfOf, zipOf } from '../support/documents.js';
import { AGENT } from '../support/past.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const ERROR = 'The stock sync answers 503 Service Unavailable.';
const LOG = 'INFO started\nERROR ORA-12154 at login\n';
const eml = (type, body) =>
  `From: pat@example.com\r\nSubject: Stock\r\nContent-Type: text/${type}; charset=iso-8859-1\r\n\r\n${body}`;

async function analysisOf(w, name, content) {
  const issue = w.ticket({ summary: 'See attached' });
  w.site.attach(issue, name, content);
  return (await dryRun(w.context, issue.key)).analysis;
}

onBoth('an attached mail is read as a forwarded one, without its footer', async (deployment) => {
  const w = await createWorld({ deployment });
  const body = `${ERROR}\r\n\r\nRegards\r\nPat\r\n\r\nThis email has been scanned for malware.`;
  const mails = {
    'a.eml': eml('plain', body),
    'b.EML': Buffer.from(eml('html', `<style>p { x: E_INVALID_STYLE }</style><p>Grüße. ${ERROR}</p>`), 'latin1'),
    'c.msg': msgOf('Stock', body),
  };
  for (const [name, content] of Object.entries(mails)) {
    const { scenario, facts } = await analysisOf(w, name, content);
    assert.deepEqual([scenario, facts], ['outage', ['503 Service Unavailable']], name);
  }
});

test("a packed log and a PDF give their facts, and a password's warning", async () => {
  const w = await createWorld();
  const secret = 'password=Xk9#mQ2vLp';
  const files = {
    'app.log.gz': gzipSync(`${'INFO fine\n'.repeat(50_000)}${LOG}${secret}`),
    'logs.zip': zipOf({
      'a/': '',
      'a/tool.exe': 'ERROR ORA-00001',
      '__MACOSX/._app.log': '\0',
      'a/app.log': LOG + secret,
    }),
    'report.pdf': pdfOf(['Report', 'ERROR ORA-12154 at login', secret]),
  };
  for (const [name, content] of Object.entries(files)) {
    const { facts, secrets } = await analysisOf(w, name, content);
    assert.deepEqual([facts, secrets], [[`ORA-12154 (${name})`], [{ place: `the file ${name}`, kind: 'a password' }]]);
  }
});

test('what unpacks past the limit is cut short, and a reader that runs out of memory is replaced', async () => {
  const w = await createWorld();
  const filler = gzipSync('INFO fine\n'.repeat(1_000_000));
  const endless = Buffer.concat([gzipSync(LOG), ...Array(300).fill(filler), gzipSync('ERROR ORA-00001\n')]);
  assert.deepEqual((await analysisOf(w, 'a.pdf', pdfOf(['ERROR ORA-12154'], 400e6))).attachments, [
    { name: 'a.pdf', isRead: false },
  ]);
  assert.equal(w.logged(/too much memory|no answer in 8 s/).length, 1);
  assert.deepEqual((await analysisOf(w, 'a.gz', endless)).facts, ['ORA-12154 (a.gz)']);
});

test('a broken file, and text in another encoding, are named as not read', async () => {
  const w = await createWorld();
  const inGbk = Buffer.concat([Buffer.from('SQLException: '), Buffer.from('c1acbdd3caa7b0dc', 'hex')]);
  const files = {
    'a.log': inGbk,
    'b.gz': gzipSync(inGbk),
    'c.gz': gzipSync(LOG).subarray(0, 20),
    'd.zip': zipOf({ 'app.log': inGbk, 'readme.txt': 'See the log.' }),
    'e.pdf': '%PDF',
    'f.msg': LOG,
    'g.eml': '\0\0',
  };
  for (const [name, content] of Object.entries(files)) {
    const { attachments, facts } = await analysisOf(w, name, content);
    assert.deepEqual([attachments, facts], [[{ name, isRead: false }], []]);
  }
});

test('the log of the agent who filed the ticket is read, and their later files are not', async () => {
  const w = await createWorld();
  const issue = w.ticket({ summary: 'Help', creator: AGENT });
  w.site.attach(issue, 'filed.log', LOG, AGENT);
  w.now += DAY;
  w.site.attach(issue, 'later.log', 'ERROR ORA-00001', AGENT);
  assert.deepEqual((await dryRun(w.context, issue.key)).analysis.facts, ['ORA-12154 (filed.log)']);
});

test('an attached reply gives the facts of the mail below it', async () => {
  const w = await createWorld();
  const below = `From: Lee <lee@example.com>\r\nSent: Monday, March 2, 2026 08:12\r\nSubject: Stock\r\n\r\n${ERROR}`;
  const mail = msgOf('RE: Stock', `Kim, kindly open a case before month end.\r\n\r\n${below}`);
  assert.deepEqual((await analysisOf(w, 'a.msg', mail)).facts, ['503 Service Unavailable']);
});

test.run();
