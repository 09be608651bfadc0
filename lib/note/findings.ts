// The data that a note is made from, without a model.

import type { PastedSecret } from '../ticket/read.js';

export interface SimilarTicket {
  key: string;
  url: string;
  /** Set if the ticket is in one of the policy's `similar.projects`. */
  project?: string;
  /** Empty where the policy forbids quoting. */
  summary: string;
  score: number;
  status: string;
  resolved: boolean;
  resolution?: string;
  /** ISO 8601. */
  resolvedAt?: string;
  /** An excerpt of the staff comment that gives the cause or the fix. */
  lastAgentComment?: string;
}

/** Similar tickets; alerts from one sender; or several reporters' tickets about an outage, a failure or any subject. */
export type BurstKind = 'alike' | 'storm' | 'outage' | 'failure' | 'surge';

export interface Burst {
  kind: BurstKind;
  /** The number of tickets, including this one. */
  tickets: number;
  reporters: number;
  /** ISO 8601. */
  since: string;
  /** The usual rate of such tickets at this time of day. Absent if the project has no history yet. */
  usualPerHour?: number;
  /** The burst's first ticket. Absent if it has since been restricted, deleted or forgotten. */
  first?: { key: string; url: string; createdAt: string; resolved: boolean };
}

/** A problem that keeps coming back. */
export interface Recurring {
  /** How often it has occurred within `days`, this time included. */
  times: number;
  days: number;
  /** The newest resolved ticket, which is among `similar` too. If it was this reporter's, any fix of it did not hold. */
  last?: { key: string; url: string; daysAgo: number; isSameReporter: boolean; hasFix: boolean };
}

/** One source's result, already masked. */
export interface Evidence {
  source: string;
  lines: string[];
  /** A knowledge base returns articles instead of lines. */
  articles?: { title: string; url: string }[];
  /** Why the source returned nothing, if it failed or is being skipped after repeated failures. */
  problem?: string;
  /** Why the source was not asked about this ticket. */
  skipped?: string;
}

/** What a person's feedback on one ticket's note says of a line. */
export interface Lesson {
  /** The note was marked `wrong` while this link was sure, the line was `struck`, or the link was `named` as missing. */
  kind: 'wrong' | 'struck' | 'named';
  /** A ticket's key, an article's address, or the kind of a line that links nothing. */
  target: string;
  /** The key of the ticket that the feedback was given on. Absent if that is the note's own. */
  from?: string;
}

/** What the built-in analyser has to say about a ticket. It holds no secret. */
export interface Findings {
  /** The policy's flags that match. */
  flags: { name: string; say?: string }[];
  scenario: string;
  /** The parts of the ticket that matched the scenario. */
  matched: string[];
  /** The rule that matched, in the policy's own words. */
  rule?: string;
  /** What the ticket does not say, each with a question for its reporter. */
  missing: { name: string; ask: string }[];
  steps: string[];
  runbook?: string;
  escalate?: string;
  /** Who is on call in the scenario's schedule. Absent if there is no schedule, or it cannot be read. */
  onCall?: string[];
  /**
   * Error codes, endpoints, request ids, versions and short portal answers. A fact from a file ends in the file's name.
   */
  facts: string[];
  /** The error's own line in each screenshot that has one. */
  pictures?: { name: string; error: string }[];
  stackHead?: string;
  /** The attachment that the stack trace came from, if any. */
  stackHeadFile?: string;
  /** The customers' files. */
  attachments: { name: string; isRead: boolean }[];
  secrets: PastedSecret[];
  /** The sure tickets: resolved ones first, then open ones. */
  similar: SimilarTicket[];
  /** The tickets that may help, and are not quoted. Findings that 0.2.0 stored lack this list and the next. */
  related?: SimilarTicket[];
  /** The reporter's open tickets that this one may be about. */
  fromReporter?: SimilarTicket[];
  /** The alert that this ticket is the all-clear of. */
  clears?: SimilarTicket;
  recurring?: Recurring;
  burst?: Burst;
  /** One for each source. Empty in a preview or a backtest. */
  evidence: Evidence[];
  /** The team that usually takes such tickets. */
  suggestedTeam?: string;
  /** `votes` of the `of` most similar resolved tickets went to the suggested team. */
  teamVotes?: { votes: number; of: number };
  /** Whether the ticket has no team, and the desk's record is good enough to set this one. */
  isTeamSure?: boolean;
  /** The lessons that changed the note. */
  lessons?: Lesson[];
}

/** Every ticket that the note links with a title. */
export function linkedTickets({ similar, related = [], fromReporter = [], clears }: Findings): SimilarTicket[] {
  return [...similar, ...related, ...fromReporter, ...(clears ? [clears] : [])];
}

/** The other tickets whose keys or text the findings hold. */
export function quotedKeys(findings: Findings, ownKey: string): string[] {
  const keys = [...linkedTickets(findings), findings.burst?.first].flatMap((ticket) => ticket?.key ?? []);
  return [...new Set(keys)].filter((key) => key !== ownKey);
}

/** Keeps only the policy's words and the counts, and drops all text copied from a ticket or a source. */
export function withoutText(findings: Findings): Findings {
  const { flags, scenario, rule, missing, steps, runbook, escalate, onCall, burst, suggestedTeam, teamVotes } =
    findings;
  return {
    ...{ flags, scenario, rule, missing, steps, runbook, escalate, onCall, suggestedTeam, teamVotes },
    ...{
      matched: [],
      facts: [],
      attachments: [],
      secrets: [],
      similar: [],
      related: [],
      fromReporter: [],
      evidence: [],
    },
    recurring: findings.recurring && { ...findings.recurring, last: undefined },
    burst: burst && { ...burst, first: undefined },
  };
}
