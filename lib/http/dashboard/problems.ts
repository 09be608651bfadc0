import { html } from 'hono/html';
import type { Context } from '../../app/context.js';
import { findProblems, type Problem } from '../../inspect/recurring/problems.js';
import { figuresOf, introduction, NO_ARTICLE, NO_FIX } from '../../inspect/recurring/wording.js';
import { plural } from '../../support/text.js';
import { type Html, page } from './layout.js';
import { periods } from './parts.js';

function problemCard({ jira }: Context, problem: Problem): Html {
  const { title, count, issueKeys, fix, article, scenario } = problem;
  const link = (key: string): Html => html`<a class="key" href="${jira.link(key)}">${key}</a>`;
  return html`<section class="card">
    <h2>${title}</h2>
    <p class="muted">${figuresOf(problem)}</p>
    <p>${fix ? html`<b>Usual fix</b>, from ${link(fix.issueKey)}: "${fix.text}"` : NO_FIX}</p>
    ${article && html`<p><b>Article:</b> <a href="${article.url}">${article.title}</a></p>`}
    ${article === null && html`<p>${NO_ARTICLE}</p>`}
    <details><summary>Its ${plural(count, 'ticket')}</summary><p class="keys">${issueKeys.map(link)}</p></details>
    <details><summary>A scenario to paste</summary><pre class="next">${scenario}</pre></details>
  </section>`;
}

export async function problemsPage(context: Context, days: number): Promise<Html> {
  const result = await findProblems({ ...context, policy: context.policyFile.current() }, days);
  const links = [30, 90, 365].map((other): [string, string] => [plural(other, 'day'), `/problems?days=${other}`]);
  const content = html`<div class="heading"><h1>What keeps coming back</h1>${periods(links, plural(days, 'day'))}</div>
    <p class="muted">${introduction(result)}</p>
    ${result.problems.map((problem) => problemCard(context, problem))}`;
  return page('Problems', content, { section: 'Problems' });
}
