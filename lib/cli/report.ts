import { DEFAULT_DAYS, parseDays } from '../inspect/period.js';
import { headlines } from '../inspect/report/headlines.js';
import { type Report, report } from '../inspect/report/report.js';
import { MINUTE } from '../support/clock.js';
import { cut, plural, utc } from '../support/text.js';
import { type OutputOptions, print, table } from './output.js';
import { withWorkersContext } from './session.js';

function reportText(result: Report): string {
  const { days, asOf, scenarios, worstRules, labelsProblem } = result;
  const byScenario = scenarios.map(({ scenario, notes, helpful, wrong }) => [scenario, notes, helpful, wrong]);
  const rules = worstRules.map(({ scenario, rule, notes, wrong, wrongKeys }) => [
    `${wrong} of ${notes} wrong`,
    cut(`${scenario}, ${rule}`, 80),
    wrongKeys.join(' '),
  ]);
  return [
    `Tickets created in the last ${plural(days, 'day')}, as of ${utc(asOf)}.`,
    labelsProblem,
    table(headlines(result)),
    byScenario.length > 0 && table([['SCENARIO', 'NOTES', 'HELPFUL', 'WRONG'], ...byScenario]),
    rules.length > 0 &&
      `The policy's worst rules. After an edit, \`auto-oncall backtest\` shows what these tickets would get.\n${table(rules)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function reportCommand(options: OutputOptions & { days?: string }): Promise<void> {
  const days = parseDays(options.days) ?? DEFAULT_DAYS;
  return withWorkersContext(async (context) => {
    const result = await report(context, days, 5 * MINUTE);
    print(options, result, reportText(result));
  });
}
