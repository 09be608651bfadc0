// HTML components that the pages share.
import { html } from 'hono/html';
import type { ListedTicket } from '../../inspect/activity.js';
import type { Step } from '../../inspect/status/steps.js';
import { OUTCOME_NAMES } from '../../inspect/wording.js';
import type { Document, Span } from '../../note/document.js';
import { ago, utc } from '../../support/text.js';
import type { Html } from './layout.js';

export function timeAgo(time: Date | string, now: number): Html {
  return html`<time datetime="${new Date(time).toISOString()}" title="${utc(time)}">${ago(time, now)}</time>`;
}

export function ticketLink(key: string): Html {
  return html`<a class="key" href="/tickets/${encodeURIComponent(key)}">${key}</a>`;
}

export function tile(
  name: string,
  value: Html | string,
  detail: string,
  level: 'good' | 'notice' | 'bad' | 'plain',
): Html {
  return html`<div class="tile ${level}"><dt>${name}</dt><dd><b>${value}</b><span>${detail}</span></dd></div>`;
}

/** Links to the same page for other periods. Each is a title and an address. */
export function periods(links: [string, string][], current: string): Html {
  const items = links.map(
    ([title, href]) => html`<a href="${href}" aria-current="${String(title === current)}">${title}</a>`,
  );
  return html`<nav aria-label="Period">${items}</nav>`;
}

export function stepHtml({ advice, next }: Step): Html {
  return html`${advice && html`<p class="muted">${advice}</p>`}${next && html`<code class="next">${next}</code>`}`;
}

/** The outcome badge always has text, so nothing depends on its colour alone. */
export function ticketTable(tickets: ListedTicket[], now: number): Html {
  const rows = tickets.map(
    ({ key, summary, scenario, outcome, createdAt }) => html`<tr>
      <td>${ticketLink(key)}</td>
      <td class="summary">${summary ?? html`<span class="muted">Not kept</span>`}</td>
      <td class="wide muted">${scenario}</td>
      <td><span class="badge ${outcome}">${OUTCOME_NAMES[outcome]}</span></td>
      <td class="wide muted">${createdAt && timeAgo(createdAt, now)}</td>
    </tr>`,
  );
  return html`<table class="tickets">
    <thead><tr><th>Key</th><th>Summary</th><th class="wide">Scenario</th><th>Outcome</th><th class="wide">Created</th></tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
}

/** A table of figures, whose first row has the headings. */
export function numberTable([headings = [], ...rows]: (Html | string | number)[][]): Html {
  const cells = ([first, ...others]: (typeof rows)[number]): Html =>
    html`<tr><td class="summary">${first}</td>${others.map((cell) => html`<td>${typeof cell === 'number' ? cell.toLocaleString('en') : cell}</td>`)}</tr>`;
  return html`<table class="numbers">
    <thead><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr></thead>
    <tbody>${rows.map(cells)}</tbody>
  </table>`;
}

function spanHtml(span: Span): Html | string {
  if (typeof span === 'string') return span;
  return 'strong' in span ? html`<strong>${span.strong}</strong>` : html`<a href="${span.href}">${span.link}</a>`;
}

export function noteHtml(document: Document): Html {
  const blocks = document.map((block) => {
    if (block.type === 'paragraph') return html`<p>${block.spans.map(spanHtml)}</p>`;
    if (block.type === 'code') return html`<pre>${block.text}</pre>`;
    const items = block.items.map((item) => html`<li>${item.map(spanHtml)}</li>`);
    return block.ordered ? html`<ol>${items}</ol>` : html`<ul>${items}</ul>`;
  });
  return html`<div class="note">${blocks}</div>`;
}
