import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setInterval, setTimeout as sleep } from 'node:timers/promises';
import { pollNow } from '../../tasks/poll.js';
import type { Context } from '../app/context.js';
import { prepareDatabase } from '../app/database.js';
import { startService } from '../app/service.js';
import { closeContext, createBaseContext, openContext } from '../app/setup.js';
import { loadCronItems, loadTasks } from '../app/tasks.js';
import { parseSettings } from '../config/settings.js';
import { sql } from '../db/database.js';
import { syncProject } from '../history/sync.js';
import { createPass } from '../http/dashboard/session.js';
import { startServer } from '../http/server.js';
import { retryTicket } from '../jobs/retry.js';
import { pollLater } from '../poll/schedule.js';
import { startSimulator } from '../simulator/simulator.js';
import { type Issue, Site } from '../simulator/site.js';
import { addEarlierTickets, addEverydayTicket, addSampleTickets, PROJECT, SINCE } from '../simulator/tickets.js';
import { SECOND } from '../support/clock.js';
import { createLogger } from '../support/log.js';
import { cut, plural } from '../support/text.js';
import { indent, table } from './output.js';
import { stopSignal } from './session.js';

interface Row {
  key: string;
  decision: string;
  reason: string;
  busy: boolean;
  note: string | null;
}

/** The ledger, once all of `tickets` are in it and their jobs have ended. */
async function whenDone({ db }: Pick<Context, 'db'>, tickets: Issue[], signal: AbortSignal): Promise<Map<string, Row>> {
  for (;;) {
    const rows = await db.query<Row>(sql`
      select issue_key as key, decision, reason, job_status in ('queued', 'waiting') as busy, note from auto_oncall_ticket_status`);
    if (rows.length >= tickets.length && !rows.some((row) => row.busy))
      return new Map(rows.map((row) => [row.key, row]));
    await sleep(100, undefined, { signal });
  }
}

async function tellStory(context: Context, site: Site, tickets: Issue[], signal: AbortSignal): Promise<void> {
  const show = (heading: string, body: string): void => console.log(`\n${heading}\n\n${body}`);
  const noteOn = (rows: Map<string, Row>, issue: Issue): string => indent(rows.get(issue.key)?.note ?? '', '  │ ');

  const rows = await whenDone(context, tickets, signal);
  const decisions = tickets.map(({ key, summary }) => [
    key,
    cut(summary, 42),
    rows.get(key)?.decision ?? '',
    rows.get(key)?.reason ?? '',
  ]);
  show(
    `1. The worker polled ${plural(tickets.length, 'new ticket')}, and recorded a decision on each.`,
    table([['KEY', 'SUMMARY', 'DECISION', 'REASON'], ...decisions]),
  );

  const issue = tickets.at(-1) as Issue;
  const firstId = issue.comments[0]?.id;
  show(`2. Each enqueued ticket got one internal note. This is ${issue.key}, "${issue.summary}":`, noteOn(rows, issue));

  site.edit(issue, { description: `${issue.description}\nOne failed call has the request id req_5d1x7c4b.` });
  await retryTicket(context, issue.key);
  const after = noteOn(await whenDone(context, tickets, signal), issue).split('\n');
  const before = noteOn(rows, issue).split('\n');
  const changes = [
    ...before.filter((line) => !after.includes(line)).map((line) => line.replace('│', '-')),
    ...after.filter((line) => !before.includes(line)).map((line) => line.replace('│', '+')),
  ];
  show(
    `3. The customer added the request id, and \`auto-oncall retry ${issue.key}\` ran again. The note changed:`,
    changes.join('\n'),
  );

  const notes = tickets.flatMap(({ comments }) => comments);
  console.log(
    `\n  It is the same comment, edited: ${firstId} before, ${issue.comments.map(({ id }) => id).join(' and ')} now.`,
  );
  console.log(
    `  Jira holds ${plural(notes.length, 'note')}, of which customers can see ${notes.filter((note) => !note.internal).length}.`,
  );
}

/** Until `signal` fires. */
async function keepTicketsArriving(
  context: Context,
  site: Site,
  url: string | undefined,
  signal: AbortSignal,
): Promise<void> {
  const pass = createPass(context.settings.AUTO_ONCALL_API_TOKEN ?? '', context.clock());
  console.log(
    `\n4. The dashboard is up, and a ticket arrives every few seconds. Ctrl-C stops it.\n\n  ${url}/login?pass=${pass}`,
  );
  addEarlierTickets(site);
  await pollNow(context, { wide: true });
  for await (const _ of setInterval(8 * SECOND, undefined, { signal })) {
    addEverydayTicket(site);
    await pollLater(context.db, 'webhook');
  }
}

export async function demoCommand({ once }: { once?: boolean }): Promise<void> {
  console.log('Starting the real worker on a simulated Jira Cloud and a throwaway database…');
  const log = createLogger('error');
  const finished = new AbortController();
  const signal = AbortSignal.any([stopSignal(log), finished.signal]);
  const site = new Site('cloud');
  const tickets = addSampleTickets(site);
  const simulator = await startSimulator(site);
  const folder = mkdtempSync(join(tmpdir(), 'auto-oncall-demo-'));
  const environment = {
    ...simulator.settings,
    AUTO_ONCALL_PROJECTS: PROJECT,
    AUTO_ONCALL_DATA_DIR: folder,
    AUTO_ONCALL_START_AT: new Date(Date.now() - SINCE).toISOString(),
    AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: '0',
    AUTO_ONCALL_JIRA_REQUESTS_PER_SECOND: '0',
    AUTO_ONCALL_HTTP_PORT: once ? 'off' : '0',
    AUTO_ONCALL_API_TOKEN: randomUUID(),
  };
  const context = await openContext(createBaseContext(parseSettings(environment, Date.now()), log, Date.now));
  try {
    await prepareDatabase(context);
    // As `auto-oncall history` would, so that even the first notes know the past.
    for await (const _ of syncProject(context, PROJECT));
    const tasks = await loadTasks();
    const service = await startService(context, { tasks, cronItems: loadCronItems(tasks), startServer, signal });
    try {
      await tellStory(context, site, tickets, signal);
      if (!once) await keepTicketsArriving(context, site, service.url, signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      finished.abort();
      await service.done;
    }
  } finally {
    await closeContext(context);
    await simulator.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
