// How far back a report or a backtest looks.
import { UsageError } from '../support/errors.js';

export const DEFAULT_DAYS = 30;

export function parseDays(typed: string | undefined): number | undefined {
  const days = typed === undefined ? undefined : Number(typed);
  if (days === undefined || (days > 0 && days <= 3650)) return days;
  throw new UsageError('--days must be a number above 0, and 3650 at most.');
}
