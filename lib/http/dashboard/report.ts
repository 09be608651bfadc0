import { html } from 'hono/html';
import type { Context } from '../../app/context.js';
import { hindsightSentence, rowsByLine, rowsByWeek } from '../../feedback/wording.js';
import { blameList, headlines } from '../../inspect/report/headlines.js';
import { type Report, report } from '../../inspect/report/report.js';
import { LABELS, MARKS } from '../../note/feedback.js';
import { plural, utc } from '../../support/text.js';
import { MARK_NAMES } from './feedback.js';
import { type Html, page } from './layout.js';
import { numberTable, periods, ticketLink, tile } from './parts.js';

function hindsightCard({ hindsight }: Report): Html {
  const tables = [rowsByWeek(hindsight), rowsByLine(hindsight)].filter(({ length }) => length > 1);
  return html`<section class="card">
    <h2>In hindsight</h2>
    <p>${hindsightSentence(hindsight)}</p>
    ${tables.length > 0 && html`<div class="columns even">${tables.map(numberTable)}</div>`}
  </section>`;
}

function scenarioTable({ days, scenarios }: Report): Html {
  const link = (text: string | number, filter: Record<string, string>): Html =>
    html`<a href="/tickets?${String(new URLSearchParams({ ...filter, days: String(days) }))}">${text}</a>`;
  const rows = scenarios.map(({ scenario, notes, ...marks }) => [
    link(scenario, { scenario }),
    notes,
    ...MARKS.map((mark) => marks[mark] && link(marks[mark], { scenario, mark })),
  ]);
  return numberTable([['Scenario', 'Notes', ...Object.values(MARK_NAMES)], ...rows]);
}

function worstList(result: Report): Html {
  const items = blameList(result).map(
    ({ count, what, wrongKeys }) =>
      html`<li><p><b>${count}:</b> ${what}</p><p class="keys">${wrongKeys.map(ticketLink)}</p></li>`,
  );
  if (items.length > 0) return html`<ul class="items">${items}</ul>`;
  return html`<p class="muted">No note is marked wrong. Agents mark one with the label ${LABELS.wrong}, or you can <a href="/review">go through them</a>.</p>`;
}

export async function reportPage(context: Context, days: number): Promise<Html> {
  const result = await report(context, days);
  const links = [7, 30, 90].map((other): [string, string] => [plural(other, 'day'), `/report?days=${other}`]);
  const content = html`<div class="heading"><h1>Is it worth keeping?</h1>${periods(links, plural(days, 'day'))}</div>
    <p class="muted">Tickets created in the last ${plural(days, 'day')}, as of ${utc(result.asOf)}.</p>
    ${hindsightCard(result)}
    <dl class="tiles">${headlines(result).map(([name, value, detail]) => tile(name, value, detail, 'plain'))}</dl>
    <div class="columns">
      <section class="card"><h2>By scenario</h2>${scenarioTable(result)}</section>
      <section class="card"><h2>The worst lines</h2>${worstList(result)}</section>
    </div>`;
  return page('Report', content, { section: 'Report' });
}
