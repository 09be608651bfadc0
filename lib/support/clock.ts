/** Milliseconds since the epoch. Anything that workers must agree on uses the database's clock instead. */
export type Clock = () => number;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Adds up to a quarter at random, so that requests that failed together do not retry together. */
export function withJitter(ms: number): number {
  return ms * (1 + Math.random() / 4);
}

/** 1 s, 2 s, 4 s and so on. The cap bounds how long work lingers after its obstacle has gone. */
export function backoff(times: number): number {
  return withJitter(Math.min(2 ** times, 24) * SECOND);
}
