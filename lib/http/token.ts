// Checks AUTO_ONCALL_API_TOKEN for the API and the dashboard, and throttles repeated wrong guesses.
import { setTimeout as sleep } from 'node:timers/promises';
import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context as Request } from 'hono';
import { timingSafeEqual } from 'hono/utils/buffer';
import { LRUCache } from 'lru-cache';
import { MINUTE, SECOND } from '../support/clock.js';

/** Wrong tries allowed before throttling starts, so that typos cause no delay. */
const FREE_TRIES = 5;
const GAP = 2 * SECOND;
const LONGEST_WAIT = 5 * SECOND;

export class TooManyTries extends Error {
  readonly retryAfterSeconds = LONGEST_WAIT / SECOND;
}

export function bearerOf(c: Request): string | undefined {
  return /^bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
}

export class TokenCheck {
  private readonly guessers = new LRUCache<string, { misses: number; nextAt: number }>({
    max: 10_000,
    ttl: 15 * MINUTE,
  });

  constructor(private readonly token: string | undefined) {}

  /**
   * After a few misses, tries from that address are spaced out. A right token waits too, or its speed would reveal it.
   */
  async isRight(c: Request, given: string | undefined): Promise<boolean> {
    if (!this.token || !given) return false;
    const address = getConnInfo(c).remote.address ?? '';
    const isRight = await timingSafeEqual(this.token, given);
    const now = performance.now();
    const { misses = 0, nextAt = 0 } = this.guessers.get(address) ?? {};
    const wait = misses < FREE_TRIES ? 0 : Math.max(nextAt - now, 0);
    if (wait > LONGEST_WAIT) throw new TooManyTries('There were too many wrong tokens. Try again in a few seconds.');
    if (!isRight) this.guessers.set(address, { misses: misses + 1, nextAt: now + wait + GAP });
    if (wait > 0) await sleep(wait);
    return isRight;
  }
}
