import { html } from 'hono/html';
import type { Context } from '../../app/context.js';
import { decisionsOverTime, listTickets } from '../../inspect/activity.js';
import type { Attention } from '../../inspect/status/attention.js';
import { readStatus, type Status } from '../../inspect/status/status.js';
import { describeBurst } from '../../note/history-lines.js';
import { plural, utc } from '../../support/text.js';
import { chart, RANGES, type Range } from './chart.js';
import { type Html, page } from './layout.js';
import { stepHtml, ticketLink, ticketTable, tile, timeAgo } from './parts.js';

const RECENT = 15;
const KEYS_SHOWN = 5;
const TITLES_SHOWN = 3;

const MODES = { live: 'Notes go to Jira', shadow: 'Notes are stored, not sent', paused: 'Notes wait' };

function health({ asOf, mode: { mode, reason }, workers, projects, pending, attention }: Status): Html {
  const has = (...kinds: Attention['kind'][]): boolean => attention.some(({ kind }) => kinds.includes(kind));
  const failing = projects.filter(({ lastError }) => lastError).length;
  const [oldest] = projects.toSorted((a, b) => Number(a.polledAt) - Number(b.polledAt));
  const which = projects.length > 1 ? `${oldest?.key}, the oldest of ${projects.length} projects` : (oldest?.key ?? '');
  const isHeldUp = pending.waiting > 0 || has('late', 'no_worker');
  return html`<dl class="tiles">
    ${tile('Write mode', mode, MODES[mode], mode === 'live' ? 'good' : reason ? 'bad' : 'notice')}
    ${tile('Workers', String(workers.length), workers.length > 0 ? 'Running' : 'None is running', workers.length > 0 ? 'good' : 'bad')}
    ${tile('Last good poll', oldest?.polledAt ? timeAgo(oldest.polledAt, asOf.getTime()) : 'never', failing > 0 ? `Failing for ${plural(failing, 'project')}` : which, has('poll', 'no_worker') ? 'bad' : 'good')}
    ${tile('Notes to write', (pending.queued + pending.waiting).toLocaleString('en'), `${pending.waiting} held up, ${pending.failed} failed`, pending.failed > 0 ? 'bad' : isHeldUp ? 'notice' : 'good')}
  </dl>`;
}

function attentionItem(item: Attention): Html {
  const { problem, issueKeys, names, count } = item;
  const all = `/tickets?${new URLSearchParams(names.map((name): [string, string] => ['problem', name]))}`;
  const links = issueKeys.slice(0, KEYS_SHOWN).map(ticketLink);
  return html`<li>
    <p>${problem}</p>
    ${count > 0 && html`<p class="keys">${links}${count > 1 && html`<a href="${all}">All ${count.toLocaleString('en')}</a>`}</p>`}
    ${stepHtml(item)}
  </li>`;
}

/** Says what a burst is about by the titles of its first tickets. */
async function burstItem(context: Context, burst: Status['bursts'][number]): Promise<Html> {
  const tickets = await listTickets(
    context,
    { burst: burst.firstId },
    TITLES_SHOWN,
    Math.max(0, burst.tickets - TITLES_SHOWN),
  );
  return html`<li>
    <p>${describeBurst(burst)} First: ${ticketLink(burst.firstKey)}</p>
    ${tickets.reverse().map(({ key, summary }) => html`<p class="muted">${ticketLink(key)} ${summary}</p>`)}
    <a href="/tickets?burst=${burst.firstId}">All ${burst.tickets} tickets</a>
  </li>`;
}

function headlineOf({ attention: { length }, bursts }: Status): string | undefined {
  const parts = [
    bursts.length > 0 && `${plural(bursts.length, 'burst')} of tickets ${bursts.length === 1 ? 'is' : 'are'} open`,
    length > 0 && `${plural(length, 'thing')} ${length === 1 ? 'needs' : 'need'} attention`,
  ];
  return parts.filter(Boolean).join(', and ') || undefined;
}

/** `isRefreshOff` is true if the reader has paused the page's auto-refresh. */
export async function overviewPage(context: Context, range: Range, isRefreshOff: boolean): Promise<Html> {
  const { db, settings } = context;
  const now = context.clock();
  const [status, bars, tickets] = await Promise.all([
    readStatus(context),
    decisionsOverTime(db, now - RANGES[range].length, now, RANGES[range].step),
    listTickets(context, {}, RECENT),
  ]);
  const { length } = status.attention;
  const headline = headlineOf(status);
  const bursts = await Promise.all(status.bursts.map((burst) => burstItem(context, burst)));
  const linkTo = (other: string, held = isRefreshOff): string => `/?range=${other}${held ? '&updates=off' : ''}`;

  const content = html`<div class="heading">
      <h1 class="expiring"><span>${headline ?? 'All is well'}</span></h1>
      <p class="muted">
        ${new URL(settings.JIRA_BASE_URL).host} · as of <time datetime="${status.asOf.toISOString()}">${utc(status.asOf)}</time> ·
        <a href="${linkTo(range, !isRefreshOff)}">${isRefreshOff ? 'Resume' : 'Pause'} updates</a>
      </p>
    </div>
    ${health(status)}
    ${length > 0 && html`<section class="card attention"><h2>Needs attention</h2><ul class="items">${status.attention.map(attentionItem)}</ul></section>`}
    ${bursts.length > 0 && html`<section class="card attention"><h2>Open bursts</h2><ul class="items">${bursts}</ul></section>`}
    ${chart(bars, range, linkTo)}
    <section class="card">
      <div class="heading"><h2>Recent tickets</h2><a href="/tickets">All tickets</a></div>
      ${tickets.length > 0 ? ticketTable(tickets, now) : html`<p class="muted">No ticket has come in yet.</p>`}
    </section>`;
  // The tab's title cannot show that it is out of date, so it never says "All is well".
  return page(headline ?? 'Overview', content, { section: 'Overview', refreshes: !isRefreshOff });
}
