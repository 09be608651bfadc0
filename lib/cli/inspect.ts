// The commands that say what is happening. They only read.

import { readEnvironment } from '../config/environment.js';
import { parseOfflineSettings } from '../config/settings.js';
import { describeRun, type Explanation, explain } from '../inspect/explain.js';
import { countAll, readStatus, type Status, unlisted } from '../inspect/status.js';
import { describeBurst } from '../note/history-lines.js';
import { SECOND } from '../support/clock.js';
import { ago, duration, plural, utc } from '../support/text.js';
import { parseIssueKey } from '../ticket/key.js';
import { indent, type OutputOptions, print, table } from './output.js';
import { withWorkersContext } from './session.js';

function statusText(status: Status, counts: Awaited<ReturnType<typeof countAll>>, now: number): string {
  const { mode, workers, projects, attention } = status;
  const list = (numbers: Record<string, number>): string =>
    Object.entries(numbers)
      .map(([name, count]) => `${count.toLocaleString('en')} ${name}`)
      .join(', ') || 'none';
  const overview = table(
    [
      ['Mode', `${mode.mode}, since ${utc(mode.since)}`],
      [
        'Workers',
        workers.map(({ host, pid, seenAt }) => `${host} pid ${pid} (seen ${ago(seenAt, now)})`).join(', ') || 'none',
      ],
      ['Decisions', list(counts.decisions)],
      ['Jobs', list(counts.jobs)],
    ],
    '',
  );
  const polls = projects.map(({ key, polledAt, cursorLagSeconds: lag, historyLoaded }) => [
    key,
    ago(polledAt, now),
    lag === null ? '' : duration(lag * SECOND),
    historyLoaded ? 'loaded' : 'not loaded',
  ]);
  const todo = attention.map(
    ({ kind, issueKey, problem, next }) => `  ${issueKey ? `${issueKey} [${kind}] ` : ''}${problem}\n    next: ${next}`,
  );
  const more = unlisted(status);
  if (more > 0) todo.push(`  And ${plural(more, 'more ticket')}: see the view auto_oncall_ticket_status.`);
  return [
    overview,
    table([['PROJECT', 'LAST GOOD POLL', 'CURSOR LAG', 'HISTORY'], ...polls], ''),
    ...status.bursts.map((burst) => `Open burst: ${describeBurst(burst)} First: ${burst.firstKey}`),
    todo.length > 0 ? `Needs a person:\n${todo.join('\n')}` : 'Nothing needs a person.',
  ].join('\n\n');
}

export function statusCommand(options: OutputOptions): Promise<void> {
  return withWorkersContext(async (context) => {
    const policyPath = parseOfflineSettings(readEnvironment()).AUTO_ONCALL_POLICY;
    const [status, counts] = await Promise.all([readStatus(context, policyPath), countAll(context.db)]);
    const { mode, since, reason } = status.mode;
    print(
      options,
      { ...status, mode, modeSince: since, pauseReason: reason, counts },
      statusText(status, counts, context.clock()),
    );
  });
}

function explanationText({
  issueKey,
  answer,
  next,
  decision,
  reason,
  decidedAt,
  job,
  claim,
  runs,
  actions,
  comment,
  note,
}: Explanation): string {
  const trail = [
    decidedAt && ['Decision', `${decision} at ${utc(decidedAt)}: ${reason}`],
    job && [
      'Job',
      `${job.status}${job.errorCode ? ` (${job.errorCode})` : ''}, trigger version ${job.triggerVersion}, since ${utc(job.updatedAt)}`,
    ],
    ...runs.map((run) => ['Run', `${run.status} at ${utc(run.createdAt)}. ${describeRun(run)}`]),
    ...actions.map((text) => ['Action', text]),
    claim && claim !== 'mapped' && ['Claim', claim],
    comment && ['Comment', comment.url ?? comment.id],
    next && ['Next', next],
  ].filter((row) => Array.isArray(row));
  return [`${issueKey}: ${answer}`, table(trail), note && indent(note, '  │ ')].filter(Boolean).join('\n\n');
}

export function explainCommand(typed: string, options: OutputOptions): Promise<void> {
  const key = parseIssueKey(typed);
  return withWorkersContext(async (context) => {
    const explanation = await explain(context, key);
    print(options, { ...explanation, document: undefined }, explanationText(explanation));
  });
}
