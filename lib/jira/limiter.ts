import PQueue from 'p-queue';
import { MINUTE, SECOND, withJitter } from '../support/clock.js';
import { JiraUnavailable } from './errors.js';

/** A longer hold is waited out in the queue, where it takes up no worker. */
const LONGEST_WAIT_IN_PLACE = 10 * SECOND;
/** A wrong header must not stop the work for good. If Jira meant longer, it says so again. */
const LONGEST_HOLD = 15 * MINUTE;
/** Timers are no finer than this, so at a high rate requests leave in small groups. */
const SHORTEST_INTERVAL = 10;

/** What a request is for, most urgent first. */
export type Purpose = 'withdrawal' | 'urgent' | 'poll' | 'note' | 'history';

/** The header holds seconds or a date. Some proxies send the time since 1970, in seconds or in milliseconds. */
function parseRetryAfter(header: string | null): number {
  const number = Number(header);
  if (Number.isNaN(number)) return Date.parse(header ?? '') - Date.now() || 0;
  if (number > 1e12) return number - Date.now();
  return number > 1e9 ? number * SECOND - Date.now() : number * SECOND;
}

/** Spaces this process's requests evenly, lets the urgent ones go first, and holds them all back when Jira asks. */
export class Limiter {
  private readonly queue: PQueue;
  /** How many later requests may overtake one. It is a bounded number, so that polls cannot starve notes. */
  private readonly yieldsTo: Record<Purpose, number>;
  private arrivals = 0;
  private heldUntil = 0;
  private timer?: NodeJS.Timeout;

  /** `concurrency` is how many notes may be asking at once. A poll overtakes them all. */
  constructor(perSecond: number, concurrency: number) {
    const intervalCap = Math.ceil((perSecond * SHORTEST_INTERVAL) / SECOND);
    this.queue = new PQueue(perSecond > 0 ? { intervalCap, interval: (intervalCap * SECOND) / perSecond } : {});
    this.yieldsTo = { withdrawal: -1e6, urgent: -1e3, poll: 0, note: concurrency, history: concurrency + 100 };
  }

  hold(retryAfter: string | null): void {
    // Data Center sends 0 even with a 429.
    const asked = Math.min(Math.max(parseRetryAfter(retryAfter), SECOND), LONGEST_HOLD);
    this.heldUntil = Math.max(this.heldUntil, performance.now() + asked + withJitter(SECOND) - SECOND);
    clearTimeout(this.timer);
    // In a long hold the queue keeps moving, and turns each request away.
    if (this.heldForMs > LONGEST_WAIT_IN_PLACE) this.queue.start();
    else this.waitOutHold();
  }

  get heldForMs(): number {
    return Math.max(0, this.heldUntil - performance.now());
  }

  /** The error for a request that a hold turns away. */
  refusal(): JiraUnavailable {
    const message = `Jira is limiting requests for another ${Math.ceil(this.heldForMs / SECOND)} s.`;
    return new JiraUnavailable('rate_limited', message, { retryInMs: this.heldForMs });
  }

  /** Resolves when a request may leave. */
  async take(purpose: Purpose, signal: AbortSignal): Promise<void> {
    if (this.heldForMs > LONGEST_WAIT_IN_PLACE) throw this.refusal();
    if (this.heldForMs > 0) this.waitOutHold();
    const place = this.arrivals++ + this.yieldsTo[purpose];
    await this.queue.add(() => {}, { priority: -place, signal });
    if (this.heldForMs > 0) throw this.refusal();
  }

  private waitOutHold(): void {
    this.queue.pause();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.heldUntil = 0;
      this.queue.start();
    }, Math.ceil(this.heldForMs));
  }
}
