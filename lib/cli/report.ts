import { DEFAULT_DAYS, parseDays } from '../inspect/period.js';
import { blameList, headlines } from '../inspect/report/headlines.js';
import { type Report, report } from '../inspect/report/report.js';
import { cut, plural, utc } from '../support/text.js';
import { hindsightText } from './hindsight.js';
import { type OutputOptions, print, table } from './output.js';
import { withWorkersContext } from './session.js';

function reportText(result: Report): string {
  const { days, asOf, hindsight, scenarios } = result;
  const byScenario = scenarios.map(({ scenario, notes, helpful, useless, wrong }) => [
    scenario,
    notes,
    helpful,
    useless,
    wrong,
  ]);
  const blamed = blameList(result).map(({ count, what, wrongKeys }) => [count, cut(what, 80), wrongKeys.join(' ')]);
  return [
    `Tickets created in the last ${plural(days, 'day')}, as of ${utc(asOf)}.`,
    hindsightText(hindsight),
    table(headlines(result)),
    byScenario.length > 0 && table([['Scenario', 'Notes', 'Helpful', 'Useless', 'Wrong'], ...byScenario]),
    blamed.length > 0 &&
      `The worst lines. \`auto-oncall backtest\` shows what these tickets would get now.\n${table(blamed)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function reportCommand(options: OutputOptions & { days?: string }): Promise<void> {
  const days = parseDays(options.days) ?? DEFAULT_DAYS;
  return withWorkersContext(async (context) => {
    const result = await report(context, days);
    print(options, result, reportText(result));
  });
}
