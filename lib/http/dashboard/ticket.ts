import { html } from 'hono/html';
import type { Context } from '../../app/context.js';
import { describeRun, explain } from '../../inspect/explain.js';
import { utc } from '../../support/text.js';
import { badge, type Html, noteHtml, page } from './parts.js';

function step(time: Date | string, title: Html | string, detail?: string | null): Html {
  return html`<li><time>${utc(time)}</time><p>${title}</p>${detail && html`<p class="muted">${detail}</p>`}</li>`;
}

export async function ticketPage(context: Context, key: string): Promise<Html> {
  const { answer, next, createdAt, decidedAt, decision, reason, job, runs, actions, comment, document } = await explain(
    context,
    key,
  );
  const trail = [
    createdAt && step(createdAt, 'Created in Jira'),
    decidedAt && step(decidedAt, html`Decided ${badge(decision ?? '')}`, reason),
    ...runs.map((run) => step(run.createdAt, html`Run ${badge(run.status)}`, describeRun(run))),
    job &&
      (job.status === 'queued' || job.status === 'waiting') &&
      step(job.updatedAt, html`Job ${badge(job.status)}`, job.detail),
  ].filter(Boolean);
  const isShadow = runs.findLast((run) => run.code === 'shadow' || run.status === 'succeeded')?.code === 'shadow';

  return page(
    key,
    html`<div class="heading">
      <h1>${key}</h1>
      <a href="${context.jira.link(key, comment?.id)}">${comment ? 'Open the comment in Jira' : 'Open in Jira'}</a>
    </div>
    <section class="card answer"><p>${answer}</p>${actions.map((text) => html`<p class="muted">${text}</p>`)}${next && html`<code>${next}</code>`}</section>
    <div class="columns">
      ${document && html`<section class="card"><h2>${isShadow ? 'Shadow note, not sent' : 'Internal note'}</h2>${noteHtml(document)}</section>`}
      ${trail.length > 0 && html`<section class="card"><h2>Trail</h2><ol class="trail">${trail}</ol></section>`}
    </div>`,
  );
}
