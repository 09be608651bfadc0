import { readEnvironment } from '../config/environment.js';
import { parseOfflineSettings } from '../config/settings.js';
import type { Check } from '../inspect/check.js';
import { diagnose } from '../inspect/doctor.js';
import { Failure } from '../support/errors.js';
import { plural } from '../support/text.js';
import { type OutputOptions, print } from './output.js';
import { WITHOUT_POLICY, withBaseContext } from './session.js';

export function doctorCommand(options: OutputOptions): Promise<void> {
  return withBaseContext(async (base) => {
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
  }, WITHOUT_POLICY);
}
