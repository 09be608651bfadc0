import { DAY, HOUR, MINUTE } from '../support/clock.js';

export const STEP = 15 * MINUTE;
/** Four of each weekday. */
export const DAYS_BACK = 28;
const STEPS_PER_DAY = DAY / STEP;
const STEPS_PER_HOUR = HOUR / STEP;

export interface Usual {
  /** Tickets an hour, at that time of day. */
  perHour: number;
  perDay: number;
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** No day counts for more than the second busiest, so that one storm does not set what is usual. */
function capped(counts: number[]): number[] {
  const cap = counts.length > 3 ? (counts.toSorted((a, b) => b - a)[1] ?? 0) + 1 : Infinity;
  return counts.map((count) => Math.min(count, cap));
}

/** How many tickets a project usually gets. It errs on the high side. */
export class UsualRate {
  private readonly known = new Map<number, Usual | undefined>();

  /** `tickets` counts them by the number of STEPs since 1970. */
  constructor(private readonly tickets = new Map<number, number>()) {}

  add(created: number): void {
    const step = Math.floor(created / STEP);
    this.tickets.set(step, (this.tickets.get(step) ?? 0) + 1);
  }

  /** Nothing if no earlier day has a ticket. */
  at(time: number): Usual | undefined {
    const step = Math.floor(time / STEP);
    if (!this.known.has(step)) this.known.set(step, this.workOut(step));
    return this.known.get(step);
  }

  private count(from: number, steps: number): number {
    return sum(Array.from({ length: steps }, (_, index) => this.tickets.get(from + index) ?? 0));
  }

  private workOut(now: number): Usual | undefined {
    // A day with no ticket at all may not have been loaded yet.
    const days = Array.from({ length: DAYS_BACK }, (_, index) => now - (index + 1) * STEPS_PER_DAY)
      .map((step) => ({ step, tickets: this.count(step - STEPS_PER_DAY / 2, STEPS_PER_DAY) }))
      .filter(({ tickets }) => tickets > 0);
    if (days.length === 0) return undefined;

    const mean = (counts: number[]): number => (counts.length > 0 ? (sum(counts) + 0.5) / counts.length : 0);
    const isSameWeekday = (index: number): boolean => (now - (days[index]?.step ?? 0)) % (7 * STEPS_PER_DAY) === 0;
    // The hour before and the hour ahead, on all days and on this weekday: a peak may be just beginning, or be Monday's.
    const rates = [1 - STEPS_PER_HOUR, 0].flatMap((offset) => {
      const counts = capped(days.map(({ step }) => this.count(step + offset, STEPS_PER_HOUR)));
      return [mean(counts), mean(counts.filter((_, index) => isSameWeekday(index)))];
    });
    const perDay = mean(capped(days.map(({ tickets }) => tickets)));
    return { perHour: Math.max(...rates), perDay };
  }
}
