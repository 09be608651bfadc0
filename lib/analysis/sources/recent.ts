import { LRUCache } from 'lru-cache';
import { type Clock, MINUTE } from '../../support/clock.js';

/**
 * Caches answers, pending ones too, for a minute, as the tickets of a burst ask the same questions. Failures are not
 * cached.
 */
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
