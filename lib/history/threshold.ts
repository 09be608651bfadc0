import type { Policy } from '../policy/schema.js';

/** The score from which two tickets are taken for the same problem. It was set on public bug trackers. */
export const DEFAULT_THRESHOLD = 0.49;

export function thresholdOf({ similar }: Pick<Policy, 'similar'>): number {
  return similar?.threshold ?? DEFAULT_THRESHOLD;
}
