// The layout shared by all pages. The `html` tag escapes every interpolated value.
import { html } from 'hono/html';

export type Html = ReturnType<typeof html>;

/** The stylesheet shows a warning on a page that has missed three refreshes. */
const REFRESH_SECONDS = 30;

const SECTIONS = {
  Overview: '/',
  Tickets: '/tickets',
  Review: '/review',
  Report: '/report',
  Problems: '/problems',
  Preview: '/preview',
};

interface PageOptions {
  section?: keyof typeof SECTIONS;
  isSignedIn?: boolean;
  refreshes?: boolean;
}

export function page(title: string, content: Html, { section, isSignedIn = true, refreshes }: PageOptions = {}): Html {
  const links = Object.entries(SECTIONS).map(
    ([name, path]) => html`<a href="${path}" aria-current="${String(name === section)}">${name}</a>`,
  );
  // A refresh would wipe what is being typed, so such a page only links to the search.
  const search = refreshes
    ? html`<a class="search" href="/tickets#find">Find a ticket</a>`
    : html`<form class="search" action="/tickets" role="search">
      <input id="find" name="key" type="search" aria-label="A ticket's key or address" placeholder="Key or address" required maxlength="1000" autocomplete="off">
      <button>Find</button>
    </form>`;
  const tools = html`
    <nav aria-label="Sections">${links}</nav>
    ${search}
    <form action="/logout" method="post"><button class="quiet">Sign out</button></form>`;
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  ${refreshes && html`<meta http-equiv="refresh" content="${REFRESH_SECONDS}">`}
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
  const form = html`<form class="card sign-in" action="/login" method="post">
    <h1>Sign in</h1>
    ${problem && html`<p class="problem" role="alert">${problem}</p>`}
    <input type="hidden" name="from" value="${from}">
    <label for="token">API token</label>
    <input id="token" name="token" type="password" required autofocus autocomplete="current-password">
    <p class="muted">The value of <code>AUTO_ONCALL_API_TOKEN</code>.</p>
    <button class="primary">Sign in</button>
  </form>`;
  return page('Sign in', form, { isSignedIn: false });
}
