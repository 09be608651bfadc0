import { html } from 'hono/html';
import type { Context } from '../../app/context.js';
import { explain } from '../../inspect/explain/explain.js';
import type { TrailEvent } from '../../inspect/explain/trail.js';
import { describeEvidence } from '../../inspect/wording.js';
import type { Evidence } from '../../note/findings.js';
import { utc } from '../../support/text.js';
import { correctionsCard, markForm, noteCard } from './feedback.js';
import { type Html, page } from './layout.js';
import { stepHtml } from './parts.js';

function eventHtml({ at, title, detail }: TrailEvent): Html {
  return html`<li><time>${at ? utc(at) : 'Since then'}</time><p><b>${title}</b></p>${detail && html`<p class="muted">${detail}</p>`}</li>`;
}

function evidenceCard(evidence: Evidence[]): Html {
  const items = evidence.map(
    (one) => html`<li><b>${one.source}</b>${describeEvidence(one).map((text) => html`<p>${text}</p>`)}</li>`,
  );
  return html`<section class="card"><h2>What the sources returned</h2><ul class="items">${items}</ul></section>`;
}

export async function ticketPage(context: Context, key: string, formKey: string): Promise<Html> {
  const explanation = await explain(context, key);
  const { issueId, currentKey, summary, answer, actions, comment, noteState, document, events } = explanation;
  const commentId = ['there', 'edited', 'public', 'emptied'].includes(noteState) ? comment?.id : undefined;
  const fields = issueId ? { issueId, formKey, from: `/tickets/${key}` } : undefined;

  const content = html`<div class="heading">
      <h1>${currentKey}</h1>
      <a href="${context.jira.link(currentKey, commentId)}">${commentId ? 'Open the comment in Jira' : 'Open in Jira'}</a>
    </div>
    ${summary && html`<p class="title">${summary}</p>`}
    <section class="card answer"><p>${answer}</p>${actions.map((text) => html`<p class="muted">${text}</p>`)}${stepHtml(explanation)}</section>
    <div class="columns">
      ${document && noteCard(explanation, fields && markForm(fields, explanation))}
      ${events.length > 0 && html`<section class="card"><h2>What happened</h2><ol class="trail">${events.map(eventHtml)}</ol></section>`}
    </div>
    ${fields && summary && correctionsCard(fields, explanation)}
    ${explanation.evidence.length > 0 && evidenceCard(explanation.evidence)}`;
  return page(currentKey, content);
}
