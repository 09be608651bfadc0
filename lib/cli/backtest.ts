import type { BaseContext } from '../app/context.js';
import { loadPolicy } from '../app/policy.js';
import { readFromCsv } from '../backtest/from-csv.js';
import { readFromJira } from '../backtest/from-jira.js';
import type { ReplayDeps } from '../backtest/replay.js';
import { type Backtest, type BacktestOptions, backtest, tally } from '../backtest/report.js';
import type { TicketSet } from '../backtest/ticket-set.js';
import { readEnvironment } from '../config/environment.js';
import { parseOfflineSettings } from '../config/settings.js';
import { describeDatabaseError } from '../db/errors.js';
import { readFeedback } from '../feedback/store.js';
import { rowsCompared, verdictOn } from '../feedback/wording.js';
import { DEFAULT_DAYS, parseDays } from '../inspect/period.js';
import { readForgotten } from '../jobs/forget.js';
import type { Policy } from '../policy/schema.js';
import { messageOf, UsageError } from '../support/errors.js';
import { createLogger } from '../support/log.js';
import { cut, plural, share } from '../support/text.js';
import { comparisonText, modelBacktest } from './backtest-model.js';
import { hindsightText } from './hindsight.js';
import { indent, type OutputOptions, print, showProgress, table } from './output.js';
import { withBaseContext, withExistingDatabase } from './session.js';

interface Options extends OutputOptions {
  days?: string;
  csv?: string;
  policy?: string;
  list?: string;
  compare?: string;
  notes?: string;
  model?: string;
}

const MAX_RULES_SHOWN = 10;

function counts(title: string, numbers: Record<string, number>, of: number): string | false {
  const rows = Object.entries(numbers).map(([name, count]) => [name, count, share(count, of)]);
  return rows.length > 0 && `${title}\n${table(rows)}`;
}

function teamText({ team, teamFields }: Backtest): string {
  if (teamFields.length === 0) return 'No team is suggested: `routing` is off.';
  if (!team) {
    const fields = teamFields.map((name) => `"${name}"`).join(' or ');
    return `No team is suggested: there is no field ${fields}, or few resolved tickets have it set. \`routing\` names the field.`;
  }
  const { field, tickets, suggested, right, isOfEarlier } = team;
  const known = `${plural(tickets, isOfEarlier ? 'earlier ticket' : 'ticket')} whose ${field} is set`;
  if (suggested === 0)
    return `No team is suggested for the ${known}: it would be wrong too often, or there are too few.`;
  return `A team is suggested for ${share(suggested, tickets)} of the ${known}, and is right for ${share(right, suggested)} of those (${right} of ${suggested}).`;
}

function unusedText({ unusedRules }: Backtest): string {
  if (unusedRules.length === 0) return 'Every rule of yours fired.';
  const lines = unusedRules.slice(0, MAX_RULES_SHOWN).map((rule) => cut(rule, 110));
  if (unusedRules.length > lines.length)
    lines.push(`And ${unusedRules.length - lines.length} more, which --json lists.`);
  return `Rules that never fired\n${indent(lines.join('\n'))}`;
}

function overview(result: Backtest, { csv, policy }: Options): (string | false)[] {
  const { days, tickets, decisions, scenarios, flags, stoppedByL1 } = result;
  const notes = decisions.enqueued ?? 0;
  const contents = {
    'a similar ticket': result.withSimilar,
    'a quoted fix': result.withFix,
    'a ticket that is perhaps related': result.withRelated,
    'a suggested team': result.withTeam,
    'a question to send': result.withQuestion,
    'nothing to say': result.withNothingToSay,
  };
  return [
    `${plural(tickets, 'ticket')} of ${csv ? '' : 'the last '}${plural(days, 'day')}, each judged as when it came in. Nothing was written.`,
    hindsightText(result.hindsight),
    counts('Decisions', decisions, tickets),
    stoppedByL1 > 0 && `The L1 gate would skip ${stoppedByL1} of the enqueued, going by who has them now.`,
    counts('Scenarios', scenarios, tickets),
    counts('Flags', flags, tickets),
    counts(`Of ${plural(notes, 'note')}, these would have`, contents, notes),
    Boolean(csv) &&
      result.withFix === 0 &&
      'To quote a fix, an export needs its Comment columns, and on Cloud "Assignee Id".',
    teamText(result),
    // The built-in policy covers many desks, so its unused rules are not worth listing.
    Boolean(policy) && unusedText(result),
  ];
}

function noteText({
  issueKey,
  summary,
  note,
}: {
  issueKey: string;
  summary: string;
  note?: string;
}): string | undefined {
  return note && `${issueKey} "${summary}"\n${indent(note, '  │ ')}`;
}

function backtestText(result: Backtest, options: Options): string {
  const { days, tickets, hindsight, hindsightAfter, listed, changes, markedWrong, samples } = result;
  if (tickets === 0 && options.csv) return `${options.csv} holds no ticket.`;
  if (tickets === 0)
    return `No ticket was created in the last ${plural(days, 'day')}. Try more --days, or check AUTO_ONCALL_JQL.`;
  const rows = (title: string, cells: (string | number)[][]): string => [title, table(cells)].join('\n').trimEnd();
  return [
    ...(listed || changes ? [] : overview(result, options)),
    listed &&
      rows(
        `${options.list}: ${listed.length} of ${plural(tickets, 'ticket')}.`,
        listed.map(({ issueKey, summary, reason }) => [issueKey, cut(summary, 60), cut(reason, 80)]),
      ),
    changes &&
      rows(
        `With ${options.compare}, ${changes.length} of ${plural(tickets, 'ticket')} would change.`,
        changes.map(({ issueKey, summary, from, to }) => [issueKey, cut(summary, 60), `${from} → ${to}`]),
      ),
    changes !== undefined && counts('In all', tally(changes.map(({ from, to }) => `${from} → ${to}`)), tickets),
    hindsightAfter &&
      hindsight.resolved > 0 &&
      rows(verdictOn(hindsight, hindsightAfter), rowsCompared(hindsight, hindsightAfter)),
    ...samples.map(noteText),
    Boolean(listed?.length && Number(options.notes)) && samples.length === 0 && 'None of them would get a note.',
    !listed &&
      !changes &&
      markedWrong.length > 0 &&
      rows(
        `${plural(markedWrong.length, 'ticket')} whose note was marked wrong would now get:`,
        markedWrong.map(({ issueKey, summary, outcome }) => [issueKey, cut(summary, 60), outcome]),
      ),
    ...(changes ? [] : markedWrong.map(noteText)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** A backtest needs no database, so a failure here is only a warning. */
async function storedFeedback({ settings, log }: BaseContext): Promise<ReplayDeps['feedback']> {
  try {
    const feedback = await withExistingDatabase(settings, log, async (db) => db && readFeedback(db));
    return new Map(feedback?.map((one) => [one.issueId, one]));
  } catch (error) {
    log.warn(`Marks given on the dashboard are left out. ${describeDatabaseError(error) ?? messageOf(error)}`);
    return undefined;
  }
}

/** A model must not see a forgotten ticket, so a database that cannot be read stops the command. */
async function withoutForgotten({ settings, log }: BaseContext, source: TicketSet): Promise<TicketSet> {
  const forgotten = await withExistingDatabase(settings, log, async (db) => db && readForgotten(db));
  const names = new Set(forgotten?.flatMap(({ id, key }) => [id, key]));
  return { ...source, tickets: source.tickets.filter(({ id, key }) => !names.has(id) && !names.has(key)) };
}

/** Reads the tickets from the export or from Jira, and runs `work` on them. `base` is there only with Jira. */
function withTickets<T>(
  { csv, policy, days: typed }: Options,
  compared: Policy | undefined,
  work: (deps: ReplayDeps, source: TicketSet, base?: BaseContext) => Promise<T>,
): Promise<T> {
  const days = parseDays(typed);
  if (csv !== undefined) {
    const settings = parseOfflineSettings(readEnvironment());
    return work({ settings, policy: loadPolicy(policy), log: createLogger('warn') }, readFromCsv(csv, days));
  }
  const onProgress = (read: number): void => showProgress(`${plural(read, 'ticket')} read`);
  return withBaseContext(
    async (base) => work(base, await readFromJira(base, days ?? DEFAULT_DAYS, onProgress, compared), base),
    { AUTO_ONCALL_POLICY: policy },
  );
}

function run(given: Options): Promise<Backtest> {
  const { list, compare } = given;
  const notes = given.notes === undefined ? undefined : Number(given.notes);
  if (notes !== undefined && !(Number.isInteger(notes) && notes >= 0))
    throw new UsageError('--notes must be a whole number.');
  const options: BacktestOptions = {
    list,
    other: compare === undefined ? undefined : loadPolicy(compare),
    notes: notes ?? (list || compare ? 0 : undefined),
    onProgress: (share) => showProgress('replayed', share),
  };
  return withTickets(given, options.other, async (deps, source, base) =>
    backtest({ ...deps, feedback: base && (await storedFeedback(base)) }, source, options),
  );
}

export async function backtestCommand(given: Options): Promise<void> {
  const options = { policy: parseOfflineSettings(readEnvironment()).AUTO_ONCALL_POLICY, ...given };
  const clear = (): void => showProgress('');
  if (options.model !== undefined) {
    if (options.list ?? options.compare ?? options.notes)
      throw new UsageError('--model takes no --list, --compare or --notes.');
    const compare = modelBacktest(options.model);
    const comparison = await withTickets(options, undefined, async (deps, source, base) =>
      compare(deps, base ? await withoutForgotten(base, source) : source),
    ).finally(clear);
    return print(options, comparison, comparisonText(comparison));
  }
  const result = await run(options).finally(clear);
  print(options, result, backtestText(result, options));
}
