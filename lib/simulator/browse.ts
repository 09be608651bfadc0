// A ticket's page, so that the demo's links lead somewhere.
import { html } from 'hono/html';
import type { Issue } from './site.js';

/** Returns the text of a plain string or an ADF node. */
function textOf(node: unknown): string {
  if (typeof node === 'string') return node;
  const { type, text = '', content = [] } = (node ?? {}) as { type?: string; text?: string; content?: unknown[] };
  return text + content.map(textOf).join('') + (type === 'paragraph' || type === 'codeBlock' ? '\n' : '');
}

export function browsePage({
  key,
  summary,
  description,
  resolution,
  reporter,
  comments,
}: Issue): ReturnType<typeof html> {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${key} · Simulated Jira</title>
<style>
  body { font: 15px/1.5 system-ui, sans-serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem }
  p { white-space: pre-wrap; overflow-wrap: anywhere }
  article { padding: 0.1rem 1rem; margin: 1rem 0; border-radius: 8px; background: #f0f2f5 }
  .internal { background: #fffaeb }
</style>
<small>Simulated Jira · ${key} · ${resolution ?? 'Open'} · reported by ${reporter.name}</small>
<h1>${summary}</h1>
<p>${description}</p>
${comments.map(
  ({ author, internal, body }) =>
    html`<article class="${internal && 'internal'}"><h4>${author.name}${internal && ' · Internal note'}</h4><p>${textOf(body)}</p></article>`,
)}`;
}
