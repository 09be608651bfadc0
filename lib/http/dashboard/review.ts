// The review page shows one unmarked note at a time. Marking it brings up the next, with the buttons in the same place.
import { html } from 'hono/html';
import type { Context } from '../../app/context.js';
import { nextUnmarkedNote } from '../../inspect/activity.js';
import { plural } from '../../support/text.js';
import { ISSUE_KEY } from '../../ticket/key.js';
import { type Html, page } from './layout.js';
import { markForm, noteHtml, ticketLink } from './parts.js';

/** `query.skip` is the number of notes skipped, and `query.last` the key of the ticket marked last. */
export async function reviewPage({ db, jira }: Context, query: Record<string, string>, formKey: string): Promise<Html> {
  const skipped = Math.min(Math.max(Number.parseInt(query.skip ?? '', 10) || 0, 0), 1_000_000);
  const note = await nextUnmarkedNote({ db, jira }, skipped);
  const { last = '' } = query;
  const card = note
    ? html`<section class="card">
        <div class="heading">
          ${markForm({ issueId: note.issueId, formKey, from: `/review?skip=${skipped}&last=${note.key}` })}
          <p class="keys"><a href="/review?skip=${skipped + 1}">Skip</a><a href="${jira.link(note.key)}">Open in Jira</a></p>
        </div>
        <p class="title">${ticketLink(note.key)} ${note.summary}</p>
        ${noteHtml(note.document)}
      </section>`
    : html`<section class="card">
        <p>No note is left to mark. <a href="/report">See the report</a>${skipped > 0 && html`, or <a href="/review">those that you skipped</a>`}.</p>
      </section>`;
  const content = html`<h1>Was this note of use?</h1>
    <p class="muted">${note && `${plural(note.count - skipped, 'note')} to go, the newest first.`}</p>
    ${card}
    ${ISSUE_KEY.test(last) && html`<p class="muted" role="status">You marked ${ticketLink(last)}. Its page lets you change that.</p>`}`;
  return page('Review', content, { section: 'Review' });
}
