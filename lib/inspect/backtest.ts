// The policy, tried on recent real tickets. It reads Jira, and touches no database.

import { noteSiteOf } from '../analysis/gather.js';
import type { BaseContext } from '../app/context.js';
import { MemoryHistory } from '../history/memory.js';
import { type Hit, present, recheck } from '../history/present.js';
import { DEFAULT_THRESHOLD } from '../history/similar.js';
import { withExtras } from '../jira/extras.js';
import { cleanFilter, dateLiteral, projectQuery } from '../jira/jql.js';
import { composeNote } from '../note/compose.js';
import { toText } from '../note/document.js';
import { examine } from '../note/examine.js';
import { classify, l1Gate } from '../policy/gates.js';
import { firstMatch, subjectOf } from '../policy/match.js';
import type { Policy, Rule } from '../policy/schema.js';
import { applyGates } from '../poll/decide.js';
import { scopeProblem } from '../poll/scope.js';
import { DAY } from '../support/clock.js';
import { UsageError } from '../support/errors.js';
import { oneLine } from '../support/text.js';
import { readTicket } from '../ticket/read.js';
import { isReadable, type Ticket, type UnreadableTicket } from '../ticket/ticket.js';

export interface Backtest {
  days: number;
  tickets: number;
  /** As if each ticket were still open, as it was when it came in. */
  decisions: Record<string, number>;
  scenarios: Record<string, number>;
  /** Of the enqueued tickets, going by who has them now. */
  stoppedByL1: number;
  unusedRules: string[];
  /** Of the enqueued tickets, among the tickets of the same days only. */
  withSimilar: number;
  threshold: number;
  samples: { issueKey: string; summary: string; note: string }[];
}

const SAMPLES = 3;

function namedRules({ ignore, qa, scenarios }: Policy): Map<Rule, string> {
  const lists = [{ name: 'ignore', match: ignore }, { name: 'qa', match: qa?.match }, ...scenarios];
  const values = ({ not: _not, ...condition }: Rule): string =>
    Object.entries(condition)
      .map(
        ([key, list]) => `${key} ${list.map((value) => ('text' in value ? value.text : value.pattern())).join(', ')}`,
      )
      .join('; ');
  return new Map(
    lists.flatMap(({ name, match = [] }) =>
      match.map((rule, index) => [rule, `${name}, rule ${index + 1}: ${values(rule)}`] as const),
    ),
  );
}

async function* recentTickets(base: BaseContext, days: number): AsyncGenerator<Ticket | UnreadableTicket> {
  const { jira, settings, clock } = base;
  const since = clock() - days * DAY;
  const literal = dateLiteral(since, settings.AUTO_ONCALL_JIRA_JQL_TIMEZONE, (await jira.myself()).timeZone);
  const seen = new Set<string>();
  for (const project of settings.AUTO_ONCALL_PROJECTS) {
    const problem = await scopeProblem(base, project);
    if (problem) throw new UsageError(problem);
    for await (const page of jira.search(
      projectQuery(project, cleanFilter(settings.AUTO_ONCALL_JQL), `created >= ${literal}`),
    )) {
      for (const ticket of page) {
        if (!seen.has(ticket.id) && (ticket.created ?? since) >= since) yield ticket;
        seen.add(ticket.id);
      }
    }
  }
}

async function sampleNote(base: BaseContext, ticket: Ticket, hits: Hit[]): Promise<Backtest['samples'][number]> {
  const masked = readTicket(await withExtras(base, ticket));
  const rechecked = await recheck(base.jira, ticket, hits);
  const findings = { ...examine(base.policy, masked), ...(await present(base.jira, ticket, rechecked)) };
  const note = toText(composeNote(findings, undefined, await noteSiteOf(base.jira)));
  return { issueKey: ticket.key, summary: oneLine(masked.summary), note };
}

export async function backtest(
  base: BaseContext,
  days: number,
  onProgress: (tickets: number) => void,
): Promise<Backtest> {
  const { policy, settings } = base;
  const threshold = policy.similar?.threshold ?? DEFAULT_THRESHOLD;
  const totals = { tickets: 0, stoppedByL1: 0, withSimilar: 0 };
  const decisions = new Map<string, number>([
    ['enqueued', 0],
    ['qa', 0],
    ['not_covered', 0],
  ]);
  const scenarios = new Map<string, number>();
  const count = (counts: Map<string, number>, name: string): unknown => counts.set(name, (counts.get(name) ?? 0) + 1);
  const unused = namedRules(policy);
  const outrun = new Set<Rule>();
  const histories = new Map(settings.AUTO_ONCALL_PROJECTS.map((project) => [project, new MemoryHistory()]));
  /** By scenario: the newest ticket, or the newest with a similar one. */
  const examples = new Map<string, { ticket: Ticket; hits: Hit[] }>();

  for await (const ticket of recentTickets(base, days)) {
    onProgress(++totals.tickets);
    if (!isReadable(ticket)) {
      count(decisions, 'error');
      continue;
    }
    const { decision, scenario } = applyGates(policy, { ...ticket, done: false }, false);
    const isKept = settings.AUTO_ONCALL_HISTORY_DAYS > 0 && decision !== 'ignored';
    const hits = (isKept && histories.get(ticket.projectKey)?.lookUpAndAdd(ticket, threshold)) || [];
    count(decisions, decision);
    const subject = subjectOf(readTicket(ticket));
    const gates = [policy.ignore, policy.qa?.match].map((rules = []) => firstMatch(rules, subject));
    for (const match of [...gates, scenario && classify(policy, subject).match]) {
      if (match) unused.delete(match.rule);
    }
    for (const rule of unused.keys()) if (!outrun.has(rule) && firstMatch([rule], subject)) outrun.add(rule);
    if (scenario) count(scenarios, scenario);
    if (decision !== 'enqueued' || !scenario) continue;
    if (l1Gate(policy, ticket)) totals.stoppedByL1++;
    if (hits.length > 0) totals.withSimilar++;
    if (hits.length > 0 || !examples.get(scenario)?.hits.length) examples.set(scenario, { ticket, hits });
  }

  const commonest = [...scenarios].sort((a, b) => b[1] - a[1]);
  const chosen = commonest.flatMap(([scenario]) => examples.get(scenario) ?? []).slice(0, SAMPLES);
  return {
    days,
    ...totals,
    decisions: Object.fromEntries(decisions),
    scenarios: Object.fromEntries(commonest),
    unusedRules: [...unused].map(([rule, name]) => (outrun.has(rule) ? `(an earlier rule always wins) ${name}` : name)),
    threshold,
    samples: await Promise.all(chosen.map(({ ticket, hits }) => sampleNote(base, ticket, hits))),
  };
}
