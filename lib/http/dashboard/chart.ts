// The overview's stacked bar chart of decisions over time.
import { html } from 'hono/html';
import type { Bar } from '../../inspect/activity.js';
import { DECISION_NAMES } from '../../inspect/wording.js';
import { DECISIONS } from '../../poll/ledger.js';
import { DAY, HOUR } from '../../support/clock.js';
import { plural, utc } from '../../support/text.js';
import type { Html } from './layout.js';
import { periods } from './parts.js';

export const RANGES = {
  day: { title: '24 hours', length: DAY, step: HOUR, labelEvery: 6, label: (time: number) => utc(time).slice(11, 16) },
  month: {
    title: '30 days',
    length: 30 * DAY,
    step: DAY,
    labelEvery: 7,
    label: (time: number) => utc(time).slice(5, 10),
  },
};
export type Range = keyof typeof RANGES;

const sum = (numbers: (number | undefined)[]): number =>
  numbers.reduce<number>((total, number = 0) => total + number, 0);
const totalOf = ({ counts }: Bar): number => sum(Object.values(counts));

/** Returns the y-axis ticks: from 0 to at least `tallest`, in at most four steps of 1, 2 or 5 times a power of ten. */
export function axisMarks(tallest: number): number[] {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(tallest / 4)));
  const step = power * ([1, 2, 5].find((factor) => 4 * factor * power >= tallest) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(tallest / step)) + 1 }, (_, index) => index * step);
}

function describe(bar: Bar): string {
  const parts = DECISIONS.flatMap((decision) => {
    const count = bar.counts[decision];
    return count ? `${DECISION_NAMES[decision]}: ${count.toLocaleString('en')}` : [];
  });
  const [from, to] = [utc(bar.start).slice(5, 16), bar.end % DAY === 0 ? '24:00' : utc(bar.end).slice(11, 16)];
  return `${from} to ${to}: ${plural(totalOf(bar), 'ticket')}${parts.length > 0 ? ` (${parts.join(', ')})` : ''}`;
}

/** Heights are percentages, so the chart fits a phone without its text shrinking. */
function column(bar: Bar, top: number, label: string | false): Html {
  let y = 100;
  const parts = DECISIONS.flatMap((decision) => {
    const height = (100 * (bar.counts[decision] ?? 0)) / top;
    y -= height;
    return height > 0 ? html`<rect class="${decision}" x="12%" width="76%" y="${y}%" height="${height}%"/>` : [];
  });
  return html`<li tabindex="${parts.length > 0 ? 0 : -1}" aria-label="${describe(bar)}">
    <svg aria-hidden="true">${parts}</svg>${label && html`<span>${label}</span>`}<p class="readout">${describe(bar)}</p>
  </li>`;
}

/** `linkTo` returns the overview's URL for another range. */
export function chart(bars: Bar[], range: Range, linkTo: (range: string) => string): Html {
  const { title, labelEvery, label } = RANGES[range];
  const marks = axisMarks(Math.max(...bars.map(totalOf), 1));
  const totals = DECISIONS.map((decision) => ({ decision, total: sum(bars.map(({ counts }) => counts[decision])) }));
  const links = Object.entries(RANGES).map(([name, other]): [string, string] => [other.title, linkTo(name)]);

  return html`<section class="card">
    <div class="heading"><h2>${plural(sum(bars.map(totalOf)), 'ticket')} in the last ${title}</h2>${periods(links, title)}</div>
    <div class="chart">
      <div class="axis" aria-hidden="true">${marks.toReversed().map((mark) => html`<div><span>${mark.toLocaleString('en', { notation: 'compact' })}</span></div>`)}</div>
      <ol aria-label="Tickets by time of creation">${bars.map((bar, index) => column(bar, marks.at(-1) ?? 1, index % labelEvery === 2 && label(bar.start)))}</ol>
      <p class="readout muted">By time of creation, in UTC. Touch or tab to a bar for its numbers.</p>
    </div>
    <ul class="legend">
      ${totals.map(({ decision, total }) => total > 0 && html`<li class="${decision}">${DECISION_NAMES[decision]}: <b>${total.toLocaleString('en')}</b></li>`)}
    </ul>
  </section>`;
}
