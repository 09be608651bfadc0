// The review page shows one ticket beside its note. Each has an address of its own, so that Back shows the one before.
import { html } from 'hono/html';
import type { Context } from '../../app/context.js';
import { readFeedback } from '../../feedback/store.js';
import { nextToReview } from '../../inspect/activity.js';
import { type Explanation, explain } from '../../inspect/explain/explain.js';
import { cut } from '../../support/text.js';
import { correctionsCard, form, MARK_NAMES, markForm, noteCard } from './feedback.js';
import { type Html, page } from './layout.js';
import { ticketLink } from './parts.js';

const MAX_SHOWN = 6000;

/** `key` is the ticket to show. The others are ids: of the ticket to go on after, and of the one marked last. */
export type ReviewQuery = Partial<Record<'key' | 'after' | 'last', string>>;

/** The address of the next ticket, or undefined if none is left. */
export async function nextReviewPath(context: Context, { after, last }: ReviewQuery): Promise<string | undefined> {
  const key = await nextToReview(context, after);
  return key && `/review?key=${encodeURIComponent(key)}${last ? `&last=${last}` : ''}`;
}

async function undoForm({ db }: Context, issueId: string, formKey: string): Promise<Html | undefined> {
  const [feedback] = await readFeedback(db, [issueId]);
  if (!feedback?.mark) return undefined;
  const { issueKey, mark } = feedback;
  const content = html`<p class="muted" role="status">You marked ${ticketLink(issueKey)} ${MARK_NAMES[mark].toLowerCase()}.</p>
    <button name="mark" value="">Undo</button>`;
  return form('/feedback', { issueId, formKey, from: `/review?key=${issueKey}` }, content);
}

function ticketCard({ currentKey, summary, ticket }: Explanation): Html {
  const answers = ticket?.fields.map(({ name, value }) => `${name}: ${value}`) ?? [];
  const replies = ticket?.replies.map((reply) => `Reply: ${reply}`) ?? [];
  const text = [ticket?.description, ...answers, ...replies].filter(Boolean).join('\n\n');
  return html`<section class="card">
    <p class="title">${ticketLink(currentKey)} ${summary}</p>
    ${ticket ? html`<p class="written">${cut(text, MAX_SHOWN)}</p>` : html`<p class="muted">Its text is not shown: it is restricted or forgotten, or Jira did not give it.</p>`}
  </section>`;
}

async function reviewOf(context: Context, key: string, formKey: string): Promise<Html> {
  const explanation = await explain(context, key);
  const { issueId, currentKey, answer } = explanation;
  if (!issueId) return html`<section class="card"><p>${answer}</p></section>`;
  const next = `/review?after=${issueId}`;
  return html`<div class="heading fresh">
      ${markForm({ issueId, formKey, from: `${next}&last=${issueId}` }, explanation)}
      <p class="keys"><a href="${next}">Next</a><a href="${context.jira.link(currentKey)}">Open in Jira</a></p>
    </div>
    <div class="columns even">${ticketCard(explanation)}${noteCard(explanation)}</div>
    ${correctionsCard({ issueId, formKey, from: `/review?key=${key}` }, explanation)}`;
}

export async function reviewPage(context: Context, { key, after, last }: ReviewQuery, formKey: string): Promise<Html> {
  const end = html`<section class="card">
    <p>No ticket is left to review. <a href="/report">See the report</a>${after && html`, or <a href="/review">those that you passed</a>`}.</p>
  </section>`;
  const content = html`<div class="heading">
      <h1>Was this note of use?</h1>
      <p class="keys"><span class="muted">Marked:</span>${Object.entries(MARK_NAMES).map(([mark, name]) => html`<a href="/tickets?mark=${mark}">${name}</a>`)}</p>
    </div>
    ${key ? await reviewOf(context, key, formKey) : end}
    ${last && (await undoForm(context, last, formKey))}`;
  return page('Review', content, { section: 'Review' });
}
