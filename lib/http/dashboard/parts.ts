// HTML components that the pages share.
import { html } from 'hono/html';
import type { ListedTicket } from '../../inspect/activity.js';
import type { Step } from '../../inspect/status/steps.js';
import { OUTCOME_NAMES } from '../../inspect/wording.js';
import type { Document, Span } from '../../note/document.js';
import { MARKS, type Mark } from '../../note/feedback.js';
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

export interface MarkForm {
  issueId: string;
  formKey: string;
  /** The page to show afterwards. */
  from: string;
  mark?: Mark;
}

/** Renders the Helpful and Wrong buttons. Pressing the note's current mark removes it. */
export function markForm({ issueId, formKey, from, mark }: MarkForm): Html {
  const names = { helpful: 'Helpful', wrong: 'Wrong' };
  const buttons = MARKS.map(
    (one) =>
      html`<button name="mark" value="${one === mark ? '' : one}" aria-pressed="${String(one === mark)}" class="${one}">${names[one]}</button>`,
  );
  return html`<form class="marks" action="/feedback" method="post">
    ${Object.entries({ issueId, formKey, from }).map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`)}
    ${buttons}
  </form>`;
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
