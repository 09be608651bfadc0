// Assigns tickets to bursts in order of creation, so that the result does not depend on which job runs first.

import { HOUR, MINUTE } from '../../support/clock.js';
import type { Corpus } from '../corpus.js';
import { BURST_WINDOW } from '../past.js';
import { chanceOf, rarityNeeded } from './chance.js';
import { crowdAround, type Group, Grouper, sendersOf } from './groups.js';
import { ALL_KINDS, type Arrival, type Burst, KINDS } from './kinds.js';
import type { Usual } from './usual-rate.js';

/** At most this many of the last hour's tickets are considered. */
export const MAX_RECENT = 300;
/** At most this many earlier tickets of a group are counted: a real burst shows within them. */
const MAX_COUNTED = 60;
/** This many similar tickets that opened no burst count as one person's. A burst then needs one more reporter. */
const ONE_PERSON_TICKETS = 10;
/** The looser probability threshold for adding nearby tickets to an open burst, and for keeping it open. */
const CHANCE_NEAR_BURST = 0.01;
/** A burst stays open for this long after its tickets were last unusually many. */
const QUIET = { alike: BURST_WINDOW, other: 30 * MINUTE };
/** The longest that a burst stays open. An incident that lasts longer is announced again, as a new burst. */
const LONGEST = 12 * HOUR;

/** The last few tickets of a group, from the new one back. */
interface Run {
  tickets: Arrival[];
  chance: number;
}

/** One of a new ticket's groups, with the group's usual rate. */
interface RatedGroup extends Group {
  perHour: number;
  /** The runs with enough tickets and reporters, least probable first. */
  runs: Run[];
}

function runsOf(ticket: Arrival, { kind, earlier }: Group, perHour: number, senders: Map<Arrival, unknown>): Run[] {
  const needs = KINDS[kind];
  const reportersNeeded = needs.reporters + Number(kind === 'alike' && earlier.length >= ONE_PERSON_TICKETS);
  const all = [ticket, ...earlier.slice(0, MAX_COUNTED)];
  const reporters = new Set<unknown>();
  const runs = all.flatMap((oldest, index) => {
    reporters.add(senders.get(oldest));
    if (index + 1 < needs.tickets || reporters.size < reportersNeeded) return [];
    const others = needs.tones ? reporters.size - 1 : index;
    return { tickets: all.slice(0, index + 1), chance: chanceOf(others, ticket.created - oldest.created, perHour) };
  });
  return runs.sort((a, b) => a.chance - b.chance || b.tickets.length - a.tickets.length);
}

export class Detector {
  private readonly grouper: Grouper;

  constructor(
    private readonly corpus: Corpus,
    threshold: number,
    private readonly usualAt: (time: number) => Usual | undefined,
  ) {
    this.grouper = new Grouper(corpus, threshold);
  }

  /**
   * Sets `burst` on the ticket and on the earlier tickets that it shows to be in a burst, and returns all of those.
   * Both lists are oldest first. `after` has the newer tickets, if search was late to show this one.
   */
  place(ticket: Arrival, before: Arrival[], after: Arrival[] = []): Arrival[] {
    if (ticket.burst || isAllClear(ticket)) return [];
    const recent = before
      .slice(-MAX_RECENT)
      .filter((other) => other.created >= ticket.created - BURST_WINDOW && !isAllClear(other))
      .reverse();
    if (recent.length === 0 && after.length === 0) return [];
    const usual = this.usualAt(ticket.created);
    const senders = sendersOf([ticket, ...recent]);
    const groups = [...this.grouper.groupsOf(ticket, recent), ...crowdAround(ticket, recent, usual)];
    const evidence = groups.map((group): RatedGroup => {
      const perHour = this.usualFor(ticket, group, usual);
      return { ...group, perHour, runs: runsOf(ticket, group, perHour, senders) };
    });

    const unplaced = [ticket, ...recent].filter(({ burst }) => !burst);
    const later = this.grouper.groupsOf(ticket, after.filter(({ burst }) => burst).slice(0, MAX_COUNTED));
    // An open burst comes before a new one, so that one incident does not become two.
    for (const group of [...evidence, ...later]) this.join(ticket, group);
    for (const group of evidence) this.widen(ticket, group, usual);
    for (const group of evidence) if (!ticket.burst) this.open(ticket, group, usual);
    for (const group of evidence) this.widen(ticket, group, usual);
    for (const group of evidence) this.keepOpen(ticket, group, usual);
    return unplaced.filter(({ burst }) => burst);
  }

  /** Returns the group's usual number of tickets an hour. */
  private usualFor({ digest }: Arrival, { kind, share, takesAny }: Group, usual?: Usual): number {
    const { assumedPerHour } = KINDS[takesAny ? 'outage' : kind];
    if (!usual) return assumedPerHour;
    // Alerts come around the clock, however quiet the desk is at night.
    const perHour = share * Math.max(usual.perHour, digest.tone === 'alert' ? usual.perDay / 24 : 0);
    return usual.isFirstDay ? Math.max(perHour, assumedPerHour) : perHour;
  }

  /** Whether a ticket may be part of the incident. A group formed by tone alone leaves out routine tickets. */
  private mayBelong({ digest }: Arrival, { kind, takesAny }: Group): boolean {
    return takesAny || !KINDS[kind].tones || digest.tone === 'outage' || !this.corpus.isRoutine(digest);
  }

  /** Adds the ticket to the open burst of a similar ticket, or to an open burst of the group's kind. */
  private join(ticket: Arrival, group: Group): void {
    if (ticket.burst || !this.mayBelong(ticket, group)) return;
    const bursts = group.earlier.map(({ burst }) => burst).filter((burst) => isOpenFor(ticket, burst));
    ticket.burst = bursts.findLast((burst) => group.kind === 'alike' || burst?.kind === group.kind);
  }

  /** If the tickets around an open burst are unusually many too, they are part of it. */
  private widen(ticket: Arrival, group: RatedGroup, usual?: Usual): void {
    const [run] = group.runs;
    const burst = ticket.burst ?? run?.tickets.findLast((other) => isOpenFor(ticket, other.burst))?.burst;
    if (!run || !burst || run.chance >= CHANCE_NEAR_BURST) return;
    const newcomers = run.tickets.filter(
      (one) => !one.burst && one.created >= burst.first.created && this.mayBelong(one, group),
    );
    for (const newcomer of newcomers) newcomer.burst = burst;
    if (newcomers.length === 0 || ALL_KINDS.indexOf(group.kind) <= ALL_KINDS.indexOf(burst.kind)) return;
    burst.kind = group.kind;
    burst.usualPerHour = knownRate(group, usual);
  }

  private open(ticket: Arrival, group: RatedGroup, usual?: Usual): void {
    const {
      kind,
      runs: [run],
    } = group;
    if (!run || run.chance >= rarityNeeded(kind, usual) || run.tickets.some(({ burst }) => isOpenFor(ticket, burst)))
      return;
    const free = run.tickets.filter(({ burst }) => !burst);
    const likely = free.filter((one) => this.mayBelong(one, group));
    // A flood of everyday tickets is an incident too.
    const members = 2 * likely.length > free.length ? likely : free;
    if (free.length < KINDS[kind].tickets || !members.includes(ticket)) return;
    const { id, key, created } = members.at(-1) as Arrival;
    const openUntil = ticket.created + quietTimeOf(kind);
    const burst = { kind, first: { id, key, created }, openUntil, usualPerHour: knownRate(group, usual) };
    for (const member of members) member.burst = burst;
  }

  private keepOpen({ burst, created }: Arrival, group: RatedGroup, usual?: Usual): void {
    const { kind, earlier, runs } = group;
    if (!burst || runs.length === 0) return;
    // On a project's first day, the measured rate may come from the burst itself.
    const perHour = knownRate(group, usual) ?? KINDS[kind].assumedPerHour;
    const quiet = quietTimeOf(kind);
    const lately = earlier.filter((other) => created - other.created <= quiet).length;
    if (lately + 1 < KINDS[kind].tickets || chanceOf(lately, quiet, perHour) >= CHANCE_NEAR_BURST) return;
    burst.openUntil = Math.max(burst.openUntil, Math.min(created + quiet, burst.first.created + LONGEST));
  }
}

const isAllClear = ({ digest }: Arrival): boolean => digest.tone === 'all-clear';
const isOpenFor = (ticket: Arrival, burst?: Burst): boolean => burst !== undefined && burst.openUntil >= ticket.created;
const quietTimeOf = (kind: Burst['kind']): number => (kind === 'alike' ? QUIET.alike : QUIET.other);
const knownRate = ({ perHour }: RatedGroup, usual?: Usual): number | undefined =>
  usual && !usual.isFirstDay ? perHour : undefined;
