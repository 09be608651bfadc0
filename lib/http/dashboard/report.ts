import { html } from 'hono/html';
import type { Context } from '../../app/context.js';
import { headlines } from '../../inspect/report/headlines.js';
import { type Report, report } from '../../inspect/report/report.js';
import { LABELS } from '../../note/feedback.js';
import { plural, utc } from '../../support/text.js';
import { type Html, page } from './layout.js';
import { periods, ticketLink, tile } from './parts.js';

function scenarioTable({ scenarios }: Report): Html {
  const rows = scenarios.map(
    ({ scenario, notes, helpful, wrong }) => html`<tr>
      <td class="summary"><a href="/tickets?scenario=${encodeURIComponent(scenario)}">${scenario}</a></td>
      ${[notes, helpful, wrong].map((count) => html`<td>${count.toLocaleString('en')}</td>`)}
    </tr>`,
  );
  return html`<table class="numbers">
    <thead><tr><th>Scenario</th><th>Notes</th><th>Helpful</th><th>Wrong</th></tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
}

function ruleList({ worstRules }: Report): Html {
  if (worstRules.length === 0) {
    return html`<p class="muted">No note is marked wrong. Agents mark one with the label ${LABELS.wrong}, or you can <a href="/review">go through them</a>.</p>`;
  }
  const items = worstRules.map(
    ({ scenario, rule, notes, wrong, wrongKeys }) => html`<li>
      <p><b>${wrong} of ${notes} wrong:</b> ${scenario}, ${rule}</p>
      <p class="keys">${wrongKeys.map(ticketLink)}</p>
    </li>`,
  );
  return html`<ul class="items">${items}</ul>`;
}

export async function reportPage(context: Context, days: number): Promise<Html> {
  const result = await report(context, days);
  const links = [7, 30, 90].map((other): [string, string] => [plural(other, 'day'), `/report?days=${other}`]);
  const content = html`<div class="heading"><h1>Is it worth keeping?</h1>${periods(links, plural(days, 'day'))}</div>
    <p class="muted">Tickets created in the last ${plural(days, 'day')}, as of ${utc(result.asOf)}.</p>
    ${result.labelsProblem && html`<p class="problem" role="alert">${result.labelsProblem}</p>`}
    <dl class="tiles">${headlines(result).map(([name, value, detail]) => tile(name, value, detail, 'plain'))}</dl>
    <div class="columns">
      <section class="card"><h2>By scenario</h2>${scenarioTable(result)}</section>
      <section class="card"><h2>The policy's worst rules</h2>${ruleList(result)}</section>
    </div>`;
  return page('Report', content, { section: 'Report' });
}
