// The pieces that pages share. `html` escapes every value that it is given.
import { html } from 'hono/html';
import type { Document, Span } from '../../note/document.js';
import { ago, utc } from '../../support/text.js';

export type Html = ReturnType<typeof html>;

export function page(title: string, content: Html, isSignedIn = true): Html {
  const tools = html`
    <form class="search" action="/tickets" role="search">
      <input name="key" type="search" aria-label="Ticket key" placeholder="Ticket key" required autocomplete="off">
      <button>Find</button>
    </form>
    <form action="/logout" method="post"><button class="quiet">Sign out</button></form>`;
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · auto-oncall</title>
  <link rel="stylesheet" href="/dashboard.css">
</head>
<body>
  <a class="skip" href="#main">Skip to content</a>
  <header><div><a class="brand" href="/">auto-oncall</a>${isSignedIn && tools}</div></header>
  <main id="main">${content}</main>
</body>
</html>`;
}

export function signInPage(from: string, problem?: string): Html {
  return page(
    'Sign in',
    html`<form class="card sign-in" action="/login" method="post">
      <h1>Sign in</h1>
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      <input type="hidden" name="from" value="${from}">
      <label for="token">API token</label>
      <input id="token" name="token" type="password" required autofocus autocomplete="current-password">
      <p class="muted">The value of <code>AUTO_ONCALL_API_TOKEN</code>. The dashboard only reads.</p>
      <button class="primary">Sign in</button>
    </form>`,
    false,
  );
}

export function messagePage(title: string, message: string, isSignedIn = true): Html {
  return page(title, html`<section class="card"><h1>${title}</h1><p>${message}</p></section>`, isSignedIn);
}

export function timeAgo(time: Date | string, now: number): Html {
  return html`<time datetime="${new Date(time).toISOString()}" title="${utc(time)}">${ago(time, now)}</time>`;
}

/** The word says it, and the colour only repeats it. */
export function badge(kind: string, text = kind): Html {
  return html`<span class="badge ${kind}">${text.replaceAll('_', ' ')}</span>`;
}

export function ticketLink(key: string): Html {
  return html`<a class="key" href="/tickets/${encodeURIComponent(key)}">${key}</a>`;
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

export function previewForm(text = ''): Html {
  return html`<form class="card preview" action="/preview" method="post">
    <h2><label for="ticket">Preview a note</label></h2>
    <p class="muted" id="hint">Paste a ticket, with its summary on the first line. Nothing is stored or sent.</p>
    <textarea id="ticket" name="ticket" rows="7" required aria-describedby="hint">${text}</textarea>
    <button class="primary">Preview</button>
  </form>`;
}
