// Articles from Confluence spaces and folders, in our own index.
import assert from 'node:assert/strict';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parsePolicy } from '../../lib/policy/parse.js';
import { answer } from '../support/faults.js';
import { addResolved, ask } from '../support/past.js';
import { onPostgres, test } from '../support/suite.js';
import { createWorld, tasks } from '../support/world.js';

const FOLDER = "sources: { name: Runbooks, kind: folder, path: ./runbooks, url: 'https://git.example.com/r/{path}' }";
const SPACES = 'sources: { name: Articles, kind: knowledge-base, spaces: KB }';
const STREAKS = 'Grey streaks down each printed page mean that the drum is worn. Swap the drum unit.';
const TUNNEL = 'If the tunnel drops on a home router, lower the MTU of the VPN client to 1300.';
const ASKED = { summary: 'Grey streaks on every printed page' };
const WIKI = /GET \/wiki/;

function save(w, path, text) {
  const file = join(w.folder, 'runbooks', path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
const articlesFor = async (w, details = ASKED) => (await ask(w, details)).evidence[0].articles;

test("a folder's runbook is found by its body, linked by its title, and followed through edits", async () => {
  const w = await createWorld({ policy: FOLDER });
  save(w, 'office kit/drum #2.md', `\ufeff# Laser upkeep\r\n\r\n${STREAKS}\r\npassword=Xy12345678`);
  save(w, 'vpn.MD', TUNNEL);
  save(w, '.git/old.md', `# Hidden\n${STREAKS}`);
  save(w, 'picture.md', Buffer.from([0xc3, 0x28, 0]));
  const { text, evidence } = await ask(w, ASKED);
  assert.deepEqual(evidence[0].articles, [
    { title: 'Laser upkeep', url: 'https://git.example.com/r/office%20kit/drum%20%232.md' },
  ]);
  assert.match(text, /^Runbooks: Laser upkeep/);
  assert.match(w.logged(/not indexed/)[0].msg, /picture\.md is not valid UTF-8/);
  assert.doesNotMatch(JSON.stringify(await w.rows('select * from auto_oncall_articles')), /streaks|Xy123/);
  assert.deepEqual(await articlesFor(w, { summary: 'Where can I park my bicycle?' }), []);

  rmSync(join(w.folder, 'runbooks/office kit'), { recursive: true });
  save(w, 'vpn.MD', `---\ntitle: "Drums"\n---\n# Other\n${STREAKS}`);
  assert.deepEqual(await articlesFor(w), [{ title: 'Drums', url: 'https://git.example.com/r/vpn.MD' }]);
  const { listed, stored } = await w.row(`select sum(cardinality(key_terms)) as listed,
    (select count(*) from auto_oncall_history_terms where issue_id < 0) as stored from auto_oncall_articles`);
  assert.equal(stored, listed);
});

test("an article in staff's words is found through the answer to a similar ticket", async () => {
  const w = await createWorld({ policy: FOLDER });
  save(w, 'mtu.md', `# MTU\n${TUNNEL}`);
  save(w, 'drum.md', STREAKS);
  const asked = { summary: 'Shared files freeze when working remotely' };
  assert.deepEqual(await articlesFor(w, asked), []);
  addResolved(w, 9, { ...asked, updated: w.now }, 'Lowered the MTU, see https://git.example.com/r/mtu.md#client.');
  assert.deepEqual(
    (await articlesFor(w, asked)).map(({ title }) => title),
    ['MTU'],
  );
});

test('Confluence pages are indexed in the background, page by page, and cost a note no request', async () => {
  const w = await createWorld({ policy: SPACES });
  w.site.pageSize = 2;
  w.site.articles = [
    ...['Holidays', 'Canteen'].map((title) => ({ title, body: `<p>${title}</p>` })),
    { title: 'Home office', body: `<p>${TUNNEL}</p>` },
    { title: 'Laser upkeep', body: `<ac:plain-text-body><![CDATA[${STREAKS}]]></ac:plain-text-body>` },
  ];
  await tasks.history({}, w.context);
  const issue = w.ticket(ASKED);
  w.requests.length = 0;
  await w.cycle();
  assert.equal(w.count(/wiki|servicedesk/), 0);
  assert.match(
    w.noteText(issue),
    new RegExp(`^Articles: Laser upkeep \\(${w.env.JIRA_BASE_URL}/wiki/spaces/KB/pages/4\\)`),
  );

  // With nothing changed, no body is read.
  await tasks.history({}, w.context);
  assert.equal(w.count(WIKI), 3);
  Object.assign(w.site.articles[3], { title: 'Drums', version: 2 });
  assert.equal((await articlesFor(w))[0].title, 'Drums');

  const fault = w.fault(WIKI, answer(503), Infinity);
  assert.equal((await articlesFor(w))[0].title, 'Drums');
  assert.equal(w.logged(/"Articles" were not updated: it answered 503/).length, 1);
  fault.times = 0;
  w.site.articles.pop();
  assert.deepEqual(await articlesFor(w), []);
});

test('a source that leaves the policy takes its articles with it', async () => {
  const w = await createWorld({ policy: FOLDER });
  save(w, 'drum.md', STREAKS);
  await tasks.history({}, w.context);
  await tasks.history({}, { ...w.context, policy: parsePolicy('{}', 'empty') });
  assert.deepEqual(
    await w.rows('select from auto_oncall_articles union all select from auto_oncall_history_terms'),
    [],
  );
});

test('a mistake in such a source is named', () => {
  const mistakes = {
    'kind: folder, path: x': /needs a path, and a url such as/,
    "kind: folder, path: x, url: 'javascript:{path}'": /needs a path, and a url such as/,
    'kind: knowledge-base, path: x': /takes no path, for the kind knowledge-base/,
    "kind: knowledge-base, spaces: 'Knowledge Base'": /must be a space's key/,
  };
  for (const [keys, error] of Object.entries(mistakes))
    assert.throws(() => parsePolicy(`sources: { name: A, ${keys} }`, 'the file'), error);
});

onPostgres('`doctor` and `history` say what the sources and the other projects hold', async () => {
  const policy = `similar: { projects: DEV }
sources:
  - { name: Runbooks, kind: folder, path: runbooks, url: 'https://git.example.com/{path}' }
  - { name: Gone, kind: folder, path: nowhere, url: 'https://git.example.com/{path}' }
  - { name: Articles, kind: knowledge-base, spaces: NOPE }`;
  const w = await createWorld({ policy, realTime: true });
  save(w, 'drum.md', STREAKS);
  const { stdout } = await w.cli('doctor');
  for (const line of [
    /1 article to index/,
    /folder cannot be read/,
    /no Confluence space with the key NOPE/,
    /names DEV, and the account sees no such/,
  ])
    assert.match(stdout, line);
  assert.match((await w.cli('history')).stdout, /^Runbooks: 1 article$/m);
});

test('a runbook that has all the words of a terse ticket is linked', async () => {
  const w = await createWorld({ policy: FOLDER });
  const steps = '1. Run `df -h`.\n2. Remove old WAL archives.\n3. Extend the volume.';
  save(
    w,
    'disk.md',
    `# Disk full on database server\nPostgres logs "No space left on device" and writes fail.\n${steps}`,
  );
  save(w, 'drum.md', STREAKS);
  assert.equal((await articlesFor(w, { summary: 'No space left on device' })).length, 1);
});

test('a mistyped word finds an article that no ticket has spoken of', async () => {
  const w = await createWorld({ policy: FOLDER });
  save(w, 'laminator.md', '# Laminator jams\nLet the laminator cool, and reverse its rollers to free the pouch.');
  save(w, 'mtu.md', TUNNEL);
  const [article] = await articlesFor(w, { summary: 'Lamniator rolers are stuck' });
  assert.equal(article?.title, 'Laminator jams');
});

test('an article whose title is the question is kept beside a ticket that was answered in another way', async () => {
  const w = await createWorld({ policy: FOLDER });
  save(w, 'add.md', '# Add a printer\nOpen Settings, choose Devices, and pick the queue of your floor from the list.');
  save(w, 'mtu.md', TUNNEL);
  addResolved(w, 9, { summary: 'Printer is jammed', updated: w.now }, 'Removed a torn sheet from the fuser.');
  addResolved(w, 8, { summary: 'Cannot add the printer', updated: w.now }, 'Restarted the spooler service.');
  const [article] = await articlesFor(w, { summary: 'How do I add a printer?' });
  assert.equal(article?.title, 'Add a printer');
});

test('one shared word is not enough for an article, unless the ticket is about nothing else', async () => {
  const w = await createWorld({ policy: FOLDER });
  save(w, 'away.md', '# Out of office\nOpen the settings of your mailbox, and turn automatic replies on.');
  save(w, 'vpn.md', `# VPN\n${TUNNEL}`);
  assert.deepEqual(await articlesFor(w, { summary: 'Office chair broken' }), []);
  assert.equal((await articlesFor(w, { summary: 'VPN is broken' })).length, 1);
});

test("a runbook's title is its own, without markup, and an empty one is not linked", async () => {
  const w = await createWorld({ policy: FOLDER });
  const files = {
    'a.md': ['---\ntitle: >-\n  Cluster is red\n---', 'Cluster is red'],
    'b.md': ['+++\ntitle = "Rotate TLS"\n+++\n## Step 1', 'Rotate TLS'],
    'c.md': ['~~~sh\n# run as root\n~~~\n<!--\n# TEMPLATE\n-->\n# Pool degraded', 'Pool degraded'],
    'd-offline.md': ['Read this first.\n## Prerequisites', 'd offline'],
    'e.md': ['# **Nginx** `502` [gateway](http://x.example) my_app {#id} ##', 'Nginx 502 gateway my_app'],
    'f.md': ['---\nTitle: VPN: reset a token\nowner: @ops\n---\n## Symptoms', 'VPN: reset a token'],
    'g.md': ['[[_TOC_]]\n\n![Logo](logo.png)\n[Home](../) > [VPN](./)\n## Disk full', 'Disk full'],
    'ha.md': ['---\ntitle: ""\n---\n# Untitled no more', 'Untitled no more'],
    'hb.md': ['---\ntitle: Fix "Access denied"\n---', 'Fix "Access denied"'],
    'hc.md': ['Reset VPN\n=====\n\n# Steps', 'Reset VPN'],
  };
  for (const [path, [head]] of Object.entries(files)) save(w, path, `${head}\n${TUNNEL}`);
  save(w, 'grey-streaks-on-printed-page.md', '');
  assert.deepEqual(await articlesFor(w), []);
  assert.deepEqual(
    (await w.rows('select title from auto_oncall_articles order by url')).map(({ title }) => title),
    Object.values(files).map(([, title]) => title),
  );
});

test.run();
