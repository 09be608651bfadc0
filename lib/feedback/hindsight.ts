// Compares a note with how its ticket ended. It needs no marks: staff's own replies say whether a line was right.
import { Temporal } from 'temporal-polyfill';
import { hashAddress } from '../history/citations.js';
import type { Corpus } from '../history/corpus.js';
import type { Digest } from '../history/digest.js';
import { hash } from '../history/terms.js';
import { dot } from '../history/vector.js';
import { groupBy } from '../support/lists.js';
import type { Line } from './lines.js';

/** Two tickets had the same fix if their staff's replies have this cosine. docs/performance.md says how well that holds. */
const SAME_FIX = 0.16;

export const JUDGED_LINES = ['fix', 'open', 'related', 'article', 'team'] as const;
type JudgedKind = (typeof JUDGED_LINES)[number];

/** What the history keeps of how a ticket ended. */
export type Ending = Pick<Digest, 'replies' | 'hasFix' | 'cites'>;

export interface Resolved extends Ending {
  created: number;
  /** The lines of its note. Empty if it got none. */
  lines: Line[];
  /** The tickets and articles that a lead named as what would have helped. */
  named: string[];
  suggestedTeam?: string | null;
  /** The team that resolved it. */
  team?: string | null;
}

export interface Judged {
  created: number;
  /** Whether staff told a fix or cited anything. If not, nothing can bear out a link. */
  isTold: boolean;
  lines: { kind: JudgedKind; target: string; isCited: boolean; isRight: boolean }[];
}

/** `endingOf` gives the ending of a linked ticket, by its key. */
export function judge(corpus: Corpus, ticket: Resolved, endingOf: (key: string) => Ending | undefined): Judged {
  const { created, cites = [], named, suggestedTeam, team } = ticket;
  const hasSameFix = (other?: Ending): boolean =>
    Boolean(ticket.hasFix && other?.hasFix) &&
    dot(corpus.repliesVector(ticket), corpus.repliesVector(other ?? {})) >= SAME_FIX;
  const lines = ticket.lines.flatMap(({ kind, target }): Judged['lines'] => {
    if (kind !== 'fix' && kind !== 'open' && kind !== 'related' && kind !== 'article') return [];
    const hashOf = kind === 'article' ? hashAddress : hash;
    const isCited = [...cites, ...named.map(hashOf)].includes(hashOf(target));
    return [{ kind, target, isCited, isRight: isCited || hasSameFix(endingOf(target)) }];
  });
  if (suggestedTeam && team)
    lines.push({ kind: 'team', target: team, isCited: false, isRight: suggestedTeam === team });
  return { created, isTold: Boolean(ticket.hasFix) || cites.length + named.length > 0, lines };
}

interface Tally {
  resolved: number;
  /** Those on which staff told a fix, or cited a ticket or an article. */
  told: number;
  /** Those whose note had a link that staff went on to cite, or whose fix they used. */
  helped: number;
  /** Those that ended with a team, and had one suggested. */
  teamSuggested: number;
  teamRight: number;
}

export interface Hindsight extends Tally {
  /** By the Monday, in UTC, of the week in which the tickets were created. */
  weeks: (Tally & { week: string })[];
  /** For each kind of line: the resolved tickets whose note had it, and on how many it was borne out. */
  lines: { line: JudgedKind; shown: number; right: number; cited: number }[];
}

function countWith(tickets: Judged[], test: (line: Judged['lines'][number]) => boolean): number {
  return tickets.filter(({ lines }) => lines.some(test)).length;
}

function tally(tickets: Judged[]): Tally {
  return {
    resolved: tickets.length,
    told: tickets.filter(({ isTold }) => isTold).length,
    helped: countWith(tickets, ({ kind, isRight }) => kind !== 'team' && isRight),
    teamSuggested: countWith(tickets, ({ kind }) => kind === 'team'),
    teamRight: countWith(tickets, ({ kind, isRight }) => kind === 'team' && isRight),
  };
}

function weekOf({ created }: Judged): string {
  const day = Temporal.PlainDate.from(new Date(created).toISOString().slice(0, 10));
  return day.subtract({ days: day.dayOfWeek - 1 }).toString();
}

export function hindsightOf(tickets: Judged[]): Hindsight {
  const weeks = groupBy(
    tickets.toSorted((a, b) => a.created - b.created),
    weekOf,
  );
  const lines = JUDGED_LINES.map((line) => ({
    line,
    shown: countWith(tickets, ({ kind }) => kind === line),
    right: countWith(tickets, ({ kind, isRight }) => kind === line && isRight),
    cited: countWith(tickets, ({ kind, isCited }) => kind === line && isCited),
  }));
  return {
    ...tally(tickets),
    weeks: weeks.map((some) => ({ week: weekOf(some[0]), ...tally(some) })),
    lines: lines.filter(({ shown }) => shown > 0),
  };
}
