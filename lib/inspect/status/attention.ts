// Lists what needs a person's attention: one item per cause, however many projects and tickets it holds up.
import { keepsFailing, type SourceFailure } from '../../analysis/sources/failures.js';
import { loadPolicy } from '../../app/policy.js';
import type { Settings } from '../../config/settings.js';
import { DAY, MINUTE } from '../../support/clock.js';
import { messageOf } from '../../support/errors.js';
import { oneLine, plural, utc } from '../../support/text.js';
import { JIRA_OUTAGES, type Problem, type ProblemKind } from './problems.js';
import type { State } from './state.js';
import { describeProblem, type Step, stepFor, stepWhilePaused } from './steps.js';

export interface Attention extends Step {
  kind: ProblemKind | 'paused' | 'no_worker' | 'poll' | 'policy' | 'token' | 'source';
  problem: string;
  /** The tickets held up, newest first, and the names of their problems. */
  issueKeys: string[];
  names: string[];
  count: number;
  /** Set only if the item is about exactly one ticket. */
  issueKey?: string;
}

type Situation = State & {
  wasShadow: boolean;
  sourceFailures: SourceFailure[];
};

/** A root cause. `explains` returns true for the ticket problems that result from it. */
type Cause = Step & Pick<Attention, 'kind' | 'problem'> & { explains?(problem: Problem): boolean };

/** Polls run every minute, so this allows for a few missed ones. */
const POLL_OVERDUE = 4 * MINUTE;
const WARN_OF_EXPIRY = 14 * DAY;

function pause({ mode, wasShadow }: Situation): Cause[] {
  if (mode.mode !== 'paused' && !mode.reason) return [];
  const problem = `${mode.mode === 'paused' ? 'Writing is paused' : 'The mode is shadow'}. ${mode.reason ?? ''}`.trim();
  return [
    { kind: 'paused', problem, ...stepWhilePaused(mode, wasShadow), explains: ({ name }) => name === 'waiting_paused' },
  ];
}

function polling({ workers, projects, pending }: Situation, now: number): Cause[] {
  const overdue = projects.filter(({ polledAt }) => now - (polledAt?.getTime() ?? 0) > POLL_OVERDUE);
  const causes: Cause[] = [];
  // `start --once` from cron leaves no worker behind, and needs none.
  if (workers.length === 0 && (overdue.length > 0 || pending.queued > 0)) {
    const explains = ({ kind }: Problem): boolean => kind === 'late';
    causes.push({ kind: 'no_worker', problem: 'No worker is running.', next: 'auto-oncall start', explains });
  }

  const byReason = new Map<string, string[]>();
  for (const project of projects) {
    const { key, polledAt, lastError } = project;
    const isLate = workers.length > 0 && overdue.includes(project);
    const why =
      lastError ??
      (isLate &&
        (polledAt ? 'No poll has finished in the last four minutes.' : 'The first poll has not finished yet.'));
    if (why) byReason.set(why, [...(byReason.get(why) ?? []), key]);
  }
  const isOutage = byReason.size === 1 && projects.every(({ lastError }) => lastError);
  for (const [why, keys] of byReason) {
    const isFailing = projects.some(({ lastError }) => lastError === why);
    causes.push({
      kind: 'poll',
      problem: `Polls of ${keys.join(', ')} are ${isFailing ? 'failing' : 'late'}, so new tickets are not seen. ${why}`,
      advice: 'No ticket is lost: the next poll that works catches up, and clears this.',
      explains: ({ name, detail }) =>
        detail === why ||
        ([...JIRA_OUTAGES, 'open_claim'].includes(name.replace('waiting_', '')) &&
          (isOutage || keys.some((key) => detail.includes(`the project ${key}.`)))),
    });
  }
  return causes;
}

/**
 * Policy errors that the workers report. If they report none, perhaps until their next heartbeat, checks the local
 * file.
 */
function brokenPolicies({ workers }: Situation, path: string | undefined): Cause[] {
  const problems = new Set(workers.flatMap(({ policyProblem }) => policyProblem ?? []));
  try {
    if (path && problems.size === 0) loadPolicy(path);
  } catch (error) {
    problems.add(messageOf(error));
  }
  return [...problems].map((problem) => ({
    kind: 'policy',
    problem: `Running workers keep their earlier policy, and a new one would not start. ${oneLine(problem)}`,
    advice: 'Correct the file. The workers reload it automatically.',
  }));
}

function failingSources({ sourceFailures }: Situation): Cause[] {
  return sourceFailures.filter(keepsFailing).map(({ name, failures, problem, failedAt }) => ({
    kind: 'source',
    problem: `The source "${name}" has failed ${failures} times in a row, last at ${utc(failedAt)}: ${problem}. Notes go without it.`,
    advice: 'It is skipped for two minutes after each failure. Its next answer for a ticket clears this.',
  }));
}

/** Warns from two weeks before the date in JIRA_API_TOKEN_EXPIRES. */
export function tokenExpiry(
  { JIRA_API_TOKEN_EXPIRES: expires = Infinity }: Pick<Settings, 'JIRA_API_TOKEN_EXPIRES'>,
  now: number,
): Cause[] {
  if (expires - now > WARN_OF_EXPIRY) return [];
  const day = new Date(expires).toISOString().slice(0, 10);
  // A token still works on its last day.
  const daysLeft = Math.floor(expires / DAY) - Math.floor(now / DAY);
  const soon = daysLeft === 0 ? 'today' : `in ${plural(daysLeft, 'day')}`;
  const when = daysLeft >= 0 ? `expires on ${day}, ${soon}` : `expired on ${day}`;
  const advice = 'Give the worker a new token, set JIRA_API_TOKEN_EXPIRES to its date, and restart.';
  return [{ kind: 'token', problem: `The Jira token ${when}.`, advice }];
}

function itemOf({ explains: _, ...cause }: Cause, problems: Problem[]): Attention {
  const issueKeys = problems.flatMap((problem) => problem.issueKeys);
  const issueKey = issueKeys.length === 1 ? issueKeys[0] : undefined;
  return { ...cause, issueKey, count: issueKeys.length, issueKeys, names: problems.map(({ name }) => name) };
}

export function attentionOf(
  state: Situation,
  problems: Problem[],
  settings: Pick<Settings, 'JIRA_API_TOKEN_EXPIRES' | 'AUTO_ONCALL_POLICY'>,
  now: number,
): Attention[] {
  const causes = [
    ...pause(state),
    ...polling(state, now),
    ...brokenPolicies(state, settings.AUTO_ONCALL_POLICY),
    ...tokenExpiry(settings, now),
    ...failingSources(state),
  ];
  const causeOf = (problem: Problem): Cause | undefined => causes.find(({ explains }) => explains?.(problem));
  return [
    ...causes.map((cause) => {
      const item = itemOf(
        cause,
        problems.filter((problem) => causeOf(problem) === cause),
      );
      return item.count > 0 ? { ...item, problem: `${item.problem} ${plural(item.count, 'ticket')} waiting.` } : item;
    }),
    ...problems
      .filter((problem) => !causeOf(problem))
      .map((problem) =>
        itemOf({ kind: problem.kind, problem: describeProblem(problem), ...stepFor(problem) }, [problem]),
      ),
  ];
}
