import { execa } from 'execa';
import { findProgram } from './postgres.js';

/** pg_dump's output, less what differs between its versions. */
export async function dumpSchema(url) {
  const { stdout } = await execa(findProgram('pg_dump'), [
    '--schema-only',
    '--no-owner',
    '--no-privileges',
    '--table',
    'public.auto_oncall_*',
    url,
  ]);
  const statements = stdout
    .replace(/^(--|SET |SELECT pg_catalog|\\).*\n/gm, '')
    .replace(/^(CREATE VIEW \S+ AS)\n.*?;$/gms, '-- $1 is as sql/ has it.')
    .replace(/CONSTRAINT \w+_not_null\d* /g, '')
    .replace(/\n{3,}/g, '\n\n');
  return `-- The schema after every file of sql/, made by \`npm run generate\`. For reading only: sql/ installs it.\n\n${statements.trim()}\n`;
}

/** Every row of a world's tables, as text. */
export async function everythingStored(world) {
  const rows = [];
  for (const { tablename } of await world.rows("select tablename from pg_tables where tablename ~ '^auto_oncall_'"))
    rows.push(await world.rows(`select * from ${tablename}`));
  return JSON.stringify(rows);
}
