// The read-only commands `status` and `explain`.

import { readEnvironment } from '../config/environment.js';
import { parseOfflineSettings } from '../config/settings.js';
import { type Explanation, explain } from '../inspect/explain/explain.js';
import type { Attention } from '../inspect/status/attention.js';
import { countAll, readStatus, type Status } from '../inspect/status/status.js';
import { DECISION_NAMES, describeEvidence } from '../inspect/wording.js';
import { describeBurst } from '../note/history-lines.js';
import { SECOND } from '../support/clock.js';
import { ago, duration, utc } from '../support/text.js';
import { parseIssueKey } from '../ticket/key.js';
import { indent, type OutputOptions, print, table } from './output.js';
import { withWorkersContext } from './session.js';

const KEYS_SHOWN = 10;

function itemText({ problem, issueKeys, advice, next }: Attention, all = false): string {
  const shown = all ? issueKeys : issueKeys.slice(0, KEYS_SHOWN);
  const more = issueKeys.length > shown.length ? ` and ${issueKeys.length - shown.length} more, which --all lists` : '';
  return [`  ${problem}`, shown.length > 0 && shown.join(' ') + more, advice, next && `next: ${next}`]
    .filter(Boolean)
    .join('\n    ');
}

function statusText(status: Status, counts: Awaited<ReturnType<typeof countAll>>, all?: boolean): string {
  const { asOf, mode, workers, projects, attention } = status;
  const now = asOf.getTime();
  const list = (numbers: Record<string, number>, names: Record<string, string> = {}): string =>
    Object.entries(numbers)
      .map(([name, count]) => `${names[name]?.toLowerCase() ?? name}: ${count.toLocaleString('en')}`)
      .join(', ') || 'none';
  const overview = table(
    [
      ['Mode', `${mode.mode}, since ${utc(mode.since)}`],
      [
        'Workers',
        workers.map(({ host, pid, seenAt }) => `${host} pid ${pid} (seen ${ago(seenAt, now)})`).join(', ') || 'none',
      ],
      ['Tickets', list(counts.decisions, DECISION_NAMES)],
      ['Analyses', list(counts.jobs)],
      ['As of', utc(asOf)],
    ],
    '',
  );
  const polls = projects.map(({ key, polledAt, cursorLagSeconds: lag, historyLoaded }) => [
    key,
    ago(polledAt, now),
    lag === null ? '' : `${duration(lag * SECOND)} ago`,
    historyLoaded ? 'loaded' : 'not loaded',
  ]);
  const todo = attention.map((item) => itemText(item, all));
  return [
    overview,
    table([['PROJECT', 'LAST GOOD POLL', 'READ UP TO', 'HISTORY'], ...polls], ''),
    ...status.bursts.map((burst) => `Open burst: ${describeBurst(burst)} First: ${burst.firstKey}`),
    todo.length > 0 ? `Needs a person:\n${todo.join('\n')}` : 'Nothing needs a person.',
  ].join('\n\n');
}

export function statusCommand(options: OutputOptions & { all?: boolean }): Promise<void> {
  return withWorkersContext(async (context) => {
    const policyPath = parseOfflineSettings(readEnvironment()).AUTO_ONCALL_POLICY;
    const [status, counts] = await Promise.all([readStatus(context, policyPath), countAll(context.db)]);
    const { mode, since, reason } = status.mode;
    print(
      options,
      { ...status, mode, modeSince: since, pauseReason: reason, counts },
      statusText(status, counts, options.all),
    );
  });
}

function searchText({ search }: Explanation): string | undefined {
  if (!search) return undefined;
  const lists = { 'Search words': search.words, Pool: search.pool, Picks: search.picks };
  return table(Object.entries(lists).flatMap(([name, items]) => (items ? [[name, items.join(', ') || 'none']] : [])));
}

function explanationText(explanation: Explanation): string {
  const { issueKey, summary, answer, advice, next, events, evidence, actions, comment, noteState, note } = explanation;
  const trail = events.map(({ at, title, code, detail = '' }) => [
    at ? utc(at) : '',
    `${title}${code ? ` (${code})` : ''}. ${detail}`,
  ]);
  return [
    [`${issueKey}: ${answer}`, advice, next && `next: ${next}`].filter(Boolean).join('\n  '),
    summary && `  "${summary}"`,
    table([...trail, ...[...actions, ...explanation.lessons].map((text) => ['', text])]),
    table(evidence.flatMap((one) => describeEvidence(one).map((text, index) => [index === 0 ? one.source : '', text]))),
    searchText(explanation),
    comment && noteState !== 'deleted' && `  ${comment.url ?? `Comment ${comment.id}`}`,
    note && indent(note, '  │ '),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function explainCommand(typed: string, options: OutputOptions): Promise<void> {
  const key = parseIssueKey(typed);
  return withWorkersContext(async (context) => {
    const explanation = await explain(context, key);
    print(options, { ...explanation, document: undefined, ticket: undefined }, explanationText(explanation));
  });
}
