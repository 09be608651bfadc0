import { SECOND } from '../support/clock.js';

/** A poll that takes longer has most likely met a search that hangs. */
const SLOW = 10 * SECOND;

/** Keeps projects whose searches hang from taking all of a process's slots for polls. */
export class PollSlots {
  private readonly running = new Set<string>();
  /** The projects whose last poll was slow. They share one slot. */
  private readonly slow = new Set<string>();

  constructor(private readonly slowMs = SLOW) {}

  /** Nothing if the project's slot is taken. */
  async run<T>(project: string, poll: () => Promise<T>): Promise<T | undefined> {
    const isSlowSlotTaken = [...this.running].some((other) => this.slow.has(other));
    if (this.running.has(project) || (this.slow.has(project) && isSlowSlotTaken)) return undefined;
    const startedAt = performance.now();
    this.running.add(project);
    try {
      return await poll();
    } finally {
      this.running.delete(project);
      if (performance.now() - startedAt > this.slowMs) this.slow.add(project);
      else this.slow.delete(project);
    }
  }
}
