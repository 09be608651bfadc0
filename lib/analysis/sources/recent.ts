import { LRUCache } from 'lru-cache';
import { type Clock, MINUTE } from '../../support/clock.js';

/** A burst's tickets ask the same questions. So an answer, or the wait for one, is shared for a minute. A failure is not kept. */
export class RecentAnswers {
  private readonly answers: LRUCache<string, Promise<unknown>>;

  constructor(clock: Clock) {
    this.answers = new LRUCache({ max: 500, ttl: MINUTE, ttlResolution: 0, perf: { now: clock } });
  }

  to<T>(question: unknown[], ask: () => Promise<T>): Promise<T> {
    const key = JSON.stringify(question);
    const known = this.answers.get(key);
    if (known) return known as Promise<T>;
    const answer = ask();
    this.answers.set(key, answer);
    answer.catch(() => this.answers.delete(key));
    return answer;
  }
}
