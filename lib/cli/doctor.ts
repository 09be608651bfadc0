import type { BaseContext } from '../app/context.js';
import { assertSameSite, migrateIfAllowed } from '../app/database.js';
import { readEnvironment } from '../config/environment.js';
import { parseOfflineSettings } from '../config/settings.js';
import { readMode, saveWriteProven } from '../db/installation.js';
import { tryAssumptions } from '../inspect/doctor/assumptions.js';
import type { Check } from '../inspect/doctor/check.js';
import { diagnose } from '../inspect/doctor/diagnose.js';
import { Failure, messageOf } from '../support/errors.js';
import { readManifest } from '../support/files.js';
import { plural } from '../support/text.js';
import { parseIssueKey } from '../ticket/key.js';
import { type OutputOptions, print, table } from './output.js';
import { WITHOUT_POLICY, withBaseContext, withExistingDatabase } from './session.js';

async function checkSetUp(base: BaseContext, options: OutputOptions): Promise<void> {
  const findings: Check[] = [];
  for await (const check of diagnose(base, parseOfflineSettings(readEnvironment()).AUTO_ONCALL_POLICY)) {
    findings.push(check);
    const { level, topic, message, fix } = check;
    const label = level === 'fault' ? 'FAULT' : level;
    if (!options.json) console.log(`${label.padEnd(8)} ${topic}: ${message}${fix ? `\n         fix: ${fix}` : ''}`);
  }
  const faults = findings.filter(({ level }) => level === 'fault').length;
  print(options, { ok: faults === 0, findings }, faults === 0 ? '\nNo fault.' : '');
  if (faults > 0) throw new Failure(`${plural(faults, 'fault')}.`);
}

/**
 * Saves the result of `doctor --write`, which `mode live` requires after an automatic pause. Failing to save only
 * warns.
 */
function recordTrial({ settings, log }: BaseContext, hasPassed: boolean): Promise<void> {
  return withExistingDatabase(settings, log, async (db) => {
    if (!db || !(await readMode(db)).reason) return;
    await assertSameSite({ db, settings });
    await migrateIfAllowed(db, settings);
    await saveWriteProven(db, hasPassed);
  }).catch((error: unknown) => log.warn(`The result is not recorded for \`mode live\`. ${messageOf(error)}`));
}

async function checkAssumptions(base: BaseContext, key: string, options: OutputOptions): Promise<void> {
  const { deployment, assumptions, mayBeLeft } = await tryAssumptions(base, key);
  const broken = assumptions.filter(({ held }) => !held).length;
  await recordTrial(base, broken === 0);
  const { version } = readManifest();
  const login = base.settings.JIRA_OAUTH_CLIENT_ID ? 'OAuth' : 'a token';
  const rows = assumptions.map(({ assumption, held, error }) => [
    held ? 'held' : 'NOT HELD',
    error ? `${assumption} (${error})` : assumption,
  ]);
  const text = [
    `auto-oncall ${version}, Node ${process.versions.node}, Jira ${deployment ?? 'of unknown kind'}, with ${login}.`,
    table(rows, ''),
    'This names no site, person or ticket, and is safe to paste into a bug report.',
  ];
  print(options, { ok: broken === 0, version, deployment, login, assumptions, mayBeLeft }, text.join('\n\n'));
  if (broken === 0) return;
  const left = mayBeLeft ? ' The test comment may still be on the ticket: delete it there.' : '';
  throw new Failure(
    `${plural(broken, 'assumption')} did not hold. Do not go live; \`auto-oncall doctor\` may say why.${left}`,
  );
}

export function doctorCommand(options: OutputOptions & { write?: string }): Promise<void> {
  const key = options.write === undefined ? undefined : parseIssueKey(options.write);
  return withBaseContext(
    (base) => (key ? checkAssumptions(base, key, options) : checkSetUp(base, options)),
    WITHOUT_POLICY,
  );
}
