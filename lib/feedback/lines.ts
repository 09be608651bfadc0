// A note's lines, as people and hindsight judge them. Each link counts as a line of its own.
import { hasScenarioLines } from '../note/compose.js';
import type { Findings, SimilarTicket } from '../note/findings.js';

export const LINE_NAMES = {
  fix: 'Similar, resolved',
  open: 'Still open, or known elsewhere',
  related: 'Perhaps related',
  article: 'Article',
  team: 'Team',
  scenario: "The scenario's steps and questions",
  recurring: 'Recurring',
  burst: 'Burst',
  facts: 'Facts',
};
export type LineKind = keyof typeof LINE_NAMES;

export interface Line {
  kind: LineKind;
  /** A ticket's key, or an article's address. For a line that links nothing, its kind. */
  target: string;
  /** An article's title. */
  title?: string;
}

/** What is left of each line that links nothing, once it is struck. */
const EMPTIED: Record<string, Partial<Findings>> = {
  team: { suggestedTeam: undefined, teamVotes: undefined, isTeamSure: undefined },
  scenario: { steps: [], missing: [], runbook: undefined, escalate: undefined, onCall: undefined },
  recurring: { recurring: undefined },
  burst: { burst: undefined },
  facts: { facts: [], pictures: [], stackHead: undefined, stackHeadFile: undefined },
};

export const isSureLink = ({ kind }: Line): boolean => kind === 'fix' || kind === 'open';

export function linesOf(findings: Findings): Line[] {
  const { similar, related = [], fromReporter = [], clears, evidence, facts, pictures = [], stackHead } = findings;
  const links = (kind: LineKind, tickets: SimilarTicket[]): Line[] => tickets.map(({ key }) => ({ kind, target: key }));
  const plain = (kind: LineKind, isThere: unknown): Line[] => (isThere ? [{ kind, target: kind }] : []);
  const fixes = similar.filter(({ resolved, project }) => resolved && !project);
  const lines = [
    ...links('fix', fixes),
    ...links('open', [...similar, ...fromReporter, ...(clears ? [clears] : [])]),
    ...links('related', related),
    ...evidence.flatMap(({ articles = [] }) =>
      articles.map(({ url, title }): Line => ({ kind: 'article', target: url, title })),
    ),
    ...plain('team', findings.suggestedTeam),
    ...plain('scenario', hasScenarioLines(findings)),
    ...plain('recurring', findings.recurring),
    ...plain('burst', findings.burst),
    ...plain('facts', facts.length + pictures.length > 0 || stackHead),
  ];
  return lines.filter(({ target }, index) => lines.findIndex((line) => line.target === target) === index);
}

export function withoutLine(findings: Findings, target: string): Findings {
  const { similar, related, fromReporter, clears, recurring, evidence } = findings;
  const isOther = ({ key }: { key: string }): boolean => key !== target;
  return {
    ...findings,
    similar: similar.filter(isOther),
    related: related?.filter(isOther),
    fromReporter: fromReporter?.filter(isOther),
    clears: clears && isOther(clears) ? clears : undefined,
    // The count of repeats stands or falls with the ticket that it names.
    recurring: recurring?.last?.key === target ? undefined : recurring,
    evidence: evidence.map((one) => ({ ...one, articles: one.articles?.filter(({ url }) => url !== target) })),
    ...EMPTIED[target],
  };
}

/** The note's lines as they were before feedback on that very note moved or added links. */
export function linesBeforeFeedback(findings: Findings): Line[] {
  const own = findings.lessons?.filter(({ from }) => !from) ?? [];
  const was = (kind: string, { target }: Line): boolean =>
    own.some((one) => one.kind === kind && one.target === target);
  const shown = linesOf(findings).filter((line) => !was('named', line) && !was('wrong', line));
  return [...own.flatMap(({ kind, target }): Line[] => (kind === 'wrong' ? [{ kind: 'fix', target }] : [])), ...shown];
}
