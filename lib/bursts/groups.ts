// The ways in which tickets may be one incident.
import type { Corpus } from '../history/corpus.js';
import type { Digest } from '../history/digest.js';
import type { BurstKind } from '../note/findings.js';
import { SECOND } from '../support/clock.js';

/** The likeness, as a share of the threshold, that one earlier ticket needs to make a group, and then the others. */
const ALIKE = { opens: 0.9, joins: 0.62 };
/** Only the newest that share enough key terms are compared in full. */
const MAX_COMPARED = 20;
/** One account that files tickets for several people this fast is importing them. */
const IMPORT_GAP = 5 * SECOND;

export interface Burst {
  kind: BurstKind;
  first: { id: string; key: string; created: number };
  openUntil: number;
  usualPerHour?: number;
}

export interface Arrival {
  id: string;
  key: string;
  created: number;
  digest: Digest;
  burst?: Burst;
}

export interface Group {
  kind: BurstKind;
  /** The earlier tickets that are of one kind with a new one, newest first. */
  earlier: Arrival[];
  /** The share of the project's tickets that are of that kind. */
  share: number;
}

interface KindOfBurst {
  /** The fewest tickets, and reporters, that can open one. */
  tickets: number;
  reporters: number;
  /** How many such tickets an hour are taken to be usual in a project with no past. */
  assumedPerHour: number;
  /** Its part of the false bursts that can be put up with. Talk of an outage is the best sign of one. */
  leeway: number;
}

/** Narrowest first. A burst that meets a wider kind as well becomes that kind. */
export const KINDS: Record<BurstKind, KindOfBurst> = {
  alike: { tickets: 3, reporters: 2, assumedPerHour: 0, leeway: 0.2 },
  storm: { tickets: 5, reporters: 1, assumedPerHour: 2, leeway: 0.2 },
  outage: { tickets: 4, reporters: 4, assumedPerHour: 0.5, leeway: 1 },
  failure: { tickets: 5, reporters: 5, assumedPerHour: 2, leeway: 0.5 },
  surge: { tickets: 5, reporters: 5, assumedPerHour: Infinity, leeway: 0.1 },
};

const TONES: [BurstKind, Digest['tone'][]][] = [
  ['outage', ['outage']],
  ['failure', ['outage', 'failure']],
  ['surge', ['outage', 'failure', 'alert', undefined]],
];

/** Each ticket's sender. An import has one, whoever its tickets are for. */
export function sendersOf(newestFirst: Arrival[]): (number | undefined)[] {
  return newestFirst.map(({ created, digest: { creator, reporter } }, index) => {
    const isBeside = (other?: Arrival): boolean =>
      other?.digest.creator === creator && Math.abs((other?.created ?? 0) - created) <= IMPORT_GAP;
    const isImported = creator !== undefined && (isBeside(newestFirst[index - 1]) || isBeside(newestFirst[index + 1]));
    return isImported ? creator : reporter;
  });
}

export class Grouper {
  private readonly keyTerms = new WeakMap<Digest, Map<number, number>>();

  constructor(
    private readonly corpus: Corpus,
    private readonly threshold: number,
  ) {}

  /** `recent` is newest first. */
  groupsOf(ticket: Arrival, recent: Arrival[]): Group[] {
    const { corpus } = this;
    const { tone, reporter } = ticket.digest;
    const groups = [this.alike(ticket, recent)];
    if (tone === 'alert') {
      const earlier = recent.filter(({ digest }) => digest.tone === tone && digest.reporter === reporter);
      groups.push({ kind: 'storm', earlier, share: corpus.shareOfAlerts(reporter) });
    }
    for (const [kind, tones] of TONES.filter(([, some]) => some.includes(tone))) {
      const earlier = recent.filter(({ digest }) => tones.includes(digest.tone));
      groups.push({ kind, earlier, share: corpus.shareOfTones(tones) });
    }
    return groups;
  }

  private alike({ digest }: Arrival, recent: Arrival[]): Group {
    const { corpus, threshold } = this;
    const compared: { other: Arrival; likeness: number }[] = [];
    for (const other of recent) {
      if (compared.length === MAX_COMPARED) break;
      if (this.overlap(digest, other.digest) < (ALIKE.joins * threshold) / 2) continue;
      compared.push({ other, likeness: corpus.likeness(digest, other.digest) });
    }
    const hasTwin = compared.some(({ likeness }) => likeness >= ALIKE.opens * threshold);
    const earlier = compared
      .filter(({ likeness }) => hasTwin && likeness >= ALIKE.joins * threshold)
      .map(({ other }) => other);
    return {
      kind: 'alike',
      earlier,
      share: Math.max(0, ...earlier.map((other) => corpus.shareWithSameWords(digest, other.digest))),
    };
  }

  private overlap(a: Digest, b: Digest): number {
    const [mine, theirs] = [this.keyTermsOf(a), this.keyTermsOf(b)];
    let overlap = 0;
    for (const [term, weight] of mine) overlap += weight * (theirs.get(term) ?? 0);
    return overlap;
  }

  private keyTermsOf(digest: Digest): Map<number, number> {
    const terms = this.keyTerms.get(digest) ?? this.corpus.keyTerms(digest);
    this.keyTerms.set(digest, terms);
    return terms;
  }
}
