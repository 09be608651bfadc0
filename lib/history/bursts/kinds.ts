// The kinds of burst, and what it takes to open each.
import type { BurstKind } from '../../note/findings.js';
import type { Digest } from '../digest.js';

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

interface KindOfBurst {
  /** The fewest tickets, and reporters, that can open such a burst. */
  tickets: number;
  reporters: number;
  /** The tones of its tickets, if this kind groups by tone. Each reporter then counts once. */
  tones?: Digest['tone'][];
  /** How many such tickets an hour are taken to be usual in a project with no past. */
  assumedPerHour: number;
  /** This kind's share of the false-alarm budget. Talk of an outage is the best sign of an incident. */
  alarmShare: number;
}

/** Narrowest first. A burst that proves to be of a wider kind becomes that kind. */
export const KINDS: Record<BurstKind, KindOfBurst> = {
  alike: { tickets: 3, reporters: 2, assumedPerHour: 0, alarmShare: 0.2 },
  storm: { tickets: 5, reporters: 1, assumedPerHour: 2, alarmShare: 0.2 },
  outage: { tickets: 4, reporters: 4, tones: ['outage'], assumedPerHour: 0.5, alarmShare: 1 },
  failure: { tickets: 5, reporters: 4, tones: ['outage', 'failure'], assumedPerHour: 2, alarmShare: 0.5 },
  surge: {
    tickets: 5,
    reporters: 4,
    tones: ['outage', 'failure', 'alert', undefined],
    assumedPerHour: Infinity,
    alarmShare: 0.1,
  },
};

export const ALL_KINDS = Object.keys(KINDS) as BurstKind[];
