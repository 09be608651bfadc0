import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { DataType, newDb } from 'pg-mem';
import { migrate, prepareDatabase } from '../../lib/app/database.js';
import { pendingMigrations } from '../../lib/db/migrate.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { BOT } from '../../lib/simulator/site.js';
import { POST } from '../support/faults.js';
import { BACKFILLED, LEGACY, NEWER_URL } from '../support/legacy.js';
import { findProgram } from '../support/postgres.js';
import { needs, onPostgres, rejection, test, withSpecs } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const FILES = readdirSync('sql').map((file) => join('sql', file));
const BACKFILL = FILES.find((file) => file.includes('_backfill_'));
const withPsql = needs('Postgres and psql', process.env.TEST_DATABASE_URL && findProgram('psql'));
const psql = (w, args, input) =>
  execa(findProgram('psql'), ['-X', '-v', 'ON_ERROR_STOP=1', w.env.DATABASE_URL, ...args], { input });
const tables = (w) =>
  w.rows("select schemaname, tablename from pg_tables where schemaname !~ '^(pg_|information)' order by 1, 2");

async function legacyWorld(script = LEGACY) {
  const w = await createWorld({ empty: true, env: { AUTO_ONCALL_PROJECTS: 'APID' } });
  await w.rows(script);
  return w;
}

async function updatesInPlace(w) {
  w.site.addProject('APID');
  const issue = w.ticket({ project: 'APID', key: 'APID-29173' });
  w.site.addComment(issue, { id: '23137477', author: BOT, body: 'The old note', internal: true });
  await prepareDatabase(w.context);
  await retryTicket(w.context, issue.key);
  await w.drain();
  assert.deepEqual(
    issue.comments.map(({ id, internal }) => [id, internal]),
    [['23137477', true]],
  );
  assert.match(w.noteText(issue), /^Missing: request id/);
  assert.equal(w.count(POST), 0);
  assert.equal((await w.runs()).at(-1).jira_internal_comment_json.commentId, '23137477');
}

test('checklist: staging migration completes and APID-29173 updates comment 23137477 in place without creating another comment', async () => {
  await updatesInPlace(await legacyWorld());
});

withSpecs("the owner's example database is adopted with the result that it states", async () => {
  const w = await legacyWorld(readFileSync(join(process.env.JIRA_SPECS, '../legacy/runs.sql'), 'utf8'));
  await updatesInPlace(w);
  assert.deepEqual((await w.mappings()).map(Object.values).sort(), [
    ['auto-live:v1:APID-29173:initial', '23137477', NEWER_URL],
    ['auto-live:v1:APID-2:initial', '23137002', null],
  ]);
});

test('checklist: empty/null historical comment IDs are not backfilled', async () => {
  const w = await legacyWorld();
  const before = await w.runs();
  const report = await migrate(w.context.db);
  assert.deepEqual(await w.mappings(), BACKFILLED);
  assert.match(report.join('\n'), /mapped 2 comments, and left out 7 runs/);
  assert.deepEqual(
    await w.runs(),
    before.map((run) => ({ ...run, details_json: null })),
  );
  assert.deepEqual(await migrate(w.context.db), []);
});

test('the backfill, one plain statement, keeps a mapping that exists (pg-mem)', () => {
  const db = newDb().public;
  db.registerFunction({
    name: 'btrim',
    args: [DataType.text, DataType.text],
    returns: DataType.text,
    implementation: (text) => text.trim(),
  });
  db.none(`${LEGACY}
    create table auto_oncall_jira_internal_comments (idempotency_key text primary key, comment_id text, comment_url text);
    insert into auto_oncall_jira_internal_comments values ('auto-live:v1:APID-10:initial', '99', null);
    delete from auto_oncall_runs where issue_key in ('APID-15', 'APID-29173');`);
  db.none(readFileSync(BACKFILL, 'utf8'));
  assert.deepEqual(db.many('select comment_id from auto_oncall_jira_internal_comments'), [{ comment_id: '99' }]);
});

withPsql('each file runs with plain psql, the backfill twice, and the worker takes it from there', async () => {
  const w = await legacyWorld();
  for (const file of [...FILES, BACKFILL]) await psql(w, ['-f', file]);
  assert.deepEqual(await w.mappings(), BACKFILLED);
  await updatesInPlace(w);
});

withPsql('a reviewer applies migrate --print with psql, and the worker starts without migrating', async () => {
  const w = await legacyWorld();
  await w.restart({ AUTO_ONCALL_MIGRATE: 'false' });
  const before = await tables(w);
  const refused = await w.cli('start', '--once');
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, /Migrations are pending \(001.*migrate --print/);

  const { stdout } = await w.cli('migrate', '--print');
  assert.deepEqual(await tables(w), before);
  await psql(w, [], stdout);
  assert.deepEqual(await pendingMigrations(w.context.db), []);
  await updatesInPlace(w);
});

onPostgres('workers that start together migrate once', async () => {
  const w = await legacyWorld();
  const reports = await Promise.all([1, 2, 3, 4].map(() => migrate(w.context.db)));
  assert.equal(reports.filter((report) => report.length > 0).length, 1);
  assert.deepEqual(await w.mappings(), BACKFILLED);
});

test('a database newer than the code is refused', async () => {
  const w = await createWorld();
  await w.rows('insert into auto_oncall_migrations (version) values (999)');
  assert.match((await rejection(migrate(w.context.db))).message, /newer than this code.*Upgrade/);
});

test('an edited migration is noticed', async () => {
  const w = await createWorld();
  await w.rows("update auto_oncall_migrations set md5 = 'as it was released' where version = 2");
  assert.match(
    (await rejection(prepareDatabase(w.context))).message,
    /sql\/002.do.tables.sql has changed since it was applied/,
  );
});

test('a shape that cannot be adopted is refused by name, with nothing changed', async () => {
  const w = await createWorld({ empty: true });
  const shapes = [
    [
      `create table auto_oncall_jira_internal_comments (idempotency_key text unique, comment_id text, comment_url text);
 insert into auto_oncall_jira_internal_comments values ('a')`,
      /null or blank comment_id/,
    ],
    ['alter table auto_oncall_runs drop jira_internal_comment_json', /has no column jira_internal_comment_json/],
    [
      'alter table auto_oncall_runs alter jira_internal_comment_json type text',
      /jira_internal_comment_json is text; make it jsonb/,
    ],
    [
      "update auto_oncall_runs set their_column = ''; alter table auto_oncall_runs alter their_column set not null",
      /their_column is NOT NULL/,
    ],
    [
      "alter table auto_oncall_runs add constraint two check (status = 'succeeded' or status = 'failed')",
      /constraint two must allow/,
    ],
    ['delete from auto_oncall_runs; create unique index one on auto_oncall_runs (issue_key)', /unique index one/],
    [
      'create table auto_oncall_jira_internal_comments (idempotency_key text, comment_id text, comment_url text)',
      /not unique/,
    ],
    [
      "update auto_oncall_runs set status = 'ok' where status = 'succeeded'",
      /3 runs .* hold a comment id, but none could be mapped/,
    ],
  ];
  for (const [change, expected] of shapes) {
    await w.rows(`drop table if exists auto_oncall_runs, auto_oncall_jira_internal_comments; ${LEGACY} ${change}`);
    const before = [await tables(w), await w.runs()];
    assert.match((await rejection(migrate(w.context.db))).message, expected);
    assert.deepEqual([await tables(w), await w.runs()], before);
  }
});

test('a mapping table that exists keeps its rows, and runs may be plain json', async () => {
  const w = await legacyWorld(`${LEGACY}
    alter table auto_oncall_runs alter jira_internal_comment_json type json;
    create table auto_oncall_jira_internal_comments (
      idempotency_key text primary key, comment_id text not null, comment_url text, updated_at timestamptz not null default now());
    insert into auto_oncall_jira_internal_comments values ('auto-live:v1:APID-10:initial', '99');`);
  await updatesInPlace(w);
  assert.equal((await w.mappings())[0].comment_id, '99');
});

test('a database serves one site, but a mistyped address can be corrected until it has answered', async () => {
  const w = await createWorld();
  const site = w.env.JIRA_BASE_URL;
  const startOn = (JIRA_BASE_URL) => w.restart({ JIRA_BASE_URL }).then(() => prepareDatabase(w.context));
  await startOn(`${site}/typo`);
  await startOn(site);
  await w.poll();

  const { message } = await rejection(startOn(`${site}/renamed`));
  await w.rows(/run: (update .*)/.exec(message)[1]);
  await prepareDatabase(w.context);
});

test.run();
