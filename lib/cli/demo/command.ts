import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setInterval } from 'node:timers/promises';
import { pollNow } from '../../../tasks/poll.js';
import type { Context } from '../../app/context.js';
import { prepareDatabase } from '../../app/database.js';
import { startService } from '../../app/service.js';
import { closeContext, createBaseContext, openContext } from '../../app/setup.js';
import { loadCronItems, loadTasks } from '../../app/tasks.js';
import { parseSettings } from '../../config/settings.js';
import { syncProject } from '../../history/sync.js';
import { startSession } from '../../http/dashboard/session.js';
import { startServer } from '../../http/server.js';
import { pollLater } from '../../poll/schedule.js';
import { startServices } from '../../simulator/services.js';
import { startSimulator } from '../../simulator/simulator.js';
import { Site } from '../../simulator/site.js';
import { addEarlierTickets, addEverydayTicket, addSampleTickets, PROJECT, SINCE } from '../../simulator/tickets.js';
import { SECOND } from '../../support/clock.js';
import { createLogger } from '../../support/log.js';
import { stopSignal } from '../session.js';
import { tellStory } from './story.js';

/** The built-in policy, with a log and articles to search. It follows replies, and can report bursts to a channel. */
function writePolicy(path: string, servicesUrl: string, { reportsBursts }: { reportsBursts: boolean }): void {
  const policy = `
extends: builtin
refresh: { days: 7 }
sources:
  - { name: Gateway log, kind: http, url: '${servicesUrl}/log?id={requestId}', lines: lines }
  - { name: Articles, kind: knowledge-base }
channels: { oncall: { kind: slack, url: '${servicesUrl}/chat' } }
${reportsBursts ? 'bursts: { notify: oncall }' : ''}
`;
  writeFileSync(path, policy);
}

/** Prints the dashboard's address, and adds a ticket every few seconds until `signal` fires. */
async function keepTicketsArriving(
  context: Context,
  site: Site,
  url: string | undefined,
  signal: AbortSignal,
): Promise<void> {
  const pass = await startSession(context);
  console.log(
    `\nThe dashboard is up, and a ticket arrives every few seconds. Ctrl-C stops it.\n  ${url}/login?pass=${pass}`,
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
  const services = await startServices();
  const folder = mkdtempSync(join(tmpdir(), 'auto-oncall-demo-'));
  const policyPath = join(folder, 'policy.yaml');
  writePolicy(policyPath, services.url, { reportsBursts: true });
  const environment = {
    ...simulator.settings,
    AUTO_ONCALL_PROJECTS: PROJECT,
    AUTO_ONCALL_DATA_DIR: folder,
    AUTO_ONCALL_POLICY: policyPath,
    AUTO_ONCALL_START_AT: new Date(Date.now() - SINCE).toISOString(),
    AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: '0',
    AUTO_ONCALL_JIRA_REQUESTS_PER_SECOND: '0',
    AUTO_ONCALL_HTTP_PORT: once ? 'off' : '0',
    AUTO_ONCALL_API_TOKEN: randomUUID(),
  };
  const context = await openContext(createBaseContext(parseSettings(environment, Date.now()), log, Date.now));
  try {
    await prepareDatabase(context);
    // Index the history first, as `auto-oncall history` would, so that the first notes can cite past tickets.
    for await (const _ of syncProject(context, PROJECT));
    const tasks = await loadTasks();
    const service = await startService(context, { tasks, cronItems: loadCronItems(tasks), startServer, signal });
    try {
      await tellStory({ context, site, services, signal }, tickets);
      // The dashboard's tickets are backdated, and a message about them would come too late.
      writePolicy(policyPath, services.url, { reportsBursts: false });
      if (!once)
        await keepTicketsArriving({ ...context, policy: context.policyFile.current() }, site, service.url, signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      finished.abort();
      await service.done;
    }
  } finally {
    await closeContext(context);
    await simulator.close();
    services.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
