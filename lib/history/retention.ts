// How long past tickets and stored notes are kept. AUTO_ONCALL_HISTORY_DAYS, if it is set, holds for both.
import type { Settings } from '../config/settings.js';
import { type Clock, DAY } from '../support/clock.js';

/** On a real forum, half of the answers that staff cite are over 180 days old. */
const TICKET_DAYS = 3 * 365;
/** A note holds text, and not only hashes, so it is kept for less long. */
const NOTE_DAYS = 180;
/** Only a project's newest tickets are kept, up to this many. */
export const MAX_TICKETS = 100_000;

interface RetentionDeps {
  settings: Pick<Settings, 'AUTO_ONCALL_HISTORY_DAYS'>;
  clock: Clock;
}

export function historyDays(settings: RetentionDeps['settings']): number {
  return settings.AUTO_ONCALL_HISTORY_DAYS ?? TICKET_DAYS;
}

/** No ticket created before this time is kept or shown. */
export function ticketHorizon({ settings, clock }: RetentionDeps): Date {
  return new Date(clock() - historyDays(settings) * DAY);
}

/** No note from before this time is kept. */
export function noteHorizon({ settings, clock }: RetentionDeps): Date {
  return new Date(clock() - (settings.AUTO_ONCALL_HISTORY_DAYS ?? NOTE_DAYS) * DAY);
}
