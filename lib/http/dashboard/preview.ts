import { html } from 'hono/html';
import { askPast, preview } from '../../analysis/on-demand.js';
import type { Context } from '../../app/context.js';
import { composeNote } from '../../note/compose.js';
import type { Document } from '../../note/document.js';
import { Failure } from '../../support/errors.js';
import { readPastedTicket } from '../../ticket/inline.js';
import { MAX_TEXT, plainText } from '../../ticket/rich-text.js';
import { type Html, page } from './layout.js';
import { noteHtml } from './parts.js';

interface Preview {
  pasted?: string;
  project?: string;
  note?: Document;
  problem?: string;
}

/** With a `project`, its past is searched too. */
export async function previewOf(context: Context, pasted: string, project: string): Promise<Preview> {
  if (!plainText(pasted).trim()) return { pasted, project, problem: 'There is no text. Paste at least a summary.' };
  const [policy, ticket] = [context.policyFile.current(), readPastedTicket(pasted)];
  if (!project) return { pasted, project, note: composeNote(preview(policy, ticket).analysis) };
  try {
    return { pasted, project, note: (await askPast({ ...context, policy }, { ...ticket, projectKey: project })).note };
  } catch (error) {
    // The form keeps what was pasted.
    if (error instanceof Failure) return { pasted, project, problem: error.message };
    throw error;
  }
}

export function previewPage(
  projects: string[],
  { pasted = '', project = projects[0], note, problem }: Preview = {},
): Html {
  const options = [...projects, ''].map(
    (key) => html`<option value="${key}" ${key === project && 'selected'}>${key || 'No project'}</option>`,
  );
  const content = html`<h1>Preview a note</h1>
  <div class="columns">
    ${note && html`<section class="card"><h2>Its note, ${project ? `from the past of ${project}` : 'without similar tickets'}</h2>${noteHtml(note)}</section>`}
    <form class="card preview" action="/preview" method="post">
      <h2><label for="ticket">Ticket</label></h2>
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      <p class="muted" id="hint">Paste a ticket or ask a question, with its summary on the first line. Up to ${MAX_TEXT.toLocaleString('en')} characters are read. Nothing is stored. A search gives the masked text to the sources of articles, and to your model if you have one.</p>
      <textarea id="ticket" name="ticket" rows="10" required maxlength="${MAX_TEXT}" aria-describedby="hint">${pasted}</textarea>
      <p><label for="project">Search the past of</label> <select id="project" name="project">${options}</select></p>
      <button class="primary">Preview</button>
    </form>
  </div>`;
  return page('Preview', content, { section: 'Preview' });
}
