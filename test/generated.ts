// Files that are made from others. `npm run generate` writes them, and a test notices when one is out of date.

import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import openapiTypes, { astToString } from 'openapi-typescript';
import { z } from 'zod';
import { migrate } from '../lib/app/database.js';
import { parseDatabaseSettings } from '../lib/config/settings.js';
import { openDatabase } from '../lib/db/database.js';
import { policySchema } from '../lib/policy/schema.js';
import { createLogger } from '../lib/support/log.js';
import { dumpSchema } from './support/dump.js';
import { startCluster } from './support/postgres.js';

/** As the loader does, the schema takes a number for a text, and one value for a list. */
function asTyped({ jsonSchema: node }) {
  if (node.type === 'string') node.type = ['string', 'number', 'boolean'];
  if (node.type !== 'array') return;
  const { description, ...list } = node;
  for (const key of Object.keys(list)) delete node[key];
  node.anyOf = [list, list.items];
}

export const generated = {
  'assets/policy.schema.json': () =>
    `${JSON.stringify({ title: 'auto-oncall policy', ...z.toJSONSchema(policySchema, { io: 'input', target: 'draft-7', reused: 'ref', override: asTyped }) }, null, 2)}\n`,
  'lib/jira/openapi.ts': async () =>
    `// Made from openapi.yaml by \`npm run generate\`.\n\n${astToString(await openapiTypes(pathToFileURL('lib/jira/openapi.yaml')))}`,
};

if (process.argv[1] === import.meta.filename) {
  for (const [file, make] of Object.entries(generated)) writeFileSync(file, await make());
  const cluster = await startCluster();
  try {
    const db = await openDatabase(parseDatabaseSettings({ DATABASE_URL: cluster.url }), createLogger('error'));
    await migrate(db).finally(db.close);
    writeFileSync('docs/schema.sql', await dumpSchema(cluster.url));
  } finally {
    await cluster.remove();
  }
}
