import { html } from 'hono/html';
import type { Context } from '../../app/context.js';
import { decisionsOverTime, type RecentTicket, recentTickets } from '../../inspect/activity.js';
import { type Attention, readStatus, type Status, unlisted } from '../../inspect/status.js';
import { describeBurst } from '../../note/history-lines.js';
import { SECOND } from '../../support/clock.js';
import { duration, plural } from '../../support/text.js';
import { chart, RANGES, type Range } from './chart.js';
import { badge, type Html, page, previewForm, ticketLink, timeAgo } from './parts.js';

const RECENT = 25;

const MODES = { live: 'Notes go to Jira', shadow: 'Notes are stored, not sent', paused: 'Jobs wait' };

function tile(name: string, value: Html | string, detail: string, level: 'good' | 'notice' | 'bad'): Html {
  return html`<div class="tile ${level}"><dt>${name}</dt><dd><b>${value}</b><span>${detail}</span></dd></div>`;
}

function health({ mode: { mode, reason }, workers, projects, pending, attention }: Status, now: number): Html {
  const pollsAreWell = !attention.some(({ kind }) => kind === 'poll' || kind === 'no_worker');
  return html`<dl class="tiles">
    ${tile('Write mode', mode, MODES[mode], mode === 'live' ? 'good' : reason ? 'bad' : 'notice')}
    ${tile('Workers', String(workers.length), workers.length > 0 ? 'With a live heartbeat' : 'None is running', workers.length > 0 ? 'good' : 'bad')}
    ${projects.map(({ key, polledAt, lastError, cursorLagSeconds }) =>
      tile(
        `Last good poll, ${key}`,
        polledAt ? timeAgo(polledAt, now) : 'never',
        lastError ? 'Polls are failing' : `Cursor lag ${duration((cursorLagSeconds ?? 0) * SECOND)}`,
        lastError ? 'bad' : pollsAreWell ? 'good' : 'notice',
      ),
    )}
    ${tile('Jobs', `${pending.queued} queued`, `${pending.waiting} waiting, ${pending.failed} failed`, pending.failed > 0 ? 'bad' : pending.waiting > 0 ? 'notice' : 'good')}
  </dl>`;
}

function attentionList(attention: Attention[], more: number): Html {
  return html`<section class="card attention">
    <h2>Needs attention</h2>
    <ul>${attention.map(
      ({ kind, issueKey, problem, next }) => html`<li>
        <p>${badge(kind)} ${issueKey && ticketLink(issueKey)} ${problem}</p>
        <code>${next}</code>
      </li>`,
    )}</ul>
    ${more > 0 && html`<p class="muted">And ${plural(more, 'more ticket')}.</p>`}
  </section>`;
}

function burstList({ bursts }: Status): Html {
  const items = bursts.map(
    (burst) => html`<li><p>${describeBurst(burst)} First: ${ticketLink(burst.firstKey)}</p></li>`,
  );
  return html`<section class="card attention"><h2>Open bursts</h2><ul>${items}</ul></section>`;
}

function outcome({ decision, jobStatus, errorCode }: RecentTicket): Html {
  if (!jobStatus) return badge(decision);
  return jobStatus === 'succeeded' || errorCode === 'unchanged'
    ? badge('succeeded', 'noted')
    : badge(jobStatus, errorCode ? `${jobStatus}: ${errorCode}` : jobStatus);
}

function ticketTable(tickets: RecentTicket[], now: number): Html {
  const rows = tickets.map(
    (ticket) => html`<tr>
      <td>${ticketLink(ticket.key)}</td>
      <td class="summary">${ticket.summary ?? html`<span class="muted">${ticket.reason}</span>`}</td>
      <td class="wide muted">${ticket.scenario}</td>
      <td>${outcome(ticket)}</td>
      <td class="wide muted">${timeAgo(ticket.createdAt, now)}</td>
    </tr>`,
  );
  return html`<section class="card">
    <h2>Recent tickets</h2>
    ${
      rows.length === 0
        ? html`<p class="muted">No ticket has been polled yet.</p>`
        : html`<table>
      <thead><tr><th>Key</th><th>Summary</th><th class="wide">Scenario</th><th>Outcome</th><th class="wide">Created</th></tr></thead>
      <tbody>${rows}</tbody>
    </table>`
    }
  </section>`;
}

export async function overviewPage(context: Context, range: Range): Promise<Html> {
  const { db, settings } = context;
  const now = context.clock();
  const [status, bars, tickets] = await Promise.all([
    readStatus(context),
    decisionsOverTime(db, now, RANGES[range].step, RANGES[range].bars),
    recentTickets(db, RECENT),
  ]);
  const more = unlisted(status);
  const length = status.attention.length + more;
  const headline =
    length === 0 ? 'All is well' : `${plural(length, 'thing')} ${length === 1 ? 'needs' : 'need'} attention`;
  return page(
    headline,
    html`<div class="heading"><h1>${headline}</h1><p class="muted">${new URL(settings.JIRA_BASE_URL).host}</p></div>
    ${health(status, now)}
    ${status.bursts.length > 0 && burstList(status)}
    ${length > 0 && attentionList(status.attention, more)}
    ${chart(bars, range)}
    ${ticketTable(tickets, now)}
    ${previewForm()}`,
  );
}
