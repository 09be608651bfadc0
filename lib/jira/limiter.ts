import PQueue from 'p-queue';
import { MINUTE, SECOND, withJitter } from '../support/clock.js';
import { JiraUnavailable } from './errors.js';

/** When Jira asks for a longer wait than this, jobs wait in the job queue, where they take up no worker. */
const LONGEST_WAIT_IN_PLACE = 10 * SECOND;
/** Caps Retry-After, so that a wrong header cannot stop the work for good. If Jira meant longer, it says so again. */
const LONGEST_HOLD = 15 * MINUTE;
/** Timers are no finer than this, so at a high rate requests leave in small groups. */
const SHORTEST_INTERVAL = 10;

/** What a request is for, most urgent first. */
export type Purpose = 'withdrawal' | 'urgent' | 'poll' | 'note' | 'history';

/** Returns the wait in ms. The header holds seconds or a date, or from some proxies a Unix time in seconds or ms. */
function parseRetryAfter(header: string | null): number {
  const number = Number(header);
  if (Number.isNaN(number)) return Date.parse(header ?? '') - Date.now() || 0;
  if (number > 1e12) return number - Date.now();
  return number > 1e9 ? number * SECOND - Date.now() : number * SECOND;
}

/** Spaces this process's requests evenly, lets the urgent ones go first, and holds them all back when Jira asks. */
export class Limiter {
  private readonly queue: PQueue;
  /** By purpose, how many later requests may overtake a request. It is bounded, so that polls cannot starve notes. */
  private readonly yieldsTo: Record<Purpose, number>;
  private arrivals = 0;
  private heldUntil = 0;
  private timer?: NodeJS.Timeout;

  /** `concurrency` is how many notes may be making requests at once. A poll overtakes them all. */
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
    // During a long hold the queue keeps running, and rejects each request.
    if (this.heldForMs > LONGEST_WAIT_IN_PLACE) this.queue.start();
    else this.waitOutHold();
  }

  get heldForMs(): number {
    return Math.max(0, this.heldUntil - performance.now());
  }

  /** The error for a request that is rejected during a hold. */
  refusal(): JiraUnavailable {
    const message = `Jira is limiting requests for another ${Math.ceil(this.heldForMs / SECOND)} s.`;
    return new JiraUnavailable('rate_limited', message, { retryInMs: this.heldForMs });
  }

  /** Resolves when a request may be sent. */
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
