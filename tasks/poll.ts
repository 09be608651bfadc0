// Decides what becomes of each new ticket, and queues the analyses. A round verifies the token and queues a poll for
// each project; a project's poll searches, decides and commits.

import { z } from 'zod';
import type { JobContext } from '../lib/app/context.js';
import { resolveAlerts } from '../lib/channels/alerts.js';
import { hasUrgent } from '../lib/policy/gates.js';
import { decidePage, decideUnreadable } from '../lib/poll/decide.js';
import type { PollDeps } from '../lib/poll/deps.js';
import { followUpdates, QUIET_FOR } from '../lib/poll/follow.js';
import { commitDecisions } from '../lib/poll/ledger.js';
import { advanceCursor, correctFloor, openProjects, readProject, recordPoll } from '../lib/poll/projects.js';
import { PollReport } from '../lib/poll/report.js';
import { type JiraTime, pollEach, pollLater } from '../lib/poll/schedule.js';
import { confirmScope, isSilenceSuspect } from '../lib/poll/scope.js';
import { searchFromCursor } from '../lib/poll/search.js';
import { PollSlots } from '../lib/poll/slots.js';
import { SECOND, withJitter } from '../lib/support/clock.js';

const payloadSchema = z.object({
  /** If omitted, the job is a round over all projects. */
  project: z.string().optional(),
  wide: z.boolean().default(false),
  /** Present if a round has just verified the token. */
  time: z.object({ timeZone: z.string().optional(), clockSkewMs: z.number() }).optional(),
});

/** A failed poll is retried sooner than the crontab would, so that a brief error does not delay notes by a minute. */
const RETRY_IN = 10 * SECOND;

const slots = new PollSlots();

export default async function poll(payload: unknown, given: JobContext): Promise<void> {
  const context = { ...given, jira: given.jira.for('poll') };
  const watched = context.settings.AUTO_ONCALL_PROJECTS;
  const { project, wide, time } = payloadSchema.parse(payload);
  const report = new PollReport();
  const retry = (delayMs: number): Promise<void> =>
    pollLater(context.db, 'retry', { project, wide, delayMs: withJitter(delayMs) });

  if (!project) {
    const proven = await beginRound(context, wide, report);
    if (proven) await pollEach(context.db, watched, wide, proven);
  } else if (watched.includes(project)) {
    const hasRun = await slots.run(project, () =>
      pollProject(context, project, { wide, time, delayMs: QUIET_FOR }, report),
    );
    if (!hasRun) await retry(SECOND);
  }
  if (Object.keys(report.errors).length > 0) await retry(RETRY_IN);
}

/** Verifies the token and returns Jira's time, or undefined if that request fails. */
async function beginRound(deps: PollDeps, wide: boolean, report: PollReport): Promise<JiraTime | undefined> {
  // The floors come before any call to Jira, so that an outage loses nothing.
  await openProjects(deps);
  if (wide) deps.jira.forgetSite();
  try {
    // With a dead token, search just returns no tickets, whereas this request fails.
    return await deps.jira.myself();
  } catch (error) {
    await report.fail(deps, deps.settings.AUTO_ONCALL_PROJECTS, error);
    return undefined;
  }
}

async function pollProject(
  deps: PollDeps,
  key: string,
  { wide, time, delayMs = 0 }: { wide: boolean; time?: JiraTime; delayMs?: number },
  report: PollReport,
): Promise<void> {
  try {
    // Load the project's cursor, and check that Jira knows the project.
    let project = await readProject(deps, key);
    const { timeZone, clockSkewMs } = time ?? (await deps.jira.myself());
    const confirmsScope = wide || !project.isScopeConfirmed;
    if (confirmsScope) project = await confirmScope(deps, key, clockSkewMs);
    project = await correctFloor(deps, project, clockSkewMs);
    const now = (): number => deps.clock() - clockSkewMs;

    // Search, decide and commit, a page at a time. Beyond a ticket that is too young, only urgent ones are looked for.
    let isHeld = false;
    let isEmpty = true;
    for await (const page of searchFromCursor(deps, project, { wide, timeZone })) {
      isEmpty = false;
      const { entries, duplicates, tooYoungForMs, decidedUntil } = await decidePage(deps, project, page, {
        now: now(),
        isHeld,
      });
      report.count(await commitDecisions(deps, key, entries));
      report.counts.duplicate += duplicates;
      if (isHeld) continue;
      if (decidedUntil > project.cursor.getTime()) await advanceCursor(deps.db, key, decidedUntil);
      if (!tooYoungForMs) continue;
      isHeld = true;
      report.count(['too_young']);
      await pollLater(deps.db, 'age', { project: key, delayMs: tooYoungForMs });
      if (!hasUrgent(deps.policy)) break;
    }

    if (isEmpty && !confirmsScope && isSilenceSuspect(deps, project)) await confirmScope(deps, key, clockSkewMs);

    // Follow the decided tickets, and resolve the alerts of those that are done.
    await followUpdates(deps, project, { wide, timeZone, now: now(), delayMs });
    await resolveAlerts(deps, key);

    if (wide) report.count(await commitDecisions(deps, key, await decideUnreadable(deps, project, now())));
    await recordPoll(deps.db, [key], undefined);
  } catch (error) {
    await report.fail(deps, [key], error);
  }
}

/** Polls every project in this process, without the queue, for CLI commands. */
export async function pollNow(deps: PollDeps, { wide = false } = {}): Promise<PollReport> {
  const report = new PollReport();
  const time = await beginRound(deps, wide, report);
  if (!time) return report;
  for (const key of deps.settings.AUTO_ONCALL_PROJECTS) await pollProject(deps, key, { wide, time }, report);
  return report;
}
