// The commands for before the first start. They only read.
import { readEnvironment } from '../config/environment.js';
import { parsePolicySetting } from '../config/settings.js';
import { type Backtest, backtest } from '../inspect/backtest.js';
import type { Check } from '../inspect/check.js';
import { diagnose } from '../inspect/doctor.js';
import { Failure, UsageError } from '../support/errors.js';
import { cut, plural } from '../support/text.js';
import { indent, type OutputOptions, print, showProgress, table } from './output.js';
import { WITHOUT_POLICY, withBaseContext } from './session.js';

export function doctorCommand(options: OutputOptions): Promise<void> {
  return withBaseContext(async (base) => {
    const findings: Check[] = [];
    for await (const check of diagnose(base, parsePolicySetting(readEnvironment()))) {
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

function backtestText({
  days,
  tickets,
  decisions,
  scenarios,
  stoppedByL1,
  unusedRules,
  withSimilar,
  threshold,
  samples,
}: Backtest): string {
  const share = (count: number, of: number): string => `${Math.round((100 * count) / (of || 1))}%`;
  const counts = (title: string, numbers: Record<string, number>): string =>
    `${title}\n${table(Object.entries(numbers).map(([name, count]) => [name, count, share(count, tickets)]))}`;
  const notes = decisions.enqueued ?? 0;
  if (tickets === 0)
    return `No ticket was created in the last ${plural(days, 'day')}. Try more --days, or check AUTO_ONCALL_JQL.`;
  return [
    `${plural(tickets, 'ticket')} of the last ${plural(days, 'day')}, each judged as if it were still open. Nothing was written.`,
    counts('Decisions', decisions),
    stoppedByL1 > 0 && `The L1 gate would skip ${stoppedByL1} of the enqueued, going by who has them now.`,
    counts('Scenarios', scenarios),
    unusedRules.length > 0
      ? `Rules that never fired\n${indent(unusedRules.map((rule) => cut(rule, 110)).join('\n'))}`
      : 'Every rule fired.',
    `Similar tickets would show in ${withSimilar} of ${plural(notes, 'note')} (${share(withSimilar, notes)}) at threshold ${threshold}, from these days alone.`,
    ...samples.map(({ issueKey, summary, note }) => `${issueKey} "${summary}"\n${indent(note, '  │ ')}`),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function backtestCommand(options: OutputOptions & { days: string }): Promise<void> {
  const days = Number(options.days);
  if (!(days > 0 && days <= 3650)) throw new UsageError('--days must be a number above 0, and 3650 at most.');
  return withBaseContext(async (base) => {
    const result = await backtest(base, days, (tickets) => showProgress(`${plural(tickets, 'ticket')} read`)).finally(
      () => showProgress(''),
    );
    print(options, result, backtestText(result));
  });
}
