// Runs a backtest and summarises the results. It touches no database, and writes nothing.

import { type Hindsight, hindsightOf, type Judged } from '../feedback/hindsight.js';
import { TRIALS } from '../history/calibration/trial.js';
import { byAge } from '../history/past.js';
import { thresholdOf } from '../history/threshold.js';
import { composeNote, hasNothingToSay } from '../note/compose.js';
import { toText } from '../note/document.js';
import { LABELS, MARKS, type Mark, markIn } from '../note/feedback.js';
import type { Findings } from '../note/findings.js';
import { l1Gate } from '../policy/gates.js';
import { GENERAL, type Policy, teamFieldsOf } from '../policy/schema.js';
import { DECISIONS } from '../poll/ledger.js';
import { UsageError } from '../support/errors.js';
import { interleave } from '../support/lists.js';
import { fold, oneLine } from '../support/text.js';
import { type Ticket, valuesOf } from '../ticket/ticket.js';
import { type ReplayDeps, type Replayed, replay } from './replay.js';
import type { TicketSet } from './ticket-set.js';
import { unusedRules } from './unused-rules.js';

interface Named {
  issueKey: string;
  summary: string;
}

export interface Backtest {
  days: number;
  tickets: number;
  /** How the notes compare with what staff went on to do. No source is asked, so it counts no articles. */
  hindsight: Hindsight;
  /** The same under the other policy. */
  hindsightAfter?: Hindsight;
  /** Decisions are made as if each ticket had just come in and were still open. */
  decisions: Record<string, number>;
  scenarios: Record<string, number>;
  flags: Record<string, number>;
  /** This and the `with…` fields count enqueued tickets. The L1 gate uses each ticket's current `l1.field`. */
  stoppedByL1: number;
  withSimilar: number;
  withFix: number;
  withRelated: number;
  withTeam: number;
  withQuestion: number;
  withNothingToSay: number;
  threshold: number;
  /** The fields that may hold a ticket's team. */
  teamFields: string[];
  /**
   * The accuracy of suggestions, over the enqueued tickets that now have a team. If none has, it is over the newest
   * resolved tickets before them, and `isOfEarlier` is set.
   */
  team?: { field: string; tickets: number; suggested: number; right: number; isOfEarlier?: true };
  unusedRules: string[];
  listed?: (Named & { reason: string })[];
  changes?: (Named & { from: string; to: string })[];
  /** What the tickets whose notes were marked wrong would get now. Only the newest come with their note. */
  markedWrong: (Named & { outcome: string; note?: string })[];
  samples: (Named & { note: string })[];
}

export interface BacktestOptions {
  /** A scenario, flag or decision whose tickets to list. */
  list?: string;
  /** A policy to compare with. */
  other?: Policy;
  /** How many notes to show. */
  notes?: number;
  /** Gets the share of the tickets that has been replayed. */
  onProgress?(share: number): void;
}

const DEFAULT_NOTES = 3;
const NOTHING_TO_SAY = 'nothing_to_say';

function named({ ticket, masked }: Replayed): Named {
  return { issueKey: ticket.key, summary: ticket.restricted ? '(restricted)' : oneLine(masked.summary) };
}

/** Counts each name, commonest first. */
export function tally(names: string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Object.fromEntries([...counts].sort((a, b) => b[1] - a[1]));
}

const flagsOf = (findings?: Findings): string[] => findings?.flags.map(({ name }) => name) ?? [];

function assertListable(name: string, { scenarios, flags }: Policy): void {
  const known = [
    ...new Set([
      ...[...scenarios, ...flags].map((one) => one.name),
      GENERAL,
      ...DECISIONS,
      NOTHING_TO_SAY,
      ...Object.values(LABELS),
    ]),
  ];
  if (known.map(fold).includes(fold(name))) return;
  throw new UsageError(`--list "${name}" is no scenario, flag or decision. There are: ${known.join(', ')}.`);
}

function teamAccuracy(replays: Replayed[]): Backtest['team'] {
  const known = replays.filter(({ team, findings }) => team && findings);
  const suggested = known.filter(({ findings }) => findings?.suggestedTeam);
  const right = suggested.filter(({ team, findings }) => team?.name === findings?.suggestedTeam);
  const field = [...new Set(known.map(({ team }) => team?.field))].join(' and ');
  return field ? { field, tickets: known.length, suggested: suggested.length, right: right.length } : undefined;
}

async function teamAccuracyBefore(deps: ReplayDeps, source: TicketSet): Promise<Backtest['team']> {
  const teamFields = teamFieldsOf(deps.policy);
  const projects = new Set(source.tickets.filter(source.isJudged).map(({ projectKey }) => projectKey));
  const routed = source.tickets.filter(
    (ticket) =>
      ticket.done && projects.has(ticket.projectKey) && teamFields.some((field) => valuesOf(ticket, field).length > 0),
  );
  const newest = new Set(routed.sort(byAge).slice(-TRIALS));
  if (newest.size === 0) return undefined;
  const replays: Replayed[] = [];
  for await (const one of replay(deps, { ...source, isJudged: (ticket) => newest.has(ticket) })) replays.push(one);
  const accuracy = teamAccuracy(replays);
  return accuracy && { ...accuracy, isOfEarlier: true };
}

const isEmpty = ({ masked, findings }: Replayed): boolean =>
  findings !== undefined && hasNothingToSay(masked, findings);

/** Past on-call shifts are not known, so an L1 gate with a schedule stops nothing here. */
const stopAtL1 = (policy: Policy, ticket: Ticket): string | undefined =>
  policy.l1?.schedule ? undefined : l1Gate(policy, ticket)?.code;

/** What becomes of a ticket, in a few words. */
function outcomeOf(policy: Policy, replayed: Replayed): string {
  const { ticket, decision, findings } = replayed;
  if (!findings) return decision;
  const skip =
    stopAtL1(policy, ticket) ?? (policy.whenEmpty === 'skip' && isEmpty(replayed) ? NOTHING_TO_SAY : undefined);
  const flags = flagsOf(findings).map((name) => `flag ${name}`);
  return skip ?? [findings.scenario, ...flags, ...findings.missing.map(({ name }) => `asks ${name}`)].join(', ');
}

async function changesUnder(
  other: Policy,
  deps: ReplayDeps,
  source: TicketSet,
  replays: Replayed[],
): Promise<Pick<Backtest, 'changes' | 'hindsightAfter'>> {
  const before = new Map(replays.map((replayed) => [replayed.ticket.id, replayed]));
  const bodyOf = ({ findings }: Replayed): string =>
    findings ? toText(composeNote({ ...findings, matched: [] })) : '';
  const changes: Backtest['changes'] = [];
  const judged: Judged[] = [];
  for await (const replayed of replay({ ...deps, policy: other }, source)) {
    if (replayed.hindsight) judged.push(replayed.hindsight);
    const old = before.get(replayed.ticket.id);
    if (!old) continue;
    const [from, to] = [outcomeOf(deps.policy, old), outcomeOf(other, replayed)];
    if (from !== to) changes.push({ ...named(replayed), from, to });
    else if (bodyOf(old) !== bodyOf(replayed)) changes.push({ ...named(replayed), from, to: 'another note' });
  }
  return { changes, hindsightAfter: hindsightOf(judged) };
}

/**
 * Picks round-robin from the scenarios, commonest first. Within one, it prefers notes that use the history, then newer
 * ones.
 */
function pickSamples(replays: Replayed[], count: number): Replayed[] {
  const worth = ({ findings }: Replayed): number =>
    Number(Boolean(findings?.suggestedTeam)) +
    Number(Boolean(findings?.similar.length)) +
    Number(Boolean(findings?.similar.some(({ lastAgentComment }) => lastAgentComment)));
  const noted = replays.filter(({ findings, ticket }) => findings && !ticket.restricted).reverse();
  const queues = Object.keys(tally(noted.map(({ scenario = '' }) => scenario))).map((name) =>
    noted.filter(({ scenario }) => scenario === name).sort((a, b) => worth(b) - worth(a)),
  );
  const best = queues.map((queue) => queue.slice(0, count));
  return interleave(best, ({ ticket }) => ticket.id).slice(0, count);
}

/** Returns the outcome that each ticket would get now, newest first. Only the first `notes` include their note. */
async function whatTheyGetNow(policy: Policy, replays: Replayed[], notes: number): Promise<Backtest['markedWrong']> {
  const results: Backtest['markedWrong'] = [];
  for (const replayed of replays.toSorted((a, b) => b.ticket.created - a.ticket.created)) {
    const isShown = results.length < notes && replayed.findings && !replayed.ticket.restricted;
    const note = isShown ? await replayed.note() : undefined;
    results.push({ ...named(replayed), outcome: outcomeOf(policy, replayed), note });
  }
  return results;
}

export async function backtest(deps: ReplayDeps, source: TicketSet, options: BacktestOptions = {}): Promise<Backtest> {
  const { policy } = deps;
  const { list, other, notes = DEFAULT_NOTES, onProgress } = options;
  if (list !== undefined) assertListable(list, policy);
  const replays: Replayed[] = [];
  for await (const replayed of replay(deps, source, onProgress)) replays.push(replayed);

  const count = (test: (findings: Findings, ticket: Ticket) => unknown): number =>
    replays.filter(({ findings, ticket }) => findings && test(findings, ticket)).length;
  const markOf = ({ ticket }: Replayed): Mark | undefined =>
    deps.feedback?.get(ticket.id)?.mark ?? markIn(ticket.labels);
  const isWrong = (replayed: Replayed): boolean => markOf(replayed) === 'wrong';
  const namesFor = (replayed: Replayed): string[] =>
    [
      replayed.decision,
      replayed.scenario ?? '',
      ...flagsOf(replayed.findings),
      isEmpty(replayed) ? NOTHING_TO_SAY : '',
      ...MARKS.filter((mark) => mark === markOf(replayed)).map((mark) => LABELS[mark]),
    ].map(fold);
  const listed = list === undefined ? undefined : replays.filter((replayed) => namesFor(replayed).includes(fold(list)));
  const written = (listed ?? replays).filter((replayed) => policy.whenEmpty === 'write' || !isEmpty(replayed));
  const samples: Backtest['samples'] = [];
  for (const replayed of pickSamples(written, notes)) samples.push({ ...named(replayed), note: await replayed.note() });
  return {
    days: source.days,
    tickets: replays.length + source.unreadable,
    hindsight: hindsightOf(replays.flatMap(({ hindsight }) => hindsight ?? [])),
    decisions: {
      ...{ enqueued: 0, qa: 0, not_covered: 0 },
      ...tally([...replays.map(({ decision }) => decision), ...Array(source.unreadable).fill('error')]),
    },
    scenarios: tally(replays.flatMap(({ scenario }) => scenario ?? [])),
    flags: tally(replays.flatMap(({ findings }) => flagsOf(findings))),
    stoppedByL1: count((_, ticket) => stopAtL1(policy, ticket)),
    withSimilar: count(({ similar }) => similar.length),
    withFix: count(({ similar }) => similar.some(({ lastAgentComment }) => lastAgentComment)),
    withRelated: count(({ related }) => related?.length),
    withTeam: count(({ suggestedTeam }) => suggestedTeam),
    withQuestion: count(({ missing }) => missing.length),
    withNothingToSay: replays.filter(isEmpty).length,
    threshold: thresholdOf(policy),
    teamFields: teamFieldsOf(policy),
    team: teamAccuracy(replays) ?? (await teamAccuracyBefore(deps, source)),
    unusedRules: unusedRules(policy, replays),
    listed: listed?.map((replayed) => ({ ...named(replayed), reason: replayed.reason })),
    ...(other && (await changesUnder(other, deps, source, listed ?? replays))),
    markedWrong: await whatTheyGetNow(policy, replays.filter(isWrong), listed ? 0 : notes),
    samples,
  };
}
