// Sets a desk's cut-offs from its trials, so that nobody has to tune a threshold.
import { fieldInUse, type Routing, routingOf } from './teams.js';
import { type Tiers, tiersOf } from './tiers.js';
import type { Tried } from './trial.js';

export interface Calibration extends Tiers {
  /** Absent if the project uses none of the team fields. */
  routing?: Routing;
}

/** `tried` are the project's resolved tickets, newest first and TRIALS at most. */
export function calibrate(tried: Tried[], teamFields: string[]): Calibration {
  const field = fieldInUse(tried, teamFields);
  return {
    ...tiersOf(tried.flatMap(({ trial }) => trial ?? [])),
    routing: field ? routingOf(tried, field) : undefined,
  };
}
