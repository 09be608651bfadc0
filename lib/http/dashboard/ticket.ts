import { html } from 'hono/html';
import type { Context } from '../../app/context.js';
import { type Explanation, explain } from '../../inspect/explain/explain.js';
import type { TrailEvent } from '../../inspect/explain/trail.js';
import { describeEvidence } from '../../inspect/wording.js';
import { readMarks } from '../../jobs/marks.js';
import { LABELS } from '../../note/feedback.js';
import type { Evidence } from '../../note/findings.js';
import { utc } from '../../support/text.js';
import { type Html, page } from './layout.js';
import { markForm, noteHtml, stepHtml } from './parts.js';

function eventHtml({ at, title, detail }: TrailEvent): Html {
  return html`<li><time>${at ? utc(at) : 'Since then'}</time><p><b>${title}</b></p>${detail && html`<p class="muted">${detail}</p>`}</li>`;
}

function evidenceCard(evidence: Evidence[]): Html {
  const items = evidence.map(
    (one) => html`<li><b>${one.source}</b>${describeEvidence(one).map((text) => html`<p>${text}</p>`)}</li>`,
  );
  return html`<section class="card"><h2>What the sources returned</h2><ul class="items">${items}</ul></section>`;
}

function noteTitle({ isShadow, noteState }: Explanation): string {
  if (isShadow) return 'Shadow note, not sent';
  return noteState === 'there' ? 'Internal note' : 'The note as it was written';
}

export async function ticketPage(context: Context, key: string, formKey: string): Promise<Html> {
  const explanation = await explain(context, key);
  const { issueId, currentKey, summary, answer, actions, comment, noteState, document, events, mark } = explanation;
  const commentId = ['there', 'edited', 'public', 'emptied'].includes(noteState) ? comment?.id : undefined;
  const given = issueId ? (await readMarks(context.db, issueId)).get(issueId) : undefined;
  const marks = html`${mark && html`<p class="muted">Labelled ${LABELS[mark]} in Jira</p>`}
    ${issueId && markForm({ issueId, formKey, from: `/tickets/${key}`, mark: given })}`;

  const content = html`<div class="heading">
      <h1>${currentKey}</h1>
      <a href="${context.jira.link(currentKey, commentId)}">${commentId ? 'Open the comment in Jira' : 'Open in Jira'}</a>
    </div>
    ${summary && html`<p class="title">${summary}</p>`}
    <section class="card answer"><p>${answer}</p>${actions.map((text) => html`<p class="muted">${text}</p>`)}${stepHtml(explanation)}</section>
    <div class="columns">
      ${document && html`<section class="card"><div class="heading"><h2>${noteTitle(explanation)}</h2>${marks}</div>${noteHtml(document)}</section>`}
      ${events.length > 0 && html`<section class="card"><h2>What happened</h2><ol class="trail">${events.map(eventHtml)}</ol></section>`}
    </div>
    ${explanation.evidence.length > 0 && evidenceCard(explanation.evidence)}`;
  return page(currentKey, content);
}
