import { html } from 'hono/html';
import { preview } from '../../analysis/on-demand.js';
import { composeNote } from '../../note/compose.js';
import type { Document } from '../../note/document.js';
import type { Policy } from '../../policy/schema.js';
import { readPastedTicket } from '../../ticket/inline.js';
import { MAX_TEXT, plainText } from '../../ticket/rich-text.js';
import { type Html, page } from './layout.js';
import { noteHtml } from './parts.js';

interface Preview {
  pasted?: string;
  note?: Document;
  problem?: string;
}

export function previewOf(policy: Policy, pasted: string): Preview {
  if (!plainText(pasted).trim()) return { pasted, problem: 'There is no text. Paste at least a summary.' };
  return { pasted, note: composeNote(preview(policy, readPastedTicket(pasted)).analysis) };
}

export function previewPage({ pasted = '', note, problem }: Preview = {}): Html {
  const content = html`<h1>Preview a note</h1>
  <div class="columns">
    ${note && html`<section class="card"><h2>Its note, without similar tickets</h2>${noteHtml(note)}</section>`}
    <form class="card preview" action="/preview" method="post">
      <h2><label for="ticket">Ticket</label></h2>
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      <p class="muted" id="hint">Paste a ticket, with its summary on the first line. Up to ${MAX_TEXT.toLocaleString('en')} characters are read. Nothing is stored or sent.</p>
      <textarea id="ticket" name="ticket" rows="10" required maxlength="${MAX_TEXT}" aria-describedby="hint">${pasted}</textarea>
      <button class="primary">Preview</button>
    </form>
  </div>`;
  return page('Preview', content, { section: 'Preview' });
}
