import { SECOND } from '../support/clock.js';

/** A poll that takes longer has most likely met a search that hangs. */
const SLOW = 10 * SECOND;

/** Keeps projects whose searches hang from taking all of a process's slots for polls. */
export class PollSlots {
  private readonly running = new Set<string>();
  /** The projects whose last poll was slow. They share one slot. */
  private readonly slow = new Set<string>();

  constructor(private readonly slowMs = SLOW) {}

  /** Runs `poll`. Returns false without running it if the project's slot is taken. */
  async run(project: string, poll: () => Promise<unknown>): Promise<boolean> {
    const isSlowSlotTaken = [...this.running].some((other) => this.slow.has(other));
    if (this.running.has(project) || (this.slow.has(project) && isSlowSlotTaken)) return false;
    const startedAt = performance.now();
    this.running.add(project);
    try {
      await poll();
      return true;
    } finally {
      this.running.delete(project);
      if (performance.now() - startedAt > this.slowMs) this.slow.add(project);
      else this.slow.delete(project);
    }
  }
}
