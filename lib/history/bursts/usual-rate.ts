import { DAY, HOUR, MINUTE } from '../../support/clock.js';

export const STEP = 15 * MINUTE;
/** Four weeks, so that each weekday is seen four times. */
export const DAYS_BACK = 28;
const STEPS_PER_DAY = DAY / STEP;
const STEPS_PER_HOUR = HOUR / STEP;
const WORKING_HOURS = 8;
/** On a project's first day, the usual rate is unknown unless some hour had this many tickets. */
const MIN_FIRST_DAY_PEAK = 4;

/** Below this many tickets a day, there are too few to tell one hour or weekday from another. */
const QUIET_PER_DAY = 2;

export interface Usual {
  /** Tickets an hour, at that time of day. */
  perHour: number;
  perDay: number;
  /** True if no earlier day has a ticket, so that the rate comes from the last few hours. */
  isFirstDay?: boolean;
  /** True if the project gets fewer than QUIET_PER_DAY tickets a day. */
  isQuiet?: boolean;
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** Caps each count at just above the second highest, so that one storm does not set the usual rate. */
function capped(counts: number[]): number[] {
  const cap = counts.length > 3 ? (counts.toSorted((a, b) => b - a)[1] ?? 0) + 1 : Infinity;
  return counts.map((count) => Math.min(count, cap));
}

/** How many tickets a project usually gets. It errs on the high side. */
export class UsualRate {
  private readonly known = new Map<number, Usual | undefined>();

  /** `tickets` maps a time, in STEPs since 1970, to the number of tickets created in that step. */
  constructor(private readonly tickets = new Map<number, number>()) {}

  add(created: number): void {
    const step = Math.floor(created / STEP);
    this.tickets.set(step, (this.tickets.get(step) ?? 0) + 1);
  }

  /** Returns the usual rate at `time`, or undefined if there are too few tickets from before the last hour. */
  at(time: number): Usual | undefined {
    const step = Math.floor(time / STEP);
    if (!this.known.has(step)) this.known.set(step, this.workOut(step));
    return this.known.get(step);
  }

  private count(from: number, steps: number): number {
    let count = 0;
    for (let step = from; step < from + steps; step++) count += this.tickets.get(step) ?? 0;
    return count;
  }

  private workOut(now: number): Usual | undefined {
    // A day with no ticket at all may not have been loaded yet.
    const days = Array.from({ length: DAYS_BACK }, (_, index) => now - (index + 1) * STEPS_PER_DAY)
      .map((step) => ({ step, tickets: this.count(step - STEPS_PER_DAY / 2, STEPS_PER_DAY) }))
      .filter(({ tickets }) => tickets > 0);
    if (days.length === 0) return this.earlierToday(now);

    const mean = (counts: number[]): number => (sum(counts) + 0.5) / counts.length;
    const totals = capped(days.map(({ tickets }) => tickets));
    const sinceOldest = sum(totals) / ((now - (days.at(-1)?.step ?? 0)) / STEPS_PER_DAY);
    if (sinceOldest < QUIET_PER_DAY)
      return { perHour: QUIET_PER_DAY / WORKING_HOURS, perDay: QUIET_PER_DAY, isQuiet: true };

    const perDay = mean(totals);
    const onThisWeekday = totals.filter((_, index) => (now - (days[index]?.step ?? 0)) % (7 * STEPS_PER_DAY) === 0);
    const weekdayFactor = onThisWeekday.length > 0 ? Math.max(1, mean(onThisWeekday) / perDay) : 1;
    // The hour before and the hour ahead: a peak may be just beginning.
    const rates = [1 - STEPS_PER_HOUR, 0].map((offset) =>
      mean(capped(days.map(({ step }) => this.count(step + offset, STEPS_PER_HOUR)))),
    );
    return { perHour: weekdayFactor * Math.max(...rates), perDay };
  }

  private earlierToday(now: number): Usual | undefined {
    const hours = Array.from({ length: 11 }, (_, index) =>
      this.count(now - (index + 2) * STEPS_PER_HOUR + 1, STEPS_PER_HOUR),
    );
    const perHour = Math.max(...hours);
    return perHour >= MIN_FIRST_DAY_PEAK ? { perHour, perDay: WORKING_HOURS * perHour, isFirstDay: true } : undefined;
  }
}
