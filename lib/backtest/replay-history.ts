// The desk's history during a replay. A ticket is added as it came in, and gets its answer only once it was resolved.

import type { Trial } from '../history/calibration/trial.js';
import { type Digest, digestOf, whileOpen } from '../history/digest.js';
import { MemoryPast } from '../history/memory-past.js';
import { byAge } from '../history/past.js';
import { thresholdOf } from '../history/threshold.js';
import { ignoreGate } from '../policy/gates.js';
import { subjectOf } from '../policy/match.js';
import { type Policy, teamFieldsOf } from '../policy/schema.js';
import type { Reading } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';

export const resolvedAt = (ticket: Ticket): number => Math.max(ticket.created, ticket.resolvedAt ?? ticket.updated);

export interface Stored extends Reading {
  /** The ticket's digest while it was open, and as it is today. */
  open: Digest;
  final: Digest;
  trial?: Trial;
}

export class ReplayHistory {
  readonly past: MemoryPast;
  readonly byId = new Map<string, Stored>();
  readonly byKey = new Map<string, Stored>();
  /** The tickets whose resolution is still to come, the next one last. */
  private readonly toResolve: Ticket[];

  constructor(
    private readonly policy: Policy,
    historyDays: number,
    tickets: Ticket[],
  ) {
    this.past = new MemoryPast({ historyDays, threshold: thresholdOf(policy) });
    this.toResolve = tickets.filter(({ done }) => done).sort((a, b) => resolvedAt(b) - resolvedAt(a) || byAge(b, a));
  }

  /** Takes the tickets oldest first. Returns undefined for one that a worker would not store. */
  add(reading: Reading): Stored | undefined {
    const { ticket, masked } = reading;
    this.resolveUntil(ticket);
    if (ticket.restricted || ignoreGate(this.policy, subjectOf(masked))) return undefined;
    const final = digestOf(ticket, masked, teamFieldsOf(this.policy));
    const stored = { ticket, masked, open: whileOpen(final), final };
    this.byId.set(ticket.id, stored);
    this.byKey.set(ticket.key, stored);
    this.past.project(ticket.projectKey).add({ ...ticket, digest: stored.open }, masked.summary);
    return stored;
  }

  private resolveUntil(arrival: Ticket): void {
    // A ticket that was resolved in the minute of its creation is still open for its own analysis.
    const isDue = (ticket: Ticket): boolean => resolvedAt(ticket) <= arrival.created && byAge(ticket, arrival) < 0;
    for (let next = this.toResolve.at(-1); next && isDue(next); next = this.toResolve.at(-1)) {
      this.toResolve.pop();
      const stored = this.byId.get(next.id);
      if (stored) this.past.project(next.projectKey).resolve(next.id, stored.final, stored.trial);
    }
  }
}
