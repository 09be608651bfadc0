// Real tickets as a backtest takes them.
import { loadPolicy } from '../../lib/app/policy.js';
import { replay } from '../../lib/backtest/replay.js';
import { parsePolicy } from '../../lib/policy/parse.js';
import { createLogger } from '../../lib/support/log.js';
import { richText, shortText } from '../../lib/ticket/rich-text.js';

export const share = (list, test = Boolean) => list.filter(test).length / list.length;

export const ticket = (id, created, { summary, description, reporter, team, ...details }) => ({
  id: String(id),
  key: `SUP-${id}`,
  projectKey: 'SUP',
  summary: shortText(summary ?? ''),
  description: richText(description),
  created,
  updated: created,
  status: 'Resolved',
  done: Boolean(details.resolvedAt),
  people: { reporter: reporter ? [{ name: reporter }] : [] },
  values: new Map(team ? [['team', [team]]] : []),
  ...{ fields: [], replies: [], remarks: [], files: [], labels: [], components: [] },
  ...details,
});

/** The trials of those that would get a note. With no `policy`, the built-in one is used. */
export async function replayed(tickets, { days, isJudged = () => true, policy, onEach } = {}) {
  const deps = {
    policy: policy ? parsePolicy(policy, 'the benchmark') : loadPolicy(),
    settings: { AUTO_ONCALL_HISTORY_DAYS: days, AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: 5 },
    log: createLogger('warn'),
  };
  const trials = [];
  for await (const trial of replay(deps, { tickets, isJudged, site: { link: (key) => key } })) {
    if (trial.findings) await onEach?.(trial);
    trials.push(trial);
  }
  return trials.filter(({ findings }) => findings);
}
