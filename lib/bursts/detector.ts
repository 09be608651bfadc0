// Puts tickets into bursts. It goes by the order of their creation, and so does not depend on which job runs first.
import type { Corpus } from '../history/corpus.js';
import { BURST_WINDOW } from '../history/past.js';
import { HOUR, MINUTE } from '../support/clock.js';
import { type Arrival, type Burst, type Group, Grouper, KINDS, sendersOf } from './groups.js';
import type { Usual } from './usual-rate.js';

/** No more of the last hour's tickets are looked at. */
export const MAX_RECENT = 300;
/** A burst that is not seen among this many of a group is none. */
const MAX_COUNTED = 60;
/** The usual rate is only an estimate, and real tickets come in clumps. */
const MARGIN = 1.2;
/** Tickets of one second are not that much more surprising than tickets of a few minutes. */
const SHORTEST_SPAN = 2 * MINUTE;
/** A burst stays open for this long after its tickets were last unusually many. */
const QUIET = { alike: BURST_WINDOW, other: 30 * MINUTE };
const STILL_UNUSUAL = 0.05;

/** How rare by chance a burst must be. A busier desk has more tickets that could set off a false one. */
function rarityNeeded(usual?: Usual): number {
  return Math.min(5e-3, 1e-4 * (400 / (usual?.perDay ?? 1)) ** 2);
}

/** The chance of `count` or more, where `expected` are: the tail of Poisson's distribution. */
function chanceOf(count: number, expected: number): number {
  if (count <= expected) return 1;
  let term = Math.exp(-expected);
  for (let n = 1; n <= count; n++) term *= expected / n;
  // The terms after this one fall at least as fast as a geometric series.
  return Math.min(1, term / (1 - expected / (count + 1)));
}

/** The last few tickets of a group, from the new one back. */
interface Run {
  tickets: Arrival[];
  senders: number;
  chance: number;
}

/** Each such run. Where several reporters are needed, each counts once. */
function runsOf(ticket: Arrival, { kind, earlier }: Group, perHour: number): Run[] {
  const all = [ticket, ...earlier.slice(0, MAX_COUNTED)];
  const seen = new Set<number | undefined>();
  return sendersOf(all).map((sender, index) => {
    const count = KINDS[kind].reporters > 2 ? seen.add(sender).size : index + 1;
    const hours = Math.max(SHORTEST_SPAN, ticket.created - (all[index] as Arrival).created) / HOUR;
    return {
      tickets: all.slice(0, index + 1),
      senders: seen.add(sender).size,
      chance: chanceOf(count - 1, MARGIN * perHour * hours),
    };
  });
}

export class Detector {
  private readonly grouper: Grouper;

  constructor(
    corpus: Corpus,
    threshold: number,
    private readonly usualAt: (time: number) => Usual | undefined,
  ) {
    this.grouper = new Grouper(corpus, threshold);
  }

  /**
   * Sets `burst` on the ticket, and on the earlier ones that it shows to be in one, and gives all of those. `before` is
   * oldest first.
   */
  place(ticket: Arrival, before: Arrival[]): Arrival[] {
    if (ticket.burst) return [];
    const recent = before
      .slice(-MAX_RECENT)
      .filter(({ created }) => created >= ticket.created - BURST_WINDOW)
      .reverse();
    const usual = this.usualAt(ticket.created);
    const isOpen = (burst?: Burst): burst is Burst => burst !== undefined && burst.openUntil >= ticket.created;
    const joined = new Set<Arrival>();

    for (const group of this.grouper.groupsOf(ticket, recent)) {
      const { kind, earlier, share } = group;
      // Alerts come around the clock, however quiet the desk is at night.
      const ofAll = usual && Math.max(usual.perHour, ticket.digest.tone === 'alert' ? usual.perDay / 24 : 0);
      const perHour = ofAll === undefined ? KINDS[kind].assumedPerHour : share * ofAll;
      const runs = runsOf(ticket, group, perHour);
      const [rarest] = runs
        .filter(({ tickets, senders }) => tickets.length >= KINDS[kind].tickets && senders >= KINDS[kind].reporters)
        .filter(({ chance }) => chance < KINDS[kind].leeway * rarityNeeded(usual))
        .sort((a, b) => a.chance - b.chance || b.tickets.length - a.tickets.length);
      // Short of that, it joins the open burst of this kind, or of a ticket that it is like.
      const open = rarest
        ? rarest.tickets.map(({ burst }) => burst).findLast(isOpen)
        : earlier.map(({ burst }) => burst).find((burst) => isOpen(burst) && (kind === 'alike' || burst.kind === kind));
      const newcomers = (rarest?.tickets ?? [ticket]).filter(({ burst }) => !burst);
      const isNew = !open && newcomers.length >= KINDS[kind].tickets;
      const burst = isNew ? this.open(group, newcomers) : (ticket.burst ?? open);
      if (!burst || !(open || isNew)) continue;

      const kinds = Object.keys(KINDS);
      if (isNew || (rarest && kinds.indexOf(kind) > kinds.indexOf(burst.kind))) {
        Object.assign(burst, { kind, usualPerHour: usual && perHour });
      }
      // None that came before the first is drawn in.
      for (const newcomer of newcomers.filter((one) => one === ticket || one.created >= burst.first.created)) {
        joined.add(Object.assign(newcomer, { burst }));
      }
      const quiet = kind === 'alike' ? QUIET.alike : QUIET.other;
      const lately = runs.findLast(({ tickets }) => ticket.created - (tickets.at(-1) as Arrival).created <= quiet);
      const isUnusual = chanceOf((lately?.tickets.length ?? 1) - 1, (MARGIN * perHour * quiet) / HOUR) < STILL_UNUSUAL;
      if (isNew || isUnusual) burst.openUntil = Math.max(burst.openUntil, ticket.created + quiet);
    }
    return [...joined];
  }

  private open({ kind }: Group, newestFirst: Arrival[]): Burst {
    const { id, key, created } = newestFirst.at(-1) as Arrival;
    return { kind, first: { id, key, created }, openUntil: 0 };
  }
}
