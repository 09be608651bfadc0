// What a note is made from. Analysers return this; only the renderer turns it into a comment.

import type { PastedSecret } from '../ticket/read.js';
import type { TicketContent } from '../ticket/ticket.js';

export interface SimilarTicket {
  key: string;
  url: string;
  /** Empty where the policy forbids quoting. */
  summary: string;
  score: number;
  status: string;
  resolved: boolean;
  resolution?: string;
  /** ISO 8601. */
  resolvedAt?: string;
  /** From the staff's comment that holds the cause or the fix. */
  lastAgentComment?: string;
}

/** Alike tickets; alerts from one sender; or several reporters' tickets that tell of an outage, a failure or anything. */
export type BurstKind = 'alike' | 'storm' | 'outage' | 'failure' | 'surge';

export interface Burst {
  kind: BurstKind;
  /** This ticket included. */
  tickets: number;
  reporters: number;
  /** ISO 8601. */
  since: string;
  /** For such tickets at this time of day. Absent if the project has no past yet. */
  usualPerHour?: number;
  /** Absent if it has since been restricted, deleted or forgotten. */
  first?: { key: string; url: string; createdAt: string; resolved: boolean };
}

/** What one source gave. It is masked. */
export interface Evidence {
  source: string;
  lines: string[];
  /** A knowledge base gives these in place of lines. */
  articles?: { title: string; url: string }[];
  /** Why it gave nothing, if it failed or is being rested. */
  problem?: string;
  /** Why it was not asked about this ticket. */
  skipped?: string;
}

/** What the built-in analyser has to say about a ticket. It holds no secret. */
export interface Findings {
  /** The policy's flags that match. */
  flags: { name: string; say?: string }[];
  scenario: string;
  /** What in the ticket chose the scenario. */
  matched: string[];
  /** The rule that they met, in the policy's own words. */
  rule?: string;
  /** What the ticket does not say, each with a question for its reporter. */
  missing: { name: string; ask: string }[];
  steps: string[];
  runbook?: string;
  escalate?: string;
  /** The names of those who are on call in the scenario's schedule. Absent if it has none, or that cannot be read. */
  onCall?: string[];
  /** Error codes, endpoints, request ids, versions and short portal answers. One from a file ends in that file's name. */
  facts: string[];
  stackHead?: string;
  /** The attachment that the trace is from, if it is. */
  stackHeadFile?: string;
  /** The customers' files. */
  attachments: { name: string; isRead: boolean }[];
  secrets: PastedSecret[];
  /** The resolved ones, and then the open ones. */
  similar: SimilarTicket[];
  burst?: Burst;
  /** One for each source. Empty in a preview or a backtest. */
  evidence: Evidence[];
  /** The team that usually takes such tickets. */
  suggestedTeam?: string;
  /** So many of the most similar resolved tickets went to it. */
  teamVotes?: { votes: number; of: number };
}

export interface Usage {
  model?: string;
  tokens?: { input: number; output: number };
}

/** What an analyser adds to a note. Every part is optional. */
export interface Advice extends Usage {
  summary?: string;
  /** `tickets` may name this ticket and those in the findings; a cause that cites any other is dropped. */
  causes?: { cause: string; evidence?: string; files?: string[]; tickets?: string[] }[];
  nextSteps?: string[];
  /** For a person to send. It is never sent by itself. */
  draftReply?: string;
}

export interface AnalyzerInput {
  /** With its secrets masked. */
  ticket: TicketContent & { key: string };
  findings: Findings;
  /** Fires at the time limit, and when the worker is stopping. */
  signal: AbortSignal;
}

/** If it throws or runs out of time, the built-in note is written and says so. */
export type Analyzer = (input: AnalyzerInput) => Advice | Promise<Advice>;

/** What came of asking: advice, or why there is none. */
export interface Consultation extends Advice {
  problem?: string;
  /** Why it could not be asked again, if this is its advice on an earlier version of the ticket. */
  outdated?: string;
}

/** The other tickets whose keys or text the findings hold. */
export function quotedKeys({ similar, burst }: Findings, ownKey: string): string[] {
  return [...new Set([...similar, burst?.first].flatMap((ticket) => ticket?.key ?? []))].filter(
    (key) => key !== ownKey,
  );
}

/** Only the policy's words and the counts: nothing that was copied from a ticket or a source. */
export function withoutText(findings: Findings): Findings {
  const { flags, scenario, rule, missing, steps, runbook, escalate, onCall, burst, suggestedTeam, teamVotes } =
    findings;
  return {
    ...{ flags, scenario, rule, missing, steps, runbook, escalate, onCall, suggestedTeam, teamVotes },
    ...{ matched: [], facts: [], attachments: [], secrets: [], similar: [], evidence: [] },
    burst: burst && { ...burst, first: undefined },
  };
}
