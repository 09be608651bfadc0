import { once } from 'node:events';
import { SECOND } from './clock.js';
import { Failure } from './errors.js';

export class TimedOut extends Failure {}

/** Rejects with TimedOut after `ms`, or with the reason of `stopping`, even if `work` ignores its signal. */
export async function withTimeLimit<T>(
  ms: number,
  work: (signal: AbortSignal) => T | Promise<T>,
  stopping?: AbortSignal,
): Promise<T> {
  stopping?.throwIfAborted();
  const controller = new AbortController();
  const { signal } = controller;
  const stop = (): void => controller.abort(stopping?.reason);
  stopping?.addEventListener('abort', stop);
  const timer = setTimeout(() => controller.abort(new TimedOut(`it gave no answer in ${ms / SECOND} s`)), ms);
  const aborted = once(signal, 'abort').then(() => Promise.reject(signal.reason));
  try {
    return await Promise.race([aborted, work(signal)]);
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    clearTimeout(timer);
    stopping?.removeEventListener('abort', stop);
  }
}
