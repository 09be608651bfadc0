// Groups a new ticket with recent tickets that may be the same incident: by similarity, by sender or by tone.

import type { BurstKind } from '../../note/findings.js';
import { SECOND } from '../../support/clock.js';
import type { Corpus } from '../corpus.js';
import type { Digest } from '../digest.js';
import { dot } from '../vector.js';
import { ALL_KINDS, type Arrival, KINDS } from './kinds.js';
import type { Usual } from './usual-rate.js';

/** Similarities, as shares of the threshold: one earlier ticket must reach `opens` to form a group, others `joins`. */
const ALIKE = { opens: 0.9, joins: 0.62 };
/** Only this many tickets, the newest that share enough key terms, are compared in full. */
const MAX_COMPARED = 20;
/** One account that files tickets for several people this fast is importing them. */
const IMPORT_GAP = 5 * SECOND;

export interface Group {
  kind: BurstKind;
  /** The earlier tickets that are of the same kind as the new ticket, newest first. */
  earlier: Arrival[];
  /** The share of the project's tickets that are of that kind. */
  share: number;
  /** Whether requests and routine tickets belong to the group too. */
  takesAny?: boolean;
}

/** Maps each ticket to its sender: the reporter or, for a bulk import, the account that created it. */
export function sendersOf(newestFirst: Arrival[]): Map<Arrival, number | undefined> {
  const filed = newestFirst.filter(({ digest }) => digest.creator !== undefined);
  const imported = filed.filter(({ created, digest: { creator } }, index) =>
    [filed[index - 1], filed[index + 1]].some(
      (other) => other && other.digest.creator === creator && Math.abs(other.created - created) <= IMPORT_GAP,
    ),
  );
  const senders = new Map(newestFirst.map((ticket) => [ticket, ticket.digest.reporter]));
  for (const ticket of imported) senders.set(ticket, ticket.digest.creator);
  return senders;
}

/**
 * On a quiet project, all recent tickets form one group if any reports an outage or a failure, whatever the others say.
 * A project with no history may be a busy one, so there two must report an outage.
 */
export function crowdAround(ticket: Arrival, recent: Arrival[], usual?: Usual): Group[] {
  const count = (tone: Digest['tone']): number =>
    [ticket, ...recent].filter(({ digest }) => digest.tone === tone).length;
  const isTrouble = usual ? usual.isQuiet && count('outage') + count('failure') > 0 : count('outage') >= 2;
  return isTrouble ? [{ kind: 'surge', earlier: recent, share: 1, takesAny: true }] : [];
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
    for (const kind of ALL_KINDS) {
      const { tones } = KINDS[kind];
      if (!tones?.includes(tone)) continue;
      const earlier = recent.filter(({ digest }) => tones.includes(digest.tone));
      groups.push({ kind, earlier, share: corpus.shareOfTones(tones) });
    }
    return groups;
  }

  private alike({ digest }: Arrival, recent: Arrival[]): Group {
    const { corpus, threshold } = this;
    const compared: { other: Arrival; similarity: number }[] = [];
    for (const other of recent) {
      if (compared.length === MAX_COMPARED) break;
      if (this.overlap(digest, other.digest) < (ALIKE.joins * threshold) / 2) continue;
      compared.push({ other, similarity: corpus.similarity(digest, other.digest) });
    }
    const hasTwin = compared.some(({ similarity }) => similarity >= ALIKE.opens * threshold);
    const earlier = compared
      .filter(({ similarity }) => hasTwin && similarity >= ALIKE.joins * threshold)
      .map(({ other }) => other);
    return {
      kind: 'alike',
      earlier,
      share: Math.max(0, ...earlier.map((other) => corpus.shareWithSameWords(digest, other.digest))),
    };
  }

  private overlap(a: Digest, b: Digest): number {
    return dot(this.keyTermsOf(a), this.keyTermsOf(b));
  }

  private keyTermsOf(digest: Digest): Map<number, number> {
    const terms = this.keyTerms.get(digest) ?? this.corpus.keyTerms(digest);
    this.keyTerms.set(digest, terms);
    return terms;
  }
}
