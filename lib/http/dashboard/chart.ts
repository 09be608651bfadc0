import { html } from 'hono/html';
import type { Bar } from '../../inspect/activity.js';
import { DECISIONS } from '../../poll/ledger.js';
import { DAY, HOUR } from '../../support/clock.js';
import { utc } from '../../support/text.js';
import type { Html } from './parts.js';

export const RANGES = {
  day: { title: '24 hours', step: HOUR, bars: 24, labelEvery: 4, label: (time: number) => utc(time).slice(11, 16) },
  month: { title: '30 days', step: DAY, bars: 30, labelEvery: 6, label: (time: number) => utc(time).slice(5, 10) },
};
export type Range = keyof typeof RANGES;

/** In pixels. Widths are percentages, so the chart fits a phone without its text shrinking. */
const [TOP, HEIGHT] = [20, 130];

const sum = (numbers: (number | undefined)[]): number =>
  numbers.reduce<number>((total, number = 0) => total + number, 0);

function column({ start, counts }: Bar, x: number, width: number, scale: number): Html[] {
  let y = TOP + HEIGHT;
  return DECISIONS.flatMap((decision) => {
    const count = counts[decision];
    if (!count) return [];
    y -= count * scale;
    return html`<rect class="${decision}" x="${x + width * 0.14}%" width="${width * 0.72}%" y="${y}" height="${count * scale}"><title>${utc(start)}: ${count} ${decision}</title></rect>`;
  });
}

export function chart(bars: Bar[], range: Range): Html {
  const { title, labelEvery, label } = RANGES[range];
  const tallest = Math.max(...bars.map(({ counts }) => sum(Object.values(counts))), 1);
  // An even number, so that the middle line is a whole one.
  const top = 2 * Math.ceil(tallest / 2);
  const width = 100 / bars.length;
  const totals = DECISIONS.map((decision) => ({
    decision,
    total: sum(bars.map(({ counts }) => counts[decision])),
  })).filter(({ total }) => total > 0);
  const lineAt = (count: number): Html => {
    const y = TOP + HEIGHT * (1 - count / top);
    return html`<line x2="100%" y1="${y}" y2="${y}"/><text x="-8" y="${y + 4}" text-anchor="end">${count.toLocaleString('en', { notation: 'compact' })}</text>`;
  };

  return html`<section class="card">
    <div class="heading">
      <h2>Decisions</h2>
      <nav aria-label="Period">${Object.entries(RANGES).map(([name, other]) => html`<a href="/?range=${name}" aria-current="${String(name === range)}">${other.title}</a>`)}</nav>
    </div>
    <div class="chart"><svg width="100%" height="${TOP + HEIGHT + 24}" role="img" aria-label="Decisions on the tickets created in the last ${title}">
      ${[0, top / 2, top].map(lineAt)}
      ${bars.map((bar, index) => column(bar, index * width, width, HEIGHT / top))}
      ${bars.map(({ start }, index) => index % labelEvery === 1 && html`<text x="${(index + 0.5) * width}%" y="${TOP + HEIGHT + 18}" text-anchor="middle">${label(start)}</text>`)}
    </svg></div>
    <ul class="legend">
      ${totals.map(({ decision, total }) => html`<li class="${decision}"><b>${total.toLocaleString('en')}</b> ${decision.replace('_', ' ')}</li>`)}
      <li class="axis">${totals.length > 0 ? 'By time of creation, UTC' : 'No ticket in this period'}</li>
    </ul>
  </section>`;
}
