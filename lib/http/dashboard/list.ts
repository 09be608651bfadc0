import { html } from 'hono/html';
import type { Context } from '../../app/context.js';
import { listTickets } from '../../inspect/activity.js';
import { parseDays } from '../../inspect/period.js';
import { readProblems } from '../../inspect/status/problems.js';
import { describeProblem } from '../../inspect/status/steps.js';
import { OUTCOME_NAMES } from '../../inspect/wording.js';
import { GENERAL } from '../../policy/schema.js';
import { DAY } from '../../support/clock.js';
import { clean } from '../../support/text.js';
import { MARK_NAMES } from './feedback.js';
import { type Html, page } from './layout.js';
import { ticketTable } from './parts.js';

const PER_PAGE = 50;

/** Renders a drop-down of [value, label] pairs. `chosen` is shown even if it is no longer among them. */
function select(label: string, choices: [string, string][], chosen = ''): Html {
  const options = new Map([['', 'All'], ...choices]);
  options.set(chosen, options.get(chosen) ?? chosen);
  const name = label.toLowerCase();
  return html`<div><label for="${name}">${label}</label><select id="${name}" name="${name}">
    ${[...options].map(([value, text]) => html`<option value="${value}" ${value === chosen && 'selected'}>${text}</option>`)}
  </select></div>`;
}

const asChoices = (names: string[]): [string, string][] => names.map((name) => [name, name]);

export async function listPage(context: Context, query: URLSearchParams): Promise<Html> {
  const { settings, policyFile, clock } = context;
  const [project, scenario, outcome, mark, burst = ''] = ['project', 'scenario', 'outcome', 'mark', 'burst'].map(
    (name) => clean(query.get(name) ?? '').trim(),
  );
  const days = parseDays(query.get('days') || undefined);
  const names = query.getAll('problem');
  const problems =
    names.length > 0 ? (await readProblems(context)).filter(({ name }) => names.includes(name)) : undefined;
  const number = Math.min(Math.max(Number.parseInt(query.get('page') ?? '', 10) || 1, 1), 1_000_000);
  const filter = {
    project: project?.toUpperCase(),
    scenario,
    outcome,
    mark,
    burst: /^\d{1,18}$/.exec(burst)?.[0],
    since: days ? new Date(clock() - days * DAY) : undefined,
    keys: problems?.flatMap(({ issueKeys }) => issueKeys),
  };
  const tickets = await listTickets(context, filter, PER_PAGE + 1, (number - 1) * PER_PAGE);

  const pageLink = (other: number, rel: string, text: string): Html => {
    const changed = new URLSearchParams(query);
    changed.set('page', String(other));
    return html`<a href="/tickets?${String(changed)}" rel="${rel}">${text}</a>`;
  };
  const scenarios = [...policyFile.current().scenarios.map(({ name }) => name), GENERAL];
  const content = html`<h1>Tickets</h1>
    ${problems && html`<p>${problems.map(describeProblem).join(' ') || 'That has been cleared.'} <a href="/tickets">Show all tickets</a></p>`}
    ${filter.burst && html`<p>The tickets of one burst. <a href="/tickets">Show all tickets</a></p>`}
    <form class="filters" action="/tickets">
      ${names.map((name) => html`<input type="hidden" name="problem" value="${name}">`)}
      ${filter.burst && html`<input type="hidden" name="burst" value="${filter.burst}">`}
      ${select('Project', asChoices(settings.AUTO_ONCALL_PROJECTS), filter.project)}
      ${select('Scenario', asChoices(scenarios), scenario)}
      ${select('Outcome', Object.entries(OUTCOME_NAMES), outcome)}
      ${select('Mark', Object.entries({ ...MARK_NAMES, corrected: 'Corrected' }), mark)}
      ${select('Days', asChoices(['7', '30', '90']), String(days ?? ''))}
      <button>Filter</button>
    </form>
    <section class="card">
      ${tickets.length > 0 ? ticketTable(tickets.slice(0, PER_PAGE), clock()) : html`<p class="muted">No ticket matches.</p>`}
      <p class="keys">
        ${number > 1 && pageLink(number - 1, 'prev', 'Newer')}
        <span class="muted">Page ${number}</span>
        ${tickets.length > PER_PAGE && pageLink(number + 1, 'next', 'Older')}
      </p>
    </section>`;
  return page('Tickets', content, { section: 'Tickets' });
}
